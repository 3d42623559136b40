"""Rebuilds the cases index from the originals. The sweeper drives it, so it survives any fault."""

import time
from collections.abc import Iterable
from dataclasses import dataclass

from dispositive.indexer.store.cluster import Cluster, Json
from dispositive.indexer.store.generations import Generation, generations, promote
from dispositive.indexer.store.originals import (
    ORIGINALS,
    WAITING,
    WITHDRAWN,
    Original,
    State,
    find_originals,
    update_originals,
)
from dispositive.models.info import ModelInfo

# A cancelled revision is among them: its case is in the index, and no other text of it is stored.
_AT_REST: tuple[State, ...] = ("done", "cancelled")


@dataclass(frozen=True)
class Rebuild:
    running: bool
    rebuilt: int
    remaining: int
    failed: int
    failures: list[Original]  # the first few


def queue_again(cluster: Cluster, keys: Iterable[str], urgent: bool = False) -> list[Original]:
    """Marks stored cases to be analysed again."""
    due = time.time() + cluster.settings.lease_seconds

    def again(original: Original) -> Original | None:
        if original.state in WITHDRAWN:
            return None
        if original.state == "done":
            return original.queued(due, urgent=urgent, change="rebuilt")
        return original.queued(due, urgent=urgent, outcome="pending")

    return update_originals(cluster, keys, again)


def _behind(newest: Generation, *states: State) -> Json:
    """Cases that were once indexed, but not in the newest index."""
    return {
        "bool": {
            "filter": [{"exists": {"field": "generation"}}, {"terms": {"state": states}}],
            "must_not": {"term": {"generation": newest.id}},
        }
    }


def advance(cluster: Cluster, info: ModelInfo, limit: int) -> list[Original]:
    """The next cases to rebuild, without marking them. With none left, the new index goes live.

    A case that was written to the old index just as that was dropped is found here too.
    """
    found = generations(cluster, info)
    live, newest = found[0], found[-1]
    if newest.encoder_id != info.encoder_id:
        return []
    if live != newest:
        cluster.refresh(ORIGINALS)
        if not cluster.count(ORIGINALS, _behind(newest, *_AT_REST, *WAITING)):
            promote(cluster, live, newest)
    return find_originals(cluster, _behind(newest, *_AT_REST), limit)


def rebuild_status(cluster: Cluster, info: ModelInfo) -> Rebuild:
    found = generations(cluster, info)
    newest = found[-1]
    cluster.refresh(ORIGINALS)
    remaining = cluster.count(ORIGINALS, _behind(newest, *_AT_REST, *WAITING))
    return Rebuild(
        running=len(found) > 1 or remaining > 0,
        rebuilt=cluster.count(ORIGINALS, {"term": {"generation": newest.id}}),
        remaining=remaining,
        failed=cluster.count(ORIGINALS, _behind(newest, "failed")),
        failures=find_originals(cluster, _behind(newest, "failed"), 100),
    )
