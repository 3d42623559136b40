"""Small linear models over named features, run with numpy alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dispositive.core.errors import DispositiveError, Problem

WEIGHTS = Path(__file__).with_name("weights.npz")
Belief = dict[str, float]  # each answer to a question, with its probability
Floats = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class Features:
    """`words` are counts, to be weighted by tf-idf; `cues` are used as they are."""

    words: Mapping[str, int] = field(default_factory=dict)
    cues: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Vocabulary:
    """Words come first among the columns, one for each `idf`, and cues after them."""

    words: dict[str, int]
    cues: dict[str, int]
    idf: Floats

    def encode(self, features: Features) -> tuple[NDArray[np.intp], Floats]:
        """The columns that these features fill, and their values."""
        columns = np.array([self.words.get(word, -1) for word in features.words], np.intp)
        known = columns >= 0
        counts = np.fromiter(features.words.values(), np.float32, len(columns))[known]
        values = (1 + np.log(counts)) * self.idf[columns[known]]
        values /= max(float(np.linalg.norm(values)), 1e-6)
        cues = {
            self.cues[cue]: value
            for cue, value in sorted(features.cues.items())
            if cue in self.cues
        }
        return (
            np.concatenate([columns[known], np.array(list(cues), np.intp)]),
            np.concatenate([values, np.array(list(cues.values()), np.float32)]),
        )


@dataclass(frozen=True)
class Head:
    answers: tuple[str, ...]
    weights: Floats  # a row for each column of the vocabulary, then the bias


@dataclass(frozen=True)
class Model:
    """Answers several questions from the same features."""

    vocabulary: Vocabulary
    heads: dict[str, Head]

    def predict(self, features: Features) -> dict[str, Belief]:
        columns, values = self.vocabulary.encode(features)
        beliefs = {}
        for question, head in self.heads.items():
            scores = values @ head.weights[columns] + head.weights[-1]
            odds = np.exp(scores - scores.max())
            beliefs[question] = dict(zip(head.answers, (odds / odds.sum()).tolist(), strict=True))
        return beliefs


def save_models(models: Mapping[str, Model], path: Path) -> None:
    arrays = {}
    for step, model in models.items():
        for kind, names in ("words", model.vocabulary.words), ("cues", model.vocabulary.cues):
            arrays[f"{step}.{kind}"] = np.frombuffer("\n".join(names).encode(), np.uint8)
        arrays[f"{step}.idf"] = model.vocabulary.idf.astype(np.float16)
        for question, head in model.heads.items():
            arrays[f"{step}.{question}.answers"] = np.array(head.answers)
            arrays[f"{step}.{question}.weights"] = head.weights.astype(np.float16)
    with path.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


def load_models(path: Path = WEIGHTS) -> dict[str, Model]:
    try:
        with np.load(path) as file:
            arrays = dict(file)
    except (OSError, ValueError) as error:
        raise DispositiveError(
            Problem.invalid_model, f"{path} cannot be read ({error}). Install the package again."
        ) from error
    models: dict[str, Model] = {}
    for step in [name.removesuffix(".idf") for name in arrays if name.endswith(".idf")]:
        words, cues = (
            arrays[f"{step}.{k}"].tobytes().decode().splitlines() for k in ("words", "cues")
        )
        vocabulary = Vocabulary(
            dict(zip(words, range(len(words)), strict=True)),
            {cue: i for i, cue in enumerate(cues, len(words))},
            arrays[f"{step}.idf"].astype(np.float32),
        )
        models[step] = Model(vocabulary, {})
    for name in [name.removesuffix(".answers") for name in arrays if name.endswith(".answers")]:
        step, question = name.split(".")
        models[step].heads[question] = Head(
            tuple(arrays[f"{name}.answers"].tolist()), arrays[f"{name}.weights"].astype(np.float32)
        )
    return models
