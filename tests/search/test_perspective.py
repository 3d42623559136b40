import pytest

from dispositive.core.case import Dispute, Party
from dispositive.core.errors import DispositiveError
from tests.search.library import case, employment, ids, said

QUERY = "retaliation pretext"
RULE = said("Retaliation needs proof of pretext.", "law")


def arguments(winner: str, loser: str) -> list[dict]:
    return [
        RULE,
        said("It is urged that retaliation and pretext decide this.", "argument", winner),
        said("The record on pretext defeats the other side's retaliation case.", "holding", winner),
        said("Some signs of pretext and retaliation point the other way.", "reasoning", loser),
        said("I would find pretext and retaliation.", "holding", loser, part="dissent"),
    ]


@pytest.fixture(scope="module")
def cases(new_library):
    accused = Dispute(
        petitioner=Party("Cole", "defendant", "accused"),
        respondent=Party("State", "prosecution", "prosecution"),
        winner="petitioner",
        case_type="criminal",
    )
    point = said("We hold that no pretext for retaliation was shown.", "holding", "respondent")
    aside = said("Costs are taxed to the clerk.", "holding", "respondent")
    return new_library().load(
        case("won", *arguments("respondent", "petitioner"), dispute=employment("respondent")),
        case(
            "won-appeal",
            *arguments("petitioner", "respondent"),
            dispute=employment("petitioner", employer_appeals=True),
        ),
        case(
            "lost", *arguments("petitioner", "respondent"), aside, dispute=employment("petitioner")
        ),
        case("point", point, dispute=employment("petitioner")),
        case("mixed", point, dispute=employment("mixed")),
        case("unknown", point, dispute=employment("unknown")),
        case("unread", point, dispute=Dispute(winner="respondent")),
        case("criminal", *arguments("petitioner", "respondent"), dispute=accused),
    )


def test_for_me_is_helpful_language_from_wins_and_points_won(cases):
    page = cases.search(QUERY, party="employer")
    assert {r.case.id: (r.party.result, r.note) for r in page.results} == {
        "won": ("won", None),
        "won-appeal": ("won", None),
        "point": ("lost", "Won the point, lost the case"),
        "mixed": ("mixed", "Won the point, in a mixed result"),
    }
    assert {quote.effect for result in page.results for quote in result.quotes} == {"helps"}
    assert page.total == 4


def test_connectors_take_the_same_view(cases):
    assert cases.found("retaliat! /s pretext", party="employer") == "mixed point won won-appeal"


def test_adverse_authority_hurts_and_comes_from_losses(cases):
    (result,) = cases.search(QUERY, party="employer", stance="against").results
    assert result.case.id == "lost"
    assert {quote.effect for quote in result.quotes} == {"hurts"}


def test_the_rule_is_law_whoever_won(cases):
    page = cases.search(QUERY, party="employer", stance="rule")
    assert sorted(ids(page)) == ["criminal", "lost", "won", "won-appeal"]
    assert {q.sentence.text for result in page.results for q in result.quotes} == {RULE["text"]}


def test_the_courts_own_words_lead_and_a_dissent_needs_asking_for(cases):
    for result in cases.search("urged retaliation pretext decide").results:
        assert result.quotes[0].sentence.role != "argument"
        assert all(quote.sentence.part == "majority" for quote in result.quotes)
    page = cases.search(QUERY, separate_opinions=True, sentences=9)
    assert any(q.sentence.part == "dissent" for result in page.results for q in result.quotes)


def test_a_pasted_sentence_is_shown_first_whoever_said_it(library):
    pasted = "Counsel says that the lock on the gate was forced by a stranger."
    holding = said("No stranger forced the gate or its lock.", "holding", salience=0.9)
    page = library.load(case("gate", said(pasted, "argument"), holding)).search(pasted)
    assert page.reading.kind == "sentence"
    assert page.results[0].quotes[0].sentence.text == pasted


def test_unknown_outcomes_are_counted_and_reachable(cases):
    page = cases.search(QUERY, party="employer")
    assert page.unknown_outcomes == 2
    assert any("2 more cases" in notice for notice in page.notices)
    assert cases.found(QUERY, party="employer", result="unknown") == "unknown unread"


def test_plain_defendant_tells_criminal_from_civil(cases):
    page = cases.search(QUERY, party="defendant")
    described = {result.case.id: result.party.description for result in page.results}
    assert described["criminal"] == "criminal defendant"
    assert described["won"] == "employer (civil defendant)"
    counts = {count.value: count.count for count in page.counts["party"]}
    assert counts == {"criminal defendant": 1, "employer (civil defendant)": 4}
    assert cases.found(QUERY, party="criminal defendant") == "criminal"
    assert "criminal" not in cases.found(QUERY, party="civil defendant")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"party": "employer", "result": "lost"}, "lost point"),
        ({"party": "appellant"}, "criminal lost won-appeal"),
        ({"label": "lose_positive"}, "won"),
        ({"winner": "mixed", "critical": True}, "mixed"),
        ({"role": "Argument", "case_type": "criminal"}, "criminal"),
    ],
)
def test_filters_on_results_and_sentences(cases, options, expected):
    assert cases.found(QUERY, **options) == expected


@pytest.mark.parametrize("query", [QUERY, "retaliation /s pretext"])
def test_each_count_is_what_that_filter_would_list(cases, query):
    page = cases.search(query, counts=True)
    for name in ("role", "label", "winner", "case_type"):
        assert page.counts[name]
        for count in page.counts[name]:
            assert cases.search(query, **{name: count.value}).total == count.count


@pytest.mark.parametrize("options", [{"stance": "against"}, {"result": "won"}, {"party": "wizard"}])
def test_a_point_of_view_needs_a_known_party(cases, options):
    with pytest.raises(DispositiveError, match="party"):
        cases.search(QUERY, **options)


@pytest.mark.parametrize("query", ["salvage award", "salvage /s award"])
def test_the_forums_higher_courts_come_first_then_its_own(library, query):
    courts = {"ca2": 5, "cand": 3, "ca9": 1}
    library.load(
        *(case(id, *["The salvage award stands."] * n, court_id=id) for id, n in courts.items())
    )
    page = library.search(query, forum="N.D. Cal.")
    assert [(r.case.id, r.authority) for r in page.results] == [
        ("ca9", "above"),
        ("cand", "same"),
        ("ca2", "elsewhere"),
    ]
