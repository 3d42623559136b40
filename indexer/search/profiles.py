"""A case laid out for weighing: all that can be worked out before a query is known."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dispositive.core.vocabulary import PARTS, ROLES, SIDES
from dispositive.indexer.store.cases import SEPARATE_PARTS
from dispositive.indexer.store.cases_packing import StoredCase
from dispositive.indexer.store.cases_vectors import theme
from dispositive.models.neighbours import Floats

# Blank sentences follow each case, so that cases can be laid end to end and no window spans two.
GAP = 12
REACHES = (3, 6, GAP)
TRAITS = (
    "salience", "log_salience", "salience_near", "length", "place", "footnote", "head", "separate",
    "neutral", "for_the_winner", *ROLES,
)  # fmt: skip

_IS_SEPARATE = np.array([part in SEPARATE_PARTS for part in PARTS])
_KERNELS = {n: n + 1 - np.abs(np.arange(-n, n + 1, dtype=np.float32)) for n in REACHES}


def around(values: Floats, reach: int) -> Floats:
    """The sum of the values about each sentence, the nearer weighing more."""
    return np.correlate(values, _KERNELS[reach], "full")[reach:-reach]


class Profile:
    """Arrays have an entry for each sentence, and then for the gap."""

    def __init__(self, stored: StoredCase) -> None:
        self.stored = stored
        table = stored.table
        self.size = len(table) + GAP
        self.kind = self._padded(table.kind, np.uint8)
        self.separate = self._padded(_IS_SEPARATE[table.part], np.bool_)
        self.stem_counts = self._padded(table.stem_counts, np.int32)
        self.stem_ids = table.stem_ids
        self.sureness = self._padded(  # of each sentence's own side
            table.side_probabilities[np.arange(len(table)), table.side], np.float32
        )
        self.sureness[-GAP:] = -1
        self.has_vector = np.zeros(self.size, bool)
        self.has_vector[table.rows] = True
        self.vectors = table.vectors / np.float32(127)
        self.theme = theme(table.vectors, table.salience[table.rows], self.separate[table.rows])

    def _padded(self, values: NDArray[Any], dtype: type) -> NDArray[Any]:
        padded: NDArray[Any] = np.zeros(self.size, dtype)
        padded[:-GAP] = values
        return padded

    @cached_property
    def neighbours(self) -> Floats:
        """For each of `REACHES`, what turns a sum `around` a sentence into a mean."""
        counted = self.has_vector.astype(np.float32)
        return np.array([around(counted, reach) + 1e-3 for reach in REACHES])

    @cached_property
    def traits(self) -> Floats:
        """A row for each of `TRAITS`: what makes a sentence worth showing, whatever was asked."""
        table, winner = self.stored.table, self.stored.header.dispute.winner
        salience = self._padded(table.salience, np.float32) * self.has_vector
        traits: dict[str, NDArray[Any]] = {
            "salience": table.salience,
            "log_salience": np.log(table.salience + 0.01) / 4,
            "salience_near": (around(salience, REACHES[0]) / self.neighbours[0])[:-GAP],
            "length": np.log1p(np.minimum(table.word_counts, 60)) / 4,
            "place": np.arange(len(table)) / max(len(table), 1),
            "footnote": table.footnote,
            "head": table.part == PARTS.index("head"),
            "separate": self.separate[:-GAP],
            "neutral": table.side_probabilities[:, SIDES.index("neutral")],
            "for_the_winner": table.side_probabilities[:, SIDES.index(winner)]
            if winner == "petitioner" or winner == "respondent"
            else np.full(len(table), 0.3),
            **{role: table.role == number for number, role in enumerate(ROLES)},
        }
        return np.array([self._padded(traits[name], np.float32) for name in TRAITS])
