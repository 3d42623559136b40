"""The marks in the text that call footnotes."""

import re
from bisect import bisect_left
from collections import defaultdict

from dispositive.models.reading.boundaries import is_abbreviation
from dispositive.models.reading.lines import Span

# After a number, these show it to be a volume or a title: "28 U.S.C.", "5 Wall.", "3 F.3d".
REPORTER = r"(?!Id\.|Ibid\.|M[rs]s?\.|Dr\.|Cf\.|E\.g\.)(?:[A-Z][A-Za-z]{0,5}\.|USC|CFR|WL\b)"

_NUMBER = re.compile(
    r"[\[\d*†](?:(?<=\[)(?:\d{1,3}|\*{1,3}|†)\]|(?<=\d)(?<!\d\d)\d{0,2}(?=\s|$|—)"
    r"|(?<=[.,:;”\"][*†])\*?(?=\s|$)(?! \*))"
)
_AFTER_STOP = re.compile(r"(?:[a-z)\]”\"’'][.,;:?!][”\"’')\]]{0,3}|\.[”\"’')\]]{1,3}|[a-z]”)$")
_ATTACHED = re.compile(r"(?:[^\s(“‘\"]|[^\s(]\")\Z")
_AFTER_YEAR = re.compile(r"\b(?:1[89]|20)\d\d\.$")
_WORD_AND_STOP = re.compile(r"([A-Za-z]+)\.$")
_AFTER_WORD = re.compile(r"(?:[A-Za-z]{2}[.,]?|\d[.,]|[)”\"])$")
_AFTER_SPACE = re.compile(r"(?:[\w)”\"’][.,;:?][”\"’')]{0,3}|[a-z]{4}|[)”])\s{1,3}$")
_BEFORE_REPORTER = re.compile(rf"\s+{REPORTER}")
_PAGE_REACH = 5000


class Marks:
    """Every number that may be a mark. The sure ones are marks even if their notes are lost."""

    def __init__(self, text: str) -> None:
        self._sure: defaultdict[str, list[Span]] = defaultdict(list)
        self._possible: defaultdict[str, list[Span]] = defaultdict(list)
        for match in _NUMBER.finditer(text):
            start, end = match.span()
            before = text[max(start - 16, 0) : start]
            number = match[0].strip("[]")
            if match[0][0] == "[":
                attached = _ATTACHED.search(before[-2:])
                (self._sure if attached else self._possible)[number].append((start, end))
            elif not number.isdecimal():
                self._sure[number].append((start, end))
            elif _BEFORE_REPORTER.match(text, end) and not before.rstrip().endswith(
                (".", "”", '"')
            ):
                continue
            elif _is_sure(before, text[end : end + 2]):
                self._sure[number].append((start, end))
            elif (_AFTER_SPACE if before[-1:].isspace() else _AFTER_WORD).search(before):
                self._possible[number].append((start, end))

    def sure(self) -> list[Span]:
        return [span for spans in self._sure.values() for span in spans]

    def latest(self, sign: str, before: int) -> Span | None:
        """The nearest "*" or "†" above its note."""
        spans = self._sure.get(sign, [])
        index = bisect_left(spans, (before, 0))
        return spans[index - 1] if index else None

    def find(self, number: str, after: int, before: int, *, doubtful: bool) -> Span | None:
        """The mark for a note, between two offsets. A doubtful one must be close to its note."""
        spans = self._sure.get(number, [])
        index = bisect_left(spans, (after, 0))
        if index < len(spans) and spans[index][1] <= before:
            return spans[index]
        spans = self._possible.get(number, []) if doubtful else []
        index = bisect_left(spans, (before - 8, 0)) - 1
        if index >= 0 and spans[index][0] >= max(after, before - _PAGE_REACH):
            return spans[index]
        return None


def _is_sure(before: str, after: str) -> bool:
    if before.endswith("\n"):  # raised onto a line of its own
        return len(before) > 1 and before[-2] not in "\n\r" and after[:1] == "\n" != after[1:]
    if before[-1:].isspace():
        return False
    if word := _WORD_AND_STOP.search(before):
        return len(word[1]) > 1 and not is_abbreviation(word[1])
    return bool(_AFTER_STOP.search(before) or _AFTER_YEAR.search(before))
