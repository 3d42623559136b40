"""Find the decision that an appellate court says it reverses or vacates."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from dispositive.core.case import Case, Sentence
from dispositive.models.citations.names import distinctive_words
from dispositive.models.citations.references import Reference, find_references

Reversal = Literal["reversed", "vacated"]

_SET_ASIDE = re.compile(r"\b(?:(revers)|vacat)(?:e|ed)\b", re.IGNORECASE)
_REPORTERS_NOTE = re.compile(
    r"[\s,;.]*(?:and )?(?:affirmed in part,? (?:and )?)?(?:reversed|vacated)"
    r"(?:[\s,;]|and|in part|remanded|affirmed|vacated|reversed)*+\.?"
)
_COURT_BELOW = re.compile(
    r"(?i)\b(?:court|circuit|panel|division|judge|judgment|decision|order|opinion|decree)\b"
)
_RULED = re.compile(
    r"(?i)\b(?:affirm|revers|vacat|grant|den[iy]|dismiss|held|h[oe]ld|rul|enter|reported|agree|"
    r"reject|conclud|upheld|sustain|found|appeal)"
)
_EARLIER_ROUND = re.compile(
    r"(?i)\b(?:remand|(?:first|prior|earlier|previous|former|related|separate|another|companion) |"
    r"previously|cert\. denied|aff['’]d|rev['’]d|conflict|compare|accord\b|contra\b|see also)"
)
_TAKEN_UP = re.compile(
    r"(?i)\b(?:granted|allowed|grant) (?:[\w'’]+ ){0,6}(?:certiorari|review|leave to appeal)|"
    r"certiorari(?: \w+){0,2} granted|noted probable jurisdiction|appeal follow|now appeals?\b"
)
_COURTS = frozenset({"appeal", "appeals", "circuit", "court", "division"})
_SENTENCES_BEFORE_REVIEW = 8


@dataclass(frozen=True, slots=True)
class Reversed:
    kind: Reversal
    in_part: bool
    keys: tuple[str, ...]
    sentence: Sentence


def read_reversed(case: Case, cited: Sequence[tuple[int, Reference]]) -> list[Reversed]:
    """What `case` sets aside. `cited` has its references, each with its sentence's number."""
    dispute = case.dispute
    if dispute.disposition not in ("reversed", "vacated", "in_part"):
        return []
    if dispute.winner_sentence_index is None:
        return []
    order = case.sentences[dispute.winner_sentence_index]
    verb = _SET_ASIDE.search(order.text)
    if dispute.disposition == "in_part" and not verb:
        return []
    reverses = verb[1] if verb else dispute.disposition == "reversed"
    parties = distinctive_words(case.caption.name)
    own = [(index, found) for index, found in cited if _may_be_below(found, parties)]
    below = _noted(case, own) or _in_the_order(order, parties) or _in_the_history(case, own)
    in_part = dispute.disposition == "in_part"
    return [Reversed("reversed" if reverses else "vacated", in_part, r.keys, order) for r in below]


def _may_be_below(reference: Reference, parties: set[str]) -> bool:
    """A court cites the decision under review with no name, or under these parties' names."""
    if not reference.parties:
        return distinctive_words(reference.short_name) <= parties | _COURTS
    first, second = map(distinctive_words, reference.parties)
    return bool(first | second) and all(side & parties for side in (first, second) if side)


def _noted(case: Case, own: Sequence[tuple[int, Reference]]) -> list[Reference]:
    """The reporter's note that closes a syllabus: "640 F.3d 218, reversed and remanded."."""
    notes = []
    for index in dict.fromkeys(index for index, _ in own if case.sentences[index].part == "head"):
        text = case.sentences[index].text
        references = find_references(text)
        if references and not references[0].parties and references[0].start < 4:
            between = text[references[0].end : references[-1].start]
            if _REPORTERS_NOTE.fullmatch(text, references[-1].end) and "affirm" not in between:
                notes += references
    return notes


def _in_the_order(order: Sentence, parties: set[str]) -> list[Reference]:
    named = [found for found in find_references(order.text) if _may_be_below(found, parties)]
    return named if len(named) == 1 and not re.search("(?i)reinstat", order.text) else []


def _in_the_history(case: Case, own: Sequence[tuple[int, Reference]]) -> list[Reference]:
    """The last ruling that the opinion cites before it tells how the case came up."""
    sentences = case.sentences
    rulings = [
        (index, reference)
        for index, reference in own
        if sentences[index].part == "majority"
        and sentences[index].footnote is None
        and _reports_a_ruling(sentences, index, reference)
    ]
    for position in reversed(range(len(rulings))):
        index, reference = rulings[position]
        end = rulings[position + 1][0] if position + 1 < len(rulings) else len(sentences)
        following = sentences[index : min(end + 1, index + _SENTENCES_BEFORE_REVIEW)]
        if any(_TAKEN_UP.search(sentence.text) for sentence in following):
            return [reference]
    named = {reference.keys: reference for _, reference in rulings if reference.parties}
    only = len({reference.keys[:1] for _, reference in rulings}) == 1
    return list(named.values())[:1] if only else []


def _reports_a_ruling(sentences: Sequence[Sentence], index: int, reference: Reference) -> bool:
    text = sentences[index].text
    references = find_references(text)
    here = next((found for found in references if found.keys == reference.keys), None)
    if here is None or any(" U.S. " in key or " S. Ct. " in key for key in here.citations):
        return False
    before = text[: here.start]
    if len(before) < 12 and index:
        before = f"{sentences[index - 1].text} {before}"
    return _tells_a_ruling(before)


def _tells_a_ruling(words: str) -> bool:
    ruled = _COURT_BELOW.search(words) and _RULED.search(words)
    return bool(ruled) and not _EARLIER_ROUND.search(words)
