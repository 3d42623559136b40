"""Role, side and salience of every sentence of a case, in context."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from dispositive.models.encoder import open_session
from dispositive.models.info import Interpolation, ModelInfo
from dispositive.models.neighbours import Floats, Integers, interpolate, nearest, vote


@dataclass(frozen=True)
class Scores:
    """One row a sentence."""

    role: Floats
    side: Floats
    salience: Floats
    contexts: Floats  # unit length: the keys by which neighbours are found
    argument_side: Floats  # for a lawyer's own text, which has no writer's view and no winner


class Classifier:
    def __init__(self, folder: Path, info: ModelInfo, threads: int = 1) -> None:
        self._session = open_session(folder / "context.onnx", threads)
        self._info = info
        with np.load(folder / "neighbours.npz") as saved:
            self._stores = {
                label: (saved[f"{label}_keys"].astype(np.float32), saved[f"{label}_labels"])
                for label in ("role", "side")
            }

    def __call__(self, pooled: Floats, features: Floats) -> Scores:
        own = Scores(*self._session.run(None, {"pooled": pooled, "features": features}))
        role = with_neighbours(own.role, own.contexts, *self._stores["role"], self._info.role)
        side = with_neighbours(own.side, own.contexts, *self._stores["side"], self._info.side)
        odds = np.exp(
            self._info.salience_slope * log_odds(own.salience) + self._info.salience_shift
        )
        return replace(own, role=role, side=side, salience=odds / (1 + odds))


def log_odds(chances: Floats) -> Floats:
    return np.asarray(np.log((chances + 1e-7) / (1 - chances + 1e-7)), np.float32)


def with_neighbours(
    p_model: Floats, contexts: Floats, keys: Floats, labels: Integers, how: Interpolation
) -> Floats:
    if how.lam == 1:
        return p_model
    distances, rows = nearest(contexts, keys, how.k)
    p_neighbours = vote(distances, labels[rows], p_model.shape[-1], how.temperature)
    return interpolate(p_model, p_neighbours, how.lam)
