"""Find the cases most like your facts or argument, split by who won."""

from collections.abc import Mapping
from typing import Any, BinaryIO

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
    table,
)

_RESULTS = {
    "won": ("The {} won", "bold green"),
    "lost": ("The {} lost", "bold red"),
    "mixed": ("Each side won in part", "bold"),
    "unknown": ("Result unknown", "bold"),
}
_CLASSES = {
    "win_positive": "helped, won",
    "win_negative": "hurt, won",
    "lose_positive": "helped, lost",
    "lose_negative": "hurt, lost",
}
_SOURCES = {"model": "model", "neighbours_distribution": "neighbours", "interpolated": "both"}


@click.command()
@click.argument("text", nargs=-1)
@click.option("--file", type=click.File("rb"), help="A PDF, Word or text file; - is stdin.")
@click.option("--case", "case_id", help="Start from the loaded case with this id.")
@click.option("--collection", "-c", help="That case's collection.")
@click.option("--party", "-p", help="Whom you act for: plaintiff, employer, insurer...")
@click.option("--limit", "-n", type=click.IntRange(1, 50), help="Cases to show.  [default: 10]")
@click.option("--lambda", "lam", type=click.FloatRange(0, 1), help="The model's share of the mix.")
@click.option("--k", "-k", type=click.IntRange(1, 256), help="How many neighbours vote.")
@click.option(
    "--variant", type=click.Choice(["knn", "prototype", "prototypes"], case_sensitive=False)
)
@click.option(
    "--evidence", is_flag=True, help="Show each distribution and the neighbours behind it."
)
@json_option
def command(
    text: tuple[str, ...], file: BinaryIO | None, evidence: bool, as_json: bool, **options: Any
) -> None:
    """Find the cases most like some facts, an argument or a loaded case.

    \b
    dispositive precedents "She was fired nine days after she complained." --party employee
    dispositive precedents --case cl-147478
    """
    if sum(map(bool, (text, file, options["case_id"]))) != 1:
        raise click.UsageError("Give one of: the text, --file or --case.")
    reply = connect().precedents(_read(file) if file else " ".join(text) or None, **options)
    if as_json:
        print_json(reply)
        return
    for result, (title, style) in _RESULTS.items():
        if reply[result]:
            print_title(title.format(reply["perspective"].replace("_", " ")), style)
        for number, precedent in enumerate(reply[result], 1):
            _print_precedent(number, precedent)
    if not any(reply[result] for result in _RESULTS):
        console.print(plain("No loaded case is close. `dispositive coverage` says what is loaded."))
    elif voted := [sentence for sentence in reply["sentences"] if sentence["neighbours"]]:
        print_title("How like sentences fared")
        for sentence in voted:
            _print_vote(sentence, evidence)
    print_notice(reply["notice"])


def _read(file: BinaryIO) -> str:
    from dispositive.indexer.sources import read_text

    return read_text(getattr(file, "name", "stdin"), file)


def _print_precedent(number: int, precedent: Mapping[str, Any]) -> None:
    print_case(precedent["case"], number)
    for pair in precedent["pairs"]:
        print_aside(f"Like: {pair['given']}")
        console.print(sentence_block(pair["sentence"], precedent["case"]))
    console.print()


def _print_vote(sentence: Mapping[str, Any], evidence: bool) -> None:
    console.print(plain(sentence["text"]))
    if not evidence:
        mixed = sentence["interpolated"]
        print_aside(" · ".join(f"{words} {mixed[name]:.0%}" for name, words in _CLASSES.items()))
        return
    shares = [
        (source, *(f"{sentence[field][name]:.0%}" for name in _CLASSES))
        for field, source in _SOURCES.items()
    ]
    console.print(table(("", *_CLASSES.values()), shares))
    neighbours = [
        (
            f"{n['weight']:.1%}",
            f"{n['distance']:.2f}",
            _CLASSES[n["label"]],
            n["id"],
            n["role"],
            n["text"],
        )
        for n in sentence["neighbours"]
    ]
    console.print(
        table(("weight", "distance", "class", "case", "role", "sentence"), neighbours), ""
    )
