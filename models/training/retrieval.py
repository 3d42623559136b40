"""Learn the search vectors on top of the frozen encoder.

The shallow encoder imitates a general model, which knows English but little law. A bag of token
vectors, cheap enough to train on every opinion we have, learns which words share a passage. The
two are turned to one space and summed, then tuned together on lawyers' queries.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import trange

from dispositive.models.neighbours import Floats, Integers, unit
from dispositive.models.vectors import Projection

DIMENSIONS = 192
ENCODER_SHARE = 1.5  # against the bag's 1
SHARPNESS = 14.0  # multiplies a cosine before the softmax


@dataclass(frozen=True)
class Encoded:
    """Texts as token ids, and the encoder's output for each."""

    ids: Sequence[Sequence[int]]
    pooled: Floats


@dataclass(frozen=True)
class Searched:
    """A case's sentences, its queries, and which rows answer each."""

    sentences: Encoded
    queries: Encoded
    answers: list[list[int]]


def principal_axes(vectors: Floats) -> tuple[Floats, Floats]:
    """The mean, and the directions that keep most of the vectors' variance."""
    mean = vectors.mean(0)
    axes = np.linalg.eigh((vectors - mean).T @ (vectors - mean))[1][:, ::-1][:, :DIMENSIONS]
    return mean, np.pad(axes, ((0, 0), (0, DIMENSIONS - axes.shape[1])))


def _bags(table: Tensor, texts: Sequence[Sequence[int] | Integers]) -> Tensor:
    ids = torch.from_numpy(np.concatenate(texts).astype(np.int64))
    offsets = torch.tensor([0, *accumulate(map(len, texts))][:-1])
    return functional.normalize(functional.embedding_bag(ids, table, offsets, mode="sum"))


def learn_table(words: Floats, opinions: Sequence[list[Integers]], seed: int) -> Floats:
    """Token vectors under which part of a sentence finds the sentences around it.

    They start from the encoder's own `words`, with frequent tokens made short.
    """
    opinions = [opinion for opinion in opinions if len(opinion) > 1]
    tokens = np.concatenate([[0], *(ids for opinion in opinions for ids in opinion)])
    counts = np.bincount(tokens, minlength=len(words))
    mean, axes = principal_axes(words)
    rarity = 1e-3 / (1e-3 + counts / counts.sum())
    table = nn.Parameter(torch.tensor(unit((words - mean) @ axes) * rarity[:, None]).float())
    optimizer = torch.optim.Adam([table], fused=True)
    rng = np.random.default_rng(seed)
    steps = min(400, len(opinions) // 20)
    for step in trange(steps, desc="Words", unit="step"):
        queries, passages = [], []
        for row in rng.permutation(len(opinions))[:512]:
            opinion = opinions[row]
            for at in rng.integers(len(opinion), size=2):
                own = opinion[at]
                queries.append(own[rng.random(len(own)) < rng.uniform(0.4, 1)])
                passages.append(
                    np.concatenate(opinion[max(0, at - 2) : at] + opinion[at + 1 : at + 3])
                )
        scores = SHARPNESS * _bags(table, queries) @ _bags(table, passages).T
        optimizer.zero_grad()
        functional.cross_entropy(scores, torch.arange(len(queries))).backward()
        optimizer.param_groups[0]["lr"] = 4e-3 * min(1, 2 * (1 - step / steps))
        optimizer.step()
    return table.detach().numpy()


def join(table: Floats, sentences: Encoded, targets: Floats) -> Projection:
    """Bring the encoder's output and the bag into the space of the full encoder's `targets`."""
    mean, axes = principal_axes(targets)
    space = (targets - mean) @ axes
    inputs = np.pad(sentences.pooled, ((0, 0), (0, 1)), constant_values=1)
    ridge = np.linalg.solve(inputs.T @ inputs + np.eye(inputs.shape[1]), inputs.T @ space)
    weights = (ENCODER_SHARE * ridge).astype(np.float32)
    left, _, right = np.linalg.svd(_bags(torch.tensor(table), sentences.ids).numpy().T @ space)
    return Projection(weights[:-1], weights[-1], table @ left @ right)


def tune(
    start: Projection,
    cases: Sequence[Searched],
    seed: int,
    epochs: int = 3,
    rates: tuple[float, float] = (3e-4, 3e-3),
) -> Projection:
    """Draw each query to its answers, and away from the other sentences of 32 cases."""
    matrix, bias, table = (
        nn.Parameter(torch.tensor(a)) for a in (start.matrix, start.bias, start.table)
    )
    optimizer = torch.optim.Adam(
        [{"params": [matrix, bias], "lr": rates[0]}, {"params": [table], "lr": rates[1]}],
        fused=True,
    )

    def embed(texts: Sequence[Encoded]) -> Tensor:
        pooled = torch.from_numpy(np.concatenate([text.pooled for text in texts]))
        bags = _bags(table, [ids for text in texts for ids in text.ids])
        return functional.normalize(pooled @ matrix + bias + bags)

    rng = np.random.default_rng(seed)
    cases = [case for case in cases if case.answers]
    for _ in trange(epochs, desc="Queries", unit="epoch"):
        order = rng.permutation(len(cases))
        for at in range(0, len(order), 32):
            batch = [cases[row] for row in order[at : at + 32]]
            scores = embed([c.queries for c in batch]) @ embed([c.sentences for c in batch]).T
            offsets = accumulate((len(c.sentences.ids) for c in batch), initial=0)
            answers = [
                np.add(a, n) for c, n in zip(batch, offsets, strict=False) for a in c.answers
            ]
            wanted = torch.zeros_like(scores)
            for query, rows in enumerate(answers):
                wanted[query, rows] = 1 / len(rows)
            optimizer.zero_grad()
            functional.cross_entropy(SHARPNESS * scores, wanted).backward()
            optimizer.step()
    return Projection(*(a.detach().numpy() for a in (matrix, bias, table)))
