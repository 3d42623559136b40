"""Whether correcting some cases improves the labels of others. Run by precedents_quality."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import click
import numpy as np

from benchmarks.search_labelled import COLLECTION, SCOPE, Labelled
from dispositive.core.vocabulary import ROLES, SIDES
from dispositive.indexer.research.corrections.teaching import REACH, taught
from dispositive.indexer.store.originals import read_decision
from dispositive.models.analyzer import Analysis
from dispositive.models.neighbours import Datastore
from dispositive.models.training.labelled import LabelledCase, LabelledSentence, align

CORRECTIONS = 1000


@dataclass(frozen=True)
class Marked:
    analysis: Analysis
    truth: dict[int, LabelledSentence]  # by the number of our sentence


def measure_corrections(labelled: Labelled, tuning: bool) -> None:
    cases = [case for case in labelled.train if case.held_out] if tuning else labelled.dev
    marked = [_marked(labelled, case) for case in cases]
    halves = marked[::2], marked[1::2]
    for reach in (0.05, 0.1, 0.15, 0.2, 0.25, 0.35) if tuning else (REACH,):
        tally = _tally(*halves, reach) + _tally(*halves[::-1], reach)
        for field in ("role", "side"):
            before, mended, spoiled = (tally[field, n] for n in ("right", "mended", "spoiled"))
            total = tally[field, "all"]
            click.echo(
                f"Reach {reach}, {field}: accuracy {before / total:.2%} to "
                f"{(before + mended - spoiled) / total:.2%} over {total:,} sentences "
                f"({mended} mended, {spoiled} spoiled)"
            )


def _marked(labelled: Labelled, case: LabelledCase) -> Marked:
    decision = read_decision(labelled.index.cluster, SCOPE, COLLECTION, case.id)
    analysis = labelled.analyzer.analyze(decision)
    rows = align(analysis.case.sentences, case.sentences)
    return Marked(analysis, {n: case.sentences[row] for n, row in enumerate(rows) if row >= 0})


def _datastore(corrected: Sequence[Marked]) -> Datastore:
    """A firm's corrections: the true labels of some sentences that the model got wrong."""
    mistakes = [
        (case.analysis.contexts[number], ROLES.index(true.role), SIDES.index(true.side))
        for case in corrected
        for number, true in case.truth.items()
        if (ours := case.analysis.case.sentences[number]).role != true.role
        or ours.side != true.side
    ]
    chosen = np.random.default_rng(0).permutation(len(mistakes))[:CORRECTIONS]
    return Datastore(*(np.array(column)[chosen] for column in zip(*mistakes, strict=True)))


def _tally(
    corrected: Sequence[Marked], later: Sequence[Marked], reach: float
) -> Counter[tuple[str, str]]:
    datastore = _datastore(corrected)
    tally: Counter[tuple[str, str]] = Counter()
    for case in later:
        before, after = (
            case.analysis.case.sentences,
            taught(case.analysis, datastore, reach).sentences,
        )
        for number, true in case.truth.items():
            for field in ("role", "side"):
                was, now = (
                    getattr(s[number], field) == getattr(true, field) for s in (before, after)
                )
                outcomes = {"all": 1, "right": was, "mended": now > was, "spoiled": was > now}
                tally.update({(field, name): int(count) for name, count in outcomes.items()})
    return tally
