"""Learn the search vectors on top of the frozen encoder.

The shallow encoder imitates a general model, which knows English but little law. A bag of token
vectors, cheap enough to train on every opinion we have, learns which words share a passage. The
two are turned to one space and summed.
"""

from collections.abc import Sequence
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


def join(table: Floats, ids: Sequence[list[int]], pooled: Floats, targets: Floats) -> Projection:
    """Bring the encoder's output and the bag into the space of the full encoder's `targets`."""
    mean, axes = principal_axes(targets)
    space = (targets - mean) @ axes
    inputs = np.pad(pooled, ((0, 0), (0, 1)), constant_values=1)
    ridge = np.linalg.solve(inputs.T @ inputs + np.eye(inputs.shape[1]), inputs.T @ space)
    weights = (ENCODER_SHARE * ridge).astype(np.float32)
    left, _, right = np.linalg.svd(_bags(torch.tensor(table), ids).numpy().T @ space)
    return Projection(weights[:-1], weights[-1], table @ left @ right)
