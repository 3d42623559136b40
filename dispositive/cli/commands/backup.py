"""Back up all cases, keys, matters and corrections."""

import click

from dispositive.cli.connection import connect
from dispositive.cli.terminal import console, json_option, print_json, table


@click.command("backup")
@click.argument("name", required=False, type=str.lower)
@click.option("--list", "listing", is_flag=True, help="List the backups instead.")
@click.option("--delete", is_flag=True, help="Delete the named backup instead.")
@json_option
def command(name: str | None, listing: bool, delete: bool, as_json: bool) -> None:
    """Take a backup, called NAME or else by the date and time. Search and loading go on.

    The local stack keeps backups in DISPOSITIVE_BACKUP_FOLDER, or else under its home.
    """
    if name and "/" in name:
        raise click.UsageError(
            "NAME is not a path. DISPOSITIVE_BACKUP_FOLDER says where backups go."
        )
    client = connect()
    if listing:
        backups = client.backups()
        rows = [(backup["name"], backup["created_at"]) for backup in backups]
        reply, said = (
            {"backups": backups},
            table(("name", "taken"), rows) if rows else "No backups.",
        )
    elif delete:
        if not name:
            raise click.UsageError("Name the backup to delete.")
        client.delete_backup(name)
        reply, said = {}, f"Deleted the backup {name}."
    else:
        reply = client.backup(name)
        said = f"Backed up. `dispositive restore {reply['name']}` brings it back."
    if as_json:
        print_json(reply)
    else:
        console.print(said)
