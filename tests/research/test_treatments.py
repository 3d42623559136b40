import pytest

from dispositive.core.case import Caption, Dispute
from dispositive.models.citations.links import Treatment, read_links
from dispositive.models.citations.matching import concerns
from dispositive.models.citations.references import find_references
from tests.research.made_up import Line, make_case

ORLO, TAMM, BELOW = "410 N.W.2d 77", "502 N.W.2d 9", "640 F.3d 218"
EARLIER = [
    f"The rule comes from Orlo v. Finch Dairy Co., {ORLO}, 81 (Iowa 1987).",
    f"It was doubted in Tamm v. Reddick, {TAMM} (Iowa 1993).",
]


def undone(*lines: Line, dispute: Dispute | None = None) -> list[tuple[str, str, bool]]:
    case = make_case("later", [*EARLIER, *lines], dispute, name="Yarrow v. Quill Freight")
    found = read_links(case)["treatments"]
    return [(each["keys"][0], each["kind"], each["in_part"]) for each in found]


@pytest.mark.parametrize(
    "sentence",
    [
        "We overrule Orlo.",
        "Orlo is overruled.",
        "Today we expressly overrule Orlo v. Finch Dairy Co. and adopt the rule of Tamm.",
        f"Accordingly, Orlo v. Finch Dairy Co., {ORLO} (Iowa 1987), is hereby overruled.",
        "Orlo should be and now is overruled.",
        "We hold that Orlo must be overruled.",
        "We therefore reverse the judgment and overrule our decision in Orlo.",
        "We take this opportunity to overrule Orlo, 410 N.W.2d at 80.",
        "Orlo, 410 N.W.2d at 80, is overruled.",
        "Our decision in Orlo and the cases that follow it are overruled.",
        "Orlo was wrong on the day it was decided, and we now overrule it.",
        "Orlo was wrongly decided and is overruled.",
        "Because Orlo cannot be squared with Tamm, it is overruled.",
        "In light of Tamm, Orlo is overruled.",
        f"We overrule Orlo, {ORLO} (following Tamm).",
    ],
)
def test_a_court_overrules_the_case_that_it_names_and_no_other(sentence: str) -> None:
    assert undone(sentence) == [(ORLO, "overruled", False)]


def test_a_list_a_part_and_the_verb_are_kept() -> None:
    assert undone("We abrogate Orlo and Tamm.") == [
        (ORLO, "abrogated", False),
        (TAMM, "abrogated", False),
    ]
    assert undone("To the extent that Orlo does not agree with Tamm, it is overruled.") == [
        (ORLO, "overruled", True)
    ]
    assert undone("We disapprove the contrary language in Tamm.") == [(TAMM, "disapproved", True)]


@pytest.mark.parametrize(
    "line",
    [
        {"text": "Orlo is overruled today in all but name.", "part": "dissent"},
        {"text": "We should say so: we overrule Orlo.", "part": "concurrence"},
        "I would overrule Orlo.",
        "Yarrow asks us to overrule Orlo.",
        "Yarrow asks that we overrule Orlo.",
        "Appellant contends that Orlo must be overruled.",
        "Yarrow argues that Orlo is overruled by implication.",
        "According to the appellant, we must overrule Orlo.",
        "To reach that result we must overrule Orlo.",
        "The question is whether Orlo should be overruled.",
        "We decline to overrule Orlo.",
        "We do not overrule Orlo.",
        "We need not reach that question and overrule Orlo.",
        "Nor do we overrule Orlo.",
        "Orlo is not overruled.",
        "We do not hold that Orlo is overruled.",
        "Unless Orlo is overruled, the claim fails.",
        "Orlo is binding unless and until it is overruled.",
        "Amici ask that we hold that Orlo is overruled.",
        "Even if we overrule Orlo, the claim fails.",
        "Until it is overruled, Orlo binds this panel.",
        f"See Orlo, {ORLO}, overruled on other grounds by Tamm, {TAMM}.",
        f"See Tamm, {TAMM} (overruling Orlo).",
        "Tamm said there, “we overrule Orlo,” and went no further.",
        "The objection under Orlo is overruled.",
        "Because Orlo controls, the first assignment of error is overruled.",
        "Orlo disposes of this point, and it is overruled.",
        "We overrule the objection. See Orlo.",
        "We overrule the Orlo objection.",
        "We overrule Yarrow's second issue under Orlo.",
        "We overrule Orlo's motion for rehearing.",
        "The trial court overruled the motion, citing Orlo.",
    ],
)
def test_wishes_requests_refusals_and_objections_raise_no_warning(line: Line) -> None:
    assert undone(line) == []


