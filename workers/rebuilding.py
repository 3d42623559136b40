"""Rebuilds the cases index from the originals. The sweeper drives it, so it survives any fault."""

import itertools
import time
from collections.abc import Iterable
from dataclasses import dataclass

from dispositive.indexer.store.cluster import Cluster, Json
from dispositive.indexer.store.generations import (
    Generation,
    begin_generation,
    generations,
    promote,
)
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
_AT_ONCE = 200


@dataclass(frozen=True)
class Rebuild:
    running: bool
    held: bool  # by its failures alone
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


def begin_rebuild(cluster: Cluster, info: ModelInfo, drop_failed: bool = False) -> None:
    """Of one that is under way, tries the failed cases again or else goes on without them."""
    begin_generation(cluster, info)
    live, *following = generations(cluster, info)
    if not following:
        return
    if drop_failed and rebuild_status(cluster, info).held:
        promote(cluster, live, following[-1])
        return
    failed = cluster.scan(ORIGINALS, _behind(following[-1], "failed"), source=False)
    keys = (hit["_id"] for hit in failed)
    while some := list(itertools.islice(keys, _AT_ONCE)):
        queue_again(cluster, some)


def advance(cluster: Cluster, info: ModelInfo, limit: int) -> list[Original]:
    """The next cases to rebuild, without marking them. With none left, the new index goes live.

    One that failed holds it back, since the old index has the only searchable copy.
    A case that was written to the old index just as that was dropped is found here too.
    """
    found = generations(cluster, info)
    live, newest = found[0], found[-1]
    if newest.encoder_id != info.encoder_id:
        return []
    if live != newest:
        cluster.refresh(ORIGINALS)
        if not cluster.count(ORIGINALS, _behind(newest, *_AT_REST, *WAITING, "failed")):
            promote(cluster, live, newest)
    return find_originals(cluster, _behind(newest, *_AT_REST), limit)


def rebuild_status(cluster: Cluster, info: ModelInfo) -> Rebuild:
    found = generations(cluster, info)
    newest = found[-1]
    cluster.refresh(ORIGINALS)
    remaining = cluster.count(ORIGINALS, _behind(newest, *_AT_REST, *WAITING))
    failed = cluster.count(ORIGINALS, _behind(newest, "failed"))
    held = len(found) > 1 and failed > 0 and not remaining
    return Rebuild(
        running=remaining > 0 or (len(found) > 1 and not held),
        held=held,
        rebuilt=cluster.count(ORIGINALS, {"term": {"generation": newest.id}}),
        remaining=remaining,
        failed=failed,
        failures=find_originals(cluster, _behind(newest, "failed"), 100),
    )
