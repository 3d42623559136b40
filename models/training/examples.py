"""Labelled cases as the arrays that the network trains on."""

from dataclasses import dataclass, replace

import numpy as np

from dispositive.core.case import Decision, Dispute, Party, Passage
from dispositive.core.vocabulary import ROLES, SIDES, Part
from dispositive.models.dispute.reader import read_dispute
from dispositive.models.features import features
from dispositive.models.marks import mark
from dispositive.models.neighbours import Floats, Integers
from dispositive.models.reading.caption import read_caption
from dispositive.models.reading.sentences import read_sentences
from dispositive.models.tokens import Tokenizer
from dispositive.models.training.labelled import LabelledCase, align

UNLABELLED = -100


@dataclass(frozen=True)
class Example:
    """One case, cut into sentences as it is at ingestion."""

    held_out: bool
    dispute: Dispute
    passages: list[Passage]
    marked: list[str]
    parts: list[Part]
    ids: list[list[int]]
    role: Integers
    side: Integers
    key: Integers
    queries: list[tuple[str, list[int]]]  # each with the rows that answer it

    @property
    def substantive(self) -> list[int]:
        return np.flatnonzero(self.role > ROLES.index("citation")).tolist()

    def features(self, rng: np.random.Generator | None = None) -> Floats:
        """With `rng`, now and then hides what the reading of a real case may leave unknown."""
        dispute = self.dispute
        if rng is not None:
            winner, kinds, roles = rng.random(3) < (0.2, 0.2, 0.1)
            petitioner, respondent = (
                Party(p.name, "unknown" if roles else p.trial_role, "unknown" if kinds else p.kind)
                for p in (dispute.petitioner, dispute.respondent)
            )
            dispute = replace(dispute, petitioner=petitioner, respondent=respondent)
            dispute = replace(dispute, winner="unknown") if winner else dispute
        return features(self.passages, self.marked, self.parts, dispute)


def make_example(case: LabelledCase, tokenizer: Tokenizer) -> Example:
    passages = read_sentences(case.text)
    rows = align(passages, case.sentences)
    # A sentence with no label keeps its place as context, in the part of the one before it.
    before = np.maximum.accumulate(np.maximum(rows, 0))
    labels = [case.sentences[row] for row in np.where(rows >= 0, rows, before)]
    told, parts = case.dispute, [label.part for label in labels]
    decision = Decision(
        case.text, petitioner=told.petitioner, respondent=told.respondent, winner=told.winner
    )
    caption = read_caption(decision, passages, parts)
    dispute, reading = read_dispute(decision, caption, passages, parts)
    marked = mark([passage.text for passage in passages], reading.aliases_in(dispute))

    def known(values: list[int]) -> Integers:
        return np.where(rows >= 0, values, UNLABELLED)

    return Example(
        held_out=case.held_out,
        dispute=dispute,
        passages=passages,
        marked=marked,
        parts=parts,
        ids=list(map(tokenizer, marked)),
        role=known([ROLES.index(label.role) for label in labels]),
        side=known([SIDES.index(label.side) for label in labels]),
        key=known([label.key for label in labels]),
        queries=[
            (query.text, answers)
            for query in case.queries
            if (answers := np.flatnonzero(np.isin(rows, query.answers)).tolist())
        ],
    )
