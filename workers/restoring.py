"""Restores a backup, and mends what was being loaded or deleted while it was taken."""

import itertools
import time
from collections.abc import Iterator

from dispositive.indexer.store.backups import Backup, restore_indices
from dispositive.indexer.store.cases import cases_index
from dispositive.indexer.store.cluster import Cluster, Json
from dispositive.indexer.store.identity import case_key
from dispositive.indexer.store.originals import (
    ORIGINALS,
    WITHDRAWN,
    Original,
    read_originals,
    update_originals,
)
from dispositive.models.info import ModelInfo
from dispositive.workers.deletion import purge

_AT_ONCE = 200


def restore(cluster: Cluster, info: ModelInfo, name: str) -> Backup:
    """A snapshot copies each index at a slightly different moment, so they may disagree."""
    backup = restore_indices(cluster, name)
    began = int(backup.created_at.timestamp() * 1000)

    def mend(original: Original) -> Original:
        if original.state in WITHDRAWN:
            return original.revised()
        if original.state == "done":
            return original.queued(time.time(), change="rebuilt")
        return original

    late = {"range": {"finished": {"gte": began / 1000}}}
    for hits in _in_groups(cluster.scan(ORIGINALS, late, source=False)):
        mended = update_originals(cluster, [hit["_id"] for hit in hits], mend)
        purge(cluster, info, [original for original in mended if original.state in WITHDRAWN])

    late = {"range": {"loaded_at": {"gte": began}}}
    for hits in _in_groups(cluster.scan(cases_index(info), late, source=["collection", "id"])):
        cases = {case_key(hit["_source"]["collection"], hit["_source"]["id"]): hit for hit in hits}
        orphans = cases.keys() - read_originals(cluster, cases).keys()
        purge(cluster, info, [Original(**cases[key]["_source"]).revised() for key in orphans])
    cluster.refresh()
    return backup


def _in_groups(hits: Iterator[Json]) -> Iterator[list[Json]]:
    while group := list(itertools.islice(hits, _AT_ONCE)):
        yield group
