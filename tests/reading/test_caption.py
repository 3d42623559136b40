"""Captions and the weight of a decision. Every decision here is fictional."""

from dataclasses import replace

import pytest

from dispositive.core.case import Caption, Decision
from dispositive.models.reading.caption import read_caption
from dispositive.models.reading.parts import read_parts
from dispositive.models.reading.sentences import read_sentences

BODY = "The town owed the owner a hearing before it cut her barge adrift.\n\nWe reverse."

CIRCUIT = f"""\
United States Court of Appeals
For the First Circuit

No. 24-1007

MAEVE McORR, et al.,
Plaintiffs, Appellants,
v.
PELL HARBOR SERVICES, LLC, a Maine company; JOHN DOE,
Defendants, Appellees.

APPEAL FROM THE UNITED STATES DISTRICT COURT FOR THE DISTRICT OF MAINE
D.C. No. 2:22-cv-00410

Argued January 9, 2024 - Decided March 4, 2024

Before Marsh, Quill and Vane, Circuit Judges.

MARSH, Circuit Judge. {BODY}
"""

DISTRICT = f"""\
IN THE UNITED STATES DISTRICT COURT
FOR THE SOUTHERN DISTRICT OF OHIO
WESTERN DIVISION

MAEVE ORR,                  )
        Plaintiff,          )     Case No. 1:23-cv-00410
   vs.                      )
WRENN BROS., INC.,          )
        Defendant.          )

ORDER

{BODY}

Dated: this 5th day of August, 2024.

Ann T. Marsh
United States District Judge
"""

REPORTED = f"""\
901 U.S. 12 (1931)

ORR v. PELL SCHOOL DISTRICT NO. 4.

No. 62.

Argued March 3, 1931.

Decided April 7, 1931.

ERROR TO THE SUPREME COURT OF OHIO.

MR. JUSTICE MARSH delivered the opinion of the Court.

{BODY}
"""


def caption(decision: Decision | str) -> Caption:
    if isinstance(decision, str):
        decision = Decision(decision)
    passages = read_sentences(decision.text)
    return read_caption(decision, passages, read_parts(passages))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_appellate_caption_gives_this_court_and_not_the_court_below(line_end: str) -> None:
    assert caption(CIRCUIT.replace("\n", line_end)) == Caption(
        name="Maeve McOrr v. Pell Harbor Services, LLC",
        short_name="Maeve McOrr v. Pell Harbor Servs., LLC",
        court="United States Court of Appeals for the First Circuit",
        court_id="ca1",
        court_level="appellate",
        jurisdiction="federal",
        date="2024-03-04",
        docket="24-1007",
        judge="Marsh",
    )


def test_a_state_that_is_a_party_is_not_part_of_the_courts_name() -> None:
    text = CIRCUIT.replace("No. 24-1007", "").replace("MAEVE McORR, et al.", "STATE OF OHIO")
    assert caption(text).court_id == "ca1"


def test_a_trial_court_sets_its_caption_in_columns_and_signs_at_the_end() -> None:
    read = caption(DISTRICT)
    assert (read.name, read.court_id, read.docket, read.date, read.judge) == (
        "Maeve Orr v. Wrenn Bros., Inc.",
        "ohsd",
        "1:23-cv-00410",
        "2024-08-05",
        "Ann T. Marsh",
    )


def test_a_citation_to_the_united_states_reports_shows_the_court() -> None:
    read = caption(REPORTED)
    assert (read.citation, read.court_id, read.docket, read.date, read.publication) == (
        "901 U.S. 12",
        "scotus",
        "62",
        "1931-04-07",
        "published",
    )


@pytest.mark.parametrize(
    ("parties", "name"),
    [
        ("ORR, )\nv. )\n        Opinion Filed: March 4, 2024\nVANE, )", "Orr v. Vane"),
        ("IN RE: ESTATE OF MAEVE ORR, Deceased", "In re Estate of Maeve Orr"),
        (
            "MAEVE ORR,\nPlaintiff,\n-against-\nCITY OF PELL,\nDefendant.",
            "Maeve Orr v. City of Pell",
        ),
        (
            "ELM COURT HOMES, LP, Appellant,\nversus\nBo Vane, Appellee.",
            "Elm Court Homes, LP v. Bo Vane",
        ),
    ],
)
def test_names(parties: str, name: str) -> None:
    assert caption(f"Supreme Court of Ohio\n\n{parties}\n\nMARSH, J.\n\n{BODY}").name == name


