"""List, follow, cancel, resume and retry loading jobs."""

import itertools

import click

from dispositive.cli.connection import connect
from dispositive.cli.terminal import console, json_option, print_json, table

job_argument = click.argument("job_id", metavar="JOB")


@click.group("jobs", invoke_without_command=True)
@click.option("--limit", type=click.IntRange(1), default=20, show_default=True)
@json_option
@click.pass_context
def command(context: click.Context, limit: int, as_json: bool) -> None:
    """List the latest jobs, or act on one."""
    if context.invoked_subcommand:
        return
    from dispositive.cli.loading import tally

    jobs = list(itertools.islice(connect().jobs(), limit))
    if as_json:
        print_json({"jobs": jobs})
        return
    rows = [
        (
            job["id"],
            job["created_at"][:16].replace("T", " "),
            job["collection"],
            job["state"],
            tally(job),
        )
        for job in jobs
    ]
    columns = ("job", "began (UTC)", "collection", "state", "documents")
    console.print(
        table(columns, rows) if rows else "No jobs yet. Start one with `dispositive ingest`."
    )


@command.command()
@job_argument
@json_option
def show(job_id: str, as_json: bool) -> None:
    """Show a job's progress and each failure."""
    from dispositive.cli.loading import report

    client = connect()
    report(client, client.job(job_id), as_json, every_failure=True)


@command.command()
@job_argument
@json_option
def wait(job_id: str, as_json: bool) -> None:
    """Follow a job until its cases are searchable."""
    _see_through(job_id, as_json)


@command.command()
@job_argument
@json_option
def cancel(job_id: str, as_json: bool) -> None:
    """Stop a job, keeping what waits for `resume`."""
    from dispositive.cli.loading import report

    client = connect()
    report(client, client.cancel_job(job_id), as_json)


@command.command()
@job_argument
@json_option
def resume(job_id: str, as_json: bool) -> None:
    """Finish a cancelled or interrupted job."""
    connect().resume_job(job_id)
    _see_through(job_id, as_json)


@command.command()
@job_argument
@json_option
def retry(job_id: str, as_json: bool) -> None:
    """Try again the documents that failed in analysis."""
    connect().retry_job(job_id)
    _see_through(job_id, as_json)


def _see_through(job_id: str, as_json: bool) -> None:
    from dispositive.cli.loading import conclude, follow

    client = connect()
    conclude(client, follow(client, job_id), as_json)
