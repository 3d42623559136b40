import pytest

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.search import SearchRequest
from dispositive.indexer.search.cursors import read_cursor
from dispositive.indexer.store.cases import case_document
from tests.search.library import Analysed, case, embed, ids


def alike(count: int, start: int = 0):
    return [case(f"c{n}", "The pilotage fee is upheld.") for n in range(start, start + count)]


@pytest.mark.parametrize("query", ["pilotage", "pilotage /s fee", "is the pilotage fee upheld?"])
def test_pages_hold_still_while_cases_are_loaded(library, query):
    first = library.load(*alike(47)).search(query)
    second = library.search(query, cursor=first.next_cursor)
    library.load(*alike(3, start=100))
    later = library.pages(query, cursor=first.next_cursor)
    assert later[0] == second
    listed = [id for page in (first, *later) for id in ids(page)]
    assert sorted(listed) == sorted(one.id for one in alike(47))
    assert {page.total for page in (first, *later)} == {47}


def test_a_deleted_case_drops_out_of_an_old_cursor(library):
    first = library.load(*alike(4)).search("pilotage", limit=2)
    gone, kept = library.ids("pilotage", limit=2, cursor=first.next_cursor)
    library.delete(gone)
    assert library.ids("pilotage", limit=2, cursor=first.next_cursor) == [kept]


def test_a_cursor_shows_nothing_outside_the_callers_scope(library, new_library):
    first = library.load(*alike(4)).search("pilotage", limit=2)
    assert new_library().ids("pilotage", limit=2, cursor=first.next_cursor) == []


def test_a_cursor_goes_only_with_its_own_search(library):
    cursor = library.load(*alike(3)).search("pilotage", limit=1).next_cursor
    for query, sent in (("fee", cursor), ("pilotage", cursor[:-9]), ("pilotage", "é")):
        with pytest.raises(DispositiveError) as caught:
            library.search(query, cursor=sent)
        assert caught.value.problem is Problem.invalid_cursor


def test_totals_are_exact_and_the_last_case_is_reachable_past_ten_thousand(library):
    library.load(case("c", "Affirmed."))
    index, one = library.index, case("c", "Affirmed.")
    document = case_document(library.collection, Analysed(one, embed(["Affirmed."])))
    del document["sentences"]
    copies = {f"copy{n}": document | {"id": f"c{n}", "key": n} for n in range(10_020)}
    index.cluster.put_many(index.index, copies, refresh=True)
    page = library.search("affirmed", sort="newest")
    assert (page.total, page.total_is) == (10_021, "exact")
    # Undated cases go by key, so this is where a thousand pages would have led.
    cursor = read_cursor(page.next_cursor, SearchRequest(query="affirmed", sort="newest"))
    cursor.after = [0, 10_017]
    last = library.search("affirmed", sort="newest", cursor=cursor.write())
    assert (ids(last), last.next_cursor) == (["c10018", "c10019", "c"], None)


def test_a_page_tells_nothing_of_another_collections_words(library, new_library):
    request = SearchRequest(query="pilotage fee Vantorre", limit=1)

    def told():
        page = library.search(request.query, limit=1)
        return read_cursor(page.next_cursor, request).model_copy(update={"began": 0}), page.notices

    library.load(*alike(3))
    before = told()
    new_library().load(case("private", "Our client is Vantorre."))
    assert told() == before


def test_every_match_from_a_higher_court_comes_before_the_rest(library):
    courts = ["ca9"] * 23 + ["cand", "ca2"]
    library.load(*(case(f"c{n}", "A pilotage fee.", court_id=id) for n, id in enumerate(courts)))
    pages = library.pages("pilotage /s fee", forum="cand", limit=7)
    assert [result.case.caption.court_id for page in pages for result in page.results] == courts
