"""Measures of a classifier, as shares from 0 to 1. Labels are class numbers."""

import numpy as np
from numpy.typing import ArrayLike

from dispositive.models.neighbours import Integers


def confusion(truth: ArrayLike, guess: ArrayLike, classes: int | None = None) -> Integers:
    """Counts, with a row for each true class and a column for each guess."""
    rows, columns = np.asarray(truth, int), np.asarray(guess, int)
    size = classes or 1 + max(rows.max(initial=1), columns.max(initial=1))
    return np.bincount(rows * size + columns, minlength=size**2).reshape(size, size)


def accuracy(truth: ArrayLike, guess: ArrayLike) -> float:
    counts = confusion(truth, guess)
    return float(counts.trace() / max(counts.sum(), 1))


def macro_f1(truth: ArrayLike, guess: ArrayLike, of: list[int] | None = None) -> float:
    """The mean F1 of the classes `of`, or else of all that occur."""
    counts = confusion(truth, guess)
    claims = counts.sum(0) + counts.sum(1)
    classes = [c for c in np.flatnonzero(claims) if of is None or c in of]
    return float(np.mean(2 * counts.diagonal()[classes] / claims[classes])) if classes else 0.0


def reliability(confidence: ArrayLike, right: ArrayLike) -> list[tuple[float, float, int]]:
    """For each tenth of confidence that occurs: its mean, how often it was right, and its count."""
    claimed, outcome = np.asarray(confidence, float), np.asarray(right, float)
    tenths = np.minimum(claimed * 10, 9).astype(int)
    bins = [tenths == tenth for tenth in np.unique(tenths)]
    return [(float(claimed[b].mean()), float(outcome[b].mean()), int(b.sum())) for b in bins]


def calibration_error(confidence: ArrayLike, right: ArrayLike) -> float:
    """The expected gap between a stated confidence and how often it is right."""
    bins = reliability(confidence, right)
    return sum(abs(a - b) * n for a, b, n in bins) / max(sum(n for *_, n in bins), 1)
