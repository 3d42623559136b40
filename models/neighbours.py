"""Interpolation with labelled neighbours (Santosh et al., "Mind Your Neighbours")."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]


def unit(vectors: NDArray[np.floating]) -> Floats:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-9), np.float32)


def softmax(scores: NDArray[np.floating]) -> Floats:
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(weights / weights.sum(-1, keepdims=True), np.float32)


def nearest(queries: Floats, keys: Floats, k: int) -> tuple[Floats, Integers]:
    """Euclidean distances to each query's k nearest keys, and their rows, in no order."""
    k = min(k, len(keys))
    lengths = (keys**2).sum(-1)
    distances = np.empty((len(queries), k), np.float32)
    rows = np.empty((len(queries), k), np.int64)
    for start in range(0, len(queries), 256):  # bounds memory on a long case
        at = slice(start, start + 256)
        squares = lengths - 2 * queries[at] @ keys.T + (queries[at] ** 2).sum(-1, keepdims=True)
        rows[at] = np.argpartition(squares, k - 1)[:, :k] if k < len(keys) else np.arange(k)
        distances[at] = np.sqrt(np.maximum(np.take_along_axis(squares, rows[at], -1), 0))
    return distances, rows


def weights(distances: Floats, temperature: float) -> Floats:
    """Each neighbour's share of the vote: a softmax over negative distances."""
    return softmax(-distances / temperature)


def vote(distances: Floats, labels: Integers, classes: int, temperature: float) -> Floats:
    """The neighbours' weights summed by label, along the last axis. An absent label gets 0."""
    shares = weights(distances, temperature)
    return np.stack([(shares * (labels == label)).sum(-1) for label in range(classes)], -1)


def interpolate(p_model: Floats, p_neighbours: Floats, lam: float | Floats) -> Floats:
    return np.asarray(lam * p_model + (1 - lam) * p_neighbours, np.float32)


def prototypes(keys: Floats, labels: Integers, per_label: int) -> tuple[Floats, Integers]:
    """Each label's k-means centroids (its mean, for one), and their labels."""
    found = [(label, _centroids(keys[labels == label], per_label)) for label in np.unique(labels)]
    return (
        np.concatenate([centroids for _, centroids in found]),
        np.concatenate([np.full(len(centroids), label) for label, centroids in found]),
    )


def _centroids(keys: Floats, count: int) -> Floats:
    # Lloyd's iterations, written out because serving does without scikit-learn.
    centroids = keys[np.random.default_rng(0).permutation(len(keys))[:count]]
    for _ in range(10 if count > 1 else 1):
        cluster = nearest(keys, centroids, 1)[1][:, 0]
        centroids = np.stack([keys[cluster == c].mean(0) for c in np.unique(cluster)])
    return centroids
