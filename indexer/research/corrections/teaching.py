"""Let a firm's corrections relabel the sentences that are like them, with no retraining."""

from dataclasses import replace

import numpy as np

from dispositive.core.case import Case
from dispositive.core.vocabulary import ROLES, SIDES
from dispositive.indexer.research.corrections.amending import relabelled
from dispositive.models.analyzer import Analysis
from dispositive.models.neighbours import Datastore, Floats, Integers, interpolate, nearest, vote

# A correction outweighs the model for a sentence whose context is within about this distance.
REACH = 0.25
_VOTERS = 8


def taught(analysis: Analysis, datastore: Datastore, reach: float = REACH) -> Case:
    """The case with new labels where near corrections outvote the model, and otherwise the same."""
    case, contexts = analysis.case, analysis.contexts
    odds = np.array([[s.side_probabilities[side] for side in SIDES] for s in case.sentences])
    keys, known_roles, known_sides = datastore.keys, datastore.roles, datastore.sides
    roles = _outvoted(analysis.role_probabilities, contexts, keys, np.asarray(known_roles), reach)
    sides = _outvoted(odds.astype(np.float32), contexts, keys, np.asarray(known_sides), reach)
    changed = (roles.argmax(-1) != analysis.role_probabilities.argmax(-1)) | (
        sides.argmax(-1) != odds.argmax(-1)
    )
    sentences = list(case.sentences)
    for row in np.flatnonzero(changed):
        new_odds = dict(zip(SIDES, sides[row].astype(float).round(4).tolist(), strict=True))
        role = ROLES[roles[row].argmax()]
        sentences[row] = relabelled(sentences[row], role, new_odds, case.dispute.winner)
    return replace(case, sentences=tuple(sentences))


def _outvoted(
    p_model: Floats, contexts: Floats, keys: Floats, labels: Integers, reach: float
) -> Floats:
    """Corrections are few and mark the model's mistakes, so only a near one has a say."""
    known = labels >= 0
    if not known.any():
        return p_model
    distances, rows = nearest(contexts, keys[known], _VOTERS)
    p_neighbours = vote(distances, labels[known][rows], p_model.shape[-1], reach / 5)
    nearness = np.exp(-((distances.min(-1, keepdims=True) / reach) ** 2))
    return interpolate(p_model, p_neighbours, 1 - nearness)
