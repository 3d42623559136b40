"""A firm's corrected sentences as labelled neighbours, for the cases that it loads later.

Corrections are few, and each marks a place where the model's features mislead. Measured, neighbours
by meaning or context spoil more labels than they mend. So likeness here is of wording, and a
correction reaches only the sentences that nearly repeat it.
"""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

import numpy as np

from dispositive.core.case import Case, Dispute
from dispositive.core.vocabulary import Side
from dispositive.indexer.research.corrections.amending import relabelled
from dispositive.indexer.research.corrections.records import CORRECTIONS, Correction
from dispositive.indexer.store import terms
from dispositive.indexer.store.cluster import Cluster
from dispositive.models.neighbours import Floats, nearest, unit

NEWEST = 2000
REACH = 0.4  # Euclidean: about nine tenths of the words and pairs of words are shared
_LEAST_WORDS = 6  # "We disagree" helps a different side each time
_WIDTH = 512


class Datastore:
    def __init__(self, corrections: Sequence[Correction]) -> None:
        self._corrections = [c for c in corrections if c.text and not c.undone]
        self._keys = np.array([_wording(c.text) for c in self._corrections])

    @classmethod
    def of_firm(cls, cluster: Cluster, firm: str) -> "Datastore":
        return cls(CORRECTIONS.first(cluster, NEWEST, newest=True, firm=firm))

    def teach(self, case: Case, reach: float = REACH) -> Case:
        """The case, with each sentence that is near a corrected one labelled as that one was."""
        long = (
            [s for s in case.sentences if len(s.text.split()) >= _LEAST_WORDS]
            if self._corrections
            else []
        )
        if not long:
            return case
        distances, rows = nearest(np.array([_wording(s.text) for s in long]), self._keys, 1)
        sentences = list(case.sentences)
        for place in np.flatnonzero(distances[:, 0] <= reach):
            sentence, taught = long[place], self._corrections[rows[place, 0]]
            side = _side_in(case.dispute, taught)
            if taught.role not in (None, sentence.role) or side not in (None, sentence.side):
                sentences[sentence.index] = relabelled(
                    sentence, taught.role, side, case.dispute.winner
                )
        return replace(case, sentences=tuple(sentences))


def _side_in(dispute: Dispute, taught: Correction) -> Side | None:
    """What helped an employer there helps the employer here, whichever of them appealed."""
    if taught.helps is None:
        return taught.side
    for field in ("kind", "trial_role"):
        wanted = getattr(taught.helps, field)
        alike = [side for side, party in dispute.parties.items() if getattr(party, field) == wanted]
        if len(alike) == 1 and wanted not in ("unknown", "other"):
            return alike[0]
    return None


@lru_cache(maxsize=4 * NEWEST)
def _wording(text: str) -> Floats:
    """A unit vector of the sentence's hashed words and pairs of words."""
    words = terms.words(text)
    hashes = np.array(
        [zlib.crc32(g.encode()) for g in (*words, *map(" ".join, pairwise(words)))], int
    )
    return unit(np.bincount(hashes % _WIDTH, np.where(hashes >> 31, 1, -1), _WIDTH).astype(float))
