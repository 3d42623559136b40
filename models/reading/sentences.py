"""From a decision's raw text to its sentences."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from dispositive.core.case import Page, Passage
from dispositive.models.reading.boundaries import split_sentences
from dispositive.models.reading.footnotes import take_footnotes
from dispositive.models.reading.furniture import remove_furniture, remove_line_numbers
from dispositive.models.reading.hyphens import Spelling
from dispositive.models.reading.lines import BLANK, Line, blank_out, split_lines, wrap_width
from dispositive.models.reading.marks import Marks
from dispositive.models.reading.paragraphs import Paragraph, join_lines
from dispositive.models.reading.pins import find_star_pages, take_paragraph_numbers

_TYPESETTING = {
    "\xad": "", "\u200b": "", "\ufeff": "", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl",
    # Some reporters' copies carry Windows punctuation as control codes, which show as nothing.
    "\x91": "‘", "\x92": "’", "\x93": "“", "\x94": "”", "\x96": "–", "\x97": "—",
}  # fmt: skip
_TYPESET = re.compile(f"[{''.join(_TYPESETTING)}]")
_HAS_WORD = re.compile(r"[^\W_]")


def read_sentences(text: str, pages: Sequence[Page] = ()) -> list[Passage]:
    """The decision's sentences, in the order in which they begin.

    A sentence that runs over a page turn is one passage, so its span may hold the footnotes of
    that page, which follow it in the list. Page furniture is in no passage's text.
    """
    stars, slip_stars = find_star_pages(text)
    text = blank_out(text, stars.marks + slip_stars.marks)
    lines = remove_line_numbers(split_lines(text))
    width = wrap_width(lines)
    lines, pages = remove_furniture(text, lines, pages, wrapped=width is not None)
    paragraphs = _read_paragraphs(text, lines, width)
    numbers = _paragraph_numbers(paragraphs)
    passages = []
    for index, paragraph in enumerate(paragraphs):
        note = paragraph.lines[0].note
        mark = note.mark[0] if note and note.mark else None
        for start, end, words in _sentences(paragraph):
            # A note is cited to the page that calls it, wherever this copy prints it.
            place = mark if note else start
            printed = start if width else place
            passages.append(
                Passage(
                    start=start,
                    end=end,
                    text=words,
                    paragraph=index,
                    page=stars.at(place),
                    slip_page=_page_at(pages, printed) or slip_stars.at(place),
                    paragraph_number=numbers[index],
                    footnote=note.number if note else None,
                    footnote_mark=mark,
                )
            )
    return sorted(passages, key=lambda passage: passage.start)


def _read_paragraphs(text: str, lines: list[Line], width: int | None) -> list[Paragraph]:
    marks = Marks(text)
    lines = take_footnotes(take_paragraph_numbers(lines), marks, wrapped=width is not None)
    spelling = Spelling(text)
    called = {line.note.mark for line in lines if line.note and line.note.mark}
    unmarked = blank_out(text, [*marks.sure(), *called, *spelling.stray_hyphens()])
    return join_lines(_reread(lines, unmarked), width, spelling)


def _sentences(paragraph: Paragraph) -> Iterator[tuple[int, int, str]]:
    for first, last in split_sentences(paragraph.text):
        raw = paragraph.text[first:last].lstrip(BLANK + " ")
        words = _clean(raw)
        if _HAS_WORD.search(words) and not words.isdecimal():
            yield paragraph.offset(last - len(raw)), paragraph.offset(last - 1) + 1, words


def _page_at(pages: Sequence[Page], offset: int | None) -> str | None:
    if offset is None:
        return None
    index = bisect_right(pages, offset, key=lambda page: page.start)
    return pages[index - 1].number if index else None


def _reread(lines: list[Line], text: str) -> list[Line]:
    for line in lines:
        line.text = text[line.start : line.end]
        if line.text[0] == BLANK:
            line.drop(0)
    return [line for line in lines if line.text]


def _paragraph_numbers(paragraphs: list[Paragraph]) -> list[str | None]:
    """A printed number also covers the quotations and lists up to the next one."""
    own = [paragraph.lines[0].number for paragraph in paragraphs]
    numbers = list(own)
    numbered = [(index, number) for index, number in enumerate(own) if number]
    for (index, number), (stop, following) in pairwise(numbered):
        if int(following) == int(number) + 1:
            for between in range(index + 1, stop):
                if paragraphs[between].lines[0].note is None:
                    numbers[between] = number
    return numbers


def _clean(raw: str) -> str:
    words = raw.replace(BLANK, "")
    if not words.isascii():
        words = _TYPESET.sub(lambda match: _TYPESETTING[match[0]], words)
    return " ".join(words.split())
