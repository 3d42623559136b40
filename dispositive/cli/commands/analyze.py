"""Read opinions: the parties, who won, and the deciding sentences. Needs no server."""

from pathlib import Path
from typing import Any

import click

from dispositive.cli.terminal import (
    case_heading,
    console,
    errors,
    json_option,
    plain,
    print_json,
    sentence_block,
    table,
)
from dispositive.core.case import Case
from dispositive.core.errors import DispositiveError

KEY_SENTENCES = 5


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--all", "everything", is_flag=True, help="Show every sentence, not the key few.")
@click.option(
    "--model",
    type=click.Path(path_type=Path),
    envvar="DISPOSITIVE_MODEL",
    help="A folder that `dispositive train` wrote.",
)
@json_option
def command(paths: tuple[Path, ...], everything: bool, model: Path | None, as_json: bool) -> None:
    """Read the opinions in files, folders or - (standard input). --json prints one line a case.

    A document that cannot be read is named on standard error, and the exit status is 1.
    """
    from dispositive.indexer.sources import read_paths
    from dispositive.models.analyzer import shared_analyzer

    analyzer, failed = shared_analyzer(model), False
    for read in read_paths(paths):
        error = read.error
        if read.decision:
            try:
                case = analyzer.analyze(read.decision).case
            except DispositiveError as refusal:
                error = refusal
            else:
                print_json(case.as_json()) if as_json else _show(case, everything)
        if error:
            failed = True
            errors.print(plain(f"{read.origin}: {error}", "red"), soft_wrap=True)
    if failed:
        raise click.exceptions.Exit(1)


def _show(analysed: Case, everything: bool) -> None:
    from dispositive.models.dispute.perspective import describe_party

    case, dispute = analysed.as_json(), analysed.dispute
    console.print(case_heading(case))
    rows = [
        (
            side,
            party.name or "unknown",
            describe_party(dispute, side),
            _result(dispute.winner, side),
        )
        for side, party in dispute.parties.items()
    ]
    console.print(table(("side", "party", "as", "result"), rows))
    if dispute.winner_sentence:
        console.print(plain("The order: ", "bold") + plain(dispute.winner_sentence))
    for sentence in case["sentences"] if everything else _key(case["sentences"]):
        console.print()
        console.print(sentence_block(sentence, case))
    console.print()


def _result(winner: str, side: str) -> str:
    return {side: "won", "mixed": "won in part", "unknown": "unknown"}.get(winner, "lost")


def _key(sentences: list[dict[str, Any]]) -> list[dict[str, Any]]:
    own = [s for s in sentences if s["part"] == "majority" and s["salience"] > 0]
    best = sorted(own, key=lambda sentence: -sentence["salience"])[:KEY_SENTENCES]
    return sorted(best, key=lambda sentence: sentence["index"])
