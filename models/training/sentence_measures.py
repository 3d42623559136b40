"""Measure the sentence labels on unseen cases, from raw text, taking nothing from the labels."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from dispositive.core.case import Decision, Sentence
from dispositive.core.vocabulary import LABELS, ROLES, SIDES, Side, compose_label, is_critical
from dispositive.models.analyzer import Analysis, Analyzer
from dispositive.models.reading.courts import resolve_court
from dispositive.models.training.labelled import LabelledCase, LabelledSentence, align
from dispositive.models.training.metrics import (
    accuracy,
    calibration_error,
    confusion,
    macro_f1,
    reliability,
)

_NO_LABEL = len(LABELS)  # our answer where we name no single winner; it counts as wrong
_PARTIES = SIDES[:2]


@dataclass(frozen=True)
class Judged:
    labelled: LabelledCase
    analysis: Analysis
    pairs: list[tuple[LabelledSentence, Sentence]]


def judge(analyzer: Analyzer, labelled: LabelledCase) -> Judged:
    """Pair each labelled sentence with the one of ours that overlaps it most.

    One that overlaps none, such as a page number that we drop, has no pair.
    """
    analysis = analyzer.analyze(Decision(labelled.text))
    ours = analysis.case.sentences
    rows = align(labelled.sentences, ours)
    pairs = [(y, ours[row]) for y, row in zip(labelled.sentences, rows, strict=True) if row >= 0]
    return Judged(labelled, analysis, pairs)


def _likelier(sentence: Sentence) -> Side:
    return max(_PARTIES, key=sentence.side_probabilities.__getitem__)


def _four_classes(cases: Sequence[Judged]) -> tuple[list[int], list[int]]:
    truth, guess = [], []
    for case in cases:
        for y, ours in case.pairs:
            if label := compose_label(case.labelled.winner, y.side):
                answer = compose_label(case.analysis.case.dispute.winner, _likelier(ours))
                truth.append(LABELS.index(label))
                guess.append(LABELS.index(answer) if answer else _NO_LABEL)
    return truth, guess


def _key_share(case: Judged) -> float:
    top = sorted(case.analysis.case.sentences, key=lambda sentence: -sentence.salience)[:3]
    labels = case.labelled.sentences
    return float(np.mean([row >= 0 and labels[row].key for row in align(top, labels)]))


def _claims(cases: Sequence[Judged]) -> dict[str, tuple[list[float], list[bool]]]:
    """For each label that has a probability: what was claimed, and whether it held."""
    pairs = [(case, y, ours) for case in cases for y, ours in case.pairs]
    return {
        "side": (
            [ours.side_probabilities[ours.side] for _, _, ours in pairs],
            [ours.side == y.side for _, y, ours in pairs],
        ),
        "role": (
            [case.analysis.role_probabilities[ours.index].max() for case, _, ours in pairs],
            [ours.role == y.role for _, y, ours in pairs],
        ),
        "salience": ([ours.salience for _, _, ours in pairs], [y.key for _, y, _ in pairs]),
    }


def score(cases: Sequence[Judged]) -> dict[str, float | None]:
    pairs = [pair for case in cases for pair in case.pairs]
    decided = [case for case in cases if case.labelled.winner != "unknown"]
    winners = [(case.labelled.winner, case.analysis.case.dispute.winner) for case in decided]
    critical = [
        (is_critical(case.labelled.winner, y.side, y.role), ours.critical)
        for case in cases
        if case.labelled.winner in _PARTIES
        for y, ours in case.pairs
    ]
    keys = [_key_share(c) for c in cases if sum(y.key for y in c.labelled.sentences) >= 3]
    truth, guess = _four_classes(cases)
    flags = np.array(critical).T
    measures = {
        "winner": np.mean([ours == true for true, ours in winners]) if winners else None,
        "four_class_accuracy": accuracy(truth, guess) if truth else None,
        "four_class_macro_f1": macro_f1(truth, guess, list(range(_NO_LABEL))) if truth else None,
        "side_macro_f1": macro_f1(*np.array([[SIDES.index(s.side) for s in p] for p in pairs]).T),
        "critical_f1": macro_f1(flags[0], flags[1], of=[1]) if critical else None,
        "role_macro_f1": macro_f1(*np.array([[ROLES.index(s.role) for s in p] for p in pairs]).T),
        "key": np.mean(keys) if keys else None,
        **{
            f"{name}_calibration_error": calibration_error(*c) for name, c in _claims(cases).items()
        },
    }
    return {
        "cases": len(cases),
        "sentences": len(pairs),
        "sentences_unpaired": sum(len(c.labelled.sentences) - len(c.pairs) for c in cases),
        **{name: None if v is None else round(float(v), 4) for name, v in measures.items()},
    }


def kind_of_court(name: str | None) -> str:
    court = resolve_court(name) if name else None
    if not court or court.level == "unknown":
        return "unresolved"
    return f"{'federal' if court.jurisdiction == 'federal' else 'state'} {court.level}"


def measure_sentences(cases: Sequence[Judged]) -> dict[str, Any]:
    by_court = defaultdict(list)
    for case in cases:
        by_court[kind_of_court(case.labelled.court)].append(case)
    return {
        **score(cases),
        "by_court": {court: score(some) for court, some in sorted(by_court.items())},
        "four_class_confusion": confusion(*_four_classes(cases), _NO_LABEL + 1)[:-1].tolist(),
        "reliability": {name: reliability(*claims) for name, claims in _claims(cases).items()},
    }
