"""The one pass over each sentence, which feeds both the classifier and the search vector."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import onnxruntime

from dispositive.models.neighbours import Floats
from dispositive.models.tokens import batches

if TYPE_CHECKING:
    from dispositive.models.encoder_torch import TorchEncoder

# Small batches waste little on padding and stay in the processor's cache.
TOKEN_BUDGET = 320

log = logging.getLogger(__name__)


def open_session(graph: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


class Encoder:
    """A fused int8 transformer with mean pooling.

    With a PyTorch `device` it runs there. If that fails, as a GPU does when other processes have
    filled it, the CPU takes over and gives the same labels.
    """

    def __init__(self, graph: Path, threads: int = 1, device: str | None = None) -> None:
        self.device, self._graph = device, graph
        self._on_device: TorchEncoder | None = None
        self._session = open_session(graph, threads)
        self._width = self._session.get_outputs()[0].shape[-1]

    def __call__(self, sentences: Sequence[list[int]], budget: int = TOKEN_BUDGET) -> Floats:
        """One row a sentence.

        Int8 scales are set batch by batch, so pass one case at a time: its labels then do not
        depend on what else was loaded.
        """
        pooled = np.empty((len(sentences), self._width), np.float32)
        if self.device:
            from dispositive.models.encoder_torch import TorchEncoder

            try:
                self._on_device = self._on_device or TorchEncoder(self._graph, self.device)
                for rows, some in self._on_device(batches(sentences, budget)):
                    pooled[rows] = some
                return pooled
            except RuntimeError as error:
                log.warning("%s failed, so this process now uses the CPU: %s", self.device, error)
                self.device = self._on_device = None
        for rows, ids in batches(sentences, budget):
            pooled[rows] = self._session.run(None, {"ids": ids})[0]
        return pooled
