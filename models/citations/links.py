"""A case's links to others: what it is known as, what it cites, and what it overrules or reverses.

All of it comes from the case's own text, so none of it changes as other cases come and go.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import accumulate
from typing import Any

from dispositive.core.case import Caption, Case
from dispositive.models.citations.appeals import Reversal, read_reversed
from dispositive.models.citations.mentions import Mentions
from dispositive.models.citations.names import caption_names, distinctive_words
from dispositive.models.citations.overruling import STEMS, Overruling, read_overruled
from dispositive.models.citations.references import Reference, find_references
from dispositive.models.citations.reporters import citation_keys

_LONGEST_SENTENCE = 3000  # characters; a longer one is a table or a failure of splitting


@dataclass(frozen=True, slots=True)
class Treatment:
    """The court's statement that the case known by any of `keys` no longer stands."""

    kind: Overruling | Reversal
    in_part: bool
    keys: tuple[str, ...]
    sentence_index: int
    sentence: str


def read_links(case: Case) -> dict[str, Any]:
    """The links as they are indexed with the case."""
    cited = cited_references(case)
    treatments = list(read_treatments(case, cited))
    own = known_as(case.caption)
    cites = {key for _, reference in cited for key in reference.keys}
    return {
        "known_as": own,
        "cites": sorted(cites - set(own)),
        "undoes": sorted({key for treatment in treatments for key in treatment.keys}),
        "treatments": [asdict(treatment) for treatment in treatments],
    }


def known_as(caption: Caption) -> list[str]:
    """The keys by which others may refer to a case: its citations, then its names."""
    names = caption_names(caption.name)
    dated = [f"{name} {caption.date[:4]}" for name in names] if caption.date else []
    return [*citation_keys(caption.citation), *dated, *names]


def cited_references(case: Case) -> list[tuple[int, Reference]]:
    """Each reference in the case, with the number of its sentence."""
    texts = [sentence.text for sentence in case.sentences]
    ends = list(accumulate(len(text) + 1 for text in texts))
    references = find_references("\n".join(texts))
    return [(bisect_right(ends, reference.start), reference) for reference in references]


def read_treatments(case: Case, cited: Sequence[tuple[int, Reference]]) -> Iterator[Treatment]:
    for below in read_reversed(case, cited):
        order = below.sentence
        yield Treatment(below.kind, below.in_part, below.keys, order.index, order.text)
    candidates = [
        sentence
        for sentence in case.sentences
        if sentence.part == "majority"
        and any(stem in sentence.text for stem in STEMS)
        and len(sentence.text) <= _LONGEST_SENTENCE
    ]
    if not candidates:
        return
    parties, supreme = distinctive_words(case.caption.name), case.caption.court_id == "scotus"
    mentions = Mentions([found for _, found in cited], parties, supreme)
    for sentence in candidates:
        previous = case.sentences[sentence.index - 1].text if sentence.index else ""
        if previous.endswith(":"):
            continue  # what follows a colon is a block quotation, in another court's voice
        masked = mentions.mask(sentence.text), mentions.mask(previous[:_LONGEST_SENTENCE])
        for found in read_overruled(*masked):
            yield Treatment(found.kind, found.in_part, found.keys, sentence.index, sentence.text)
