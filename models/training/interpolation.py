"""The second paper's search: which datastore, lambda and k are best on validation macro-F1."""

from dataclasses import dataclass

import numpy as np

from dispositive.models.info import Interpolation
from dispositive.models.neighbours import Floats, Integers, interpolate, nearest, prototypes, vote
from dispositive.models.training.metrics import calibration_error, macro_f1

LAMBDAS = [tenth / 10 for tenth in range(10, -1, -1)]
KS = (8, 16, 32, 64, 128, 256)
TEMPERATURES = (0.01, 0.1, 1.0)
PROTOTYPES_PER_LABEL = (4, 8, 16, 32)
VARIANTS = ("knn", "prototype", "prototypes")


@dataclass(frozen=True)
class Labelled:
    """Sentences' contextual representations, the model's distributions and the true labels."""

    keys: Floats
    probabilities: Floats
    labels: Integers


@dataclass(frozen=True)
class Tuned:
    how: Interpolation
    keys: Floats
    labels: Integers
    macro_f1: float  # on validation


def _miscalibration(probabilities: Floats, labels: Integers) -> float:
    return calibration_error(probabilities.max(-1), probabilities.argmax(-1) == labels)


def tune(variant: str, train: Labelled, validation: Labelled, slack: float = 1.0) -> Tuned:
    """The best settings of one variant. A tie goes to the one that trusts the model more.

    Settings that add more than `slack` to the model's calibration error are passed over: a flat
    vote can win a little F1 and leave the probabilities meaningless.
    """
    allowed = _miscalibration(validation.probabilities, validation.labels) + slack
    if variant == "knn":
        stores = [(train.keys, train.labels)]
    else:
        counts = (1,) if variant == "prototype" else PROTOTYPES_PER_LABEL
        stores = [prototypes(train.keys, train.labels, count) for count in counts]
    classes = validation.probabilities.shape[-1]
    tried = []
    for keys, labels in stores:
        ks = KS if variant == "knn" else (len(keys),)
        distances, rows = nearest(validation.keys, keys, max(ks))
        order = distances.argsort(-1)
        distances, rows = (
            np.take_along_axis(distances, order, -1),
            np.take_along_axis(rows, order, -1),
        )
        for k in ks:
            for temperature in TEMPERATURES:
                votes = vote(distances[:, :k], labels[rows[:, :k]], classes, temperature)
                for lam in LAMBDAS:
                    mixed = interpolate(validation.probabilities, votes, lam)
                    if _miscalibration(mixed, validation.labels) > allowed:
                        continue
                    how = Interpolation(variant=variant, lam=lam, k=k, temperature=temperature)
                    tried.append(
                        Tuned(how, keys, labels, macro_f1(validation.labels, mixed.argmax(-1)))
                    )
    return max(tried, key=lambda tuned: (tuned.macro_f1, tuned.how.lam))
