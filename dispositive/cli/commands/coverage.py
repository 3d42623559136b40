"""Say which courts and dates are loaded."""

import click

from dispositive.cli.connection import connect
from dispositive.cli.terminal import console, json_option, plain, print_json, table


@click.command(help=__doc__)
@json_option
def command(as_json: bool) -> None:
    loaded = connect().coverage()
    if as_json:
        print_json(loaded)
        return
    if not loaded["cases"]:
        console.print(plain("No case is loaded. Load some with `dispositive ingest PATH`."))
        return
    rows = [
        (court["court"] or "(not known)", f"{court['cases']:,}", court["earliest"], court["latest"])
        for court in loaded["courts"]
    ]
    console.print(table(("court", "cases", "from", "to"), rows))
    held = ", ".join(f"{each['collection']} ({each['cases']:,})" for each in loaded["collections"])
    console.print(plain(f"Cases: {loaded['cases']:,}, in {held}.", "bold"))
    console.print(
        plain(f"Undated: {loaded['undated']:,}. Winner unknown: {loaded['unknown_winner']:,}.")
    )
