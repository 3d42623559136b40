"""Delete cases for good."""

import click

from dispositive.cli.connection import connect
from dispositive.cli.terminal import console, plain
from dispositive.core.scope import DEFAULT_COLLECTION


@click.command("delete")
@click.argument("case_ids", nargs=-1, required=True, metavar="ID...")
@click.option("--collection", default=DEFAULT_COLLECTION, show_default=True)
def command(case_ids: tuple[str, ...], collection: str) -> None:
    """Delete cases and erase their text. Loading one again does nothing without --revive."""
    client = connect()
    for case_id in case_ids:
        client.delete_case(collection, case_id)
        console.print(plain(f"Deleted {case_id} from {collection}."))
