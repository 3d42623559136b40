"""Check a draft: the best authority for and against each proposition."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from dispositive.cli.connection import connect
from dispositive.cli.terminal import (
    console,
    json_option,
    plain,
    print_aside,
    print_case,
    print_json,
    print_notice,
    print_title,
    sentence_block,
)


@click.command()
@click.argument("draft", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--party", "-p", required=True, help="Whom the draft is written for.")
@click.option("--forum", help="Your court. Those above it come first.")
@click.option("--limit", "-n", type=click.IntRange(1, 10), help="Cases on each side.  [default: 2]")
@json_option
def command(draft: Path, as_json: bool, **options: Any) -> None:
    """Find authority for and against each proposition of DRAFT: PDF, DOCX, RTF, HTML or text."""
    report = connect().check_draft(draft, **options)
    if as_json:
        print_json(report)
        return
    for number, proposition in enumerate(report["propositions"], 1):
        print_title(f"Proposition {number}")
        console.print(plain(proposition["text"], "bold"))
        for side, style in (("supporting", "green"), ("adverse", "red")):
            console.print(plain(side.capitalize(), f"bold {style}"))
            for authority in proposition[side]:
                _print_authority(authority)
            if not proposition[side]:
                print_aside("None among the loaded cases.")
    if not report["propositions"]:
        console.print(plain("The draft has no full sentence to check."))
    if report["cited"]:
        print_title("Cases that the draft cites")
    for cited in report["cited"]:
        if cited["case"]:
            print_case(cited["case"])
        else:
            console.print(
                plain(cited["citation"]).append(plain("  not loaded, so not checked", "dim"))
            )
    if report["unchecked"]:
        left = f"Propositions left unchecked: {report['unchecked']}. Check the draft in parts."
        console.print(plain(left, "yellow"))
    print_notice(report["notice"])


def _print_authority(authority: Mapping[str, Any]) -> None:
    print_case(authority["case"])
    remarks = (authority["note"], None if authority["cited"] else "Not cited in the draft")
    if any(remarks):
        console.print(plain(" · ".join(filter(None, remarks)), "yellow"))
    console.print(sentence_block(authority["sentence"], authority["case"]))
