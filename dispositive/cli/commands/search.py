"""Find the sentences that decide a point, for your party or against it."""

from collections.abc import Callable, Mapping
from typing import Any

import click
from rich.text import Text

from dispositive.cli.connection import connect
from dispositive.cli.terminal import (
    console,
    json_option,
    plain,
    print_aside,
    print_case,
    print_json,
    sentence_block,
    table,
)

_FILTERS = {
    "result": "How your party fared: won, lost, mixed or unknown.",
    "winner": "petitioner, respondent, mixed or unknown.",
    "label": "win_positive, win_negative, lose_positive or lose_negative.",
    "role": "The kind of sentence: holding, law, reasoning, fact, argument...",
    "part": "majority, head, concurrence, dissent or mixed.",
    "case-type": "civil, criminal, habeas or agency.",
    "posture": "pleadings, summary_judgment, trial, suppression...",
    "disposition": "affirmed, reversed, vacated, granted, denied...",
    "publication": "published, unpublished or unknown.",
    "court": "A court's name, abbreviation or id.",
    "level": "supreme, appellate or trial.",
    "jurisdiction": "federal, or a state.",
    "collection": "Only this collection.",
}
_FARED = {"won": "won", "lost": "lost", "mixed": "had a mixed result", "unknown": "result unknown"}
_AUTHORITY = {"above": "a court above yours", "same": "your court", "elsewhere": "another court"}


def _filter_options(function: Callable[..., None]) -> Callable[..., None]:
    for name, text in reversed(_FILTERS.items()):
        flags = (f"--{name}", "-c") if name == "collection" else (f"--{name}",)
        function = click.option(*flags, multiple=True, help=f"{text} Repeatable.")(function)
    return function


@click.command()
@click.argument("query", nargs=-1, required=True)
@click.option("--party", "-p", help="Whom you act for: defendant, appellant, employer, insurer...")
@click.option(
    "--stance",
    type=click.Choice(["for", "against", "rule", "any"], case_sensitive=False),
    help="What helps your party (the default), adverse authority, the governing rule, or all.",
)
@click.option("--forum", help="Your court. Those above it come first.")
@click.option("--separate-opinions", is_flag=True, help="Search dissents and concurrences too.")
@_filter_options
@click.option("--critical/--not-critical", default=None, help="Whether it helps the side that won.")
@click.option("--from", "date_from", help="The earliest year, month or day.")
@click.option("--to", "date_to", help="The latest year, month or day.")
@click.option("--judge", help="A judge's name.")
@click.option("--party-name", help="A name in the caption.")
@click.option("--docket", help="A docket number.")
@click.option(
    "--mode",
    type=click.Choice(["auto", "meaning", "keywords", "connectors"], case_sensitive=False),
    help="How to read the query.",
)
@click.option(
    "--sort", type=click.Choice(["relevance", "newest", "oldest", "cited"], case_sensitive=False)
)
@click.option("--limit", "-n", type=click.IntRange(1, 100), help="Cases to show.  [default: 10]")
@click.option("--sentences", type=click.IntRange(1, 20), help="Sentences a case.  [default: 3]")
@click.option("--cursor", help="Go on from the next_cursor of an earlier --json search.")
@click.option("--counts", is_flag=True, help="Count the cases under each value of each filter.")
@click.option("--context", is_flag=True, help="Show the sentences before and after.")
@json_option
def command(query: tuple[str, ...], context: bool, as_json: bool, **options: Any) -> None:
    """Search by question, keywords, sentence, case name, citation, docket or connectors.

    \b
    dispositive search "qualified immunity excessive force" --party defendant
    dispositive search 'retaliat! /s pretext' --party employer --stance against --forum ca9
    """
    page = connect().search(" ".join(query), **options)
    if as_json:
        print_json(page)
        return
    reading = page["reading"]
    console.print(plain(reading["explanation"], "dim"))
    if reading["kind"] in ("connectors", "citation"):
        console.print(plain(f"  {reading['normalized']}", "dim"))
    for number, result in enumerate(page["results"], 1):
        console.print()
        _print_result(number, result, context)
    console.print()
    console.print(plain(_summary(page), "bold"))
    for notice in page["notices"]:
        console.print(plain(notice, "yellow"))
    if options["counts"] and page["total"]:
        rows = [
            (name.replace("_", " "), ", ".join(f"{c['name']} ({c['count']})" for c in counts))
            for name, counts in page["counts"].items()
            if counts
        ]
        console.print(table(("filter", "cases"), rows))


def _print_result(number: int, result: Mapping[str, Any], context: bool) -> None:
    case = result["case"]
    print_case(case, number)
    if remarks := _remarks(result):
        console.print(Text(" · ", "dim").join(remarks))
    for sentence in result["sentences"]:
        if context and sentence["before"]:
            print_aside(f"… {sentence['before']}")
        console.print(sentence_block(sentence, case, sentence["marks"]))
        if context and sentence["after"]:
            print_aside(f"{sentence['after']} …")
    print_aside(f"Cite the first as: {result['sentences'][0]['citation']}")


def _remarks(result: Mapping[str, Any]) -> list[Text]:
    remarks = []
    if party := result["party"]:
        style = {"won": "green", "lost": "red"}.get(party["result"], "yellow")
        remarks.append(plain(f"The {party['description']}: {_FARED[party['result']]}", style))
    if result["note"]:
        remarks.append(plain(result["note"], "yellow"))
    if result["authority"]:
        remarks.append(plain(_AUTHORITY[result["authority"]], "dim"))
    if times := result["case"]["times_cited"]:
        remarks.append(plain(f"cited by {times} loaded case{'s' * (times > 1)}", "dim"))
    return remarks


def _summary(page: Mapping[str, Any]) -> str:
    shown, total = len(page["results"]), page["total"]
    if not total:
        return "No results."
    which = "matching" if page["total_is"] == "exact" else "close"
    cases = f"{total:,} {which} case{'s' * (total > 1)}."
    return f"{shown} of {cases} Use --limit for more." if page["next_cursor"] else cases
