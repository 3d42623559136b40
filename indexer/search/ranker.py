"""The fitted weights that turn evidence into an order, and the test of whether a case answers."""

import json
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dispositive.indexer.search.evidence import Evidence, Floats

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

    def case_score(self, evidence: Evidence, eligible: NDArray[np.bool_]) -> float:
        features = evidence.case_features(eligible)
        return sum(weight * features[name] for name, weight in self.case.items())

    def sentence_scores(self, evidence: Evidence) -> Floats:
        features = evidence.sentence_features()
        weights = np.array(list(self.sentence.values()), np.float32)
        scores: Floats = weights @ np.stack([features[name] for name in self.sentence])
        return scores

    def answers(self, evidence: Evidence, eligible: NDArray[np.bool_]) -> bool:
        """Whether a case is about the query at all. The nearest vectors to nonsense are not."""
        probe = evidence.probe
        if 2 * (probe.unknown & (evidence.counts == 0)).sum() > len(probe.stems):
            return False  # gibberish has a vector too, and it is near something
        if evidence.nearby_cover[eligible].max() >= _MOST_WORDS:
            return True
        words = min(evidence.coverage / _MOST_WORDS, 1) ** 2
        needed = self.sure_cosine - (self.sure_cosine - self.least_cosine) * words
        scale = _by_chance(probe.rarities.cases) / _by_chance(FITTED_CASES)
        return float(evidence.cosines[eligible].max()) >= needed * scale


def _by_chance(cases: int) -> float:
    """How the greatest of many unrelated cosines grows with their number."""
    return math.sqrt(math.log(max(cases, 1) * _SENTENCES_A_CASE))


@cache
def shipped_ranker() -> Ranker:
    return Ranker(**json.loads(WEIGHTS_FILE.read_text()))
