"""Load opinions from files, folders and archives."""

import click

from dispositive.cli.terminal import json_option


@click.command("ingest")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--collection", "-c", help="Where the cases go. By default, the key's first.")
@click.option("--no-wait", is_flag=True, help="Return once all is stored, not yet searchable.")
@click.option("--idempotency-key", help="A repeat with the same key goes on with the same job.")
@click.option("--revive", is_flag=True, help="Load even those cases that were deleted.")
@json_option
def command(
    paths: tuple[str, ...],
    collection: str | None,
    no_wait: bool,
    idempotency_key: str | None,
    revive: bool,
    as_json: bool,
) -> None:
    """Load opinions, and return once they are searchable. A PATH of - is standard input.

    Loading the same thing twice changes nothing. A document that fails is listed with the reason,
    the rest go in, and the exit status is 1.
    """
    from dispositive.cli.loading import load
    from dispositive.indexer.sources import read_paths

    reads = read_paths(paths)
    load(
        reads, collection, as_json, wait=not no_wait, idempotency_key=idempotency_key, revive=revive
    )
