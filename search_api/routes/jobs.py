"""Loading and deleting cases, and the jobs that load them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import flask
from pydantic import Field, TypeAdapter, ValidationError

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.scope import Scope
from dispositive.indexer.sources import Read, read_record
from dispositive.indexer.sources.results import refused
from dispositive.indexer.store import jobs
from dispositive.indexer.store.generations import writable
from dispositive.indexer.store.jobs import Job
from dispositive.indexer.store.originals import Outcome
from dispositive.indexer.store.progress import documents, progress
from dispositive.models.info import read_info
from dispositive.search_api.context import caller, services
from dispositive.search_api.job_views import DocumentView, Failure, JobView
from dispositive.search_api.routing import Routes
from dispositive.search_api.schemas import CasePath, CollectionName, Paging, Schema
from dispositive.search_api.uploads import uploaded
from dispositive.workers import deletion, steering
from dispositive.workers.intake import receive

routes = Routes("Loading")

MAX_JSON_BODY = 64 * 1024 * 1024
_ORIGIN_CHARACTERS = 2000
_POSITION = TypeAdapter(tuple[float, str])


class Decisions(Schema):
    decisions: list[dict[str, Any]] = Field(
        default=[],
        max_length=10_000,
        examples=[[{"id": "a-1", "name": "Roe v. Doe (fictional)", "text": "We affirm."}]],
    )
    """Records as in JSON Lines input. `origin` names one in reports. A sender that could not read
    a document can have it counted as failed with `{"origin", "unreadable": {"code", "detail"}}`."""
    more: bool = False
    """Leave the job open for more documents."""


class NewJob(Decisions):
    collection: CollectionName | None = None
    revive: bool = False
    """Load even those cases that were deleted."""


class Upload(Schema):
    collection: CollectionName | None = None
    name: str = Field("upload", max_length=500, examples=["rulings.jsonl.gz"])
    """The file's name, when the body is the file itself."""
    job: str | None = Field(None, min_length=1, max_length=64)
    """Add to this job, instead of opening one."""
    more: bool = False
    """Leave the job open for more documents."""
    revive: bool = False


class JobPath(Schema):
    job_id: str = Field(min_length=1, max_length=64)


class JobList(Schema):
    jobs: list[JobView]
    next_cursor: str | None


class DocumentQuery(Paging):
    outcome: Outcome | None = None


class DocumentList(Schema):
    documents: list[DocumentView]
    next_cursor: str | None


def _scope() -> Scope | None:
    return None if caller().is_operator else caller().scope


def _job(job_id: str) -> Job:
    return jobs.read_job(services().cluster, _scope(), job_id)


def _view(job: Job) -> JobView:
    return JobView.of(progress(services().cluster, job))


def _open(collection: str | None, revive: bool) -> Job:
    name, cluster = caller().writable(collection), services().cluster
    writable(cluster, read_info(services().settings.model))
    key = flask.request.headers.get("Idempotency-Key")
    return jobs.open_job(cluster, caller().scope.firm, name, key, revive)


def _receive(job: Job, reads: Iterable[Read], more: bool) -> JobView:
    flask.g.made = {"job_id": job.id}
    named = (replace(read, origin=read.origin[-_ORIGIN_CHARACTERS:]) for read in reads)
    return _view(receive(services().cluster, services().queues, job, named, more))


def _reads(body: Decisions) -> Iterator[Read]:
    for number, record in enumerate(body.decisions, 1):
        origin = str(record.get("origin") or f"decision {number}")
        try:
            failure = Failure.model_validate(record["unreadable"])
            yield refused(origin, Problem[failure.code], failure.detail)
        except (KeyError, ValidationError):
            yield read_record(origin, record)


def _position(cursor: str | None) -> tuple[float, str] | None:
    try:
        return _POSITION.validate_json(cursor) if cursor else None
    except ValidationError:
        raise DispositiveError(
            Problem.invalid_cursor, "Pass the last page's `next_cursor` as it is."
        ) from None


