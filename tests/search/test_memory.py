"""What a process keeps between searches must never show through."""

from dataclasses import replace

import numpy as np
import pytest

from dispositive.core.scope import Scope
from dispositive.indexer.search import memory
from dispositive.indexer.search.evidence import Evidence
from dispositive.indexer.search.probe import Probe
from dispositive.indexer.search.profiles import Profile
from dispositive.indexer.search.ranker import shipped_ranker
from dispositive.indexer.search.viewpoint import Viewpoint
from dispositive.indexer.store.cases_vectors import pack_vectors, unpack_vectors
from tests.search.library import case, embed, employment, ids

QUERY = "was the tenant evicted by the landlord?"
EVICTION = case("eviction", "The landlord evicted the tenant.", citation="101 F.3d 5", date="1996")
CITING = case("citing", "Costs follow the event. See Ames v. Brack, 101 F.3d 5 (9th Cir. 1996).")


def first_sentence(library):
    return library.search(QUERY).results[0].quotes[0].sentence.text


def test_a_revised_case_is_shown_as_revised_and_a_deleted_one_not_at_all(library):
    assert first_sentence(library.load(EVICTION)) == "The landlord evicted the tenant."
    library.load(case("eviction", "The landlord never evicted the tenant."))
    assert first_sentence(library) == "The landlord never evicted the tenant."
    library.delete("eviction")
    assert library.ids(QUERY) == []


def test_a_correction_reaches_only_its_firm_though_both_have_searched_before(library):
    def winner(firm):
        library.scope = Scope((library.collection,), firm)
        return library.search(QUERY).results[0].case.dispute.winner

    library.load(EVICTION)
    before = winner("oake"), winner("lind")
    library.load(EVICTION, hidden_from=["oake"])
    library.load(replace(EVICTION, dispute=employment("mixed")), firm="oake")
    assert "mixed" not in before
    assert (winner("oake"), winner("lind"), winner("oake")) == ("mixed", before[1], "mixed")


def test_times_cited_follows_each_load_deletion_and_scope(library, new_library):
    def cited():
        return library.search(QUERY).results[0].standing.times_cited

    library.load(EVICTION)
    assert (cited(), cited()) == (0, 0)
    library.load(CITING)
    assert (cited(), cited()) == (1, 1)
    library.delete("citing")
    assert cited() == 0
    library.scope = Scope((library.collection, new_library().load(CITING).collection))
    assert cited() == 1
    library.scope = Scope((library.collection,))
    assert cited() == 0


def test_a_search_of_known_cases_is_one_request_and_gives_the_same_page(library, monkeypatch):
    memory.forget()
    first = library.load(EVICTION, CITING).search(QUERY)
    cluster, requests = library.index.cluster, []
    replies = cluster.replies
    monkeypatch.setattr(cluster, "replies", lambda *a: requests.append(a[0]) or replies(*a))
    assert library.search(QUERY) == first
    assert len(list(filter(None, requests))) == 1


def test_one_sentence_is_found_by_its_meaning_among_cases_nearer_in_theme(library):
    aside = [f"The bank kept deposit {n} in a reserve account." for n in range(60)]
    others = (
        case(f"c{n}", f"A tenant of unit {n} painted walls, doors and stairs.") for n in range(30)
    )
    library.load(case("bank", *aside, "The landlord evicted the tenant."), *others)
    assert ids(library.search("lessor ousted renter")) == ["bank"]


def test_a_case_scores_the_same_whatever_is_weighed_beside_it(library):
    words = ["landlord", "evicted", "tenant", "rent", "lease", "notice", "court", "attorney"]
    pick = np.random.default_rng(0)
    lines = [[" ".join(pick.choice(words, 4)) for _ in range(size)] for size in (1, 30, 0, 7)]
    library.load(*(case(f"c{n}", *its) for n, its in enumerate(lines)))
    cases = [
        Profile(library.index.get(library.scope, None, f"c{n}", vectors=True)) for n in range(4)
    ]
    probe, ranker = Probe(QUERY, embed([QUERY])[0]), shipped_ranker()
    together = Evidence(probe, Viewpoint(), cases)
    sentences = ranker.sentence_scores(together, range(4))
    for number, one in enumerate(cases):
        alone = Evidence(probe, Viewpoint(), [one])
        assert ranker.case_scores(together)[number] == pytest.approx(
            ranker.case_scores(alone)[0], abs=1e-3
        )
        expected = ranker.sentence_scores(alone, [0])[alone.part(0)]
        assert sentences[together.part(number)] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("count", [0, 1, 2, 500])
def test_packed_vectors_come_back_within_two(count):
    vectors = np.random.default_rng(count).integers(-127, 128, (count, 192)).astype(np.int8)
    unpacked = unpack_vectors(pack_vectors(vectors), count)
    assert unpacked.shape == vectors.shape
    assert np.abs(unpacked.astype(int) - vectors).max(initial=0) <= 2
