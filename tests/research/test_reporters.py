import pytest

from dispositive.models.citations.reporters import citation_keys, find_citations, read_citation


@pytest.mark.parametrize(
    ("written", "standard"),
    [
        ("640 F.3d 218", "640 F.3d 218"),
        ("640F.3d218", "640 F.3d 218"),
        ("640 F. 3d 218", "640 F.3d 218"),
        ("640 f3d 218", "640 F.3d 218"),
        ("640 F.3D 218", "640 F.3d 218"),
        ("640\xa0F.3d\n218", "640 F.3d 218"),
        ("410 U. S. 77", "410 U.S. 77"),
        ("410 us 77", "410 U.S. 77"),
        ("93 S.Ct. 12", "93 S. Ct. 12"),
        ("35 L.Ed.2d 9", "35 L. Ed. 2d 9"),
        ("21 F.Supp.2d 340", "21 F. Supp. 2d 340"),
        ("55 Fed. Appx. 301", "55 F. App'x 301"),
        ("55 F. App’x 301", "55 F. App'x 301"),
        ("14 Cal.App.4th 90", "14 Cal. App. 4th 90"),
        ("5 U.S. (1 Cranch) 137", "5 U.S. 137"),
        ("1 Cranch 137", "5 U.S. 137"),
        ("2011-NMCA-45", "2011-NMCA-045"),
        ("2014-Ohio-3310", "2014-Ohio-3310"),
        ("2015 N.D. 12", "2015 ND 12"),
        ("71 ND 12", "71 N.D. 12"),
        ("2016 IL App (1st) 150321", "2016 IL App (1st) 150321"),
        ("2019 WL 4410021", "2019 WL 4410021"),
    ],
)
def test_a_citation_has_one_standard_form_however_it_is_typed(written: str, standard: str) -> None:
    assert str(read_citation(written)) == standard
    assert citation_keys(f"As held in 1990, see {written}, the rule stands.") == [standard]


@pytest.mark.parametrize(
    "text",
    [
        "42 U.S.C. 1983",
        "Guideline 2F1.1(b)",
        "29 C.F.R. 1910",
        "a vote of 5 to 4, after 2 or 3 days",
        "640 F.3d at 221",
        "410 U.S., at 80",
        "volume 2 p. 14 of the record",
        "filed on 12 May 1998",
        "No. 4:21-cv-00310",
    ],
)
def test_statutes_short_forms_and_plain_numbers_are_not_citations(text: str) -> None:
    assert find_citations(text) == []


def test_a_parallel_citation_is_not_taken_for_a_pin() -> None:
    found = find_citations("410 U.S. 77, 93 S. Ct. 12, 15, 35 L. Ed. 2d 9 (1973)")
    assert [(str(citation), citation.pin) for citation in found] == [
        ("410 U.S. 77", None),
        ("93 S. Ct. 12", "15"),
        ("35 L. Ed. 2d 9", None),
    ]


def test_a_query_is_a_look_up_only_when_it_holds_nothing_but_the_reference() -> None:
    assert str(read_citation("Orlo v. Finch, 640 F.3d 218, 221-22 (9th Cir. 2011).")) == (
        "640 F.3d 218"
    )
    assert read_citation("cases that distinguish 640 F.3d 218") is None
    assert read_citation("640 F.3d 218 duty to defend") is None
