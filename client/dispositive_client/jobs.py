"""Loading and deleting cases, and the jobs that load them."""

import math
import time
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from pathlib import Path
from typing import Any

from dispositive_client.transport import Json, Transport, segment

Record = Mapping[str, Any]
Watcher = Callable[[Json], object]

# The first request is small, so that the workers start at once.
_FIRST_CHARACTERS, _MOST_CHARACTERS, _MOST_RECORDS = 500_000, 4_000_000, 1000


class JobCalls(Transport):
    def ingest(
        self,
        decisions: Iterable[Record],
        *,
        collection: str | None = None,
        idempotency_key: str | None = None,
        revive: bool = False,
        on_progress: Watcher | None = None,
    ) -> Json:
        """Send any number of records, each with `text`. Returns the job once all are stored."""
        headers = _idempotent(idempotency_key)
        path = "/jobs"
        opening: Json = {"collection": collection, "revive": revive}
        job: Json = {}
        for batch, more in _batches(map(_sendable, decisions)):
            body = {"decisions": batch, "more": more, **opening}
            job = self.request("POST", path, json=body, headers=headers).json()
            path, opening = f"/jobs/{job['id']}/decisions", {}
            if on_progress:
                on_progress(job)
        return job

    def upload(
        self,
        file: str | Path,
        *,
        collection: str | None = None,
        idempotency_key: str | None = None,
    ) -> Json:
        """Stream a file or an archive for the server to read. Returns the job once it is stored."""
        params = {"name": Path(file).name} | ({"collection": collection} if collection else {})
        headers = _idempotent(idempotency_key) | {"Content-Type": "application/octet-stream"}
        with Path(file).open("rb") as content:
            reply = self.request(
                "POST", "/uploads", params=params, headers=headers, content=content, timeout=None
            )
        job: Json = reply.json()
        return job

    def wait_for_job(
        self, job_id: str, *, timeout: float | None = None, on_progress: Watcher | None = None
    ) -> Json:
        """The job, once it has stopped. Its cases can then be found."""
        started = time.monotonic()
        while True:
            job = self.job(job_id)
            if on_progress:
                on_progress(job)
            if job["state"] not in ("receiving", "running"):
                return job
            waited = time.monotonic() - started
            if timeout is not None and waited > timeout:
                raise TimeoutError(f"Job {job_id} is still {job['state']} after {timeout} s.")
            time.sleep(min(max((job["seconds_left"] or waited) / 2, 0.15), 2))

    def job(self, job_id: str) -> Json:
        return self.get(f"/jobs/{segment(job_id)}")

    def jobs(self) -> Iterator[Json]:
        """Newest first."""
        return self.pages("GET", "/jobs", "jobs", {"limit": 20})

    def job_documents(self, job_id: str, outcome: str | None = None) -> Iterator[Json]:
        """What became of each document; with "failed", those that did not load, and why."""
        path = f"/jobs/{segment(job_id)}/documents"
        return self.pages("GET", path, "documents", {"outcome": outcome, "limit": 500})

    def cancel_job(self, job_id: str) -> Json:
        return self.post(f"/jobs/{segment(job_id)}/cancel")

    def resume_job(self, job_id: str) -> Json:
        return self.post(f"/jobs/{segment(job_id)}/resume")

    def retry_job(self, job_id: str) -> Json:
        return self.post(f"/jobs/{segment(job_id)}/retry")

    def delete_case(self, collection: str, case_id: str) -> None:
        self.delete(self.case_path(collection, case_id))


def _idempotent(key: str | None) -> dict[str, str]:
    """There is always a key, so that a request that is retried opens no second job."""
    return {"Idempotency-Key": segment(key) if key else uuid.uuid4().hex}


def _sendable(record: Record) -> Record:
    """JSON has neither a database's dates nor a data frame's NaN for an empty cell."""
    return {
        name: str(value) if isinstance(value, date) else value
        for name, value in record.items()
        if not (isinstance(value, float) and math.isnan(value))
    }


def _batches(records: Iterable[Record]) -> Iterator[tuple[list[Record], bool]]:
    """Each with whether another follows."""
    batch: list[Record] = []
    size, limit = 0, _FIRST_CHARACTERS
    for record in records:
        if size >= limit or len(batch) == _MOST_RECORDS:
            yield batch, True
            batch, size, limit = [], 0, min(2 * limit, _MOST_CHARACTERS)
        batch.append(record)
        size += sum(len(value) for value in record.values() if isinstance(value, str))
    yield batch, False
