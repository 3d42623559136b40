"""Which courts and dates are loaded, so that an empty result is not taken for the law."""

from dataclasses import dataclass
from typing import Any

from dispositive.core.scope import Scope
from dispositive.indexer.store.cases_index import CaseIndex

MOST_COURTS = 5000

_DATES = {
    name: {"top_hits": {"size": 1, "_source": ["date", "court_id"], "sort": [{field: order}]}}
    for name, field, order in (("earliest", "first_day", "asc"), ("latest", "last_day", "desc"))
}


@dataclass(frozen=True, slots=True)
class CourtCoverage:
    court: str | None  # None stands for the cases whose court is not known
    court_id: str | None
    cases: int
    earliest: str | None
    latest: str | None


@dataclass(frozen=True, slots=True)
class CollectionCoverage:
    collection: str
    cases: int


@dataclass(frozen=True, slots=True)
class Coverage:
    cases: int
    earliest: str | None
    latest: str | None
    undated: int
    unknown_winner: int
    courts: list[CourtCoverage]
    collections: list[CollectionCoverage]


def coverage(index: CaseIndex, scope: Scope) -> Coverage:
    aggregations = {
        **_DATES,
        "undated": {"missing": {"field": "first_day"}},
        "unknown_winner": {"filter": {"term": {"winner": "unknown"}}},
        "courts": {"terms": {"field": "court", "size": MOST_COURTS, "missing": ""}, "aggs": _DATES},
        "collections": {"terms": {"field": "collection", "size": len(scope.collections) + 1}},
    }
    reply = index.search(scope, {"size": 0, "track_total_hits": True, "aggs": aggregations})
    found = reply["aggregations"]
    return Coverage(
        reply["hits"]["total"]["value"],
        _of(found["earliest"], "date"),
        _of(found["latest"], "date"),
        found["undated"]["doc_count"],
        found["unknown_winner"]["doc_count"],
        [
            CourtCoverage(
                court["key"] or None,
                _of(court["latest"], "court_id"),
                court["doc_count"],
                _of(court["earliest"], "date"),
                _of(court["latest"], "date"),
            )
            for court in found["courts"]["buckets"]
        ],
        [
            CollectionCoverage(each["key"], each["doc_count"])
            for each in found["collections"]["buckets"]
        ],
    )


def _of(top_hits: dict[str, Any], field: str) -> str | None:
    return next((hit["_source"][field] for hit in top_hits["hits"]["hits"]), None)
