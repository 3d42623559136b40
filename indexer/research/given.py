"""The sentences that precedents are sought for: a user's own text, or a loaded case's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dispositive.core.case import Party, Sentence
from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.vocabulary import SIDES
from dispositive.indexer.research.pool import Member
from dispositive.indexer.store.cases_packing import UNSEARCHED_ROLES, StoredCase
from dispositive.models.analyzer import Analysis, Analyzer
from dispositive.models.dispute.perspective import Perspective
from dispositive.models.neighbours import Floats, unit

MOST_SENTENCES = 40
OF_A_CASE = 12


@dataclass(frozen=True)
class Given:
    sentences: list[Sentence]
    vectors: Floats
    sides: Floats  # a row a sentence: it helps the client, hurts it, or is neutral
    left_out: int = 0  # less salient sentences, past the limit
    case: StoredCase | None = None


def read_argument(analyzer: Analyzer, text: str, party: Perspective | None) -> Analysis:
    """A user's text, read with her client as the petitioner."""
    if not any(character.isalpha() for character in text):
        raise DispositiveError(
            Problem.invalid_request, "The text has no words. Send the facts or the argument."
        )
    if party is None:
        return analyzer.analyze_argument(text)
    client = Party(
        trial_role=party.trial_roles[0] if party.trial_roles else "unknown",
        kind=party.kinds[0] if party.kinds else "unknown",
    )
    return analyzer.analyze_argument(text, client)


def given_text(analyzer: Analyzer, text: str, party: Perspective | None) -> Given:
    analysis = read_argument(analyzer, text, party)
    everything = analysis.case.sentences
    # A few words with no verb read as a heading, but they are all that we were given.
    substantial = [s for s in everything if s.role not in UNSEARCHED_ROLES] or list(everything)
    chosen = most_salient(substantial, MOST_SENTENCES)
    vectors = unit(analysis.vectors[[sentence.index for sentence in chosen]].astype(np.float32))
    return Given(chosen, vectors, _sides(chosen), len(substantial) - len(chosen))


def given_case(stored: StoredCase, party: Perspective | None) -> Given:
    """The court's most salient sentences. `stored` must have been read with its vectors."""
    client = party.side_in(stored.header.dispute) if party else "petitioner"
    if party and client is None:
        raise DispositiveError(
            Problem.unknown_party,
            f"Neither side of {stored.header.id!r} was read as the {party.name}. "
            "Give petitioner or respondent as the party, or leave it out.",
        )
    member = Member(stored)
    best = np.sort(np.argsort(-stored.table.salience[member.sentences], kind="stable")[:OF_A_CASE])
    chosen = [stored.sentence(index) for index in member.sentences[best]]
    sides = _sides(chosen)[:, [0, 1, 2] if client == "petitioner" else [1, 0, 2]]
    return Given(chosen, member.vectors[best], sides, len(member.sentences) - len(best), stored)


def most_salient(sentences: Sequence[Sentence], limit: int) -> list[Sentence]:
    """At most `limit` of the sentences, in the order in which they were written."""
    best = sorted(sentences, key=lambda sentence: -sentence.salience)[:limit]
    return sorted(best, key=lambda sentence: sentence.index)


def _sides(sentences: Sequence[Sentence]) -> Floats:
    rows = [[sentence.side_probabilities[side] for side in SIDES] for sentence in sentences]
    return np.array(rows, np.float32).reshape(-1, len(SIDES))
