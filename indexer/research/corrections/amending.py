"""Lay a firm's corrections over an analysed case."""

from collections.abc import Sequence
from dataclasses import replace

from dispositive.core.case import Case, Sentence
from dispositive.core.vocabulary import SIDES, Role, Side, Winner, compose_label, is_critical
from dispositive.indexer.research.corrections.records import Correction
from dispositive.indexer.store.cases_packing import UNSEARCHED_ROLES


def corrected_winner(corrections: Sequence[Correction]) -> Winner | None:
    return next((correction.winner for correction in corrections if correction.winner), None)


def amend(case: Case, corrections: Sequence[Correction]) -> Case:
    """The case with its sentences' corrections. Its winner is taken to be right already."""
    sentences = list(case.sentences)
    for correction in corrections:
        if found := correction.sentence_in(case):
            sentences[found.index] = relabelled(
                found, correction.role, correction.side, case.dispute.winner
            )
    return replace(case, sentences=tuple(sentences))


def corrected_fields(case: Case, corrections: Sequence[Correction], number: int) -> frozenset[str]:
    """Which of `winner`, `role` and `side` the firm has set for a sentence."""
    own = [c for c in corrections if c.winner or c.sentence_in(case) == case.sentences[number]]
    return frozenset(name for c in own for name in ("winner", "role", "side") if getattr(c, name))


def relabelled(
    sentence: Sentence, role: Role | None, side: Side | None, winner: Winner
) -> Sentence:
    """The sentence with whichever of these is given, and all that follows from them."""
    if role is None:
        # A sentence that takes a side is no heading, and as one it would be hidden from search.
        hidden = sentence.role in UNSEARCHED_ROLES and side not in (None, "neutral")
        role = "reasoning" if hidden else sentence.role
    if role in UNSEARCHED_ROLES:
        side = "neutral"
    odds = {each: float(each == side) for each in SIDES} if side else sentence.side_probabilities
    side = side or sentence.side
    return replace(
        sentence,
        role=role,
        side=side,
        side_probabilities=odds,
        label=compose_label(winner, side),
        critical=is_critical(winner, side, role),
    )
