"""What the classifier is told of each sentence beside its words."""

import re
from collections.abc import Sequence

import numpy as np

from dispositive.core.case import Dispute, Party, Passage
from dispositive.core.vocabulary import PARTS, WINNERS, Part
from dispositive.models.dispute.kinds import OPPONENTS
from dispositive.models.marks import PETITIONER, RESPONDENT
from dispositive.models.neighbours import Floats

FEATURES = 28
FRAMES = 7

_TOWARDS_PETITIONER = {"petitioner": 1.0, "respondent": -1.0}
_WRITER_AGREES = {"dissent": -1.0, "mixed": 0.0}
_SIGNS = {PETITIONER: 1, RESPONDENT: -1}
_NAMED = re.compile(f"[{PETITIONER}{RESPONDENT}]")
_ARGUES = re.compile(
    rf"([{PETITIONER}{RESPONDENT}])[^{PETITIONER}{RESPONDENT}]{{0,40}}?\b(?:argu|conten[dt]|assert"
    r"|claims|maintain|urge|insist|challenge|counter|respond|suggest|submit|relie|points|move[ds])"
)


def frames(marked: Sequence[str], parts: Sequence[Part], dispute: Dispute) -> Floats:
    """Ways of naming a side, each +1 where it names the petitioner and -1 the respondent.

    They are: the petitioner, the side that the writer is for, the side that sued, the
    individual, the party that the sentence names first, the one named before it, and the one that
    argued last. The classifier scores a sentence in each and sums them with these signs, so "the
    officer had probable cause" and "we disagree" are learned once, whoever appealed.
    """
    won = _TOWARDS_PETITIONER.get(dispute.winner, 0.0)
    signs = np.ones((len(parts), FRAMES), np.float32)
    signs[:, 1] = [won * _WRITER_AGREES.get(part, 1.0) for part in parts]
    signs[:, 2] = np.sign(_sued(dispute.petitioner) - _sued(dispute.respondent))
    signs[:, 3] = np.sign(_individual(dispute.petitioner) - _individual(dispute.respondent))
    named = arguing = 0
    for row, sentence in enumerate(marked):
        own = _SIGNS[first[0]] if (first := _NAMED.search(sentence)) else 0
        if own and (argument := _ARGUES.search(sentence)):
            arguing = _SIGNS[argument[1]]
        signs[row, 4:] = own, named, arguing
        named = own or named
    return signs


def _sued(party: Party) -> int:
    return {"plaintiff": 1, "prosecution": 1, "defendant": -1}.get(party.trial_role, 0)


def _individual(party: Party) -> int:
    """Language that helps one kind of party against an institution tends to help them all."""
    return 0 if party.kind in ("other", "unknown") else 1 if party.kind in OPPONENTS else -1


def features(
    passages: Sequence[Passage], marked: Sequence[str], parts: Sequence[Part], dispute: Dispute
) -> Floats:
    """Each sentence's place in its paragraph and opinion, and the case's result."""
    count = len(passages)
    part = np.array([PARTS.index(p) for p in parts])
    paragraph = np.array([p.paragraph for p in passages])
    note = np.array([p.footnote is not None for p in passages])
    opens = np.diff(part, prepend=-1) != 0
    opinion = opens.cumsum() - 1
    body = (~note).cumsum()  # footnotes do not move the end of an opinion
    first = np.flatnonzero(opens)
    before = body - body[first][opinion]
    after = body[np.append(first[1:], count) - 1][opinion] - body
    columns = [
        *(part == i for i in range(len(PARTS))),
        *(np.full(count, dispute.winner == winner) for winner in WINNERS),
        np.full(count, dispute.stage == "trial"),
        np.full(
            count, "prosecution" in (dispute.petitioner.trial_role, dispute.respondent.trial_role)
        ),
        note,
        np.diff(paragraph, prepend=-1) != 0,
        np.diff(paragraph, append=-1) != 0,
        before / np.maximum(before + after, 1),
        np.exp(-before / 6),
        np.exp(-after / 6),
        np.minimum(np.log1p(before + after), 6) / 3 - 1,
        np.minimum(np.log1p([len(p.text) for p in passages]), 7) - 4.5,
        ["“" in p.text or '"' in p.text for p in passages],
        [p.text.isupper() for p in passages],
    ]
    return np.column_stack([*columns, frames(marked, parts, dispute)]).astype(np.float32)
