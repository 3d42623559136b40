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
    r"reject|conclud|upheld|sustain|found)"
)
_EARLIER_ROUND = re.compile(
    r"(?i)\b(?:remand|(?:first|prior|earlier|previous|former|related|separate|another|companion) |"
    r"previously|cert\. |aff['’]d|rev['’]d|conflict|compare|accord\b|contra\b|see also|"
    r"this court|\bwe\b|\bour\b)"
)
_TAKEN_UP = re.compile(
    r"(?i)\b(?:granted|allowed|grant) (?:[\w'’]+ ){0,6}(?:certiorari|review|leave to appeal)|"
    r"certiorari(?: \w+){0,2} granted|here on|comes here|\bwe (?:now )?(?:reverse|vacate)\b|"
    r"noted probable jurisdiction|appeal follow|now appeals?\b"
)
_COURTS = frozenset({"appeal", "appeals", "circuit", "court", "division"})
_RULED_ON_APPEAL = re.compile(
    r"\b(?:Court of(?: \w+)? Appeals?|Supreme(?: \w+)? Court|Circuit|Division|en banc)\b[^.]{0,80}"
    r"\b(?:affirmed|reversed|vacated)\b|\b(?:affirmed|reversed) by\b|\bOn remand\b"
)
_BETWEEN_RULINGS = 25  # sentences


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
    if not reference.keys or any(" U.S. " in key or " S. Ct. " in key for key in reference.keys):
        return False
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
    """The last ruling in the opinion's first account of how the case came up."""
    sentences = case.sentences
    last: tuple[int, Reference] | None = None
    seen: set[str] = set()
    for index, reference in own:
        if last and index > last[0] + _BETWEEN_RULINGS:
            break
        if last and any(_TAKEN_UP.search(s.text) for s in sentences[last[0] : index]):
            break
        if reference.keys[0] not in seen and _reports_a_ruling(sentences, index, reference):
            last = index, reference
        seen.add(reference.keys[0])
    if last is None:
        return []
    index, reference = last
    rest = sentences[index].text.partition(str(reference.year or reference.keys[0].split()[-1]))[2]
    following = (sentence.text for sentence in sentences[index + 1 : index + _BETWEEN_RULINGS])
    for text in (rest, *following):
        if _TAKEN_UP.search(text):
            break
        if _RULED_ON_APPEAL.search(text):
            return []  # that later ruling is the one under review, and it is not cited
    return [reference]


def _reports_a_ruling(sentences: Sequence[Sentence], index: int, reference: Reference) -> bool:
    sentence = sentences[index]
    if sentence.part != "majority" or sentence.footnote is not None:
        return False
    found = (each for each in find_references(sentence.text) if each.keys == reference.keys)
    before = sentence.text[: next(found, reference).start]
    if len(before) < 12 and index:
        before = f"{sentences[index - 1].text} {before}"
    ruled = _COURT_BELOW.search(before) and _RULED.search(before)
    return bool(ruled) and not _EARLIER_ROUND.search(before)
