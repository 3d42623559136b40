"""A query made ready to be held against cases."""

import numpy as np
from numpy.typing import NDArray

from dispositive.indexer.search.rarities import shares
from dispositive.indexer.search.thesaurus import thesaurus
from dispositive.indexer.store import terms
from dispositive.models.neighbours import Integers

MOST_STEMS = 48


def query_stems(text: str) -> list[str]:
    """The distinct stems of a query, in order."""
    return list(dict.fromkeys(terms.stems(text)))[:MOST_STEMS]


class Probe:
    def __init__(self, text: str, vector: NDArray[np.int8] | None) -> None:
        self.stems = query_stems(text)
        self.vector = vector
        self.direction = None if vector is None else vector / np.float32(127)
        ids = np.array(list(map(terms.stem_id, self.stems)), np.uint32)
        self.weights = shares(ids)
        self.unknown = ~thesaurus().knows(ids)  # the stems that are no word that we know of
        words = terms.words(text)
        # The share of small words tells a question, where meaning counts for more, from keywords.
        self.is_prose = sum(word in terms.STOP_WORDS for word in words) >= max(2, len(words) / 5)
        # The stems to look for: the query's own and their relations, each under its nearest.
        related, worth = thesaurus().related_to(ids)
        sought = np.concatenate([ids, related.ravel()])
        worths = np.concatenate([np.ones(len(ids), np.float32), worth.ravel()])
        numbers = np.arange(len(ids))
        order = np.lexsort((-worths, sought))
        self._sought = sought[order]
        self.worth = worths[order]
        self.is_own = order < len(ids)
        self.stands_for = np.concatenate([numbers, numbers.repeat(related.shape[1])])[order]
        self._maybe = np.zeros(1 << 16, bool)  # by a stem's low bits: might it be sought?
        self._maybe[sought & 0xFFFF] = True

    def find(self, ids: NDArray[np.uint32]) -> tuple[Integers, Integers]:
        """The places of the sought stems among these, and each one's entry in our arrays."""
        (places,) = self._maybe.take(ids.view("<u2")[::2]).nonzero()
        found = ids[places]
        entries = self._sought[:-1].searchsorted(found)
        kept = self._sought[entries] == found
        return places[kept], entries[kept]