def test_a_short_name_that_two_cited_cases_share_means_neither() -> None:
    other = "Compare Orlo v. Bexley, 388 N.W.2d 14 (Iowa 1986)."
    assert undone(other, "We overrule Orlo.") == []


def order(index: int, disposition: str = "reversed") -> Dispute:
    return Dispute(disposition=disposition, winner_sentence_index=len(EARLIER) + index)


def test_a_reversal_falls_on_the_decision_under_review_and_not_on_the_trial_court() -> None:
    history = [
        "The District Court dismissed the complaint.",
        "702 F. Supp. 2d 15 (2010).",
        "The Court of Appeals reinstated it and entered judgment.",
        f"{BELOW} (2011).",
        "We granted certiorari.",
    ]
    assert undone(*history, "We reverse.", dispute=order(5)) == [(BELOW, "reversed", False)]
    assert undone(*history, "We affirm.", dispute=order(5, "affirmed")) == []


def test_no_decision_is_reversed_where_the_last_one_below_is_not_cited() -> None:
    history = [f"The Court of Appeal held for Yarrow. {BELOW}.", "The Supreme Court reversed."]
    assert undone(*history, "We granted certiorari.", "We reverse.", dispute=order(3)) == []


@pytest.mark.parametrize(
    "line",
    [
        f"The judgment of the Court of Appeals, {BELOW}, is vacated.",
        f"We vacate the decision in Quill Freight v. Yarrow, {BELOW} (8th Cir. 2011).",
    ],
)
def test_the_order_may_name_what_it_sets_aside(line: str) -> None:
    assert undone(line, dispute=order(0, "vacated")) == [(BELOW, "vacated", False)]


def test_an_authority_for_a_reversal_is_not_reversed() -> None:
    line = f"We reverse in light of Tamm v. Reddick, {TAMM} (Iowa 1993)."
    assert undone(line, dispute=order(0)) == []
    assert undone(f"We reverse in light of Tamm, {TAMM}.", dispute=order(0)) == []


def test_parallel_citations_and_the_name_make_one_reference() -> None:
    text = "See Pell Mills, Inc. v. Dray, 410 U.S. 77, 80, 93 S. Ct. 12 (1973); 640 F.3d 218."
    first, second = find_references(text)
    assert first.keys == ("410 U.S. 77", "93 S. Ct. 12", "mills v dray 1973")
    assert second.keys == (BELOW,)


@pytest.mark.parametrize(
    ("cited", "expected"),
    [
        ({"name": "ANN ORLO v. FINCH DAIRY CO.", "citation": "410 N. W. 2d 77"}, True),
        ({"name": "Orlo v. Finch Dairy Co.", "date": "1987-05-04", "court_id": "iowa"}, True),
        ({"name": "Orlo v. Finch Dairy Co.", "date": "1987", "court_id": "iowactapp"}, False),
        ({"name": "Orlo v. Finch", "date": "1987", "citation": "399 N.W.2d 1"}, False),
        ({"name": "Baxter v. Lund", "citation": ORLO}, False),
        ({"citation": ORLO, "date": "2012"}, False),
    ],
)
def test_a_warning_reaches_only_the_case_that_was_meant(cited: dict, expected: bool) -> None:
    treatment = Treatment("overruled", False, (ORLO, "orlo v finch 1987"), 0, "We overrule Orlo.")
    citing = Caption(court_id="iowa", date="2001-02-03")
    assert concerns(treatment, citing, Caption(**{"court_id": "iowa"} | cited)) is expected
