"""Reading the cases index. Every query passes through the caller's scope."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.scope import Scope
from dispositive.indexer.store.cases import cases_index
from dispositive.indexer.store.cases_packing import TEXT_COLUMNS, VECTOR_COLUMNS, StoredCase
from dispositive.indexer.store.cluster import Cluster, whole
from dispositive.models.info import ModelInfo, read_info

Query = dict[str, Any]

UNIT = 127 * 127  # a vector's inner product with itself
# How many more than it returns a search of a graph keeps in view. benchmarks.vectors checks them.
_SPARE_SENTENCES = 50
_SPARE_THEMES = 30
_WIDEST = 10_000  # that Elasticsearch allows


def any_of(queries: Iterable[Query]) -> Query:
    """What matches at least one of the queries; nothing, if there are none."""
    choices = list(queries)
    if len(choices) > 1:
        return {"bool": {"should": choices, "minimum_should_match": 1}}
    return choices[0] if choices else {"match_none": {}}


def visible(scope: Scope) -> Query:
    """The scope's collections, with a firm's corrected copies in place of their originals."""
    anothers = {"filter": {"exists": {"field": "firm"}}, "must_not": {"term": {"firm": scope.firm}}}
    return {
        "bool": {
            "filter": {"terms": {"collection": list(scope.collections)}},
            "must_not": [{"term": {"hidden_from": scope.firm}}, {"bool": anothers}],
        }
    }


def nearest(
    scope: Scope, field: str, vector: NDArray[np.int8], filters: Sequence[Query], k: int
) -> Query:
    """The `k` cases with the nearest sentence in one of `VECTOR_FIELDS`. Filters are on cases."""
    query = _knn(scope, f"sentences.{field}", vector, filters, k, k + _SPARE_SENTENCES)
    return {"nested": {"path": "sentences", "query": query, "score_mode": "max"}}


def nearest_in_theme(
    scope: Scope, vector: NDArray[np.int8], filters: Sequence[Query], k: int
) -> Query:
    return _knn(scope, "theme", vector, filters, k, k + _SPARE_THEMES)


def _knn(
    scope: Scope, field: str, vector: NDArray[np.int8], filters: Sequence[Query], k: int, beam: int
) -> Query:
    return {
        "knn": {
            "field": field,
            "query_vector": vector.tobytes().hex(),
            "k": k,
            "num_candidates": min(beam, _WIDEST),
            "filter": [visible(scope), *filters],
        }
    }


@cache
def _model_info(model: Path | None) -> ModelInfo:
    return read_info(model)


class CaseIndex:
    def __init__(self, cluster: Cluster) -> None:
        self.cluster = cluster
        self.info = _model_info(cluster.settings.model)
        self.index = cases_index(self.info)

    def search(self, scope: Scope, body: Mapping[str, Any]) -> dict[str, Any]:
        return self.search_many(scope, [body])[0]

    def search_many(
        self, scope: Scope, bodies: Iterable[Mapping[str, Any]]
    ) -> list[dict[str, Any]]:
        header = {"index": self.cluster.alias(self.index)}
        lines = [line for body in bodies for line in (header, _scoped(scope, body))]
        replies = self.cluster.replies(lines)
        if any(map(_was_too_complex, replies)):
            raise DispositiveError(
                Problem.query_too_complex,
                "The query stands for too many words or combinations. Give wildcards longer "
                "roots, or put fewer phrases among the alternatives of a connector.",
            )
        return list(map(whole, replies))

    def read(
        self, scope: Scope, body: Query, *, sentences: bool = True, vectors: bool = False
    ) -> list[StoredCase]:
        """The hits of a search, in order, with the columns that were asked for."""
        return stored_cases(self.search(scope, columns(sentences, vectors) | body))

    def fetch(
        self, scope: Scope, keys: Iterable[int], *, sentences: bool = True, vectors: bool = False
    ) -> dict[int, StoredCase]:
        """Cases by their `numeric_key`. Those that are gone or out of scope are left out."""
        wanted = list(keys)
        body = {"query": {"terms": {"key": wanted}}, "size": len(wanted)}
        found = self.read(scope, body, sentences=sentences, vectors=vectors) if wanted else []
        return {stored.key: stored for stored in found}

    def get(
        self, scope: Scope, collection: str | None, case_id: str, *, vectors: bool = False
    ) -> StoredCase:
        """One case. The collection may be left out where only one has that id."""
        filters = [{"term": {"id": case_id}}]
        if collection is not None:
            filters.append({"term": {"collection": collection}})
        found = self.read(scope, {"query": {"bool": {"filter": filters}}}, vectors=vectors)
        if not found:
            raise DispositiveError(
                Problem.not_found, f"There is no case {case_id!r}. Check its id and collection."
            )
        if len(collections := sorted({stored.collection for stored in found})) > 1:
            raise DispositiveError(
                Problem.conflict,
                f"There is a case {case_id!r} in each of {', '.join(collections)}. "
                "Name its collection.",
            )
        return found[0]


def columns(sentences: bool = False, vectors: bool = False) -> Query:
    """The part of a search's body that `stored_cases` needs."""
    names = {
        "key",
        "stamp",
        *(TEXT_COLUMNS if sentences else ()),
        *(VECTOR_COLUMNS if vectors else ()),
    }
    return {"docvalue_fields": sorted(names), "track_total_hits": False}


def stored_cases(reply: Mapping[str, Any]) -> list[StoredCase]:
    return [StoredCase(hit) for hit in reply["hits"]["hits"]]


def _was_too_complex(reply: Mapping[str, Any]) -> bool:
    """Only the words tell this from an outage: the status may be 500."""
    failure = reply.get("error") or reply["_shards"].get("failures", "")
    return bool(re.search("(?i)too many (?:terms|clauses|nested|disjunctions)", str(failure)))


def _scoped(scope: Scope, body: Mapping[str, Any]) -> Query:
    query = body.get("query", {"match_all": {}})
    return {**body, "query": {"bool": {"must": query, "filter": visible(scope)}}}
