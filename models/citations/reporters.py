"""Find reporter citations in text, however they are spaced, and give each its standard form.

One pattern proposes "number, words, number" and a table of reporters decides. That is some fifty
times faster than eyecite, which matters because every loaded sentence passes through here.
"""

import re
from dataclasses import dataclass, replace
from functools import cache

_CANDIDATE = re.compile(
    r"""(?P<volume>\d(?<![\d§$]\d)\d{0,3}+)
    (?=[ \xa0\n-]{0,3}+
       (?P<reporter>[A-Za-z][A-Za-z.'’&\s]{0,40}+
           (?:\(?\d\s?(?:d|nd|rd|th|st)\)?\.?\s{0,2}(?:Supp\.\s?)?)?)
       (?:\(\d{0,2}\s?[A-Z][A-Za-z. ]{1,12}\)\s?)?  # 5 U.S. (1 Cranch) 137
       (?P<hyphen>-)?(?P<page>\d{1,8}+)(?![^\W_]|\.\d\b(?<!\d{2}\.\d)))""",
    re.VERBOSE | re.IGNORECASE,
)
_PIN = re.compile(r",\s{0,2}(?:at\s)?(\d{1,6}+)(?![^\W_])")
_NOT_NAME = re.compile(r"[^a-z0-9&]")
# Abbreviations of reporters that are also words. With no capital and no dot, the word is meant.
_WORDS = frozenset({"a", "an", "at", "or", "so", "me", "day", "mo", "min", "p", "f", "la", "co"})
# The first 90 volumes of U.S. Reports go by their reporters' names: 16 Pet. 1 is 41 U.S. 1.
_VOLUMES_BEFORE = {
    "Dall.": 0, "Cranch": 4, "Wheat.": 13, "Pet.": 25, "How.": 41, "Black": 65, "Wall.": 67,
}  # fmt: skip
_YEARS = range(1900, 2200)
_NEW_MEXICO = frozenset({"NMCA", "NMSC", "NMCERT"})


@dataclass(frozen=True, slots=True)
class Citation:
    """A citation at `start:end` of some text. `str` gives its standard form."""

    volume: str
    reporter: str
    page: str
    start: int = 0
    end: int = 0
    pin: str | None = None

    @property
    def is_neutral(self) -> bool:
        """Its "volume" is a year, as in 2015 ND 12, and it has no pages."""
        return int(self.volume) in _YEARS

    def __str__(self) -> str:
        if self.reporter in _NEW_MEXICO:
            return f"{self.volume}-{self.reporter}-{self.page:0>3}"
        if self.reporter == "Ohio" and self.is_neutral:
            return f"{self.volume}-Ohio-{self.page}"
        return f"{self.volume} {self.reporter} {self.page}"


def find_citations(text: str) -> list[Citation]:
    """The full citations in `text`, in order, and no short forms such as "712 F.3d at 460"."""
    found: list[Citation] = []
    for match in _CANDIDATE.finditer(text):
        if found and match.start() < found[-1].end:
            continue
        if citation := _read(match):
            if found and found[-1].pin and text[found[-1].end : citation.start].strip() == ",":
                found[-1] = replace(found[-1], pin=None)  # it was a parallel citation's volume
            found.append(citation)
    return found


def citation_keys(citations: str | None) -> list[str]:
    """The standard forms of a case's own citation and its parallels."""
    return list(dict.fromkeys(map(str, find_citations(citations or ""))))


def read_citation(query: str) -> Citation | None:
    """The citation that a query consists of, with at most a case's name, pin and parenthesis."""
    citations = find_citations(query)
    if not citations:
        return None
    before = query[: citations[0].start].strip(" \t\n\"'“”(")
    after = query[citations[-1].end :]
    named = re.search(r"(?i)\bvs?\.?\s|^(?:in re|ex parte|matter of)\s|,$", before)
    if before and not (named and len(before.split()) <= 16):
        return None
    only_pins = re.fullmatch(r"(?:[\s\d,.;:¶*\"”)–-]|at\b|nn?\.|\([^()]*\))*+", after)
    return citations[0] if only_pins else None


def _read(match: re.Match[str]) -> Citation | None:
    written = match["reporter"].rstrip()
    editions = _editions().get(_NOT_NAME.sub("", written.lower()))
    if not editions or written in _WORDS or written == "p.":
        return None
    volume, page = int(match["volume"]), int(match["page"])
    neutral = volume in _YEARS
    if not volume or not page or (match["hyphen"] and not neutral):
        return None
    reporter = editions[-1] if neutral else editions[0]
    if reporter in _VOLUMES_BEFORE and volume <= 24:
        volume, reporter = volume + _VOLUMES_BEFORE[reporter], "U.S."
    end = match.end("page")
    pin = _PIN.match(match.string, end)
    return Citation(str(volume), reporter, str(page), match.start(), end, pin[1] if pin else None)


@cache
def _editions() -> dict[str, list[str]]:
    """Each way to write a reporter, less dots and spaces, with the editions that it names.

    Where there are two (N.D. and ND), the printed reporter comes before the neutral citation.
    """
    from reporters_db import EDITIONS, VARIATIONS_ONLY

    editions: dict[str, list[str]] = {}
    districts = [f"IL App ({district})" for district in ("1st", "2d", "3d", "4th", "5th")]
    for edition in sorted({*EDITIONS, *districts}, key=lambda name: ("." not in name, name)):
        editions.setdefault(_NOT_NAME.sub("", edition.lower()), []).append(edition)
    variations: dict[str, set[str]] = {}
    for variation, meant in VARIATIONS_ONLY.items():
        variations.setdefault(_NOT_NAME.sub("", variation.lower()), set()).update(meant)
    for name, meant in variations.items():
        if len(meant) == 1 and len(name) > 1 and name not in {"at", "an"}:
            editions.setdefault(name, list(meant))
    return editions
