"""Cancels, resumes and retries a job."""

import itertools
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from dispositive.indexer.store.cluster import Cluster
from dispositive.indexer.store.jobs import JOBS, Job, update_job
from dispositive.indexer.store.originals import ORIGINALS, Original, State, update_originals

_AT_ONCE = 200


def cancel(cluster: Cluster, job: Job) -> Job:
    """What is loaded stays, and what waits is kept for `resume`. A worker finishes what it has."""

    def hold(original: Original) -> Original | None:
        others = cluster.mget(JOBS, original.origins.keys() - {job.id}).values()
        wanted = any(not other["cancelled"] and not other["finished"] for other in others)
        if original.outcome != "pending" or wanted:
            return None
        return original.ended("cancelled", "cancelled")

    if job.finished:
        return job
    _restart(cluster, job, cancelled=True, open=True)
    _update_all(cluster, job, "queued", hold)
    return _restart(cluster, job, open=False)


def resume(cluster: Cluster, job: Job) -> Job:
    """Goes on with every document that the job has received."""
    _queue_all(cluster, job, "cancelled")
    return _restart(cluster, job, cancelled=False, open=False)


def retry(cluster: Cluster, job: Job) -> Job:
    """Tries again the documents that were stored but could not be analysed."""
    _queue_all(cluster, job, "failed")
    return _restart(cluster, job)


def _restart(cluster: Cluster, job: Job, **changes: Any) -> Job:
    changes |= {"finished": None, "counts": None, "touched": time.time()}
    return update_job(cluster, job.id, lambda stored: replace(stored, **changes))


def _queue_all(cluster: Cluster, job: Job, state: State) -> None:
    """They are due at once, so the next sweep sends them as the queue has room."""
    _update_all(cluster, job, state, lambda each: each.queued(time.time(), outcome="pending"))
    cluster.refresh(ORIGINALS)


def _update_all(
    cluster: Cluster, job: Job, state: State, update: Callable[[Original], Original | None]
) -> None:
    cluster.refresh(ORIGINALS)
    query = {"bool": {"filter": [{"term": {"jobs": job.id}}, {"term": {"state": state}}]}}
    keys = (hit["_id"] for hit in cluster.scan(ORIGINALS, query, source=False))
    while some := list(itertools.islice(keys, _AT_ONCE)):
        update_originals(cluster, some, lambda each: update(each) if each.state == state else None)
