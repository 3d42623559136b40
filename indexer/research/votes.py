"""How the nearest labelled sentences vote on a sentence's four classes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from dispositive.core.case import Sentence
from dispositive.core.vocabulary import LABELS, PARTS, ROLES, SIDES, Label
from dispositive.indexer.research.pool import SIDED, Member
from dispositive.indexer.store.cases_packing import StoredCase
from dispositive.models.dispute.perspective import Perspective
from dispositive.models.neighbours import Floats, Integers, nearest, prototypes, unit, vote, weights

Variant = Literal["knn", "prototype", "prototypes"]

PER_CASE = 2
# A key holds the sentence's role beside its meaning, so that an argument is judged by how like
# arguments fared and not by the court's answers to them.
ROLE_WEIGHT = 0.4
PROTOTYPES_A_LABEL = 4


@dataclass(frozen=True, slots=True)
class Voting:
    """`lam` is the model's share. The defaults are from benchmarks/precedents_quality.py."""

    lam: float = 0.3
    k: int = 64
    variant: Variant = "knn"
    temperature: float = 0.1


@dataclass(frozen=True, slots=True)
class Neighbour:
    """A voter. A prototype is shown by the sentence that lies nearest to it."""

    stored: StoredCase
    sentence: int
    label: Label
    distance: float
    weight: float


@dataclass(frozen=True, slots=True)
class Vote:
    distribution: Floats | None  # None where no labelled sentence is loaded
    neighbours: list[Neighbour]


class Voters:
    """The labelled sentences of a pool, with the client standing as the petitioner in each case."""

    def __init__(self, pool: Sequence[Member], party: Perspective | None) -> None:
        self._cases: list[StoredCase] = []
        columns: list[tuple[Floats, Integers, Integers, Integers]] = []
        for member in pool:
            dispute = member.stored.header.dispute
            client = party.side_in(dispute) if party else "petitioner"
            table = member.stored.table
            sided = (table.part == PARTS.index("majority")) & (table.side != SIDES.index("neutral"))
            rows = sided[table.rows]
            if client and dispute.winner in SIDED and rows.any():
                found = table.rows[rows]
                keys = _keys(unit(table.vectors[rows].astype(np.float32)), table.role[found])
                labels = 2 * (dispute.winner == client) + (table.side[found] == SIDES.index(client))
                columns.append((keys, labels, np.full(len(found), len(self._cases)), found))
                self._cases.append(member.stored)
        if columns:
            self._keys, self._labels, self._owners, self._sentences = (
                np.concatenate(column) for column in zip(*columns, strict=True)
            )

    def vote(self, sentences: Sequence[Sentence], vectors: Floats, how: Voting) -> list[Vote]:
        if not self._cases:
            return [Vote(None, []) for _ in vectors]
        keys = _keys(vectors, [ROLES.index(sentence.role) for sentence in sentences])
        distances = np.sqrt(np.maximum(2 * (1 + ROLE_WEIGHT**2 - keys @ self._keys.T), 0))
        rows = self._nearest_of_each_case(distances)
        if how.variant == "knn":
            distances = np.take_along_axis(distances, rows, 1)
        else:
            centres, shown = self._prototypes(np.unique(rows), how.variant)
            distances = np.linalg.norm(keys[:, None] - centres, axis=-1)
            rows = np.broadcast_to(shown, distances.shape)
        order = np.argsort(distances, kind="stable")[:, : how.k if how.variant == "knn" else None]
        return [
            self._count(its_rows[best], its_distances[best], how)
            for its_rows, its_distances, best in zip(rows, distances, order, strict=True)
        ]

    def _nearest_of_each_case(self, distances: Floats) -> Integers:
        starts = np.searchsorted(self._owners, np.arange(len(self._cases) + 1))
        blocks = [
            start + np.argsort(distances[:, start:end])[:, :PER_CASE]
            for start, end in pairwise(starts)
        ]
        return np.concatenate(blocks, axis=1)

    def _prototypes(self, rows: Integers, variant: Variant) -> tuple[Floats, Integers]:
        """The prototypes of these rows, and the row that is most typical of each."""
        count = 1 if variant == "prototype" else PROTOTYPES_A_LABEL
        centres, labels = prototypes(self._keys[rows], self._labels[rows], count)
        typical = [self._typical(c, rows, label) for c, label in zip(centres, labels, strict=True)]
        return centres, np.array(typical)

    def _typical(self, centre: Floats, rows: Integers, label: int) -> int:
        members = rows[self._labels[rows] == label]
        return int(members[nearest(centre[None], self._keys[members], 1)[1][0, 0]])

    def _count(self, rows: Integers, distances: Floats, how: Voting) -> Vote:
        labels = self._labels[rows]
        shares = weights(distances, how.temperature).tolist()
        neighbours = [
            Neighbour(
                self._cases[self._owners[row]], int(self._sentences[row]), LABELS[label], d, w
            )
            for row, label, d, w in zip(rows, labels, distances.tolist(), shares, strict=True)
        ]
        return Vote(vote(distances, labels, len(LABELS), how.temperature), neighbours)


def _keys(vectors: Floats, roles: ArrayLike) -> Floats:
    return np.hstack(
        [vectors, ROLE_WEIGHT * np.eye(len(ROLES), dtype=np.float32)[np.asarray(roles)]]
    )


def model_distribution(sides: Floats, prior: float) -> Floats:
    """The four classes from the model's sides and the chance that the client wins.

    `sides` has the columns helps, hurts and neutral. What is neutral leans neither way.
    """
    helps = (sides[:, 0] + sides[:, 2] / 2) / sides.sum(-1)
    effect = np.stack([1 - helps, helps], -1)
    return np.concatenate([(1 - prior) * effect, prior * effect], -1).astype(np.float32)
