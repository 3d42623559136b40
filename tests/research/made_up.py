"""Fictional cases with their labels written out, so that no test rests on a prediction."""

from collections.abc import Sequence
from typing import Any

from dispositive.core.case import Caption, Case, Dispute, Sentence
from dispositive.core.vocabulary import SIDES, compose_label, is_critical

Line = str | dict[str, Any]


def make_case(
    id: str, lines: Sequence[Line], dispute: Dispute | None = None, **caption: Any
) -> Case:
    dispute = dispute or Dispute()
    sentences, start = [], 0
    for index, line in enumerate(lines):
        given = {"text": line} if isinstance(line, str) else line
        fields = {
            "part": "majority",
            "role": "reasoning",
            "side": "neutral",
            "salience": 0.3,
        } | given
        end = start + len(fields["text"])
        sentences.append(
            Sentence(
                start=start,
                end=end,
                paragraph=index,
                index=index,
                side_probabilities={s: 0.8 if s == fields["side"] else 0.1 for s in SIDES},
                label=compose_label(dispute.winner, fields["side"]),
                critical=is_critical(dispute.winner, fields["side"], fields["role"]),
                **fields,
            )
        )
        start = end + 1
    return Case(id=id, caption=Caption(**caption), dispute=dispute, sentences=tuple(sentences))
