import pytest

from dispositive.core.errors import DispositiveError, Problem
from tests.search.library import case, employment, ids, marked, said

ORDER = "The petition is denied."


@pytest.fixture(scope="module")
def cases(new_library):
    citing = [f"See Rooke v. Tamm, 640 F.3d 12, and Tamm v. Rooke, point {n}." for n in range(10)]
    return new_library().load(
        case(
            "high",
            said("The lease ended in May.", "fact", salience=0.1, page="13"),
            said("We hold that the lease bound no one.", "holding", salience=0.9, page="14"),
            dispute=employment("petitioner"),
            name="Rooke v. Tamm",
            citation="640 F.3d 12",
            court_level="supreme",
            docket="19-2210",
            date="2020-07-01",
            judge="Ida Marsh, Circuit Judge",
            last_page="25",
        ),
        case("below", ORDER, name="Tamm v. Rooke", court_level="appellate", date="2018"),
        case("citing", *citing, name="Oake v. Lind", citation="640 F.3d 40", date="2022-01-05"),
        case("hyphen", ORDER, name="Diaz-Holt v. Yarrow Mills, Inc.", docket="2:19-cv-00410-ABC"),
        case("mill", ORDER, name="Mill v. Prewitt", docket="No. 2:19-cv-00977", court="Moot Hall"),
        case("mills", ORDER, name="Mills v. Prewitt", citation="77 F.4th 300", court_id="ca9"),
        case("order", ORDER, name="Zane v. Quill", citation="77 F.4th 300", jurisdiction="Ohio"),
    )


@pytest.mark.parametrize("query", ["Rooke v Tamm", "rooke vs. tamm", "ROOKE V. TAMM (2020)"])
def test_a_name_finds_the_case_then_its_reverse_then_those_that_cite_it(cases, query):
    page = cases.search(query)
    assert ids(page) == ["high", "below", "citing"]
    assert page.results[0].quotes[0].sentence.role == "holding"
    assert page.results[2].note.startswith("Cites")


@pytest.mark.parametrize("query", ["Diaz-Holt", "Diaz - Holt", "Diaz-Holt v. Yar. Mls. Co."])
def test_hyphens_and_abbreviations_exclude_nothing(cases, query):
    assert cases.ids(query)[0] == "hyphen"


@pytest.mark.parametrize("query", ["640F.3d12", "640 F. 3d 12", "Rooke v. Tamm, 640 f3d 12 (2020)"])
def test_a_citation_finds_the_case_however_it_is_spaced(cases, query):
    page = cases.search(query)
    assert (ids(page), page.reading.normalized) == (["high", "citing"], "640 F.3d 12")
    assert marked(cases.search(query, party_name="Oake")) == ["640 F.3d 12"]


def test_an_inner_page_finds_the_case_and_says_so(cases):
    (result,) = cases.search("640 F.3d 13").results
    assert (result.case.id, result.quotes[0].sentence.page) == ("high", "13")
    assert "inner page" in result.note


@pytest.mark.parametrize("query", ["640 F.3d 30", "640 F.3d 41"])
def test_a_page_that_no_case_is_known_to_cover_finds_nothing(cases, query):
    page = cases.search(query)
    assert not page.results
    assert query in page.notices[0]


def test_decisions_that_share_a_page_are_both_listed(cases):
    assert cases.found("77 F.4th 300") == "mills order"


@pytest.mark.parametrize("query", ["19-2210", "No. 19-2210", "Docket No. 19–2210"])
def test_a_docket_is_found_with_or_without_its_label(cases, query):
    assert cases.found(query) == "high"


def test_a_case_that_is_named_is_shown_whoever_won_it(cases):
    assert cases.ids("Rooke v. Tamm", party="employer")[:2] == ["high", "below"]


def test_words_that_only_look_like_a_name_are_searched_as_words(cases):
    page = cases.search("lease vs bound")
    assert (page.reading.kind, ids(page)) == ("keywords", ["high"])


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"docket": "2:19-cv-00410"}, "hyphen"),
        ({"docket": "2:19-CV-977"}, "mill"),
        ({"party_name": "Yarrow Mills"}, "hyphen"),
        ({"party_name": "Mill"}, "mill"),
        ({"judge": "Judge Marsh"}, "high"),
        ({"date_from": "2020-07-01", "date_to": "July 1, 2020"}, "high"),
        ({"date_from": "2018-06", "date_to": "2019"}, "below"),
        ({"court": ["9th Cir.", "Moot Hall"]}, "mill mills"),
        ({"jurisdiction": "OH"}, "order"),
        ({"level": "Supreme"}, "high"),
    ],
)
def test_filters_on_the_caption(cases, options, expected):
    assert cases.found("petition or lease or point", **options) == expected


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"court": "Court of Nowhere"}, Problem.unknown_court),
        ({"forum": "Court of Nowhere"}, Problem.unknown_court),
        ({"date_from": "2021", "date_to": "2020"}, Problem.invalid_date_range),
        ({"date_from": "03/04/2021"}, Problem.invalid_request),
        ({"jurisdiction": "Atlantis"}, Problem.invalid_request),
    ],
)
def test_a_filter_that_cannot_be_read_is_an_error_and_not_an_empty_page(cases, options, problem):
    with pytest.raises(DispositiveError) as caught:
        cases.search("petition", **options)
    assert caught.value.problem is problem


@pytest.mark.parametrize(
    ("sort", "first"),
    [("newest", ["citing", "high", "below"]), ("oldest", ["below", "high"]), ("cited", ["high"])],
)
def test_sorts(cases, sort, first):
    pages = cases.pages("petition or lease or point", sort=sort, limit=2)
    listed = [id for page in pages for id in ids(page)]
    assert listed[: len(first)] == first
    assert len(listed) == len(set(listed)) == 7
