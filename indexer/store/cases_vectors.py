"""A case's vectors: one for its theme, and its sentences' in a third of their size."""

import zlib

import numpy as np
from numpy.typing import NDArray

from dispositive.models.neighbours import Floats, unit

# A component, of a vector of length 127, comes back within 2. That moves a cosine by about 0.01.
_STEP = 4


def theme(vectors: NDArray[np.int8], salience: Floats, separate: NDArray[np.bool_]) -> Floats:
    """What a case is about: the mean of its sentences, the quotable ones weighing most."""
    return unit(((salience + 0.05) * np.where(separate, 0.01, 1)).astype(np.float32) @ vectors)


def pack_vectors(vectors: NDArray[np.int8]) -> bytes:
    """The mean, then each vector's few steps from it, which a Huffman code makes short."""
    mean = np.rint(vectors.sum(axis=0) / max(len(vectors), 1))
    rows = np.vstack([mean, np.rint((vectors - mean) / _STEP)]).astype(np.int8)
    packer = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
    return packer.compress(rows.tobytes()) + packer.flush()


def unpack_vectors(packed: bytes, count: int) -> NDArray[np.int8]:
    rows = np.frombuffer(zlib.decompress(packed), np.int8).reshape(count + 1, -1)
    vectors = rows[0] + _STEP * rows[1:].astype(np.int16)
    return np.asarray(vectors.clip(-127, 127), np.int8)
