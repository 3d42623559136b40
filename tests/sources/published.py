"""Fictional cases in the publishers' own shapes."""

import json

from tests.sources.opinion import as_zip

API = "https://www.courtlistener.com/api/rest/v4"
LEAD = "The lease was never signed, so the landlord cannot recover. The judgment is reversed."
DISSENT = "The tenant moved in and paid rent for a year. I would affirm."


def opinion(number: int, cluster: int, type: str = "020lead", text: str = LEAD, **more) -> dict:
    link = f"{API}/clusters/{cluster}/"
    return {"id": number, "cluster": link, "type": type, "plain_text": text, "html": "", **more}


def cluster(number: int, *opinions: int) -> dict:
    return {
        "id": number,
        "docket": f"{API}/dockets/{number + 500}/",
        "sub_opinions": [f"{API}/opinions/{opinion}/" for opinion in opinions],
        "case_name": "Ash v. Elm (fictional)",
        "date_filed": "2022-03-15",
        "precedential_status": "Unpublished",
        "citations": [{"volume": 9001, "reporter": "F.4th", "page": str(number), "type": 1}],
        "posture": "Appeal from the county court.",
    }


def docket(cluster: int) -> dict:
    number = f"21-99{cluster:03}"
    return {"id": cluster + 500, "court_id": "ca9", "docket_number": number, "clusters": []}


def harvard_case(page: int) -> dict:
    opinions = [
        {"type": "majority", "author": "Oak, J.", "text": f"Oak, J.\n{LEAD}"},
        {"type": "dissent", "author": None, "text": DISSENT},
    ]
    return {
        "id": 7000 + page,
        "name_abbreviation": "Ash v. Elm (fictional)",
        "decision_date": "1901-07",
        "docket_number": "",
        "last_page": str(page + 1),
        "citations": [
            {"type": "vendor", "cite": "1 X"},
            {"type": "official", "cite": f"901 Ill. {page}"},
        ],
        "court": {"name": "Illinois Supreme Court"},
        "file_name": f"{page:04}-01",
        "casebody": {"head_matter": "Ash, Appellant, v. Elm, Appellee.", "opinions": opinions},
    }


HARVARD_HTML = (
    '<section class="casebody"><section class="head-matter"><h4>Ash, Appellant, v. Elm, Appellee.'
    '</h4></section><article class="opinion" data-type="majority"><p class="author">Oak, J.</p>'
    '<p>The lease was never signed.<a class="footnotemark" href="#f1">1</a> The judgment is '
    '<a class="page-label" href="#p42">*42</a>reversed.</p><aside class="footnote" data-label="1">'
    '<a href="#r1">1</a><p>Nor was it dated.</p><p>Or sealed.</p></aside></article>'
    f'<article class="opinion" data-type="dissent"><p>{DISSENT}</p></article></section>'
)


def volume() -> bytes:
    """Two cases. The one at page 50 has no HTML."""
    cases = [harvard_case(41), harvard_case(50)]
    listed = [{name: case[name] for name in case if name != "casebody"} for case in cases]
    return as_zip(
        {
            **{f"json/{case['file_name']}.json": json.dumps(case) for case in cases},
            "html/0041-01.html": HARVARD_HTML,
            "metadata/CasesMetadata.json": json.dumps(listed),
            "metadata/VolumeMetadata.json": json.dumps({"volume_number": "901"}),
        }
    )
