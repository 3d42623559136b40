"""Search vectors: what a sentence says, leaning towards what its passage and case are about."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dispositive.models.neighbours import Floats, unit

Bytes = NDArray[np.int8]

PASSAGE_SHARE = 0.35
CASE_SHARE = 0.35
_PASSAGE = (1, 2)  # how many sentences away the neighbours stand


@dataclass(frozen=True)
class Projection:
    """The encoder's output, projected, plus a bag of token vectors learned from case law."""

    matrix: Floats
    bias: Floats
    table: Floats

    def __call__(self, pooled: Floats, sentences: Sequence[list[int]]) -> Floats:
        bags = np.array([self.table.take(ids, 0).sum(0) for ids in sentences])
        return unit(pooled @ self.matrix + self.bias + unit(bags))

    def save(self, path: Path) -> None:
        scales = np.maximum(np.abs(self.table).max(-1, keepdims=True), 1e-9) / 127
        table = np.rint(self.table / scales).astype(np.int8)
        np.savez(path, matrix=self.matrix, bias=self.bias, table=table, scales=scales)

    @classmethod
    def load(cls, path: Path) -> "Projection":
        with np.load(path) as saved:
            return cls(saved["matrix"], saved["bias"], saved["table"] * saved["scales"])


def in_context(vectors: Floats, substance: Floats) -> Floats:
    """Blend in each sentence's neighbours and its case, each counted by its `substance`.

    "That was error" says nothing alone; the sentences around it say what was.
    """
    weighted = vectors * substance[:, None]
    passage = np.zeros_like(vectors)
    for step in _PASSAGE:
        passage[step:] += weighted[:-step] / step
        passage[:-step] += weighted[step:] / step
    return unit(vectors + PASSAGE_SHARE * unit(passage) + CASE_SHARE * unit(weighted.sum(0)))


def to_bytes(vectors: Floats) -> Bytes:
    """Unit vectors at length 127, so that the index can compare them by inner product."""
    return np.asarray(np.rint(vectors * 127), np.int8)
