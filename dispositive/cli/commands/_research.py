"""What the research commands print alike."""

from collections.abc import Mapping
from typing import Any

import click
from rich.padding import Padding

from dispositive.cli.terminal import case_heading, console, plain

collection_option = click.option(
    "--collection", "-c", default="default", show_default=True, help="The case's collection."
)


def print_title(title: str, style: str = "bold") -> None:
    console.print()
    console.rule(plain(title, style), align="left", style="dim")


def print_case(case: Mapping[str, Any], number: int | None = None) -> None:
    """A case's heading, and any warning with the court's words."""
    console.print(case_heading(case, number))
    for warning in case["warnings"]:
        console.print(plain(f"Warning: {warning['text']}", "bold red"))
        print_aside(f"“{warning['sentence']}”")


def print_aside(text: str) -> None:
    console.print(Padding(plain(text, "dim italic"), (0, 0, 0, 3), expand=False))


def print_notice(notice: str) -> None:
    console.print()
    console.print(plain(notice, "dim"))
