"""Replace everything with a backup."""

import click

from dispositive.cli.connection import connect
from dispositive.cli.terminal import console


@click.command("restore")
@click.argument("name")
@click.confirmation_option(prompt="Replace all cases, keys, matters and corrections?")
def command(name: str) -> None:
    """Go back to the backup NAME. All that was done since is undone, deletions included."""
    backup = connect().restore(name.lower())
    console.print(f"Restored {backup['name']}, taken {backup['created_at']}.")
