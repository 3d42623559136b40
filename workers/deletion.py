"""Deletes a case for good: a tombstone first, then the index and whatever was made from it."""

import time
from collections.abc import Sequence
from typing import Any, Literal

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.store.cluster import Cluster
from dispositive.indexer.store.generations import generations
from dispositive.indexer.store.identity import case_key, copy_key
from dispositive.indexer.store.likeness import phrases, sketch
from dispositive.indexer.store.originals import (
    ORIGINALS,
    Original,
    no_such_case,
    update_originals,
)
from dispositive.indexer.store.writes import Write, apply_writes
from dispositive.models.info import ModelInfo
from dispositive.workers.hooks import hooks


def withdrawn(
    cluster: Cluster, original: Original, state: Literal["deleted", "duplicate"], **changes: Any
) -> Original:
    """It stays due, so that the sweeper purges it once more after any worker that has it."""
    due = time.time() + cluster.settings.lease_seconds
    return original.revised(finished=time.time()).ended(
        state, state, due=due, lease=original.lease, loaded=None, generation=None, **changes
    )


def purge(cluster: Cluster, info: ModelInfo, originals: Sequence[Original]) -> None:
    """Takes withdrawn cases, and firms' copies of them, out of every index."""
    if not originals:
        return
    removals = [
        Write(original.key, id, original.revision, None)
        for original in originals
        for id in (original.key, *(copy_key(original.key, firm) for firm in original.copies))
    ]
    apply_writes(cluster, generations(cluster, info), removals)
    for original in originals:
        for hook in hooks("deleted"):
            hook(cluster, original.collection, original.id)


def delete_case(cluster: Cluster, info: ModelInfo, collection: str, case_id: str) -> None:
    """When it returns, no search finds the case. Deleting it twice is harmless."""

    def erase(original: Original) -> Original:
        text = original.decision.text if original.body else None
        likeness = sketch(phrases(text)) if text else original.sketch
        return withdrawn(cluster, original, "deleted", body=None, sketch=likeness)

    def erase_named(original: Original) -> Original:
        if original.state == "duplicate":
            raise DispositiveError(
                Problem.conflict,
                f"That case is kept under the id {original.duplicate_of!r}. Delete that one.",
            )
        return erase(original)

    erased = update_originals(cluster, [case_key(collection, case_id)], erase_named)
    if not erased:
        raise no_such_case(collection, case_id)
    purge(cluster, info, erased)
    cluster.refresh()
    while erased:  # its duplicates hold the same words, and may have duplicates of their own
        filters = [
            {"term": {"collection": collection}},
            {"term": {"state": "duplicate"}},
            {"terms": {"duplicate_of": [original.id for original in erased]}},
        ]
        hits = cluster.scan(ORIGINALS, {"bool": {"filter": filters}}, source=False)
        erased = update_originals(
            cluster,
            [hit["_id"] for hit in hits],
            lambda original: erase(original) if original.state == "duplicate" else None,
        )