def _cursor(position: tuple[float, str]) -> str:
    return _POSITION.dump_json(position).decode()


@routes.post("/jobs", needs="ingest", status=202, max_body=MAX_JSON_BODY)
def create_job(body: NewJob) -> JobView:
    """Load decisions.

    They are stored before the reply, and can be found once the job is `done`. With an
    `Idempotency-Key` header, a repeat finds the same job and loads nothing twice. A whole job of
    up to five documents goes ahead of any bulk load.
    """
    return _receive(_open(body.collection, body.revive), _reads(body), body.more)


@routes.post("/jobs/<job_id>/decisions", needs="ingest", status=202, max_body=MAX_JSON_BODY)
def add_to_job(path: JobPath, body: Decisions) -> JobView:
    """Add decisions to a job.

    The reply is held back while the workers are far behind. Sending a record twice is harmless.
    """
    return _receive(_job(path.job_id), _reads(body), body.more)


@routes.post(
    "/uploads",
    needs="ingest",
    status=202,
    max_body=None,
    consumes=("application/octet-stream", "multipart/form-data"),
)
def upload(query: Upload) -> JobView:
    """Load files: PDF, DOCX, HTML, text, JSON Lines and the rest, or archives of them.

    The body is a form of files, or one file of any length, which is read no faster than the workers
    go. With an `Idempotency-Key` header, a repeat finds the same job and loads nothing twice.
    """
    reads = uploaded(query.name)
    job = _job(query.job) if query.job else _open(query.collection, query.revive)
    if query.collection not in (None, job.collection):
        raise DispositiveError(
            Problem.conflict, f"That job loads into {job.collection!r}. Leave out `job`."
        )
    return _receive(job, reads, query.more)


@routes.get("/jobs", needs="ingest")
def list_jobs(query: Paging) -> JobList:
    """The firm's jobs, newest first."""
    after = _position(query.cursor)
    found = jobs.list_jobs(services().cluster, _scope(), query.limit, after[0] if after else None)
    cursor = _cursor((found[-1].created, found[-1].id)) if len(found) == query.limit else None
    return JobList(jobs=[_view(job) for job in found], next_cursor=cursor)


@routes.get("/jobs/<job_id>", needs="ingest")
def get_job(path: JobPath) -> JobView:
    """A job's progress."""
    return _view(_job(path.job_id))


@routes.get("/jobs/<job_id>/documents", needs="ingest")
def list_job_documents(path: JobPath, query: DocumentQuery) -> DocumentList:
    """What became of each of a job's documents, and why any failed."""
    job, after = _job(path.job_id), _position(query.cursor)
    found = documents(services().cluster, job, query.outcome, query.limit, after)
    return DocumentList(
        documents=[DocumentView.model_validate(document) for document in found],
        next_cursor=_cursor(found[-1].position) if len(found) == query.limit else None,
    )


@routes.post("/jobs/<job_id>/cancel", needs="ingest")
def cancel_job(path: JobPath) -> JobView:
    """Stop a job. What is loaded stays, and what waits is kept for `resume`."""
    return _view(steering.cancel(services().cluster, _job(path.job_id)))


@routes.post("/jobs/<job_id>/resume", needs="ingest")
def resume_job(path: JobPath) -> JobView:
    """Finish a cancelled or interrupted job, with the documents that it has received."""
    return _view(steering.resume(services().cluster, _job(path.job_id)))


@routes.post("/jobs/<job_id>/retry", needs="ingest")
def retry_job(path: JobPath) -> JobView:
    """Try again the documents that failed in analysis. One that was unreadable must be resent."""
    return _view(steering.retry(services().cluster, _job(path.job_id)))


@routes.delete("/collections/<collection>/cases/<case_id>", needs="ingest")
def delete_case(path: CasePath) -> None:
    """Delete a case and erase its text.

    It stays deleted when it is loaded again, unless that job has `revive`.
    """
    collection, info = caller().writable(path.collection), read_info(services().settings.model)
    deletion.delete_case(services().cluster, info, collection, path.case_id)
