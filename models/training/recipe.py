"""From labelled cases to a model folder that `Analyzer` loads."""

import hashlib
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import tqdm

from dispositive.core.errors import DispositiveError, Problem
from dispositive.models.classifier import Scores
from dispositive.models.dispute.mentions import APPELLATE_TITLES
from dispositive.models.encoder import Encoder, open_session
from dispositive.models.info import FILES, Interpolation, ModelInfo
from dispositive.models.marks import mark
from dispositive.models.neighbours import Integers
from dispositive.models.reading.sentences import read_sentences
from dispositive.models.tokens import Tokenizer
from dispositive.models.training import interpolation, retrieval
from dispositive.models.training.examples import Example, make_example
from dispositive.models.training.export import export_layer, fit_salience
from dispositive.models.training.fit import Lesson, fit, fit_layer
from dispositive.models.training.graph import export_encoder
from dispositive.models.training.labelled import LabelledCase
from dispositive.models.training.network import Network
from dispositive.models.training.teacher import Teacher
from dispositive.models.vectors import CASE_SHARE, PASSAGE_SHARE

KNN_SAMPLE = 2048  # every sentence is compared with each at ingestion


@dataclass(frozen=True, kw_only=True)
class Recipe:
    name: str = "custom"
    base: str = "sentence-transformers/all-MiniLM-L6-v2"
    layers: int = 2
    epochs: int = 2
    context_epochs: int = 10
    seed: int = 0
    opposite_weight: float | None = None  # the first paper's W; None is cross-entropy


def train_model(
    cases: Sequence[LabelledCase], opinions: Iterable[str], recipe: Recipe, out: Path
) -> ModelInfo:
    """Train and write a model. `opinions` is further unlabelled text, for the search vectors.

    A run that was stopped goes on from its last epoch when it is given the same arguments.
    """
    if len(cases) < 2:
        raise DispositiveError(
            Problem.invalid_labels, "Training needs two cases or more, since some are held out."
        )
    work = out / f"unfinished-{_digest([repr(recipe), *(c.model_dump_json() for c in cases)])}"
    work.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(recipe.seed)
    network = Network(recipe.base, recipe.layers)
    vocabulary = network.encoder.tokenizer.get_vocab()
    tokens = sorted(vocabulary, key=vocabulary.get)
    (work / "vocab.txt").write_text("\n".join(tokens) + "\n", encoding="utf-8")
    tokenizer = Tokenizer(work / "vocab.txt")
    lessons = _lessons(cases, tokenizer, Teacher(recipe.base, work, torch.get_num_threads()))
    fit(
        network,
        [lesson for lesson in lessons if not lesson.example.held_out],
        epochs=recipe.epochs,
        seed=recipe.seed,
        opposite_weight=recipe.opposite_weight,
        checkpoint=work / "checkpoint.pt",
    )
    unlabelled = [_token_ids(text, tokenizer) for text in tqdm(opinions, "Opinions", unit="case")]
    info = write_model(network, lessons, unlabelled, recipe, work)
    for name in FILES:
        (work / name).replace(out / name)
    info.save(out)
    shutil.rmtree(work)
    return info


