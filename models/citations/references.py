"""Find where text refers to a case in full: its name, its parallel citations and its year."""

import re
from dataclasses import dataclass

from dispositive.models.citations.names import VERSUS, name_key
from dispositive.models.citations.reporters import find_citations

_PINS = r"(?:,? ?(?:at |nn?\. ?|¶+ ?|& )?\d{1,6}(?:[-–]\d{1,6})?){0,4}"
_BEFORE_PARALLEL = re.compile(rf"{_PINS}\s?[,\[]\s?")
_YEAR = re.compile(rf"{_PINS}\]? ?\([^()\n]{{0,50}}?(\d{{4}})\)|{_PINS}\]?")
_CAPITALISED = r"(?:[A-Z][\w.'’&-]*+)"
_JOINING = frozenset({"of", "&", "the", "for", "de", "ex", "rel.", "van", "von", "la"})
_FORM = r"(?:, (?:Inc|Ltd|L\.?L\.?[CP]|L\.?P|N\.A|Co|Corp|Jr)\b\.?)"
_SECOND_PARTY = re.compile(
    rf"{_CAPITALISED}{_FORM}?(?: (?:(?:{'|'.join(_JOINING)}) ){{0,2}}{_CAPITALISED}{_FORM}?){{0,9}}"
)
_ENDS_IN_FORM = re.compile(rf"{_FORM}$")
_BEFORE_CITATION = re.compile(r"(?:,? supra)?,? ?(?:\((\d{4})\),? ?)?")
_YEAR_ALONE = re.compile(r"(?:, (?:No\.|[\d_—-])[^()\n]{0,50})? ?\([^()\n]{0,50}?(\d{4})\)")
OPENERS = frozenset({
    "In", "See", "Cf.", "But", "And", "Accord", "Compare", "Under", "Because", "Although",
    "While", "Thus", "Since", "As", "Like", "Unlike", "If", "The", "Our", "That", "This",
    "Both", "Following", "After", "Before", "Accordingly", "Therefore", "Insofar", "To", "We",
})  # fmt: skip


@dataclass(frozen=True, slots=True)
class Reference:
    """One case, referred to at `start:end`. Either its parties or its citations may be missing."""

    start: int
    end: int
    parties: tuple[str, str] | None = None
    citations: tuple[str, ...] = ()
    year: str | None = None
    short_name: str | None = (
        None  # the word before a citation that has no "v.": "Orlo, 410 U.S. 77"
    )

    @property
    def name(self) -> str | None:
        return name_key(*self.parties) if self.parties else None

    @property
    def keys(self) -> tuple[str, ...]:
        """What the case may be known as: its citations, and its name with its year."""
        name = self.name if self.year else None
        return (*self.citations, f"{name} {self.year}") if name else self.citations


def find_references(text: str) -> list[Reference]:
    """The cases that `text` refers to, in order. Parallel citations make one reference."""
    cited = {reference.start: reference for reference in _parallels(text)}
    references: list[Reference] = []
    for versus in VERSUS.finditer(text):
        second = _SECOND_PARTY.match(text, versus.end())
        floor = references[-1].end if references else 0
        first = _first_party(text[max(floor, versus.start() - 100) : versus.start()])
        if not (first and second):
            continue
        start, end, parties = versus.start() - len(first), second.end(), (first, second[0])
        gap = _BEFORE_CITATION.match(text, end)
        if gap and (place := cited.pop(gap.end(), None)):
            year = place.year or gap[1]
            references.append(Reference(start, place.end, parties, place.citations, year))
        elif dated := _YEAR_ALONE.match(text, end):
            references.append(Reference(start, dated.end(), parties, year=dated[1]))
        else:
            references.append(Reference(start, end, parties))
    return sorted([*references, *cited.values()], key=lambda reference: reference.start)


def _parallels(text: str) -> list[Reference]:
    """Citations, with those that follow one another in different reporters joined."""
    citations = find_citations(text)
    references = []
    first = 0
    for following, citation in enumerate(citations, 1):
        group = citations[first:following]
        if following < len(citations):
            after = citations[following]
            if _BEFORE_PARALLEL.fullmatch(text, citation.end, after.start) and all(
                after.reporter != earlier.reporter for earlier in group
            ):
                continue
        tail = _YEAR.match(text, citation.end)
        end, year = (tail.end(), tail[1]) if tail else (citation.end, None)
        start = group[0].start
        word = text[max(0, start - 30) : start].rpartition("\n")[2].removesuffix(" ").split(" ")[-1]
        short = word[:-1] if word[:1].isupper() and word[-1] == "," else None
        references.append(Reference(start, end, None, tuple(map(str, group)), year, short))
        first = following
    return references


def _first_party(before: str) -> str:
    """The name with which `before` ends."""
    form = _ENDS_IN_FORM.search(before, max(0, len(before) - 10))
    words = before[: form.start() if form else None].rpartition("\n")[2].split(" ")
    kept = 0
    for count, word in enumerate(reversed(words), 1):
        if word.lstrip("(“\"'")[:1].isupper():
            if word.lstrip("(") in OPENERS or word[-1] in ",;:":
                break
            kept = count
            if not word[0].isupper():
                break
        elif word not in _JOINING or not kept:
            break
    name = " ".join(words[len(words) - kept :]).lstrip("(“\"'")
    return name + form[0] if name and form else name
