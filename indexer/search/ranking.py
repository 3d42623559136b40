"""Which of the proposed cases belong in the list, and in what order."""

import numpy as np

from dispositive.indexer.search.evidence import Evidence, Flags
from dispositive.indexer.search.plan import Plan
from dispositive.indexer.search.ranker import Ranker
from dispositive.models.reading.hierarchy import authority

# These are in the ranker's units, log-odds.
_POINT_ONLY = 1.5  # what a case loses when only one holding, and not the result, is as sought
_REACH = 6.0  # how far below the best a case may be and still be listed for its meaning
_FORUM_REACH = 4.0  # how far below the best a higher court's case may be and still come first

_TIERS = {"above": 0, "same": 1, "elsewhere": 2}


def answering(plan: Plan, ranker: Ranker, evidence: Evidence, loaded: int) -> Flags:
    """Which cases belong in the list at all. `loaded` is how many were searched."""
    showable: Flags = evidence.best(evidence.eligible)
    if not plan.query.by_meaning:
        return showable
    about = ranker.answers(evidence, loaded)
    found = evidence.has_every_word & ((evidence.case_pairs > 0) | (not plan.pairs))
    found |= about if evidence.probe.vector is not None else evidence.coverage >= 0.5
    if evidence.point_only.any():  # the holding itself must be on the subject
        found = np.where(evidence.point_only, about & evidence.best(evidence.has_word), found)
    return showable & found


def in_order(plan: Plan, ranker: Ranker, evidence: Evidence, answers: Flags) -> list[int]:
    """Best first, less those far behind. With a forum, higher courts lead, then its own."""
    scores = ranker.case_scores(evidence) - _POINT_ONLY * evidence.point_only
    behind = scores.max(where=answers, initial=-np.inf) - scores
    behind[evidence.has_every_word | (not plan.query.by_meaning)] = 0
    worth = scores.tolist()

    def place(number: int) -> tuple[int, float, int]:
        stored = evidence.cases[number].stored
        tier = _TIERS["elsewhere"]
        if plan.forum and behind[number] <= _FORUM_REACH:
            tier = _TIERS[authority(stored.header.caption.court_id, plan.forum)]
        return tier, -round(worth[number], 3), stored.key

    return sorted(np.flatnonzero(answers & (behind <= _REACH)).tolist(), key=place)
