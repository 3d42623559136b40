"""Whether correcting some cases improves the labels of others. Run by precedents_quality."""

from collections import Counter
from collections.abc import Iterator, Sequence

import click

from benchmarks.search_labelled import COLLECTION, Labelled
from dispositive.core.case import Sentence
from dispositive.indexer.research.corrections.records import Correction
from dispositive.indexer.research.corrections.teaching import REACH, Datastore
from dispositive.models.training.labelled import LabelledCase, LabelledSentence

FIELDS = ("role", "side")


def measure_corrections(labelled: Labelled, tuning: bool) -> None:
    """A firm corrects every mistake in the train cases, and then loads cases that are new to it."""
    later = [case for case in labelled.train if case.held_out] if tuning else labelled.dev
    earlier = [case for case in labelled.train if not (tuning and case.held_out)]
    corrections = [found for case in earlier for found in _corrections(labelled, case)]
    datastore = Datastore(corrections)
    for reach in (0.2, 0.4, 0.6, 0.8) if tuning else (REACH,):
        tally = _tally(labelled, later, datastore, reach)
        for field in FIELDS:
            click.echo(
                f"{len(corrections):,} corrections, reach {reach}, {field}: of {tally['all']:,} "
                f"sentences, {tally[f'{field} mended']} mended and "
                f"{tally[f'{field} spoiled']} spoiled"
            )


def _marked(labelled: Labelled, case: LabelledCase) -> Iterator[tuple[Sentence, LabelledSentence]]:
    ours = labelled.cases[case.id].case.sentences
    for sentence, row in zip(ours, labelled.aligned(case.id), strict=True):
        if row >= 0:
            yield sentence, case.sentences[row]


def _corrections(labelled: Labelled, case: LabelledCase) -> Iterator[Correction]:
    for ours, true in _marked(labelled, case):
        role = true.role if true.role != ours.role else None
        side = true.side if true.side != ours.side else None
        if role or side:
            helps = case.dispute.parties[side] if side and side != "neutral" else None
            yield Correction(
                firm="firm",
                collection=COLLECTION,
                case_id=case.id,
                text=ours.text,
                role=role,
                side=side,
                helps=helps,
            )


def _tally(
    labelled: Labelled, later: Sequence[LabelledCase], datastore: Datastore, reach: float
) -> Counter[str]:
    tally: Counter[str] = Counter()
    for case in later:
        after = datastore.teach(labelled.cases[case.id].case, reach).sentences
        for before, true in _marked(labelled, case):
            tally["all"] += 1
            for field in FIELDS:
                was, now = (
                    getattr(s, field) == getattr(true, field) for s in (before, after[before.index])
                )
                tally[f"{field} mended"] += now > was
                tally[f"{field} spoiled"] += was > now
    return tally
