"""Show a case in a few sentences, and the loaded cases that cite it."""

import click

from dispositive.cli.connection import connect
from dispositive.cli.terminal import (
    collection_option,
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


@click.command(help=__doc__)
@click.argument("case_id")
@collection_option
@click.option("--limit", "-n", type=click.IntRange(0, 100), help="Citing cases.  [default: 10]")
@json_option
def command(case_id: str, collection: str, limit: int | None, as_json: bool) -> None:
    digest = connect().digest(case_id, collection, limit=limit)
    if as_json:
        print_json(digest)
        return
    case = digest["case"]
    print_case(case)
    sections = {
        "The order": [digest["order"]] if digest["order"] else [],
        "Holdings": digest["holdings"],
        **{
            f"For the {side}{f', {name}' if (name := case[side]['name']) else ''}": digest[
                f"for_{side}"
            ]
            for side in ("petitioner", "respondent")
        },
        "The dissent": digest["dissent"],
    }
    for title, sentences in sections.items():
        if sentences:
            print_title(title)
        for sentence in sentences:
            console.print(sentence_block(sentence, case))
    times = case["times_cited"]
    print_title(f"Cited by {times:,} loaded case{'s' * (times != 1)}")
    for number, citing in enumerate(digest["cited_by"], 1):
        print_case(citing["case"], number)
        if citing["sentence"]:
            console.print(sentence_block(citing["sentence"], citing["case"]))
        for quote in citing["quotes"]:
            print_aside(f"Quotes: “{quote['text']}”")
    if times > len(digest["cited_by"]):
        console.print(plain("Use --limit for more.", "dim"))
    print_notice(digest["notice"])
