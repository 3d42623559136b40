"""Words of like meaning, so that a question's "lawyer" counts, in part, an opinion's "counsel"."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

THESAURUS_FILE = Path(__file__).with_name("thesaurus.npz")


@dataclass(frozen=True)
class Thesaurus:
    ids: NDArray[np.uint32]  # of the stems of English and of the law, in order
    related: NDArray[np.uint16]  # for each, the rows of its nearest that courts use
    likeness: NDArray[np.uint8]  # their cosines, in 255ths

    def knows(self, ids: NDArray[np.uint32]) -> NDArray[np.bool_]:
        known: NDArray[np.bool_] = self.ids[self._rows(ids)] == ids
        return known

    def related_to(self, ids: NDArray[np.uint32]) -> tuple[NDArray[np.uint32], NDArray[np.float32]]:
        """A row of related stems for each stem, and the share of a match that each is worth."""
        rows = self._rows(ids)
        worth = (self.likeness[rows] / 255) ** 3 * self.knows(ids)[:, None]
        return self.ids[self.related[rows]], worth.astype(np.float32)

    def _rows(self, ids: NDArray[np.uint32]) -> NDArray[np.intp]:
        return np.minimum(np.searchsorted(self.ids, ids), len(self.ids) - 1)


@cache
def thesaurus() -> Thesaurus:
    with np.load(THESAURUS_FILE) as saved:
        return Thesaurus(**saved)
