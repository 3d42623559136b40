"""Whether the PyTorch encoder gives the int8 graph's labels, and how fast each analyses.

python -m benchmarks.gpu ../shared --device cuda
"""

import logging
import random
import time
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np

from dispositive.core.case import Decision
from dispositive.models import encoder
from dispositive.models.analyzer import Analysis, Analyzer
from dispositive.models.training.records import records

LABELS = ("role", "side", "label", "critical")


def agreement(ours: Sequence[Analysis], theirs: Sequence[Analysis]) -> dict[str, float]:
    """The share of sentences with the same value of each label, and of all four at once."""
    same = np.array(
        [
            [getattr(a, label) == getattr(b, label) for label in LABELS]
            for one, other in zip(ours, theirs, strict=True)
            for a, b in zip(one.case.sentences, other.case.sentences, strict=True)
        ]
    )
    return dict(zip(LABELS, same.mean(0).tolist(), strict=True), all=float(same.all(1).mean()))


def _analyse(decisions: Sequence[Decision], device: str | None) -> list[Analysis]:
    analyzer = Analyzer(device=device)
    analyzer.analyze(decisions[0])
    start = time.perf_counter()
    analyses = [analyzer.analyze(decision) for decision in decisions]
    seconds, sentences = time.perf_counter() - start, sum(len(a.vectors) for a in analyses)
    click.echo(f"{device or 'int8'}: {sentences:,} sentences, {sentences / seconds:,.0f} a second")
    return analyses


class _Abort(logging.Handler):
    """The encoder's fall back to the CPU must not pass for a result of the device."""

    def emit(self, record: logging.LogRecord) -> None:
        raise click.ClickException(record.getMessage())


@click.command(help=__doc__)
@click.argument("shared", type=click.Path(exists=True, path_type=Path))
@click.option("--device", default="cuda", show_default=True, help="PyTorch's name, such as cpu.")
@click.option("--cases", default=30, show_default=True)
def main(shared: Path, device: str, cases: int) -> None:
    encoder.log.addHandler(_Abort())
    dev = [case for case in records(shared / "corpus") if case["split"] == "dev"]
    decisions = [Decision(case["text"]) for case in random.Random(0).sample(dev, cases)]
    shares = agreement(_analyse(decisions, device), _analyse(decisions, None))
    click.echo("The same: " + ", ".join(f"{name} {share:.2%}" for name, share in shares.items()))


if __name__ == "__main__":
    main()
