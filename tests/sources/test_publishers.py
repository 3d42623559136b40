"""CourtListener's and the Caselaw Access Project's records, as they come."""

import bz2
import json
from itertools import permutations

import pytest

from dispositive.core.case import Decision
from dispositive.indexer.sources import read_paths
from tests.sources import published
from tests.sources.analysis import read_case
from tests.sources.opinion import as_zip, decision, outcomes, reads, refusal
from tests.sources.published import DISSENT, LEAD, cluster, docket, harvard_case, opinion


def lines(*records: dict) -> str:
    return "\n".join(map(json.dumps, records))


def bulk_file(*rows: dict) -> bytes:
    """As PostgreSQL writes it: backslashes escape, and a null has no quotes."""

    def cell(value: object) -> str:
        escaped = str(value).replace("\\", "\\\\").replace('"', '\\"')
        return "" if value is None else f'"{escaped}"'

    table = [",".join(rows[0]), *(",".join(map(cell, row.values())) for row in rows)]
    return bz2.compress("\n".join(table).encode())


def test_a_cluster_is_one_case_in_whatever_order_its_records_come():
    dissent = opinion(2, 7, "040dissent", DISSENT, author_str="Birch")
    expected = Decision(
        f"{LEAD}\n\nDissenting opinion by Birch.\n\n{DISSENT}",
        id="cl-7",
        name="Ash v. Elm (fictional)",
        court="ca9",
        date="2022-03-15",
        citation="9001 F.4th 7",
        docket="21-99007",
        url="https://www.courtlistener.com/opinion/7/case/",
        publication="unpublished",
    )
    for records in permutations([opinion(1, 7), dissent, cluster(7, 1, 2), docket(7)]):
        assert decision("a.jsonl", lines(*records)) == expected


@pytest.mark.parametrize(
    ("kind", "part"),
    [
        ("040dissent", "dissent"),
        ("030concurrence", "concurrence"),
        ("035concurrenceinpart", "mixed"),
    ],
)
def test_a_separate_opinion_without_a_byline_is_never_the_courts(kind, part):
    records = lines(
        opinion(2, 7, kind, DISSENT), opinion(1, 7), opinion(3, 7, "070rehearing", "Denied.")
    )
    opinions = read_case(decision("a.jsonl", records)).opinions
    assert opinions[part][-1] == "I would affirm."
    assert opinions["majority"][-2:] == ["The judgment is reversed.", "Denied."]


def test_a_dissent_alone_cannot_replace_its_case():
    assert "separate opinion alone" in refusal(
        "a.json", lines(opinion(2, 7, "040dissent", DISSENT))
    )


def test_an_opinion_that_the_combined_text_holds_is_not_repeated():
    records = opinion(1, 7), opinion(2, 7, "040dissent", DISSENT)
    text = decision(
        "a.jsonl", lines(*records, opinion(3, 7, "010combined", f"Ash v. Elm\n{LEAD}"))
    ).text
    assert (text.count(LEAD), text.count(DISSENT)) == (1, 1)


def test_bulk_files_are_joined_and_their_escapes_undone(tmp_path):
    text = f'The "Gull" filed C:\\claims\\",\nlate. {LEAD}'
    described = {
        "precedential_status": "Published",
        "docket_id": 9,
        "case_name": 'In re "Gull", Inc.',
    }
    tables = {
        "opinions": [
            {"id": 1, "type": "010combined", "plain_text": text, "html": None, "cluster_id": 7}
        ],
        "opinion-clusters": [{"id": 7, **described}, {"id": 8, **described}],
        "dockets": [{"id": 9, "docket_number": "5", "pacer_case_id": None, "court_id": "vt"}],
        "citations": [{"volume": 901, "reporter": "Vt.", "page": 3, "type": 2, "cluster_id": 7}],
        "courts": [{"id": "vt", "citation_string": "Vt.", "full_name": "Supreme Court of Vermont"}],
    }
    for name, rows in tables.items():
        (tmp_path / f"{name}-2022-03-31.csv.bz2").write_bytes(bulk_file(*rows))
    joined, textless = read_paths([tmp_path])
    case = joined.decision
    assert (case.text, case.name) == (text, 'In re "Gull", Inc.')
    assert (case.id, case.court, case.docket, case.citation) == ("cl-7", "vt", "5", "901 Vt. 3")
    assert (
        "opinion-clusters" in textless.origin and "1 case(s) with no text" in textless.error.detail
    )


def test_a_volume_gives_each_case_once_with_its_metadata_pages_and_notes():
    found = reads("901.zip", published.volume())
    assert [code for _, code in outcomes(found)] == ["cap-7041", "cap-7050"]
    case = found[0].decision
    assert (case.court, case.date) == ("Illinois Supreme Court", "1901-07")
    assert (case.citation, case.last_page) == ("901 Ill. 41", "42")
    assert case.text.split("\n\n")[2:] == [
        "The lease was never signed.[1] The judgment is *42reversed.",
        "[1] Nor was it dated. Or sealed.",
        "Dissenting opinion.",
        DISSENT,
    ]
    for read in found:
        assert read_case(read.decision).opinions["dissent"][-1] == "I would affirm."


def test_cases_on_the_same_page_of_two_volumes_are_kept_apart():
    other = harvard_case(41) | {"id": 9}
    members = {
        "1/cases/0041-01.json": json.dumps(harvard_case(41)),
        "1/html/0041-01.html": published.HARVARD_HTML,
        "2/cases/0041-01.json": json.dumps(other),
    }
    first, second = (read.decision for read in reads("ill.zip", as_zip(members)))
    assert (first.id, second.id) == ("cap-7041", "cap-9")
    assert LEAD in second.text and LEAD not in first.text


def test_the_old_api_nests_the_body_one_level_down():
    case = harvard_case(41)
    old = case | {"casebody": {"status": "ok", "data": case["casebody"]}}
    assert decision("a.json", json.dumps({"results": [old]})) == decision(
        "a.json", json.dumps(case)
    )


def test_harvard_xml_gives_its_metadata_and_whole_words():
    xml = (
        '<?xml version="1.0"?><mets xmlns="urn:m"><case xmlns="urn:c"><court>Vermont Supreme Court'
        '</court><name abbreviation="Ash v. Elm">Ann Ash v. Ed Elm</name>'
        "<citation>901 Vt. 3</citation>"
        '<decisiondate>1901-07-02</decisiondate></case><casebody xmlns="urn:b" lastpage="4">'
        '<opinion type="majority"><p>Judg\xadment affirmed.<footnotemark>1</footnotemark></p>'
        '<footnote label="1"><p>1 With costs.</p></footnote></opinion></casebody></mets>'
    )
    assert decision("a.xml", xml) == Decision(
        "Judgment affirmed.[1]\n\n[1] With costs.",
        name="Ash v. Elm",
        court="Vermont Supreme Court",
        date="1901-07-02",
        citation="901 Vt. 3",
        last_page="4",
    )


@pytest.mark.parametrize(
    "record",
    [
        cluster(7),
        docket(7),
        harvard_case(41) | {"casebody": None},
        {"caseName": "A"},
        {"webhook": {}},
    ],
)
def test_metadata_without_text_is_no_decision(record):
    assert refusal("a.json", json.dumps(record)).startswith("not_a_decision")


def test_two_cases_whose_files_share_a_name_are_both_read():
    other = published.HARVARD_HTML.replace("lease", "deed")
    found = reads("a.zip", as_zip({"case.html": published.HARVARD_HTML, "html/case.html": other}))
    assert ["deed" in read.decision.text for read in found] == [False, True]
