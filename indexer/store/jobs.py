"""A job: the documents that one sender loads together."""

import hashlib
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.scope import Scope
from dispositive.indexer.store.cluster import Cluster, Index, Json

_KEYWORD, _TIME = {"type": "keyword"}, {"type": "double"}
JOBS = Index("jobs", {"id": _KEYWORD, "firm": _KEYWORD, "collection": _KEYWORD, "created": _TIME})
# One for each document that a job was sent. An `accepted` one's further story is its original's,
# and these fields have the originals' names so that one search reads both.
RECEIPTS = Index(
    "receipts",
    {"jobs": _KEYWORD, "outcome": _KEYWORD, "id": _KEYWORD, "received": _TIME},
    settings={"refresh_interval": "30s"},
)

KEPT_DAYS = 90


@dataclass(frozen=True, kw_only=True)
class Job:
    id: str
    firm: str
    collection: str
    created: float
    touched: float
    open: bool = True  # more documents may come
    cancelled: bool = False
    revive: bool = False  # it may load deleted cases again
    finished: float | None = None
    counts: dict[str, int] | None = None  # kept once it has finished


def open_job(
    cluster: Cluster,
    firm: str,
    collection: str,
    idempotency_key: str | None = None,
    revive: bool = False,
) -> Job:
    """A new job, or the one that this firm already opened with this key."""
    seed = f"{firm}\n{idempotency_key}" if idempotency_key else secrets.token_hex(16)
    id, now = hashlib.sha256(seed.encode()).hexdigest()[:16], time.time()

    def begin(_: str, stored: Json | None) -> Json:
        if stored is None:
            stored = vars(
                Job(
                    id=id, firm=firm, collection=collection, created=now, touched=now, revive=revive
                )
            )
        if stored["collection"] != collection:
            raise DispositiveError(
                Problem.conflict,
                "That idempotency key was used for another collection. Choose a new key.",
            )
        return vars(reopened(Job(**stored)))

    return Job(**cluster.change(JOBS, [id], begin)[id])


def reopened(job: Job) -> Job:
    """Ready to be sent documents, whether new or sent before."""
    if job.cancelled:
        raise DispositiveError(
            Problem.conflict, f"The job was cancelled. `dispositive jobs resume {job.id}` goes on."
        )
    return replace(job, open=True, finished=None, counts=None, touched=time.time())


def update_job(cluster: Cluster, id: str, update: Callable[[Job], Job]) -> Job:
    written = cluster.change(JOBS, [id], lambda _, stored: stored and vars(update(Job(**stored))))
    if id not in written:
        raise _no_such_job(id)
    return Job(**written[id])


def _no_such_job(id: str) -> DispositiveError:
    return DispositiveError(
        Problem.not_found, f"There is no job {id!r}. `dispositive jobs` lists them."
    )


def read_job(cluster: Cluster, scope: Scope | None, id: str) -> Job:
    """A caller sees its firm's jobs in the collections that it may write to. None sees all."""
    stored = cluster.get(JOBS, id)
    job = Job(**stored) if stored else None
    if job is None or (scope and (job.firm != scope.firm or job.collection not in scope.writable)):
        raise _no_such_job(id)
    return job


def list_jobs(cluster: Cluster, scope: Scope | None, limit: int, before: float | None) -> list[Job]:
    """Newest first."""
    filters: list[Json] = [] if before is None else [{"range": {"created": {"lt": before}}}]
    if scope:
        filters += [{"term": {"firm": scope.firm}}, {"terms": {"collection": scope.writable}}]
    cluster.refresh(JOBS)
    body = {"query": {"bool": {"filter": filters}}, "sort": {"created": "desc"}, "size": limit}
    return [Job(**hit["_source"]) for hit in cluster.search(JOBS, body)["hits"]["hits"]]


def forget_an_old_job(cluster: Cluster) -> None:
    for job in list_jobs(cluster, None, 1, before=time.time() - KEPT_DAYS * 24 * 3600):
        cluster.delete_matching(RECEIPTS, {"term": {"jobs": job.id}})
        cluster.delete(JOBS, job.id)
