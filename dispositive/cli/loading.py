"""Sends documents to the server and follows their job, with a progress bar and a summary."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

import click
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from dispositive.cli.connection import connect
from dispositive.cli.terminal import console, errors, plain, print_json
from dispositive_client import Client, Json

if TYPE_CHECKING:
    from dispositive.indexer.sources import Read

# Enough to outlast a restart of any server: about two minutes.
_PATIENT_RETRIES = 9
_FAILURES_SHOWN = 50
_SAID_AS = {"deleted": "left out as deleted", "pending": "waiting"}


def load(reads: Iterable["Read"], collection: str | None, as_json: bool, **options: Any) -> None:
    """Send and sum up. Exits with 1 if a document failed. `options` are those of `submit`."""
    with connect() as client:
        conclude(client, submit(client, reads, collection, **options), as_json)


def submit(
    client: Client, reads: Iterable["Read"], collection: str | None, wait: bool = True, **job: Any
) -> Json:
    """The job, once all is searchable, or without `wait` once all is stored."""
    with _watching(client) as watch:
        sent = client.ingest(map(_record, reads), collection=collection, on_progress=watch, **job)
        return client.wait_for_job(sent["id"], on_progress=watch) if wait else sent


def follow(client: Client, job_id: str) -> Json:
    with _watching(client) as watch:
        return client.wait_for_job(job_id, on_progress=watch)


def _record(read: "Read") -> Json:
    from dispositive.indexer.sources import record_from_decision

    if read.decision:
        return {"origin": read.origin, **record_from_decision(read.decision)}
    assert read.error
    failure = {"code": read.error.problem.name, "detail": read.error.detail[:5000]}
    return {"origin": read.origin, "unreadable": failure}


@contextlib.contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int, str], None]]:
    """Yields a function of the number done, the total and a note."""
    note = TextColumn("{task.fields[note]}", markup=False)
    with Progress(
        title,
        BarColumn(),
        MofNCompleteColumn(),
        note,
        console=errors,
        transient=True,
        refresh_per_second=2,
        disable=not errors.is_terminal,
    ) as bar:
        task = bar.add_task(title, total=None, note="")
        yield lambda done, total, note: bar.update(task, completed=done, total=total, note=note)


@contextlib.contextmanager
def _watching(client: Client) -> Iterator[Callable[[Json], None]]:
    latest: Json = {}

    def watch(job: Json) -> None:
        client.retries = _PATIENT_RETRIES  # now that the server has answered once
        latest.update(job)
        show(job["total"] - job["counts"]["pending"], job["total"], pace(job))

    try:
        with progress_bar("Loading") as show:
            yield watch
    except KeyboardInterrupt:
        if latest:
            errors.print(
                f"What was sent goes on loading; `dispositive jobs cancel {latest['id']}` "
                "stops it. Run this again to send the rest."
            )
        raise


def pace(job: Json) -> str:
    notes = [f"{job['rate']:.1f} a second"] if job["rate"] else []
    if job["state"] == "receiving":
        notes.append("more to come")
    elif job["seconds_left"]:
        notes.append(f"about {_duration(job['seconds_left'])} left")
    return ", ".join(notes)


def _duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:.0f} min"


def tally(job: Json) -> str:
    counts = job["counts"].items()
    return ", ".join(f"{count:,} {_SAID_AS.get(name, name)}" for name, count in counts if count)


def report(client: Client, job: Json, as_json: bool, every_failure: bool = False) -> None:
    failures = client.job_documents(job["id"], "failed") if job["counts"]["failed"] else ()
    if as_json:
        print_json({**job, "failures": list(failures)})
        return
    for number, failure in enumerate(failures):
        if number == _FAILURES_SHOWN and not every_failure:
            errors.print(f"... and more: `dispositive jobs show {job['id']}` lists them all.")
            break
        line = f"{failure['origin']}: {failure['error']['code']}: {failure['error']['detail']}"
        errors.print(plain(line, "red"), soft_wrap=True)
    documents = f"{job['total']:,} document{'' if job['total'] == 1 else 's'}"
    state = job["state"] if job["finished_at"] or not pace(job) else f"{job['state']}, {pace(job)}"
    console.print(
        f"{documents}: {tally(job) or 'nothing to load'}. "
        f"Collection {job['collection']}, job {job['id']} ({state}).",
        soft_wrap=True,
    )
    if job["counts"]["deleted"]:
        console.print("To load deleted cases again, add --revive.")


def conclude(client: Client, job: Json, as_json: bool) -> None:
    report(client, job, as_json)
    if job["counts"]["failed"] or job["state"] in ("cancelled", "interrupted"):
        raise click.exceptions.Exit(1)
