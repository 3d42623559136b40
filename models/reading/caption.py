"""What identifies a decision."""

from collections.abc import Sequence

from dispositive.core.case import Caption, Decision, Passage
from dispositive.core.vocabulary import Part


def read_caption(decision: Decision, passages: Sequence[Passage], parts: Sequence[Part]) -> Caption:
    return Caption(
        name=decision.name,
        court=decision.court,
        date=decision.date,
        citation=decision.citation,
        docket=decision.docket,
        judge=decision.judge,
        publication=decision.publication or "unknown",
    )
