"""How cases, sentences and tables look in a terminal. What courts and users wrote stays text."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import click
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

console = Console(markup=False, highlight=False, emoji=False)
errors = Console(markup=False, highlight=False, emoji=False, stderr=True)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
collection_option = click.option(
    "--collection", "-c", default="default", show_default=True, help="The case's collection."
)

# Control characters and direction overrides can drive or mislead a terminal. Each becomes a
# space, so that offsets into the text still hold.
_UNPRINTABLE = dict.fromkeys(
    [*range(0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)], " "
) | dict.fromkeys(range(0xD800, 0xE000), "?")
_NOT_THE_COURT = {
    "argument": "a party's argument",
    "history": "the history below",
    "dissent": "dissent",
    "concurrence": "concurrence",
    "mixed": "concurring and dissenting",
    "head": "not part of the opinion",
}


def printable(text: str) -> str:
    return text.translate(_UNPRINTABLE)


def plain(text: object, style: str = "") -> Text:
    return Text("" if text is None else printable(str(text)), style=style)


def print_json(value: object) -> None:
    """One line of JSON."""
    click.echo(json.dumps(value))


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    grid = Table(box=None, pad_edge=False, header_style="bold")
    for column in columns:
        grid.add_column(plain(column), overflow="fold")
    for row in rows:
        grid.add_row(*map(plain, row))
    return grid


def case_heading(case: Mapping[str, Any], number: int | None = None) -> Text:
    """The name and the id, then where and when it was decided, then how it ended."""
    heading = plain(f"{number}. " if number else "")
    heading.append(plain(case["short_name"] or case["name"] or "Untitled", "bold"))
    heading.append(plain(f"  [{case['id']}]", "dim"))
    source = " · ".join(filter(None, (case.get(name) for name in ("citation", "court", "date"))))
    cautions = ", ".join(case.get("cautions", ()))
    for line, style in ((source, "dim"), (case.get("result"), "cyan"), (cautions, "yellow")):
        if line:
            heading.append("\n").append(plain(line, style))
    return heading


def sentence_block(
    sentence: Mapping[str, Any],
    case: Mapping[str, Any] | None = None,
    marks: Iterable[Sequence[int]] = (),
) -> RenderableType:
    """A sentence with its matches marked, over a line that says what it is and whom it helps."""
    words = plain(sentence["text"])
    for start, end in marks:
        words.stylize("bold underline", start, end)
    notes = [
        plain(_NOT_THE_COURT[name], "yellow") if name in _NOT_THE_COURT else plain(name, "dim")
        for name in (sentence["part"], sentence["role"])
        if name != "majority"
    ]
    if (side := sentence["side"]) != "neutral":
        party = (case or {}).get(side, {}).get("name") or f"the {side}"
        notes.append(plain(f"helps {party}", "dim"))
    if sentence["critical"]:
        notes.append(plain("critical", "green"))
    if sentence.get("page"):
        notes.append(plain(f"at {sentence['page']}", "dim"))
    return Padding(Group(words, Text(" · ", "dim").join(notes)), (0, 0, 0, 3), expand=False)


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
