"""The lines of a decision, each with its place in the text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

Span = tuple[int, int]

# Stands in for each character of a mark that is no part of the sentence, so that offsets hold.
BLANK = "\0"
CLOSERS = "\"'”’)]"

_LINE = re.compile(r"[^\n\r\f\u2028\u2029]+")
_EDGES = " \t\v\xa0\u2002\u2003\u2009\u200b\u202f\u3000\ufeff\x85" + BLANK
_WIDEST_WRAP = 140


@dataclass(frozen=True, slots=True)
class Note:
    """A footnote: where it begins, its number ("" if it has none) and the mark that calls it."""

    start: int
    number: str
    mark: Span | None = None


@dataclass(slots=True)
class Line:
    start: int
    text: str
    indent: int
    gap: int  # blank lines above it
    page: int = 0  # counts the file's pages from 0
    note: Note | None = None
    number: str | None = None  # the paragraph number printed at its start

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def drop(self, length: int) -> None:
        """Take a label of this length off the front."""
        rest = self.text[length:].lstrip(_EDGES)
        self.start += len(self.text) - len(rest)
        self.text = rest


def split_lines(text: str) -> list[Line]:
    """The lines that are not blank, whichever system's line ends the text has."""
    lines = []
    newline = "\n" if "\n" in text else "\r"
    previous_end = 0
    for match in _LINE.finditer(text):
        raw = match[0]
        words = raw.lstrip(_EDGES)
        if words:
            indent = len(raw) - len(words)
            gap = max(text.count(newline, previous_end, match.start()) - 1, 0)
            lines.append(Line(match.start() + indent, words.rstrip(_EDGES), indent, gap))
            previous_end = match.end()
    return lines


def wrap_width(lines: list[Line]) -> int | None:
    """The length of a full line if the text is hard-wrapped, or None if a line is a paragraph."""
    prose = [line.text for line in lines if len(line.text) > 25]
    if not prose:
        return None
    lengths = sorted(map(len, prose))
    in_long_lines = sum(length for length in lengths if length > _WIDEST_WRAP)
    unfinished = sum(text[-1].isalpha() and text[-1].islower() for text in prose)
    if in_long_lines > 0.4 * sum(lengths) or unfinished < 0.15 * len(prose):
        return None
    return lengths[len(lengths) * 3 // 4]


def ends_sentence(text: str) -> bool:
    return text.rstrip(CLOSERS + BLANK + " ").endswith((".", "?", "!", ":"))


def blank_out(text: str, spans: Iterable[Span]) -> str:
    pieces = []
    position = 0
    for start, end in sorted(spans):
        if start >= position:
            pieces += [text[position:start], BLANK * (end - start)]
            position = end
    return "".join([*pieces, text[position:]])
