"""How far a job has come, and what became of each of its documents."""

import time
from dataclasses import dataclass, replace
from typing import Literal, get_args

from dispositive.indexer.store.cluster import Cluster, Json, whole
from dispositive.indexer.store.jobs import RECEIPTS, Job, update_job
from dispositive.indexer.store.originals import ORIGINALS, Outcome

JobState = Literal["receiving", "running", "done", "cancelled", "interrupted"]

_SILENT_SECONDS = 300


@dataclass(frozen=True)
class Progress:
    job: Job
    counts: dict[str, int]  # by outcome

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def state(self) -> JobState:
        if self.job.cancelled:
            return "cancelled"
        if self.job.finished:
            return "done"
        if self.job.open and time.time() - self.job.touched < _SILENT_SECONDS:
            return "receiving"
        return "interrupted" if self.job.open and not self.counts["pending"] else "running"

    @property
    def rate(self) -> float | None:
        """Documents a second."""
        seconds = (self.job.finished or time.time()) - self.job.created
        settled = self.total - self.counts["pending"] - self.counts["cancelled"]
        return settled / seconds if settled and seconds > 0 else None

    @property
    def seconds_left(self) -> float | None:
        """For the documents received so far."""
        return self.counts["pending"] / self.rate if self.rate else None


@dataclass(frozen=True)
class Document:
    origin: str
    id: str | None
    outcome: Outcome
    error: dict[str, str] | None
    duplicate_of: str | None
    position: tuple[float, str]


def _search(cluster: Cluster, body: Json) -> Json:
    both = [cluster.alias(RECEIPTS), cluster.alias(ORIGINALS)]
    whole(cluster.es.indices.refresh(index=both).body)
    return whole(cluster.es.search(index=both, body=body).body)


def progress(cluster: Cluster, job: Job) -> Progress:
    """By the time that it says `done`, every loaded case can be found."""
    if job.counts is not None:
        return Progress(job, job.counts)
    aggregations = {
        "outcomes": {"terms": {"field": "outcome"}},
        "receipts": {"filter": {"term": {"_index": cluster.alias(RECEIPTS)}}},
        "last": {"max": {"field": "finished"}},
    }
    body = {"query": {"term": {"jobs": job.id}}, "size": 0, "aggs": aggregations}
    counts, last = _tally(_search(cluster, body)["aggregations"])
    if job.open or counts["pending"]:
        return Progress(job, counts)
    cluster.refresh()
    final = replace(job, counts=counts, finished=max(last, job.touched))
    stored = update_job(cluster, job.id, lambda current: final if current == job else current)
    return Progress(stored, counts)


def _tally(aggregations: Json) -> tuple[dict[str, int], float]:
    found = {bucket["key"]: bucket["doc_count"] for bucket in aggregations["outcomes"]["buckets"]}
    counts = {outcome: found.get(outcome, 0) for outcome in get_args(Outcome)}
    # An original that a later job has taken over no longer names this one.
    received = aggregations["receipts"]["doc_count"]
    counts["loaded"] += max(received - sum(counts.values()), 0)
    return counts, aggregations["last"]["value"] or 0


def documents(
    cluster: Cluster, job: Job, outcome: Outcome | None, limit: int, after: tuple[float, str] | None
) -> list[Document]:
    """In the order in which they came."""
    outcomes = [outcome] if outcome else get_args(Outcome)
    body: Json = {
        "query": {
            "bool": {"filter": [{"term": {"jobs": job.id}}, {"terms": {"outcome": outcomes}}]}
        },
        "sort": ["received", {"id": {"missing": ""}}],
        "size": limit,
        "_source": {"excludes": ["body", "sketch"]},
    }
    if after:
        body["search_after"] = after
    return [
        Document(
            origin=(source := hit["_source"])["origins"][job.id],
            id=source["id"],
            outcome=source["outcome"],
            error=source["error"],
            duplicate_of=source.get("duplicate_of"),
            position=tuple(hit["sort"]),
        )
        for hit in _search(cluster, body)["hits"]["hits"]
    ]
