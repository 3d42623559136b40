"""Santosh et al., "Mind Your Neighbours": rhetorical roles, with and without interpolation."""

import copy
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from tqdm import tqdm, trange

from dispositive.core.errors import DispositiveError, Problem
from dispositive.models.classifier import with_neighbours
from dispositive.models.neighbours import Integers
from dispositive.models.training.interpolation import VARIANTS, Labelled, tune
from dispositive.models.training.labelled import read_labelled
from dispositive.models.training.metrics import macro_f1
from dispositive.models.training.papers.hierarchical import Hierarchical, Sentences
from dispositive.models.training.records import records
from dispositive.models.training.sentence_measures import kind_of_court
from dispositive.models.training.teacher import Teacher

PUBLISHED_BASELINE = 62.43  # macro-F1 on the Paheli set
FULL_ENCODER = "google-bert/bert-base-uncased"
LONGEST_SENTENCE = 128  # tokens


@dataclass(frozen=True)
class Document:
    sentences: list[str]
    roles: list[str]
    system: str = ""  # federal or state, where the court is known


@dataclass(frozen=True)
class Run:
    epochs: int = 20
    full: bool = False
    contrastive: bool = False
    prototypes: int = 0
    seed: int = 0


Embedded = tuple[Sentences, Integers]
Split = tuple[Sequence[int], Sequence[int], Sequence[int]]  # train, validation, test


def read_documents(path: Path, corpus: Path | None) -> list[Document]:
    """A labelled file of ours, or lines of parallel `sentences` and `labels`."""
    if "labels" in next(records(path), {}):
        return [Document(row["sentences"], row["labels"]) for row in records(path)]
    return [
        Document(
            [" ".join(case.text[s.start : s.end].split()) for s in case.sentences],
            [s.role for s in case.sentences],
            kind_of_court(case.court).split()[0],
        )
        for case in read_labelled(path, records(corpus) if corpus else ())
    ]


def choose_splits(
    documents: Sequence[Document], tested: Sequence[Document], folds: int, transfer: bool, seed: int
) -> list[Split]:
    """Rows of `documents` then `tested`. An eighth of the training documents are for validation."""
    everything = [*documents, *tested]
    order = random.Random(seed).sample(range(len(documents)), len(documents))
    if transfer:
        tests = [[row for row, document in enumerate(everything) if document.system == "state"]]
        order = [row for row in order if documents[row].system == "federal"]
    elif tested:
        tests = [list(range(len(documents), len(everything)))]
    else:
        tests = [order[fold::5] for fold in range(folds)]
    rests = [[row for row in order if row not in test] for test in tests]
    if not all(tests) or any(len(rest) < 2 for rest in rests):
        raise DispositiveError(
            Problem.invalid_labels,
            "There are too few documents to train, validate and test on. Give five or more; "
            "for --transfer, each needs a `court`, and both federal and state courts must occur.",
        )
    return [
        ([row for n, row in enumerate(rest) if n % 8], rest[::8], test)
        for rest, test in zip(rests, tests, strict=True)
    ]


def embed(documents: Sequence[Document], encoder: str, work: Path, full: bool) -> list[Sentences]:
    """The frozen encoder's vectors: one a sentence, or for the full model one a token."""
    texts = [document.sentences for document in documents]
    if not full:
        return list(map(torch.from_numpy, Teacher(encoder, work).by_case(texts)))
    model = SentenceTransformer(encoder, device="cpu")
    model.max_seq_length = LONGEST_SENTENCE
    return [
        [tokens.half() for tokens in model.encode(sentences, output_value="token_embeddings")]
        for sentences in tqdm(texts, "Encoder", unit="case")
    ]


def _predict(model: Hierarchical, documents: Sequence[Embedded]) -> Labelled:
    model.eval()
    with torch.no_grad():
        outputs = [model(vectors) for vectors, _ in documents]
    return Labelled(
        torch.cat([contexts for contexts, _ in outputs]).numpy(),
        torch.cat([model.crf.marginals(emissions) for _, emissions in outputs]).numpy(),
        np.concatenate([labels for _, labels in documents]),
    )


def _fit(
    train: Sequence[Embedded], validation: Sequence[Embedded], classes: int, run: Run
) -> Hierarchical:
    torch.manual_seed(run.seed)
    width = train[0][0][0].shape[-1]
    model = Hierarchical(width, classes, run.prototypes, run.contrastive, run.full)
    rate, decay, shrinking = (3e-5, 0.9, 0.0) if run.full else (2e-3, 1.0, 0.01)
    optimizer = torch.optim.AdamW(model.parameters(), rate, weight_decay=shrinking, fused=True)
    schedule = torch.optim.lr_scheduler.ExponentialLR(optimizer, decay)
    best = -1.0, model
    for _ in trange(run.epochs, desc="Roles", unit="epoch", leave=False):
        model.train()
        for row in torch.randperm(len(train)).tolist():
            optimizer.zero_grad()
            sentences, labels = train[row]
            model.loss(sentences, torch.from_numpy(labels)).backward()
            optimizer.step()
        schedule.step()
        seen = _predict(model, validation)
        if (reached := macro_f1(seen.labels, seen.probabilities.argmax(-1))) > best[0]:
            best = reached, copy.deepcopy(model)
    return best[1]


def compare(
    documents: Sequence[Document], vectors: Sequence[Sentences], splits: Sequence[Split], run: Run
) -> dict[str, tuple[float, str]]:
    """Macro-F1 over all the splits' test documents, and the settings chosen, for each variant."""
    roles = sorted({role for document in documents for role in document.roles})
    embedded = [
        (rows, np.array([roles.index(role) for role in document.roles]))
        for document, rows in zip(documents, vectors, strict=True)
    ]
    truth, guesses, chosen = [], defaultdict(list), defaultdict(list)
    for split in splits:
        parts = [[embedded[row] for row in rows] for rows in split]
        model = _fit(parts[0], parts[1], len(roles), run)
        train, validation, test = (_predict(model, part) for part in parts)
        truth.append(test.labels)
        guesses["baseline"].append(test.probabilities.argmax(-1))
        for variant in VARIANTS:
            best = tune(variant, train, validation)
            mixed = with_neighbours(test.probabilities, test.keys, best.keys, best.labels, best.how)
            guesses[variant].append(mixed.argmax(-1))
            chosen[variant].append(f"λ={best.how.lam:g} k={best.how.k}")
    return {
        variant: (
            100 * macro_f1(np.concatenate(truth), np.concatenate(made)),
            ", ".join(chosen[variant]),
        )
        for variant, made in guesses.items()
    }
