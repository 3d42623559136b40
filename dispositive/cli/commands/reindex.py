"""Rebuild the index from the stored originals."""

import time

import click

from dispositive.cli.connection import connect
from dispositive.cli.terminal import console, errors, json_option, plain, print_json


@click.command("reindex")
@click.option("--no-wait", is_flag=True, help="Return once it has begun.")
@click.option("--drop-failed", is_flag=True, help="Finish a held rebuild without its failed cases.")
@json_option
def command(no_wait: bool, drop_failed: bool, as_json: bool) -> None:
    """Analyse every case again with the present model, into a new index.

    Search and loading go on meanwhile. The rebuild does not depend on this command: run it again
    to follow one that is under way.
    """
    from dispositive.cli.loading import progress_bar

    client = connect()
    status = client.reindex(drop_failed=drop_failed)
    with progress_bar("Rebuilding") as show:
        while status["running"] and not no_wait:
            show(status["rebuilt"], status["rebuilt"] + status["remaining"], "")
            time.sleep(1)
            status = client.reindex_status()
    if as_json:
        print_json(status)
    else:
        for case in status["failures"]:
            errors.print(
                plain(f"{case['collection']}/{case['id']}: {case['error']['detail']}", "red")
            )
        counts = (f"{status[name]:,} {name}" for name in ("remaining", "failed") if status[name])
        console.print(", ".join([f"Cases: {status['rebuilt']:,} rebuilt", *counts]) + ".")
        if status["held"]:
            console.print(
                "The old index is still in use. Run this again to retry those cases, or add "
                "--drop-failed to go on without them."
            )
    if status["held"]:
        raise click.exceptions.Exit(1)
