"""What a process keeps from one search to the next: cases, and how they stand. Never an answer.

Nothing here can be served stale or out of scope. A case is kept under the stamp that it was written
with, and is taken only when Elasticsearch has just given that stamp to this caller. Its standing
is kept under a sum of the stamps of all that the caller can see.
"""

import threading
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cachetools import LRUCache

from dispositive.core.scope import Scope
from dispositive.indexer.research.standing import Standing, standings
from dispositive.indexer.search.profiles import Profile
from dispositive.indexer.store.cases_index import CaseIndex, Query
from dispositive.indexer.store.cases_packing import StoredCase

KEPT_SENTENCES = 200_000  # about 300 MB
KEPT_STANDINGS = 20_000

Stamps = dict[int, int]  # by the case's key


class Edition(NamedTuple):
    """It changes whenever a case that the caller can see is loaded, changed or deleted."""

    cases: int
    stamps: float


# Elasticsearch answers this from its own cache until the index changes.
EDITION: Query = {
    "size": 0,
    "track_total_hits": True,
    "aggs": {"stamps": {"sum": {"field": "stamp"}}},
}

_lock = threading.Lock()
_profiles: LRUCache[tuple[int, int], Profile] = LRUCache(KEPT_SENTENCES, lambda case: case.size)
_standings: LRUCache[tuple[Scope, Edition, int], Standing] = LRUCache(KEPT_STANDINGS)


def stamps_of(query: Query, size: int) -> Query:
    """A search for `read_stamps`."""
    return {
        "query": query,
        "size": size,
        "stored_fields": "_none_",
        "docvalue_fields": ["key", "stamp"],
        "track_total_hits": False,
    }


def read_stamps(*replies: Mapping[str, Any]) -> Stamps:
    hits = (hit["fields"] for reply in replies for hit in reply["hits"]["hits"])
    return {hit["key"][0]: hit["stamp"][0] for hit in hits}


def read_edition(reply: Mapping[str, Any]) -> Edition:
    return Edition(reply["hits"]["total"]["value"], reply["aggregations"]["stamps"]["value"])


def profiles(index: CaseIndex, scope: Scope, stamps: Stamps) -> list[Profile]:
    """The cases that a search of this scope has just found, less any that has gone since."""
    with _lock:
        found = {key: _profiles.get((key, stamp)) for key, stamp in stamps.items()}
    missing = [key for key, profile in found.items() if profile is None]
    for key, stored in index.fetch(scope, missing, vectors=True).items():
        found[key] = profile = Profile(stored)
        with _lock:
            _profiles[key, stored.stamp] = profile
    return list(filter(None, found.values()))


def kept_standings(
    index: CaseIndex, scope: Scope, cases: Sequence[StoredCase], edition: Edition | None
) -> list[Standing]:
    if edition is None:
        return standings(index, scope, cases)
    with _lock:
        kept = [_standings.get((scope, edition, stored.stamp)) for stored in cases]
    missing = [stored for stored, standing in zip(cases, kept, strict=True) if standing is None]
    stamps = (stored.stamp for stored in missing)
    found = dict(zip(stamps, standings(index, scope, missing), strict=True))
    if found and read_edition(index.search(scope, EDITION)) == edition:
        with _lock:
            _standings.update({(scope, edition, stamp): one for stamp, one in found.items()})
    return [standing or found[stored.stamp] for stored, standing in zip(cases, kept, strict=True)]


def forget() -> None:
    with _lock:
        _profiles.clear()
        _standings.clear()
