"""Sentences in other cases that are like a given sentence of a loaded case."""

from dataclasses import dataclass, replace

import numpy as np

from dispositive.core.case import Sentence
from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.scope import Scope
from dispositive.indexer.research import pool
from dispositive.indexer.research.precedents import LEAST_SIMILARITY
from dispositive.indexer.research.votes import Neighbour, Voters, Voting
from dispositive.indexer.store.cases_index import CaseIndex
from dispositive.indexer.store.cases_packing import StoredCase
from dispositive.models.neighbours import Floats, unit

NEIGHBOURS_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Like:
    stored: StoredCase
    sentence: Sentence
    similarity: float


def sentence_of(stored: StoredCase, number: int) -> Sentence:
    if not 0 <= number < len(stored.table):
        raise DispositiveError(
            Problem.not_found,
            f"The case has no sentence {number}. Its sentences are 0 to {len(stored.table) - 1}.",
        )
    return stored.sentence(number)


def find_its_like(
    index: CaseIndex, scope: Scope, stored: StoredCase, number: int, limit: int
) -> list[Like]:
    """The nearest of the court's own sentences in each of `limit` other cases."""
    vectors = _vector(stored, number)
    if not len(vectors):
        raise DispositiveError(
            Problem.invalid_request,
            f"Sentence {number} is a heading or a bare citation. Choose one that says something.",
        )
    probe = pool.case_probe(scope, vectors[0], [pool.other_than(stored)], limit)
    found = []
    for member in pool.fetch_pool(index, scope, list(pool.scores(index.search(scope, probe)))):
        cosines = member.vectors @ vectors[0]
        best = member.stored.sentence(member.sentences[cosines.argmax()])
        found.append(Like(member.stored, best, float(cosines.max())))
    close = [like for like in found if like.similarity >= LEAST_SIMILARITY]
    return sorted(close, key=lambda like: -like.similarity)


def labelled_neighbours(
    index: CaseIndex, scope: Scope, stored: StoredCase, number: int
) -> list[Neighbour]:
    vectors = _vector(stored, number)
    if not len(vectors):
        return []
    sentences = [stored.sentence(number)]
    probes = pool.neighbour_probes(
        scope, sentences, vectors, [pool.other_than(stored)], NEIGHBOURS_SHOWN
    )
    keys = pool.in_turn(index.search_many(scope, probes), NEIGHBOURS_SHOWN)
    voters = Voters(pool.fetch_pool(index, scope, keys), None)
    return voters.vote(sentences, vectors, replace(Voting(), variant="knn", k=NEIGHBOURS_SHOWN))[
        0
    ].neighbours


def _vector(stored: StoredCase, number: int) -> Floats:
    """One row, or none for a sentence that is not searched."""
    table = stored.table
    return unit(table.vectors[table.rows == sentence_of(stored, number).index].astype(np.float32))
