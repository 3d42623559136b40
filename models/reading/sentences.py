"""From a decision's raw text to its sentences."""

import re
from collections.abc import Sequence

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
}  # fmt: skip
_TYPESET = re.compile(f"[{''.join(_TYPESETTING)}]")
_HAS_WORD = re.compile(r"[^\W_]")


def read_sentences(text: str, pages: Sequence[Page] = ()) -> list[Passage]:
    """The decision's sentences, in the order in which they begin.

    A sentence that runs over a page turn is one passage, so its span may hold the footnotes of
    that page, which follow it in the list. Page furniture is in no passage's text.
    """
    stars, slip_stars = find_star_pages(text)
    paragraphs, page_numbers = _read_paragraphs(
        blank_out(text, stars.marks + slip_stars.marks), pages
    )
    passages = []
    for index, (paragraph, number) in enumerate(
        zip(paragraphs, _paragraph_numbers(paragraphs), strict=True)
    ):
        note = paragraph.lines[0].note
        mark = note.mark[0] if note and note.mark else None
        for first, last in split_sentences(paragraph.text):
            raw = paragraph.text[first:last]
            if not _HAS_WORD.search(raw) or raw.strip(BLANK + " ").isdecimal():
                continue
            first = last - len(raw.lstrip(BLANK + " "))
            start = paragraph.offset(first)
            # A note is cited to the page that calls it, wherever this copy prints it.
            place = mark if note else start
            passages.append(
                Passage(
                    start=start,
                    end=paragraph.offset(last - 1) + 1,
                    text=_clean(raw),
                    paragraph=index,
                    page=None if place is None else stars.at(place),
                    slip_page=page_numbers.get(paragraph.line_at(first).page)
                    or (None if place is None else slip_stars.at(place)),
                    paragraph_number=number,
                    footnote=note.number if note else None,
                    footnote_mark=mark,
                )
            )
    return sorted(passages, key=lambda passage: passage.start)


def _read_paragraphs(text: str, pages: Sequence[Page]) -> tuple[list[Paragraph], dict[int, str]]:
    lines = remove_line_numbers(split_lines(text))
    width = wrap_width(lines)
    lines, page_numbers = remove_furniture(text, lines, pages, wrapped=width is not None)
    marks = Marks(text)
    lines = take_footnotes(take_paragraph_numbers(lines), marks, wrapped=width is not None)
    spelling = Spelling(text)
    called = {line.note.mark for line in lines if line.note and line.note.mark}
    unmarked = blank_out(text, [*marks.sure(), *called, *spelling.stray_hyphens()])
    return join_lines(_reread(lines, unmarked), width, spelling), page_numbers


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
    for (index, number), (stop, following) in zip(numbered, numbered[1:], strict=False):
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
