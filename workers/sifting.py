"""Narrows many standing searches and many new cases to the few pairs that are worth testing."""

import logging
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from pathlib import Path

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.scope import Scope
from dispositive.indexer.search.connectors.intervals import matching
from dispositive.indexer.search.plan import Embed, read_request
from dispositive.indexer.search.request import SearchRequest
from dispositive.indexer.search.watch import Watch, Watchlist, prepare
from dispositive.indexer.store.cases_index import CaseIndex, Query, columns, stored_cases

_REMEMBERED = 50_000
_SEARCHES_AT_ONCE = 200

log = logging.getLogger(__name__)


@cache
def embedder(model: Path | None) -> Embed:
    """Loaded only once somebody watches and a new case has come."""
    from dispositive.models.analyzer import Analyzer

    return Analyzer(model).embed


@lru_cache(_REMEMBERED)
def _prepared(request: SearchRequest, model: Path | None) -> tuple[Watch, Query | None]:
    """The search, and for terms and connectors the query that a case must match."""
    watch, plan = prepare(request, embedder(model)), read_request(request)
    if watch.stem_ids is not None or plan.query.tree is None:
        return watch, None
    return watch, matching(plan.query.tree, plan.viewpoint.fields("words"))


def sift(
    index: CaseIndex,
    collections: tuple[str, ...],
    keys: Collection[int],
    requests: Iterable[SearchRequest],
) -> dict[SearchRequest, list[int]]:
    """For each search, the keys of the cases that might answer it."""
    scope = Scope(collections, firm="")  # the cases as loaded, not any firm's corrected copies
    prepared = {request: _prepared(request, index.cluster.settings.model) for request in requests}
    candidates: dict[SearchRequest, list[int]] = {request: [] for request in prepared}

    plain = [request for request, (_, query) in prepared.items() if query is None]
    if plain:
        watchlist = Watchlist([prepared[request][0] for request in plain])
        for key, stored in index.fetch(scope, keys, sentences=False, vectors=True).items():
            for number in watchlist.may_answer(stored):
                candidates[plain[number]].append(key)

    exact = [(request, query) for request, (_, query) in prepared.items() if query]
    among = {"terms": {"key": list(keys)}}
    ids_only = columns() | {"_source": False, "size": len(keys)}
    for start in range(0, len(exact), _SEARCHES_AT_ONCE):
        some = exact[start : start + _SEARCHES_AT_ONCE]
        bodies = [ids_only | {"query": {"bool": {"filter": [among, query]}}} for _, query in some]
        for (request, _), found in zip(some, _matches(index, scope, bodies), strict=True):
            candidates[request] = found
    return candidates


def _matches(index: CaseIndex, scope: Scope, bodies: list[Query]) -> list[list[int]]:
    """A search that is too complex to run must not hold up the alerts of all."""
    try:
        replies = index.search_many(scope, bodies)
    except DispositiveError as error:
        if error.problem is not Problem.query_too_complex:
            raise
        if len(bodies) > 1:
            return [_matches(index, scope, [body])[0] for body in bodies]
        log.warning("A standing search is too complex to run, and raises no alerts")
        return [[]]
    return [[stored.key for stored in stored_cases(reply)] for reply in replies]
