"""Train the models that read a dispute."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import optimize, sparse, special
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from dispositive.models.dispute.conclusions import conclude
from dispositive.models.dispute.linear import (
    WEIGHTS,
    Belief,
    Features,
    Head,
    Model,
    Vocabulary,
    save_models,
)
from dispositive.models.dispute.reader import STEPS
from dispositive.models.training.dispute_data import FOLDS, Example, read_examples
from dispositive.models.training.dispute_measures import score


@dataclass(frozen=True)
class Recipe:
    questions: tuple[str, ...]
    strength: float  # the inverse of regularisation
    rarest_word: int = 3
    margin: bool = False  # a support vector machine, which suits many sparse words
    needs_sides: bool = False  # learn only from cases whose petitioner was identified rightly


RECIPES = {
    "subject": Recipe(("stage", "case_type", "posture", "pair"), 1.0, 18, margin=True),
    "agreement": Recipe(("case_type", "pair"), 0.3),
    "stage": Recipe(("stage",), 3.0),
    "petitioner": Recipe(("petitioner",), 2.0),
    "role": Recipe(("role",), 1.0, needs_sides=True),
    "direction": Recipe(("direction",), 1.0, needs_sides=True),
    "settled": Recipe(("role", "direction"), 1.0),
    "outcome": Recipe(("winner", "disposition"), 0.6),
    "merits": Recipe(("merits",), 1.0, 10, margin=True),
}


def _vocabulary(features: Sequence[Features], rarest: int) -> Vocabulary:
    seen = Counter(word for f in features for word in f.words)
    words = sorted(word for word, count in seen.items() if count >= rarest)
    cues = Counter(cue for f in features for cue, value in f.cues.items() if value)
    kept = sorted(cue for cue, count in cues.items() if count >= 3)
    return Vocabulary(
        {word: i for i, word in enumerate(words)},
        {cue: i for i, cue in enumerate(kept, len(words))},
        np.log(len(features) / np.array([seen[word] for word in words], np.float32)) + 1,
    )


def _matrix(vocabulary: Vocabulary, features: Sequence[Features]) -> sparse.csr_matrix:
    columns, values = zip(*map(vocabulary.encode, features), strict=True)
    starts = np.cumsum([0, *map(len, columns)])
    shape = len(features), len(vocabulary.words) + len(vocabulary.cues)
    return sparse.csr_matrix(
        (np.concatenate(values), np.concatenate(columns), starts), shape, float
    )


def _fit(recipe: Recipe, x: sparse.csr_matrix, y: np.ndarray, answers: Sequence[str]) -> np.ndarray:
    """Weights with a column for each answer, and the bias as the last row."""
    learner = (
        LinearSVC(
            C=recipe.strength,
            class_weight="balanced" if len(answers) > 2 else None,
            tol=0.05,
            random_state=0,
        )
        if recipe.margin
        else LogisticRegression(C=recipe.strength, max_iter=300, tol=3e-4)
    ).fit(x, y)
    fitted = np.vstack([learner.coef_.T, learner.intercept_])
    if len(learner.classes_) == 2:
        fitted = np.hstack([-fitted, fitted]) / 2
    weights = np.zeros((len(fitted), len(answers)))
    weights[-1] = -10  # an answer that this fold never saw
    weights[:, [answers.index(name) for name in learner.classes_]] = fitted
    return weights


def _fit_head(
    recipe: Recipe, x: sparse.csr_matrix, labels: Sequence[str | None], folds: np.ndarray
) -> tuple[Head, list[Belief]]:
    """A calibrated head, and its beliefs about each example from a fit that left the case out."""
    answers = sorted({label for label in labels if label})
    y = np.array([label or "" for label in labels])
    scores = np.zeros((len(y), len(answers)))
    for fold in range(FOLDS):
        rows = (y != "") & (folds != fold)
        weights = _fit(recipe, x[rows], y[rows], answers)
        scores[folds == fold] = x[folds == fold] @ weights[:-1] + weights[-1]
    truth = y[:, None] == np.array(answers)
    sharpness = optimize.minimize_scalar(
        lambda t: -special.log_softmax(scores * t, axis=1)[truth].sum(), bounds=(0.2, 12)
    ).x
    weights = _fit(recipe, x[y != ""], y[y != ""], answers) * sharpness
    beliefs = [
        dict(zip(answers, row, strict=True))
        for row in special.softmax(scores * sharpness, axis=1).tolist()
    ]
    return Head(tuple(answers), weights.astype(np.float32)), beliefs


def fit_step(step: str, examples: Sequence[Example]) -> Model:
    """Fit one step, and leave its cross-validated beliefs in the examples for the next."""
    recipe = RECIPES[step]
    features = [STEPS[step](example.reading) for example in examples]
    model = Model(_vocabulary(features, recipe.rarest_word), {})
    x = _matrix(model.vocabulary, features)
    folds = np.array([example.fold for example in examples])
    for question in recipe.questions:
        labels = [
            None if recipe.needs_sides and example.sides_mistaken else example.answers.get(question)
            for example in examples
        ]
        model.heads[question], beliefs = _fit_head(recipe, x, labels, folds)
        for example, belief in zip(examples, beliefs, strict=True):
            example.reading.believe({question: belief})
    return model


def train_dispute(shared: Path, out: Path = WEIGHTS) -> dict[str, float | None]:
    """Rebuild the weights from the `train` cases, and return their cross-validated measures."""
    examples = list(read_examples(shared))
    save_models({step: fit_step(step, examples) for step in STEPS}, out)
    return score(
        [(conclude(example.reading), example.label) for example in examples if example.label]
    )
