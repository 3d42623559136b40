"""Correct who won or a sentence's label; list, undo and export corrections."""

from typing import Any, BinaryIO

import click

from dispositive.cli.connection import connect
from dispositive.cli.terminal import console, json_option, plain, print_json, table
from dispositive.core.vocabulary import ROLES, SIDES, WINNERS


@click.group(help=__doc__)
def command() -> None:
    pass


@command.command()
@click.argument("case_id")
@click.option("--collection", "-c", help="The case's collection, where several have its id.")
@click.option("--winner", type=click.Choice(WINNERS, case_sensitive=False))
@click.option("--sentence", type=click.IntRange(0), help="Its number in `dispositive show`.")
@click.option("--side", type=click.Choice(SIDES, case_sensitive=False), help="Whom it helps.")
@click.option("--role", type=click.Choice(ROLES, case_sensitive=False), help="What it is.")
@json_option
def add(case_id: str, as_json: bool, **change: Any) -> None:
    """Correct the winner, or one sentence's side or role, for your firm."""
    correction = connect().correct(case_id, **change)
    if as_json:
        print_json(correction)
        return
    undo = f"dispositive corrections undo {correction['correction_id']}"
    console.print(plain(f"Corrected. To undo it: {undo}"))


@command.command("list")
@click.argument("case_id", required=False)
@json_option
def list_corrections(case_id: str | None, as_json: bool) -> None:
    """List your firm's corrections, or those of one case."""
    corrections = list(connect().list_corrections(case_id))
    if as_json:
        print_json({"corrections": corrections})
        return
    rows = [
        (
            found["correction_id"],
            f"{found['collection']}/{found['id']}",
            ", ".join(
                f"{name}: {found[name]}" for name in ("winner", "side", "role") if found[name]
            ),
            "(no longer in the opinion)" if found["lapsed"] else found["text"],
        )
        for found in corrections
    ]
    console.print(table(("id", "case", "correction", "sentence"), rows) if rows else "None yet.")


@command.command()
@click.argument("correction_id")
def undo(correction_id: str) -> None:
    """Undo a correction."""
    connect().undo_correction(correction_id)
    console.print(plain("Undone."))


@command.command()
@click.argument("file", type=click.File("wb", lazy=True), default="-")
def export(file: BinaryIO) -> None:
    """Write the corrected cases as JSON Lines, for `dispositive train`."""
    records = connect().export_corrections()
    file.write(records)