def test_nothing_is_taken_from_the_cases_that_an_opinion_cites() -> None:
    text = (
        "The Supreme Court of Ohio decided the point in Vane v. Lowe, No. 12-345, on May 1, 2013."
        f"\n\n{BODY}"
    )
    assert caption(text) == Caption()


def test_what_is_given_wins_over_the_caption() -> None:
    given = Decision(
        CIRCUIT, name="Orr v. Pell", court="9th Cir.", date="2020", docket="7", judge="Vane"
    )
    read = caption(replace(given, citation="901 F.4th 1", publication="unpublished"))
    assert (read.name, read.date, read.docket, read.judge) == ("Orr v. Pell", "2020", "7", "Vane")
    assert (read.court_id, read.citation, read.cautions) == ("ca9", "901 F.4th 1", ("unpublished",))


def test_an_unresolved_court_is_kept_as_written() -> None:
    read = caption(Decision(CIRCUIT, court="Vermont Harbor Tribunal"))
    assert (read.court, read.court_id, read.court_level, read.jurisdiction) == (
        "Vermont Harbor Tribunal",
        None,
        "unknown",
        "Vermont",
    )


@pytest.mark.parametrize(
    "text",
    [
        f"NOT FOR PUBLICATION\n\n{CIRCUIT}",
        f"[DO NOT PUBLISH]\n\n{CIRCUIT}",
        f"NOT RECOMMENDED FOR PUBLICATION\n\n{CIRCUIT}",
        f"NOTE: This disposition is nonprecedential.\n\n{CIRCUIT}",
        f"901 F. App'x 12\n\n{CIRCUIT}",
        f"{CIRCUIT}\n* This opinion is not designated for publication.",
        f"{CIRCUIT}\nThe panel has determined that this opinion should not be published.",
    ],
)
def test_a_decision_that_says_it_is_unpublished_is_marked(text: str) -> None:
    read = caption(text)
    assert (read.publication, read.cautions) == ("unpublished", ("unpublished",))


def test_a_decision_that_says_it_is_published_is_marked() -> None:
    assert caption(f"FOR PUBLICATION\n\n{CIRCUIT}").publication == "published"


@pytest.mark.parametrize(
    "sentence",
    [
        "See Vane v. Lowe, 901 F. App'x 12 (1st Cir. 2019) (unpublished).",
        "The town relies on an unpublished order that is not precedent.",
        "See Vane v. Lowe, 901 U.S. 12 (1980) (plurality opinion).",
        "There Justice Vane announced the judgment of the Court for three Justices.",
        "The magistrate judge filed a report and recommendation, which is adopted.",
    ],
)
@pytest.mark.parametrize("text", [CIRCUIT, DISTRICT])
def test_the_weight_of_other_decisions_is_not_this_ones(text: str, sentence: str) -> None:
    read = caption(text.replace("We reverse.", f"{sentence} We reverse."))
    assert (read.publication, read.cautions) == ("unknown", ())


def test_an_appeals_board_is_told_from_the_court_below_it() -> None:
    head = "TENNESSEE WORKERS’ COMPENSATION APPEALS BOARD\n\nOrr v. Pell\n\nAppeal from the Court"
    assert caption(f"{head}\n\nWe affirm the award.").court_id == "tennworkcompapp"


def test_a_plurality_is_marked() -> None:
    text = REPORTED.replace("delivered the opinion", "announced the judgment")
    assert caption(text).cautions == ("plurality",)


@pytest.mark.parametrize(
    ("title", "ending", "cautions"),
    [
        ("REPORT AND RECOMMENDATION", "The motion should be denied.", ("recommendation",)),
        ("ORDER", "Accordingly, it is RECOMMENDED that the motion be denied.", ("recommendation",)),
        ("ORDER ADOPTING REPORT AND RECOMMENDATION", "The motion is denied.", ()),
    ],
)
def test_a_recommendation_is_marked_and_an_order_adopting_one_is_not(
    title: str, ending: str, cautions: tuple[str, ...]
) -> None:
    text = DISTRICT.replace("ORDER", title).replace("We reverse.", ending)
    assert caption(text).cautions == cautions