def write_model(
    network: Network,
    lessons: Sequence[Lesson],
    unlabelled: Sequence[list[Integers]],
    recipe: Recipe,
    folder: Path,
) -> ModelInfo:
    """Export the network, then fit all that sits on top to the int8 outputs that it will meet."""
    export_encoder(network.bert, folder / "encoder.onnx")
    encoder = Encoder(folder / "encoder.onnx", torch.get_num_threads())
    cases = [(x.example, encoder(x.example.ids)) for x in tqdm(lessons, "Encoding", unit="case")]
    layer = fit_layer(
        [case for case in cases if not case[0].held_out],
        epochs=recipe.context_epochs,
        seed=recipe.seed,
        opposite_weight=recipe.opposite_weight,
    )
    export_layer(layer, [case for case in cases if case[0].held_out], folder / "context.onnx")
    session = open_session(folder / "context.onnx", 1)
    scored = [
        (e, Scores(*session.run(None, {"pooled": p, "features": e.features()}))) for e, p in cases
    ]
    tuned = _write_neighbours(scored, folder, recipe.seed)
    slope, shift = fit_salience(
        np.concatenate([score.salience for e, score in scored if e.held_out]),
        np.concatenate([e.key for e, _ in scored if e.held_out]),
    )

    words = network.bert.embeddings.word_embeddings.weight.detach().cpu().numpy()
    opinions = unlabelled or [[np.array(ids) for ids in example.ids] for example, _ in cases]
    table = retrieval.learn_table(words, opinions, recipe.seed)
    targets = np.concatenate([lesson.sentence_targets for lesson in lessons])
    ids = [example.ids[row] for example, _ in cases for row in example.substantive]
    pooled = np.concatenate([rows[example.substantive] for example, rows in cases])
    retrieval.join(table, ids, pooled, targets).save(folder / "vectors.npz")

    held_out = sum(example.held_out for example, _ in cases)
    deciding = [(folder / name).read_bytes() for name in ("encoder.onnx", "vectors.npz")]
    return ModelInfo(
        name=recipe.name,
        data=f"{len(cases):,} labelled cases ({held_out:,} of them held out) "
        f"and {len(unlabelled):,} unlabelled opinions",
        base=f"{recipe.base}, first {recipe.layers} layers",
        encoder_id=_digest([*deciding, f"{PASSAGE_SHARE} {CASE_SHARE}"]),
        dimensions=retrieval.DIMENSIONS,
        role=tuned["role"],
        side=tuned["side"],
        salience_slope=slope,
        salience_shift=shift,
    )


def _digest(parts: Iterable[str | bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part.encode() if isinstance(part, str) else part)
    return digest.hexdigest()[:12]


def _lessons(cases: Sequence[LabelledCase], tokenizer: Tokenizer, teacher: Teacher) -> list[Lesson]:
    examples = [make_example(case, tokenizer) for case in cases]
    if len({example.held_out for example in examples}) == 1:  # a small file
        examples = [replace(e, held_out=n % 10 == 0) for n, e in enumerate(examples)]
    sentences = [[e.passages[row].text for row in e.substantive] for e in examples]
    queries = [[text for text, _ in e.queries] for e in examples]
    targets = teacher.by_case(sentences + queries)
    return [
        Lesson(example, [tokenizer(q) for q in queries[n]], targets[n], targets[len(examples) + n])
        for n, example in enumerate(examples)
    ]


def _token_ids(text: str, tokenizer: Tokenizer) -> list[Integers]:
    """The longer sentences of an opinion's first ten pages, so that none outweighs the rest."""
    passages = read_sentences(text[:24_000])
    sentences = mark([passage.text for passage in passages], APPELLATE_TITLES)
    return [np.array(ids, np.int32) for ids in map(tokenizer, sentences) if len(ids) >= 14]


def _write_neighbours(
    cases: Sequence[tuple[Example, Scores]], folder: Path, seed: int
) -> dict[str, Interpolation]:
    """Keep, for role and for side, whichever datastore is best on the held-out cases."""
    scores = [score for _, score in cases]
    keys = np.concatenate([score.contexts for score in scores])
    held_out = np.concatenate([[e.held_out] * len(e.ids) for e, _ in cases])
    arrays: dict[str, Any] = {}
    tuned = {}
    for name in "role", "side":
        labels = np.concatenate([getattr(example, name) for example, _ in cases])
        probabilities = np.concatenate([getattr(score, name) for score in scores])
        rows = np.random.default_rng(seed).permutation(np.flatnonzero(~held_out & (labels >= 0)))
        train, sample, validation = (
            interpolation.Labelled(keys[some], probabilities[some], labels[some])
            for some in (rows, rows[:KNN_SAMPLE], held_out & (labels >= 0))
        )
        tried = [
            interpolation.tune(variant, sample if variant == "knn" else train, validation, 0.01)
            for variant in interpolation.VARIANTS
        ]
        best = max(tried, key=lambda one: one.macro_f1)
        arrays |= {f"{name}_keys": best.keys.astype(np.float16), f"{name}_labels": best.labels}
        tuned[name] = best.how
    np.savez(folder / "neighbours.npz", allow_pickle=False, **arrays)
    return tuned
