"""Fit the network to labelled cases, one case a step."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from dispositive.models.neighbours import Floats
from dispositive.models.training.examples import UNLABELLED, Example
from dispositive.models.training.losses import opposite_class_loss
from dispositive.models.training.network import Logits, Network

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
    return functional.cross_entropy(logits.role, role) + 1.5 * side_loss + 3 * key_loss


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
    features = torch.from_numpy(example.features(rng)[rows]).to(pooled)
    in_context, alone, _ = network.layer(pooled, features)
    loss = label_loss(in_context, example, rows, opposite_weight)
    loss = loss + 0.3 * label_loss(alone, example, rows, opposite_weight)

    substantive = np.array(example.substantive, int) - start
    shown = (substantive >= 0) & (substantive < len(ids))
    targets = np.concatenate([lesson.sentence_targets[shown], lesson.query_targets])
    if len(targets):
        vectors = network.imitation(torch.cat([pooled[substantive[shown]], encoded[len(ids) :]]))
        agreement = torch.cosine_similarity(vectors, torch.from_numpy(targets).to(vectors))
        loss = loss + 3 * (1 - agreement).mean()
    return loss * (len(ids) / 100) ** 0.5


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
                    rate = min((step + 1) / (0.04 * steps), 1 - step / steps)
                    optimizer.param_groups[0]["lr"] = peak * rate
                    optimizer.step()
                progress.update()
            moments = [optimizer.state_dict() for optimizer in optimizers]
            torch.save((epoch + 1, network.state_dict(), moments), checkpoint.with_suffix(".new"))
            checkpoint.with_suffix(".new").replace(checkpoint)
    network.eval()
