"""How a job and its documents look over HTTP."""

from datetime import UTC, datetime
from typing import Self

from pydantic import Field

from dispositive.indexer.store.originals import Outcome
from dispositive.indexer.store.progress import JobState, Progress
from dispositive.search_api.schemas import Schema


class Counts(Schema):
    """Each document is counted once."""

    pending: int
    """Stored, and waiting for a worker."""
    loaded: int
    revised: int
    """It replaced an earlier text of the same case."""
    unchanged: int
    """The same as what was loaded before."""
    duplicate: int
    """The same ruling is stored under another id."""
    deleted: int
    """Left out, because that case was deleted."""
    failed: int
    cancelled: int


class JobView(Schema):
    id: str
    collection: str
    state: JobState
    """`done` means that every loaded case can be found. `interrupted`: its sender fell silent."""
    total: int
    """The documents received so far."""
    counts: Counts
    created_at: datetime
    finished_at: datetime | None
    rate: float | None = Field(description="Documents a second.")
    seconds_left: float | None

    @classmethod
    def of(cls, progress: Progress) -> Self:
        job = progress.job
        return cls(
            id=job.id,
            collection=job.collection,
            state=progress.state,
            total=progress.total,
            counts=Counts(**progress.counts),
            created_at=datetime.fromtimestamp(job.created, UTC),
            finished_at=datetime.fromtimestamp(job.finished, UTC) if job.finished else None,
            rate=progress.rate,
            seconds_left=progress.seconds_left,
        )


class Failure(Schema):
    code: str = Field(max_length=100, examples=["needs_ocr"])
    detail: str = Field(max_length=5000)


class DocumentView(Schema):
    origin: str = Field(examples=["rulings.zip/march.jsonl, line 7"])
    id: str | None
    """The case's id, unless the document could not be read."""
    outcome: Outcome
    error: Failure | None
    duplicate_of: str | None
    """The id under which the same ruling is kept."""
