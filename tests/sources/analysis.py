"""What the rule-based readers make of a decision, with no model."""

from dataclasses import dataclass

from dispositive.core.case import Caption, Decision, Dispute, Passage
from dispositive.models.dispute.reader import read_dispute
from dispositive.models.reading.caption import read_caption
from dispositive.models.reading.parts import read_parts
from dispositive.models.reading.sentences import read_sentences


@dataclass
class Reading:
    passages: list[Passage]
    opinions: dict[str, list[str]]  # the sentences of each part but the head
    caption: Caption
    dispute: Dispute


def read_case(decision: Decision) -> Reading:
    passages = read_sentences(decision.text, decision.pages)
    parts = read_parts(passages)
    caption = read_caption(decision, passages, parts)
    opinions: dict[str, list[str]] = {}
    for passage, part in zip(passages, parts, strict=True):
        if part != "head":
            opinions.setdefault(part, []).append(passage.text)
    dispute, _ = read_dispute(decision, caption, passages, parts)
    return Reading(passages, opinions, caption, dispute)
