"""Which opinion each sentence belongs to."""

from collections.abc import Sequence

from dispositive.core.case import Passage
from dispositive.core.vocabulary import Part
from dispositive.models.reading.bylines import is_byline, separate_opinion


def read_parts(passages: Sequence[Passage]) -> list[Part]:
    start = next((i for i, p in enumerate(passages[:300]) if is_byline(p.text)), 0)
    parts: list[Part] = ["head"] * start
    part: Part = "majority"
    for passage in passages[start:]:
        if passage.footnote is None and "ing" in passage.text.lower():
            part = separate_opinion(passage.text) or part
        parts.append(part)
    return parts
