"""The few sentences that stand for a case."""

from dataclasses import dataclass

from dispositive.core.case import Case, Sentence
from dispositive.core.vocabulary import Side
from dispositive.indexer.research.given import most_salient

HOLDINGS = 5
A_SIDE = 3
OF_THE_DISSENT = 2

_LEAST_WORDS = 7  # "We hold that it is not" says nothing out of its place
_REASONS = ("fact", "law", "reasoning", "holding")


@dataclass(frozen=True, slots=True)
class Digest:
    order: Sentence | None
    holdings: list[Sentence]
    for_petitioner: list[Sentence]
    for_respondent: list[Sentence]
    dissent: list[Sentence]


def digest(case: Case) -> Digest:
    """A side's best sentences are the court's own: never its own argument, recited."""
    order = case.dispute.winner_sentence_index
    reasons = [s for s in case.sentences if s.role in _REASONS and s.index != order]
    reasons = [sentence for sentence in reasons if len(sentence.text.split()) >= _LEAST_WORDS]
    courts = [sentence for sentence in reasons if sentence.part == "majority"]
    holdings = most_salient([s for s in courts if s.role == "holding"], HOLDINGS)
    shown = {sentence.index for sentence in holdings}

    def best_for(side: Side) -> list[Sentence]:
        return most_salient([s for s in courts if s.side == side and s.index not in shown], A_SIDE)

    dissent = [s for s in reasons if s.part == "dissent"] or [
        s for s in reasons if s.part == "mixed"
    ]
    return Digest(
        None if order is None else case.sentences[order],
        holdings,
        best_for("petitioner"),
        best_for("respondent"),
        most_salient(dissent, OF_THE_DISSENT),
    )
