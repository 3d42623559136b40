"""The cases worth weighing. Elasticsearch proposes them in one request, by words and by theme."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dispositive.core.scope import Scope
from dispositive.indexer.search.memory import (
    EDITION,
    Edition,
    Stamps,
    read_edition,
    read_stamps,
    stamps_of,
)
from dispositive.indexer.search.plan import Plan
from dispositive.indexer.store.cases_index import CaseIndex, Query, nearest, nearest_in_theme
from dispositive.models.reading.hierarchy import courts_above

DEPTH = 24  # cases, at the least
_BY_THEME = 0.4  # the share of them that are proposed for their theme


@dataclass(frozen=True)
class Proposal:
    stamps: Stamps
    edition: Edition
    every_word: set[int] | None  # the keys of all cases with every word, where they are few


def propose(
    index: CaseIndex, scope: Scope, plan: Plan, vector: NDArray[np.int8] | None
) -> Proposal:
    depth = _depth(plan)
    if not plan.query.by_meaning:
        matches = by_words(plan, [plan.literal_matches()])
        query = {"bool": {"must": matches, "should": plan.forum_tiers()}}
        found, edition = index.search_many(scope, [stamps_of(query, depth), EDITION])
        return Proposal(read_stamps(found), read_edition(edition), None)
    queries = [{"bool": {"filter": [*plan.candidates(), plan.every_word()]}}]
    for among in _courts(plan):
        themed = []
        if vector is not None:
            # These scores are thousands of times BM25's, so words fill the places that are left.
            filters = [*plan.candidates(), *among]
            themed = [nearest_in_theme(scope, vector, filters, round(depth * _BY_THEME))]
        queries.append(by_words(plan, among, *themed))
    bodies = [*(stamps_of(query, depth) for query in queries), EDITION]
    literal, *replies, edition = index.search_many(scope, bodies)
    every_word = set(read_stamps(literal))
    return Proposal(
        read_stamps(*replies),
        read_edition(edition),
        every_word if len(every_word) < depth else None,
    )


def propose_by_sentence(
    index: CaseIndex, scope: Scope, plan: Plan, vector: NDArray[np.int8]
) -> Stamps:
    """The cases with the nearest sentences, whatever else they are about. This costs far more."""
    depth = _depth(plan)
    queries = (by_sentence(scope, plan, vector, among, depth) for among in _courts(plan))
    return read_stamps(*index.search_many(scope, [stamps_of(query, depth) for query in queries]))


def by_sentence(
    scope: Scope, plan: Plan, vector: NDArray[np.int8], filters: list[Query], count: int
) -> Query:
    queries = [
        nearest(scope, field, vector, [*plan.candidates(where.__contains__), *filters], count)
        for field, where in plan.viewpoint.vector_fields().items()
    ]
    return {"dis_max": {"queries": queries}} if queries else {"match_none": {}}


def by_words(plan: Plan, filters: list[Query], *besides: Query) -> Query:
    """BM25 over whole cases."""
    words = " ".join(plan.stems)
    should = [*({"match": {field: words}} for field in plan.viewpoint.fields("stems")), *besides]
    least = int(plan.query.by_meaning)
    filters = [*plan.candidates(), *filters]
    return {"bool": {"should": should, "minimum_should_match": least, "filter": filters}}


def _depth(plan: Plan) -> int:
    return max(DEPTH, plan.request.limit * 3 // 2)


def _courts(plan: Plan) -> Iterator[list[Query]]:
    """The courts that bind are proposed for apart, so that others cannot crowd them out."""
    yield []
    if plan.forum:
        yield [{"terms": {"court_id": [plan.forum, *courts_above(plan.forum)]}}]
