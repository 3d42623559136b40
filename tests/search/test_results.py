from dataclasses import replace

import numpy as np
import pytest

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.scope import Scope
from dispositive.indexer.search import SearchRequest, search
from dispositive.indexer.search.evidence import Evidence
from dispositive.indexer.search.probe import Probe
from dispositive.indexer.search.profiles import Profile
from dispositive.indexer.search.viewpoint import Viewpoint
from dispositive.indexer.search.watch import Watchlist, answers, prepare
from dispositive.indexer.store.cases import numeric_key
from dispositive.indexer.store.cases_index import CaseIndex
from tests.search.library import case, embed, employment, ids, marked, said

EVICTION = case(
    "eviction",
    said("OPINION", "boilerplate"),
    "The rent was late.",
    said("1. It was a café.", "fact", footnote="1"),
    said("The landlord evicted the tenant.", "fact", page="7", salience=0.5),
    said("I dissent from this.", "reasoning", part="dissent"),
    dispute=employment("mixed"),
    name="Ames v. Brack",
    cautions=("unpublished",),
)
PATENT = case("patent", "The claims were obvious over two references.")


@pytest.fixture(scope="module")
def cases(new_library):
    return new_library().load(EVICTION, PATENT, case("blank"))


def test_a_case_comes_back_from_the_index_as_it_went_in(cases):
    stored = cases.index.get(cases.scope, None, "eviction", vectors=True)
    assert stored.case == EVICTION
    assert np.abs(stored.table.vectors - embed([s.text for s in EVICTION.sentences[1:]])).max() <= 2
    assert cases.index.get(cases.scope, None, "blank").case.sentences == ()


def test_a_match_by_meaning_alone_shows_its_sentence(cases):
    page = cases.search("lessor ousted renter")
    assert (ids(page), page.total_is) == (["eviction"], "best")
    assert page.results[0].quotes[0].sentence.text == "The landlord evicted the tenant."


def test_keywords_mode_needs_every_word(cases):
    assert cases.found("lessor evicted tenant", mode="keywords") == ""
    assert cases.found("evicting tenants", mode="keywords") == "eviction"


@pytest.mark.parametrize("query", ["zxqv blorf wibble", "zxqv", "tenant zxqv blorf wibble quux"])
def test_nonsense_gets_an_empty_page(cases, query):
    page = cases.search(query)
    assert (page.results, page.total, page.next_cursor) == ((), 0, None)
    assert "No loaded case answers" in page.notices[-1]


def test_words_scattered_through_an_opinion_on_another_subject_do_not_answer(library):
    filler = ["The bank kept its deposits in a reserve account."] * 8
    scattered = [
        line
        for word in ("qualified", "immunity", "excessive", "force")
        for line in (f"A clerk wrote {word} beside the ledger's total of interest earned.", *filler)
    ]
    library.load(
        case("bank", *scattered),
        case("arrest", "Qualified immunity bars the claim of excessive force."),
    )
    assert ids(library.search("qualified immunity excessive force")) == ["arrest"]
    assert len(ids(library.search("qualified immunity excessive force", mode="keywords"))) == 2


def test_matches_are_marked_in_any_form_and_without_accents(cases):
    assert marked(cases.search("evicting landlords")) == ["landlord evicted"]
    assert marked(cases.search("cafe")) == ["café"]


def test_neighbours_skip_footnotes_and_stop_at_a_dissent(cases):
    quote = cases.search("evicted").results[0].quotes[0]
    assert (quote.before, quote.after) == ("The rent was late.", None)


def test_a_firm_sees_its_corrected_copy_and_no_other_firm_does(library):
    library.load(EVICTION, hidden_from=["oake"])
    library.load(replace(EVICTION, dispute=employment("respondent")), firm="oake")
    for firm, winner in (("oake", "respondent"), ("lind", "mixed")):
        library.scope = Scope((library.collection,), firm)
        (result,) = library.search("landlord evicted").results
        assert result.case.dispute.winner == winner


def test_an_id_in_two_collections_needs_its_collection(new_library):
    one, other = new_library().load(PATENT), new_library().load(PATENT)
    with pytest.raises(DispositiveError) as caught:
        one.index.get(Scope((one.collection, other.collection)), None, "patent")
    assert caught.value.problem is Problem.conflict


def test_another_models_index_is_searched_by_words_and_says_so(cases):
    index = CaseIndex(cases.index.cluster)
    index.info = replace(index.info, encoder_id="another")
    page = search(index, None, cases.scope, SearchRequest(query="landlord evicted"))
    assert ids(page) == ["eviction"]
    assert "reindex" in page.notices[0]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("lessor ousted renter", ["eviction"]),
        ("obvious", ["patent"]),
        ("claim /s reference", ["patent"]),
        ("Ames v. Brack", ["eviction"]),
        ("late delivery of goods", []),
    ],
)
def test_a_standing_search_is_answered_only_by_cases_on_its_subject(cases, query, expected):
    request = SearchRequest(query=query)
    keys = [numeric_key(cases.collection, id) for id in ("eviction", "patent")]
    found = answers(cases.index, embed, cases.scope, request, keys)
    assert [result.case.id for result in found] == expected
    watchlist = Watchlist([prepare(request, embed)])
    stored = cases.index.fetch(cases.scope, keys, vectors=True).values()
    sifted = {one.header.id for one in stored if watchlist.may_answer(one)}
    assert sifted >= set(expected)
    assert expected or not sifted


def test_a_word_that_is_nowhere_and_is_no_word_is_pointed_out(cases):
    page = cases.search("landlord evicted tenant wrnogfully")
    assert ids(page) == ["eviction"]
    assert '"wrnogfully"' in page.notices[0]


def test_a_related_word_counts_for_part_of_a_match(library):
    library.load(
        case("related", "The attorney missed the deadline."),
        case("unrelated", "The plumber missed the deadline."),
    )
    cases = [
        library.index.get(library.scope, None, id, vectors=True) for id in ("related", "unrelated")
    ]
    probe = Probe("lawyer missed deadline", None)
    related, unrelated = Evidence(probe, Viewpoint(), list(map(Profile, cases))).best_cover
    assert unrelated + 0.1 < related < 1


def test_an_empty_page_names_the_misspelt_words(library):
    page = library.load(case("one", "The officer has qualified immunity.")).search("qalifed imunty")
    assert not page.results
    assert 'No loaded opinion has "qalifed", "imunty". Check the spelling.' in page.notices


def test_a_word_that_only_a_dissent_has_is_not_called_misspelt(library):
    dissent = said("The zibbet rule governs.", "reasoning", part="dissent")
    library.load(case("one", "The landlord evicted the tenant.", dissent))
    page = library.search("landlord evicted tenant zibbet zorbax")
    assert 'No loaded opinion has "zorbax". Check the spelling.' in page.notices
