"""How rare a word is in case law at large.

The table is shipped, so a search need not ask the index, and its order tells nothing of what other
firms have loaded.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dispositive.models.neighbours import Floats

RARITIES_FILE = Path(__file__).with_name("rarities.npz")


def shares(stem_ids: NDArray[np.uint32]) -> Floats:
    """Each stem's share of a query. The root of BM25's rarity ranks better than the rarity."""
    ids, holding, cases = _table()
    rows = ids[:-1].searchsorted(stem_ids)
    rarity = np.log((cases + 1) / (np.where(ids[rows] == stem_ids, holding[rows], 1) + 0.5))
    rarity **= 0.5
    return np.asarray(rarity / rarity.sum(), np.float32)


@cache
def _table() -> tuple[NDArray[np.uint32], NDArray[np.uint16], int]:
    with np.load(RARITIES_FILE) as saved:
        return saved["ids"], saved["holding"], int(saved["cases"])
