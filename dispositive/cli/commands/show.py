"""Read a loaded case, or ask about one of its sentences."""

import click

from dispositive.cli.connection import connect
from dispositive.cli.terminal import (
    collection_option,
    console,
    json_option,
    plain,
    print_case,
    print_json,
    print_title,
    sentence_block,
)


@click.command()
@click.argument("case_id")
@collection_option
@click.option("--critical", is_flag=True, help="Only the sentences that help the side that won.")
@click.option("--why", type=click.IntRange(0), metavar="N", help="Why sentence N has its label.")
@click.option(
    "--like", type=click.IntRange(0), metavar="N", help="Sentences like N in other cases."
)
@json_option
def command(
    case_id: str, collection: str, critical: bool, why: int | None, like: int | None, as_json: bool
) -> None:
    """Print a loaded case with its sentences numbered and labelled, or ask about one of them."""
    if sum((critical, why is not None, like is not None)) > 1:
        raise click.UsageError("Give only one of --critical, --why and --like.")
    if why is not None:
        _explain(case_id, collection, why, as_json)
    elif like is not None:
        _find_like(case_id, collection, like, as_json)
    else:
        _read(case_id, collection, critical, as_json)


def _read(case_id: str, collection: str, critical: bool, as_json: bool) -> None:
    whole = connect().case(case_id, collection)
    whole["sentences"] = [
        found for found in whole["sentences"] if found["critical"] or not critical
    ]
    if as_json:
        print_json(whole)
        return
    print_case(whole["case"])
    for sentence in whole["sentences"]:
        numbered = sentence | {"text": f"[{sentence['index']}] {sentence['text']}"}
        console.print(sentence_block(numbered, whole["case"]))


def _explain(case_id: str, collection: str, number: int, as_json: bool) -> None:
    explanation = connect().explain(case_id, number, collection)
    if as_json:
        print_json(explanation)
        return
    console.print(sentence_block(explanation["sentence"]))
    print_title("Why")
    for reason in explanation["reasons"]:
        console.print(plain(reason))


def _find_like(case_id: str, collection: str, number: int, as_json: bool) -> None:
    reply = connect().similar(case_id, number, collection)
    if as_json:
        print_json(reply)
        return
    for place, like in enumerate(reply["results"], 1):
        print_case(like["case"], place)
        console.print(sentence_block(like["sentence"], like["case"]), "")
    if not reply["results"]:
        console.print(plain("No other loaded case has a sentence like it."))
