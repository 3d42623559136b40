"""What a pin cite points to: the reporter's star pages and the court's paragraph numbers."""

import re
from bisect import bisect_right
from dataclasses import dataclass

from dispositive.models.reading.lines import Line, Span

_STAR = re.compile(r"\*(\d{1,5})(?![\d*])")
_PAGE_LINE = re.compile(r"Page \d+ U\. ?S\. (\d+)")
_CITED_STAR = re.compile(r"(?:\b(?:at|pp?\.)|\*\d+ ?(?:[-–,&]|and|to)|(?:WL|LEXIS) \d+,?)\s*\*?$")
_PARAGRAPH_NUMBER = re.compile(
    r"[\[{] ?¶ ?(\d{1,4}) ?[\]}]|\{(\d{1,4})\}|¶ ?(\d{1,4})\.?(?=\s*$|\s+[^\sa-z(]|[A-Z])"
)
_RUN_IN_NUMBER = re.compile(r"(?<=[^\s\d$§(,-])(?:(\d{1,3})\. ?|\((\d{1,3})\) ?)(?=[A-Z\"])")
_LONGEST_PAGE = 9000
_USUAL_PAGE = 3000
_RUN_TOGETHER = 3000


@dataclass(frozen=True, slots=True)
class StarPages:
    """The places where the reporter's pages begin."""

    marks: list[Span]
    numbers: list[int]

    def at(self, offset: int | None) -> str | None:
        """The page of this offset, or None where a missing star leaves it in doubt."""
        if offset is None or not self.marks:
            return None
        index = bisect_right(self.marks, (offset, offset)) - 1
        if index < 0:
            near = self.marks[0][0] - offset < _USUAL_PAGE
            return str(self.numbers[0] - 1) if near and self.numbers[0] > 1 else None
        number = self.numbers[index]
        unbroken = self.numbers[index + 1 : index + 2] in ([], [number + 1])
        reach = _LONGEST_PAGE if unbroken else _USUAL_PAGE // 2
        return str(number) if offset - self.marks[index][0] < reach else None


def find_star_pages(text: str) -> tuple[StarPages, StarPages]:
    """The reporter's pages ("*566"), and a slip opinion's ("[*2]").

    "2015 WL 379, at *2" is a page of another case, so a star counts only as one of a series.
    """
    reporter: list[tuple[Span, int]] = [(m.span(), int(m[1])) for m in _PAGE_LINE.finditer(text)]
    slip: list[tuple[Span, int]] = []
    for match in _STAR.finditer(text):
        start, end = match.span()
        number = int(match[1])
        if text[start - 1 : start] == "[" and text[end : end + 1] == "]":
            (slip if number <= len(slip) + 2 else reporter).append(((start - 1, end + 1), number))
        elif text.endswith(match[1], 0, start):  # "148*148"
            reporter.append(((start - len(match[1]), end), number))
        elif number > 30 or not _CITED_STAR.search(text[max(start - 24, 0) : start]):
            reporter.append(((start, end), number))
    return _series(sorted(reporter), text), _series(slip, text)


def _series(stars: list[tuple[Span, int]], text: str) -> StarPages:
    kept: list[tuple[Span, int]] = []
    for index, (span, number) in enumerate(stars):
        follows = bool(kept) and 0 < number - kept[-1][1] <= 3
        leads = any(0 < later - number <= 3 for _, later in stars[index + 1 : index + 3])
        alone = len(stars) == 1 and (number > 30 or text[span[0]] == "[")
        cited = _CITED_STAR.search(text[max(span[0] - 24, 0) : span[0]])
        if follows or ((leads or alone) and not cited):
            kept.append((span, number))
    return StarPages([span for span, _ in kept], [number for _, number in kept])


def take_paragraph_numbers(lines: list[Line]) -> list[Line]:
    """Move "¶ 12", "[¶ 12]" and "{12}" from the start of a line to its `number`."""
    last = 0
    waiting = None
    for line in lines:
        match = _PARAGRAPH_NUMBER.match(line.text) if line.text[0] in "[{¶" else None
        if match:
            number = int(match[match.lastindex or 0])
            # A bare "¶ 40" out of turn is a citation that wrapped.
            if line.text[0] != "¶" or 0 < number - last <= 3 or (number == 1 and line.gap):
                last, waiting = number, str(number)
                line.drop(match.end())
        if line.text:
            line.number, waiting = waiting, None
    lines = [line for line in lines if line.text]
    return lines if last else _part_run_in_paragraphs(lines)


def _part_run_in_paragraphs(lines: list[Line]) -> list[Line]:
    """Cut a text that lost its line breaks ("as alleged.2. The jury") at its paragraph numbers."""
    parted = []
    last = 0
    for line in lines:
        parted.append(line)
        if len(line.text) < _RUN_TOGETHER and not last:
            continue
        words, start, position = line.text, line.start, 0
        for match in _RUN_IN_NUMBER.finditer(words):
            number = int(match[1] or match[2])
            if 0 < number - last <= (3 if last else 1):
                parted[-1].text = words[position : match.start()]
                position, last = match.end(), number
                parted.append(Line(start + position, "", 0, 1, line.page, number=str(number)))
        parted[-1].text = words[position:]
    return [line for line in parted if line.text]
