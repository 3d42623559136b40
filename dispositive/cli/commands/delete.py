"""Delete cases for good."""

import click

from dispositive.cli.connection import connect
from dispositive.cli.terminal import collection_option, console, plain


@click.command("delete")
@click.argument("case_ids", nargs=-1, required=True, metavar="ID...")
@collection_option
def command(case_ids: tuple[str, ...], collection: str) -> None:
    """Delete cases and erase their text. Loading one again does nothing without --revive."""
    client = connect()
    for case_id in case_ids:
        client.delete_case(collection, case_id)
        console.print(plain(f"Deleted {case_id} from {collection}."))
