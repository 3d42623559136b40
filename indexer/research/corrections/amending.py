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
            sentences[found.index] = _corrected(found, correction, case.dispute.winner)
    return replace(case, sentences=tuple(sentences))


def corrected_fields(case: Case, corrections: Sequence[Correction], number: int) -> frozenset[str]:
    """Which of `winner`, `role` and `side` the firm has set for a sentence."""
    own = [c for c in corrections if c.winner or c.sentence_in(case) == case.sentences[number]]
    return frozenset(name for c in own for name in ("winner", "role", "side") if getattr(c, name))


def relabelled(sentence: Sentence, role: Role, odds: dict[Side, float], winner: Winner) -> Sentence:
    """The sentence with this role and these odds of each side, and all that follows from them."""
    if role in UNSEARCHED_ROLES:
        odds = _certain("neutral")
    side = max(SIDES, key=odds.__getitem__)
    return replace(
        sentence,
        role=role,
        side=side,
        side_probabilities=odds,
        label=compose_label(winner, side),
        critical=is_critical(winner, side, role),
    )


def _corrected(sentence: Sentence, correction: Correction, winner: Winner) -> Sentence:
    role = correction.role or sentence.role
    if (
        correction.side not in (None, "neutral")
        and not correction.role
        and role in UNSEARCHED_ROLES
    ):
        role = "reasoning"  # a newer model took it for a heading, which would hide it from search
    odds = _certain(correction.side) if correction.side else sentence.side_probabilities
    return relabelled(sentence, role, odds, winner)


def _certain(side: Side) -> dict[Side, float]:
    return {each: float(each == side) for each in SIDES}
