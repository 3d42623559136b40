"""Where the order leaves the winner in doubt, weigh whom the court's reasons help."""

import math

import numpy as np

from dispositive.core.vocabulary import ROLES
from dispositive.models.classifier import Scores
from dispositive.models.dispute.reading import Reading

_SETTLED = 0.9
_WEIGHT = 3.2  # in log-odds; fitted on doubtful `train` cases that the sentence model had not seen
_DECIDING = np.array([{"holding": 1, "disposition": 1, "reasoning": 0.15}.get(r, 0) for r in ROLES])


def in_doubt(reading: Reading) -> bool:
    belief = reading.beliefs["winner"]
    settled = max(belief["petitioner"], belief["respondent"]) > _SETTLED
    return not settled and "winner" not in reading.given


def weigh_reasons(reading: Reading, blind: Scores) -> None:
    """Shift belief between the two sides. `blind` are the sentences' scores with no winner told."""
    rows = list(reading.opinion.indexes)
    lateness = np.arange(1, len(rows) + 1) / max(len(rows), 1)
    weights = (blind.role[rows] @ _DECIDING + blind.salience[rows]) * lateness
    pulls = weights * (blind.side[rows, 0] - blind.side[rows, 1])
    reading.pulls = pulls.tolist()

    belief = reading.beliefs["winner"]
    ours, theirs = belief["petitioner"] + 1e-9, belief["respondent"] + 1e-9
    leaning = pulls.sum() / (weights.sum() + 0.3)  # a few weak sentences tell little
    odds = ours / theirs * math.exp(_WEIGHT * leaning)
    belief["respondent"] = (ours + theirs) / (1 + odds)
    belief["petitioner"] = odds * belief["respondent"]
