import random
import re
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.search.connectors.tree import And, ButNot, Near, Or, Phrase, Word
from tests.search.library import case, marked, said
from tests.search.trees import VOCABULARY, logic

FILLER = " ".join(["and then more"] * 14)


@pytest.fixture(scope="module")
def cases(new_library):
    return new_library().load(
        case("spaced", "Relief lies under 15 U. S. C. § 1692k."),
        case("bare", "The claim is under 15 USC §1692k."),
        case("dotted", "She invokes 15 U.S.C. 1692k."),
        case("apart", "On day 15 she cited the U.S.C. and later 1692k."),
        case("together", "The attractive nuisance drew the boy."),
        case("split", "The pond was attractive.", " Nuisance was not pleaded."),
        case("canoe", "A canoe sank."),
        case("kayak", "Two kayaks sank."),
        case("raft", "The raft's owner fled."),
        case("one", "Under 11 U.S.C. § 362 the trustee, Holm Co., gave consent."),
        case("two", "The trustee objected.", " Consent came later."),
        case("far", "The trustee resigned.", "Consent was never sought."),
        case("close", "The adverse possession was under a color of title."),
        case("distant", f"The adverse possession {FILLER} color of title."),
        case("roots", "He would not subrogate."),
        case("nouns", "Subrogation was waived."),
        case("drank", "She drank it."),
        case("drawbank", "The drawbank held."),
        case("long", *[f"Witness {n} spoke." for n in range(400)], "It owed wharfage dues."),
        case("dissent", "We affirm.", said("A gondola is a vessel.", "law", part="dissent")),
        case("cited", "We agree.", said("See Tarn Act § 77.", "citation")),
    )


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('"15 U.S.C. § 1692k"', "bare dotted spaced"),
        ('"15 USC §1692k"', "bare dotted spaced"),
        ("15 u.s.c. 1692k", "bare dotted spaced"),
        ('"attractive nuisance"', "together"),
        ("“attractive nuisance”", "together"),
        ("canoe or kayak or raft", "canoe kayak raft"),
        ("canoe OR kayak OR raft", "canoe kayak raft"),
        ("#kayak or canoe", "canoe"),
        ("sank % canoe", "kayak"),
        ("trustee /s consent", "one"),
        ("consent +s trustee", ""),
        ("trustee +s consent", "one"),
        ("trustee /p consent", "one two"),
        ("trustee & consent", "far one two"),
        ("trustee /s trustee", ""),
        ('"adverse possession" /5 "color of title"', "close"),
        ('"color of title" w/4 "adverse possession"', "close"),
        ('"color of title" /3 "adverse possession"', ""),
        ('"color of title" pre/9 "adverse possession"', ""),
        ("subrogat!", "nouns roots"),
        ("subrogat! /s waiv!", "nouns"),
        ("dr*nk", "drank"),
        ("kayak*", "kayak"),
        ('"wharfage dues" owed', "long"),
        ("gondola /s vessel", ""),
        ('"Tarn Act"', "cited"),
        ('"it was"', ""),
        ("it", "drank long"),
    ],
)
def test_exact_searches(cases, query, expected):
    assert cases.found(query) == expected


def test_separate_opinions_are_searched_on_request(cases):
    page = cases.search("gondola /s vessel", separate_opinions=True)
    assert page.results[0].quotes[0].sentence.part == "dissent"
    assert cases.found("gondola", part="dissent") == "dissent"


@pytest.mark.parametrize(
    ("query", "marks"),
    [
        ('"adverse possession" /5 "color of title"', ["adverse possession", "color of title"]),
        ('"wharfage dues"', ["wharfage dues"]),
        ("subrogat! /s waiv!", ["Subrogation", "waived"]),
        ('"15 usc 1692k" & relief', ["Relief", "15 U. S. C. § 1692k"]),
        ('"Tarn Act"', ["Tarn Act"]),
    ],
)
def test_the_matching_sentence_is_shown_with_its_matches_marked(cases, query, marks):
    assert marked(cases.search(query)) == marks


def test_a_filter_on_sentences_holds_of_the_sentence_that_matches(library):
    library.load(
        case("held", said("We hold that the tolls were lawful.", "holding")),
        case("argued", said("He says the tolls were lawful.", "argument"), said("No.", "holding")),
    )
    assert library.found("toll /s lawful", role="holding") == "held"


def test_a_query_that_multiplies_past_the_engines_limit_is_the_users_to_fix(cases):
    choices = " or ".join(f'"the {n}"' for n in range(12))
    with pytest.raises(DispositiveError) as caught:
        cases.search(" /9 ".join([f"({choices})"] * 6))
    assert caught.value.problem is Problem.query_too_complex


def test_a_space_among_connectors_is_explained(cases):
    page = cases.search("canoe kayak /s sank")
    assert page.reading.normalized == "(canoe or kayak) /s sank"
    assert 'a space means "or"' in page.notices[0]


@pytest.fixture(scope="module")
def random_cases(new_library):
    draw = random.Random(7)
    lines = {
        f"c{n}": [
            draw.choice(["", " "]) + " ".join(draw.choices(VOCABULARY, k=draw.randint(1, 4)))
            for _ in range(3)
        ]
        for n in range(10)
    }
    cases = [case(id, *its) for id, its in lines.items()]
    return new_library().load(*cases), cases


def _plainly(node, one) -> bool:
    """The meaning of a query, worked out word by word."""
    match node:
        case And(left, right):
            return _plainly(left, one) and _plainly(right, one)
        case ButNot(left, right):
            return _plainly(left, one) and not _plainly(right, one)
        case Or(choices):
            return any(_plainly(choice, one) for choice in choices)
    words = [(word, s) for s in one.sentences for word in s.text.split()]
    # The gap between two sentences counts as two words.
    placed = [(word, s, at + 2 * s.index) for at, (word, s) in enumerate(words)]
    return any(
        re.fullmatch(node.left.words[0].pattern, a)
        and re.fullmatch(node.right.words[0].pattern, b)
        and (i < j or not node.ordered)
        and {"s": s == t, "p": s.paragraph == t.paragraph}.get(node.within, True)
        and (isinstance(node.within, str) or abs(i - j) <= node.within)
        for (a, s, i), (b, t, j) in permutations(placed, 2)
    )


_word = st.sampled_from(VOCABULARY).map(lambda word: Phrase((Word(word, exact=True),)))
_pairs = st.builds(Near, _word, _word, st.sampled_from(["s", "p", 1, 3, 6]), st.booleans())


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(tree=logic(_pairs))
def test_the_index_agrees_with_a_plain_reading(random_cases, tree):
    library, cases = random_cases
    page = library.search(str(tree))
    assert {r.case.id for r in page.results} == {one.id for one in cases if _plainly(tree, one)}
    assert all(quote.marks for result in page.results for quote in result.quotes)
