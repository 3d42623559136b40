"""Fit the network to labelled cases, one case a step.

The encoder is trained briefly, since it soon knows its sentences by heart and then teaches the
layer above to trust it too far. That layer is then trained afresh, for longer, on its outputs.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm, trange

from dispositive.models.neighbours import Floats
from dispositive.models.training.examples import UNLABELLED, Example
from dispositive.models.training.losses import opposite_class_loss
from dispositive.models.training.network import ContextLayer, Logits, Network

LONGEST = 400  # sentences in a step; a longer case is read a stretch at a time


@dataclass(frozen=True)
class Lesson:
    """A case, and the full encoder's vectors for its substantive sentences and its queries."""

    example: Example
    query_ids: list[list[int]]
    sentence_targets: Floats
    query_targets: Floats


def label_loss(
    logits: Logits, example: Example, rows: slice, opposite_weight: float | None
) -> Tensor:
    role, side, key = (
        torch.from_numpy(labels[rows]).to(logits.role.device)
        for labels in (example.role, example.side, example.key)
    )
    known = role != UNLABELLED
    if not known.any():
        return 0 * logits.role.sum()
    if opposite_weight is None:
        side_loss = functional.cross_entropy(logits.side, side)
    else:
        w = opposite_weight  # the cost of giving a sentence to the other party
        costs = torch.tensor([[0, w, 1], [w, 0, 1], [1, 1, 0]]).to(logits.side)
        side_loss = opposite_class_loss(logits.side[known], side[known], costs)
    key_loss = functional.binary_cross_entropy_with_logits(logits.key[known], key[known].float())
    return functional.cross_entropy(logits.role, role) + 1.5 * side_loss + 2 * key_loss


def _layer_loss(
    layer: ContextLayer,
    pooled: Tensor,
    example: Example,
    rows: slice,
    rng: np.random.Generator,
    opposite_weight: float | None,
) -> Tensor:
    outputs = layer(pooled, torch.from_numpy(example.features(rng)[rows]).to(pooled))
    in_context, alone, argument = (
        label_loss(logits, example, rows, opposite_weight) for logits in outputs[:3]
    )
    return in_context + 0.2 * (alone + argument)


def _rate(step: int, steps: int) -> float:
    """The share of the peak learning rate: a short climb, then a straight fall."""
    return min((step + 1) / (0.04 * steps), 1 - step / steps)


def _loss(
    network: Network, lesson: Lesson, rng: np.random.Generator, opposite_weight: float | None
) -> Tensor:
    example = lesson.example
    start = rng.integers(max(1, len(example.ids) - LONGEST + 1))
    rows = slice(start, start + LONGEST)
    # Dropping words keeps the encoder from leaning on any one of them.
    ids = [[i for n, i in enumerate(s) if n < 3 or rng.random() > 0.06] for s in example.ids[rows]]
    encoded = network.encode(ids + lesson.query_ids)
    pooled = encoded[: len(ids)]
    loss = _layer_loss(network.layer, pooled, example, rows, rng, opposite_weight)

    substantive = np.array(example.substantive, int) - start
    shown = (substantive >= 0) & (substantive < len(ids))
    targets = np.concatenate([lesson.sentence_targets[shown], lesson.query_targets])
    if len(targets):
        vectors = network.imitation(torch.cat([pooled[substantive[shown]], encoded[len(ids) :]]))
        agreement = torch.cosine_similarity(vectors, torch.from_numpy(targets).to(vectors))
        loss = loss + 3 * (1 - agreement).mean()
    return loss * math.sqrt(len(ids) / 100)


def fit(
    network: Network,
    lessons: Sequence[Lesson],
    *,
    epochs: int,
    seed: int,
    opposite_weight: float | None,
    checkpoint: Path,
) -> None:
    """Train in place, saving after each epoch and going on from `checkpoint` if it is there."""
    table = network.bert.embeddings.word_embeddings.weight
    encoder = [p for p in network.bert.parameters() if p is not table]
    top = [*network.layer.parameters(), *network.imitation.parameters()]
    peaks = (2.5e-4, 1.2e-3, 5e-4)
    optimizers = (
        torch.optim.AdamW(encoder, fused=True),
        torch.optim.AdamW(top, weight_decay=0.05, fused=True),
        torch.optim.SparseAdam([table]),
    )
    done = 0
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        network.load_state_dict(weights)
        for optimizer, state in zip(optimizers, moments, strict=True):
            optimizer.load_state_dict(state)

    steps = epochs * len(lessons)
    network.train()
    with tqdm(desc="Sentences", total=steps, initial=done * len(lessons), unit="case") as progress:
        for epoch in range(done, epochs):
            rng = np.random.default_rng([seed, epoch])
            torch.manual_seed(int(rng.integers(2**31)))
            for step, row in enumerate(rng.permutation(len(lessons)), epoch * len(lessons)):
                loss = _loss(network, lessons[row], rng, opposite_weight)
                network.zero_grad()
                loss.backward()
                torch.nn.utils.clip_grad_norm_(encoder + top, 2.0)
                for optimizer, peak in zip(optimizers, peaks, strict=True):
                    optimizer.param_groups[0]["lr"] = peak * _rate(step, steps)
                    optimizer.step()
                progress.update()
            moments = [optimizer.state_dict() for optimizer in optimizers]
            torch.save((epoch + 1, network.state_dict(), moments), checkpoint.with_suffix(".new"))
            checkpoint.with_suffix(".new").replace(checkpoint)
    network.eval()


def fit_layer(
    cases: Sequence[tuple[Example, Floats]],
    *,
    epochs: int,
    seed: int,
    opposite_weight: float | None,
) -> ContextLayer:
    """A new context layer for cases that are paired with their frozen encoder outputs."""
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    layer = ContextLayer(cases[0][1].shape[1], dropout=0.3).train()
    optimizer = torch.optim.AdamW(layer.parameters(), weight_decay=0.05, fused=True)
    order = np.concatenate([rng.permutation(len(cases)) for _ in range(epochs)])
    for step in trange(len(order), desc="Context", unit="case"):
        example, pooled = cases[order[step]]
        loss = _layer_loss(
            layer, torch.from_numpy(pooled), example, slice(None), rng, opposite_weight
        )
        optimizer.zero_grad()
        (loss * math.sqrt(len(pooled) / 100)).backward()
        torch.nn.utils.clip_grad_norm_(layer.parameters(), 2.0)
        optimizer.param_groups[0]["lr"] = 1.5e-3 * _rate(step, len(order))
        optimizer.step()
    return layer.eval()
