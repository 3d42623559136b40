"""The fitted weights that turn evidence into an order, and the test of whether a case answers."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dispositive.indexer.search.evidence import Evidence, Flags
from dispositive.indexer.search.profiles import GAP, TRAITS
from dispositive.models.neighbours import Floats

WEIGHTS_FILE = Path(__file__).with_name("ranker.json")
FITTED_CASES = 1000  # about as many as the cosines were fitted over
_SENTENCES_A_CASE = 130
_MOST_WORDS = 0.55  # of a query, weighed by rarity


@dataclass(frozen=True)
class Ranker:
    """Scores are log-odds: a case that scores 1 more is e times as likely to be the one sought."""

    case: dict[str, float]
    sentence: dict[str, float]
    # A case answers by meaning alone at `sure_cosine`, and with most words at `least_cosine`.
    sure_cosine: float
    least_cosine: float

    def case_scores(self, evidence: Evidence) -> Floats:
        return _weighed(evidence.case_features(), self.case)

    def sentence_scores(self, evidence: Evidence, numbers: Sequence[int]) -> Floats:
        """They hold only for the cases of these numbers."""
        scores = _weighed(evidence.sentence_features(numbers), self.sentence)
        for number in numbers:
            scores[evidence.part(number)] += self._traits.dot(evidence.cases[number].traits)[:-GAP]
        return scores

    @cached_property
    def _traits(self) -> Floats:
        return np.array([self.sentence[name] for name in TRAITS], np.float32)

    def answers(self, evidence: Evidence, loaded: int) -> Flags:
        """Which cases are about the query at all. The nearest vectors to nonsense are not."""
        probe = evidence.probe
        # Gibberish has a vector too, and it is near something.
        gibberish = 2 * (probe.unknown & (evidence.counts == 0)).sum(axis=1) > len(probe.stems)
        words = np.minimum(evidence.coverage / _MOST_WORDS, 1) ** 2
        needed = self.sure_cosine - (self.sure_cosine - self.least_cosine) * words
        alike = evidence.best_cosine >= needed * (_by_chance(loaded) / _by_chance(FITTED_CASES))
        return np.asarray(~gibberish & (alike | (evidence.best_cover >= _MOST_WORDS)))


def _weighed(features: Mapping[str, NDArray[Any]], weights: Mapping[str, float]) -> Floats:
    row = np.array([weights[name] for name in features], np.float32)
    return np.asarray(row.dot(np.array(list(features.values()), np.float32)))


def _by_chance(cases: int) -> float:
    """How the greatest of many unrelated cosines grows with their number."""
    return math.sqrt(math.log(max(cases, 1) * _SENTENCES_A_CASE))


@cache
def shipped_ranker() -> Ranker:
    return Ranker(**json.loads(WEIGHTS_FILE.read_text()))
