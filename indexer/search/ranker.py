"""The fitted weights that turn evidence into an order, and the test of whether a case answers."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dispositive.indexer.search.evidence import Evidence, Floats

WEIGHTS_FILE = Path(__file__).with_name("ranker.json")


@dataclass(frozen=True)
class Ranker:
    """Scores are log-odds: a case that scores 1 more is e times as likely to be the one sought."""

    case: dict[str, float]
    sentence: dict[str, float]
    # A case answers by meaning alone at `sure_cosine`, and at `least_cosine` with half the words.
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
        allowance = (self.sure_cosine - self.least_cosine) * min(2 * evidence.coverage, 1)
        return float(evidence.cosines[eligible].max()) >= self.sure_cosine - allowance


@cache
def shipped_ranker() -> Ranker:
    return Ranker(**json.loads(WEIGHTS_FILE.read_text()))
