"""Rank cases: Elasticsearch proposes some by their words and some by meaning, and we weigh them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dispositive.core.scope import Scope
from dispositive.core.vocabulary import PARTS
from dispositive.indexer.search.evidence import Evidence, Probe
from dispositive.indexer.search.plan import Plan
from dispositive.indexer.search.ranker import Ranker
from dispositive.indexer.search.rarities import rarity_searches, read_rarities
from dispositive.indexer.search.viewpoint import Viewpoint
from dispositive.indexer.store.cases import SEPARATE_PARTS
from dispositive.indexer.store.cases_index import CaseIndex, Query, columns, nearest, stored_cases
from dispositive.indexer.store.cases_packing import StoredCase
from dispositive.models.reading.hierarchy import authority, courts_above

DEPTH = 20  # cases proposed by words, and as many by meaning
_GRAPH_CANDIDATES = 60

# These are in the ranker's units, log-odds.
_POINT_ONLY = 1.5  # what a case loses when only one holding, and not the result, is as sought
_REACH = 6.0  # how far below the best a case may be and still be listed for its meaning
_FORUM_REACH = 4.0  # how far below the best a higher court's case may be and still come first

_TIERS = {"above": 0, "same": 1, "elsewhere": 2}
_IS_SEPARATE = np.array([part in SEPARATE_PARTS for part in PARTS])


@dataclass(frozen=True)
class Candidate:
    evidence: Evidence
    eligible: NDArray[np.bool_]

    @property
    def stored(self) -> StoredCase:
        return self.evidence.stored


def examine(probe: Probe, viewpoint: Viewpoint, stored: StoredCase) -> Candidate:
    searched = viewpoint.separate_opinions | ~_IS_SEPARATE[stored.table.part]
    return Candidate(Evidence(probe, stored, searched), viewpoint.eligible(stored))


def propose(
    index: CaseIndex, scope: Scope, plan: Plan, vector: NDArray[np.int8] | None
) -> tuple[Probe, list[Candidate]]:
    """The query as it is held against cases, and the cases worth weighing."""
    depth = max(DEPTH, plan.request.limit)
    ids_only = columns() | {"_source": False, "size": depth}
    bodies = [ids_only | {"query": query} for query in _proposals(scope, plan, vector, depth)]
    replies = index.search_many(scope, [*bodies, *rarity_searches(plan.stems)])
    probe = Probe(plan.query.text, read_rarities(plan.stems, replies[len(bodies) :]), vector)
    keys = {found.key for reply in replies[: len(bodies)] for found in stored_cases(reply)}
    cases = index.fetch(scope, sorted(keys), sentences=False, vectors=True).values()
    candidates = (examine(probe, plan.viewpoint, stored) for stored in cases)
    return probe, [candidate for candidate in candidates if candidate.eligible.any()]


def _proposals(
    scope: Scope, plan: Plan, vector: NDArray[np.int8] | None, depth: int
) -> Iterator[Query]:
    if not plan.query.by_meaning:
        matches = by_words(plan, [plan.literal_matches()])
        yield {"bool": {"must": matches, "should": plan.forum_tiers()}}
        return
    courts: list[list[Query]] = [[]]
    if plan.forum:  # the courts that bind are proposed for apart, so that others cannot crowd them
        courts.append([{"terms": {"court_id": [plan.forum, *courts_above(plan.forum)]}}])
    for among in courts:
        yield by_words(plan, among)
        if vector is not None:
            yield _by_meaning(scope, plan, vector, among, depth)


def by_words(plan: Plan, filters: list[Query]) -> Query:
    """BM25 over whole cases."""
    words = " ".join(plan.stems)
    should = [{"match": {field: words}} for field in plan.viewpoint.fields("stems")]
    least = int(plan.query.by_meaning)
    filters = [*plan.candidates(), *filters]
    return {"bool": {"should": should, "minimum_should_match": least, "filter": filters}}


def _by_meaning(
    scope: Scope, plan: Plan, vector: NDArray[np.int8], filters: list[Query], depth: int
) -> Query:
    queries = [
        nearest(
            scope,
            field,
            vector,
            [*plan.candidates(situations.__contains__), *filters],
            k=depth,
            candidates=_GRAPH_CANDIDATES,
        )
        for field, situations in plan.viewpoint.vector_fields().items()
    ]
    return {"dis_max": {"queries": queries}} if queries else {"match_none": {}}


def is_answer(plan: Plan, ranker: Ranker, candidate: Candidate) -> bool:
    """Whether a proposed case belongs in the list at all."""
    evidence = candidate.evidence
    if not plan.query.by_meaning:
        return True
    situation = plan.viewpoint.situation(candidate.stored.header.dispute)
    if plan.viewpoint.is_point_only(situation):  # the holding itself must be on the subject
        shares_words = evidence.cover[candidate.eligible].max() > 0
        return bool(shares_words) and ranker.answers(evidence, candidate.eligible)
    if evidence.has_every_word and (not plan.pairs or evidence.pairs.any()):
        return True
    if evidence.probe.vector is None:
        return evidence.coverage >= 0.5
    return ranker.answers(evidence, candidate.eligible)


def in_order(plan: Plan, ranker: Ranker, candidates: list[Candidate]) -> list[Candidate]:
    """Best first, less those far behind. With a forum, higher courts lead, then its own."""
    scores = {}
    for candidate in candidates:
        situation = plan.viewpoint.situation(candidate.stored.header.dispute)
        score = ranker.case_score(candidate.evidence, candidate.eligible)
        scores[candidate.stored.key] = score - _POINT_ONLY * plan.viewpoint.is_point_only(situation)
    best = max(scores.values(), default=0)

    def is_within(reach: float, candidate: Candidate) -> bool:
        exact = not plan.query.by_meaning or candidate.evidence.has_every_word
        return exact or scores[candidate.stored.key] >= best - reach

    def place(candidate: Candidate) -> tuple[int, float, int]:
        stored = candidate.stored
        tier = _TIERS["elsewhere"]
        if plan.forum and is_within(_FORUM_REACH, candidate):
            tier = _TIERS[authority(stored.header.caption.court_id, plan.forum)]
        return tier, -scores[stored.key], stored.key

    return sorted((one for one in candidates if is_within(_REACH, one)), key=place)
