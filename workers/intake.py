"""Accepts documents into a job. Accepted means stored: a worker's turn comes afterwards."""

import hashlib
import itertools
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from dispositive.indexer.sources import Read
from dispositive.indexer.store.cluster import Cluster, Json
from dispositive.indexer.store.identity import case_key
from dispositive.indexer.store.jobs import RECEIPTS, Job, reopened, update_job
from dispositive.indexer.store.originals import (
    WAITING,
    WITHDRAWN,
    Original,
    error_fields,
    pack,
    put_originals,
)
from dispositive.workers.queues import Queues

# A whole job of at most this many documents goes ahead of any bulk load.
URGENT_DOCUMENTS = 5
_BATCH_CHARACTERS = 2_000_000
_BATCH_DOCUMENTS = 500


@dataclass(frozen=True)
class _Arrival:
    read: Read
    received: float

    @cached_property
    def case_id(self) -> str | None:
        return self.read.decision.case_id if self.read.decision else None

    @cached_property
    def fingerprint(self) -> str:
        what = self.read.decision or self.read.error
        return hashlib.sha256(repr(what).encode()).hexdigest()[:32]

    def receipt_id(self, job: Job) -> str:
        words = f"{job.id}\n{self.fingerprint}\n{self.read.origin}"
        return hashlib.sha256(words.encode()).hexdigest()[:32]


def receive(cluster: Cluster, queues: Queues, job: Job, reads: Iterable[Read], more: bool) -> Job:
    """Stores and queues the documents, reading no faster than the workers go."""
    reads = iter(reads)
    first = list(itertools.islice(reads, URGENT_DOCUMENTS + 1))
    urgent = not more and len(first) <= URGENT_DOCUMENTS and not _has_documents(cluster, job)
    for batch in batches(itertools.chain(first, reads)):
        room = urgent or queues.wait_for_room()
        job = update_job(cluster, job.id, reopened)
        accepted = accept(cluster, job, batch, urgent)
        if room:
            queues.send(accepted)
    if more:
        return job
    return update_job(cluster, job.id, lambda job: replace(job, open=False, touched=time.time()))


def _has_documents(cluster: Cluster, job: Job) -> bool:
    cluster.refresh(RECEIPTS)
    return cluster.count(RECEIPTS, {"term": {"jobs": job.id}}) > 0


def batches(reads: Iterable[Read]) -> Iterator[list[_Arrival]]:
    """No case comes twice in one batch, so a later revision is always stored later."""
    batch: list[_Arrival] = []
    ids: set[str] = set()
    size, received = 0, 0.0
    for read in reads:
        received = max(time.time(), received + 1e-6)
        arrival = _Arrival(read, received)
        if arrival.case_id in ids or size >= _BATCH_CHARACTERS or len(batch) == _BATCH_DOCUMENTS:
            yield batch
            batch, ids, size = [], set(), 0
        batch.append(arrival)
        if read.decision and arrival.case_id:
            ids.add(arrival.case_id)
            size += len(read.decision.text)
    if batch:
        yield batch


def accept(cluster: Cluster, job: Job, batch: Sequence[_Arrival], urgent: bool) -> list[Original]:
    """Stores what the job has not been sent before, and returns the originals that need loading."""
    arrivals = {arrival.receipt_id(job): arrival for arrival in batch}
    for seen in cluster.mget(RECEIPTS, arrivals, source=False):
        del arrivals[seen]
    by_key = {case_key(job.collection, a.case_id): a for a in arrivals.values() if a.case_id}
    outcomes: dict[str | None, str] = {None: "failed"}
    due = time.time() + cluster.settings.lease_seconds

    def store(key: str, stored: Original | None) -> Original | None:
        arrival = by_key[key]
        outcomes[arrival.case_id], original = _meet(job, arrival, stored, due, urgent)
        return original

    stored = put_originals(cluster, by_key, store)
    receipts = {id: _receipt(job, a, outcomes[a.case_id]) for id, a in arrivals.items()}
    cluster.put_many(RECEIPTS, receipts)
    return [original for original in stored if original.state == "queued"]


def _meet(
    job: Job, arrival: _Arrival, stored: Original | None, due: float, urgent: bool
) -> tuple[str, Original | None]:
    """What the receipt says, and the original to store if it changes."""
    decision = arrival.read.decision
    assert decision and arrival.case_id
    stored = stored or Original(collection=job.collection, id=arrival.case_id, state="done")
    if stored.state == "deleted" and not job.revive:
        return "deleted", None
    same = stored.fingerprint == arrival.fingerprint
    # An original speaks for one of a job's documents, and receipts for any others with its id.
    lost_receipt = same and stored.origins.get(job.id) == arrival.read.origin
    again = job.id in stored.origins and not lost_receipt
    if same and (stored.state == "done" or (stored.state == "duplicate" and not job.revive)):
        return "accepted" if lost_receipt else "unchanged", None
    waiting = stored.state in WAITING
    # Every job that waits for a case goes on waiting for whichever revision comes last.
    settled = stored.state in ("done", *WITHDRAWN)
    origins = ({} if settled else stored.origins) | {job.id: arrival.read.origin}
    receipt = ("unchanged" if same else "revised") if again else "accepted"
    urgent = urgent or (waiting and stored.urgent)
    if same and waiting:
        origins |= stored.origins
        return receipt, replace(stored, origins=origins, outcome="pending", urgent=urgent)
    return receipt, stored.queued(
        due,
        firm=job.firm,
        body=pack(decision),
        size=len(decision.text),
        fingerprint=arrival.fingerprint,
        received=arrival.received,
        change="revised" if stored.loaded else "new",
        urgent=urgent,
        origins=origins,
        outcome="pending",
        duplicate_of=None,
        sketch=None,
        revive=job.revive,
    )


def _receipt(job: Job, arrival: _Arrival, outcome: str) -> Json:
    read = arrival.read
    return {
        "jobs": [job.id],
        "origins": {job.id: read.origin},
        "id": arrival.case_id,
        "outcome": outcome,
        "error": error_fields(read.error) if read.error else None,
        "received": arrival.received,
    }
