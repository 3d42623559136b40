"""The one pass over each sentence, which feeds both the classifier and the search vector."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime

from dispositive.models.neighbours import Floats
from dispositive.models.tokens import batches

# Small batches waste little on padding and stay in the processor's cache.
TOKEN_BUDGET = 320


def open_session(graph: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


class Encoder:
    """A fused int8 transformer with mean pooling."""

    def __init__(self, graph: Path, threads: int = 1) -> None:
        self._session = open_session(graph, threads)
        self._width = self._session.get_outputs()[0].shape[-1]

    def __call__(self, sentences: Sequence[list[int]], budget: int = TOKEN_BUDGET) -> Floats:
        """One row a sentence.

        Int8 scales are set batch by batch, so pass one case at a time: its labels then do not
        depend on what else was loaded.
        """
        pooled = np.empty((len(sentences), self._width), np.float32)
        for rows, ids in batches(sentences, budget):
            pooled[rows] = self._session.run(None, {"ids": ids})[0]
        return pooled
