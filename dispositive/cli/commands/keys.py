"""Make, list and revoke API keys."""

from typing import Any

import click

from dispositive.cli.connection import connect
from dispositive.cli.terminal import console, errors, json_option, plain, print_json, table


@click.group(help=__doc__)
def command() -> None:
    pass


@command.command()
@click.argument("name")
@click.option("--firm", help="Whose matters, corrections and jobs it sees.")
@click.option(
    "--scope",
    "scopes",
    multiple=True,
    type=click.Choice(["search", "ingest", "admin"], case_sensitive=False),
    help="What it may do; search by default. Repeat for more.",
)
@click.option("--read", "collections", multiple=True, help="A collection that it may read.")
@click.option("--write", "writable", multiple=True, help="A collection that it may load into.")
@click.option("--matter", "matters", multiple=True, help="Confine it to this matter.")
@click.option("--rate", "requests_per_minute", type=int, help="Requests a minute.")
@json_option
def create(name: str, as_json: bool, **rights: Any) -> None:
    """Make a key and print its secret, which cannot be shown again."""
    key = connect().create_key(name, **{right: v for right, v in rights.items() if v != ()})
    if as_json:
        print_json(key)
        return
    errors.print(plain(f"Made key {key['id']}. Keep its secret now; it is not stored."))
    click.echo(key["secret"])


@command.command("list")
@json_option
def list_keys(as_json: bool) -> None:
    """List the keys, without their secrets."""
    keys = list(connect().list_keys())
    if as_json:
        print_json({"keys": keys})
        return
    rows = [
        (
            key["id"],
            key["name"],
            key["firm"],
            "revoked" if key["revoked_at"] else ", ".join(key["scopes"]),
            ", ".join(key["collections"]),
            ", ".join(key["writable"]),
            "all" if key["matters"] is None else ", ".join(key["matters"]),
        )
        for key in keys
    ]
    console.print(table(["id", "name", "firm", "scopes", "reads", "writes", "matters"], rows))


@command.command()
@click.argument("key_id")
def revoke(key_id: str) -> None:
    """End a key and its tokens, at once."""
    connect().revoke_key(key_id)
    console.print(plain(f"Revoked key {key_id}."))
