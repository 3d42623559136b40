"""Lines joined into paragraphs by their indents, lengths and spacing."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from dispositive.core.case import Page
from dispositive.indexer.sources.pdf.layout import Line, Sheet, columns, line_pitch
from dispositive.indexer.sources.pdf.ligatures import restore_ligatures
from dispositive.indexer.sources.prose import LABEL, Paragraph, compose, docket_heads
from dispositive.models.reading.boundaries import ends_in_abbreviation
from dispositive.models.reading.bylines import opens_opinion
from dispositive.models.reading.hyphens import Spelling
from dispositive.models.reading.lines import ends_sentence

_PAGE_TURN = "\f"
_MARK_AT_END = re.compile(rf"\[(?:{LABEL})\]$")
_NUMBERED = re.compile(r"[\[{]?¶ ?\d+[\]}]? [A-Z“]|\{\d+\}")
_CAPTION_ROW = re.compile(r"(?:^| )[)\]](?: |$)")  # two columns, with brackets between them
_SUSPENDED = re.compile(r"(?:and|or) \w+-")  # "pre- and post-trial"
_ITEM = re.compile(r"[“\"]?(?:\(\w{1,4}\)|[a-z]\.) ")


@dataclass(frozen=True, slots=True)
class _Placed:
    """A line, with the margins and the spacing of its column."""

    line: Line
    page: int
    margin: float
    edge: float
    pitch: float

    @property
    def indent(self) -> float:
        return self.line.left - self.margin


def flow_text(sheets: list[Sheet], heads: list[str]) -> tuple[str, tuple[Page, ...]]:
    printed = (line.text for sheet in sheets for line in (*sheet.lines, *sheet.notes))
    spelling = Spelling("\n".join(printed))
    notes = _notes(sheets, spelling)
    paragraphs = []
    page = -1
    for group in _paragraphs(list(_place(sheets))):
        words, called = [], []
        for placed in group:
            called += [
                note for turned in range(page, placed.page) for note in notes.pop(turned, ())
            ]
            words.append(_PAGE_TURN * (placed.page - page) + placed.line.text)
            page = placed.page
        # The notes of a page just ended belong with what was on it, not with a new opinion.
        if words[0].startswith(_PAGE_TURN):
            paragraphs.append(Paragraph("", tuple(called)))
            called = []
        paragraphs.append(Paragraph(_join(words, spelling), tuple(called)))
    paragraphs.append(Paragraph("", tuple(note for rest in notes.values() for note in rest)))
    text = restore_ligatures(unicodedata.normalize("NFC", compose(paragraphs)))
    first, *rest = text.split(_PAGE_TURN)
    opening = "".join(f"{head}\n\n" for head in docket_heads(heads, text)) + first
    pages: list[Page] = []
    start = len(opening)
    for sheet, words_of_page in zip(sheets, rest, strict=False):
        pages.append(Page(start if pages else 0, sheet.number))
        start += len(words_of_page)
    return opening + "".join(rest), tuple(pages)


def _notes(sheets: list[Sheet], spelling: Spelling) -> dict[int, list[str]]:
    """Each note as one paragraph, under the page on which it begins."""
    notes: list[tuple[int, list[str]]] = []
    for page, sheet in enumerate(sheets):
        for line in sheet.notes:
            if line.label or not notes:
                notes.append((page, [f"[{line.label or '*'}]"]))
            notes[-1][1].append(line.text)
    by_page: dict[int, list[str]] = {}
    for page, lines in notes:
        by_page.setdefault(page, []).append(_join(list(filter(None, lines)), spelling))
    return by_page


def _join(lines: list[str], spelling: Spelling) -> str:
    pieces = [lines[0]]
    for line in lines[1:]:
        above, below = pieces[-1], line.lstrip(_PAGE_TURN)
        if above.endswith("-") and above[-2:-1].isalnum():
            if _SUSPENDED.match(below):
                pieces.append(" ")
            elif spelling.is_word_break(above[:-1], below):
                pieces[-1] = above[:-1]
        elif (not above.endswith(("—", "–")) or above[-2:-1] == " ") and not below.startswith("—"):
            pieces.append(" ")
        pieces.append(line)
    return "".join(pieces)


def _place(sheets: list[Sheet]) -> Iterator[_Placed]:
    everything = [line for sheet in sheets for line in sheet.lines]
    if not everything:
        return
    # A reporter sets its pages in two columns, each with margins of its own.
    full = (column for sheet in sheets for column in columns(sheet.lines) if _is_full(column))
    far = _margins(everything)[0] + 150
    gutter = min((left for column in full if (left := _margins(column)[0]) > far), default=inf) - 4
    sides = [[line for line in everything if (line.left > gutter) == right] for right in (0, 1)]
    usual = [_margins(side or everything) for side in sides]
    usual_pitch = line_pitch(everything)
    for page, sheet in enumerate(sheets):
        for column in columns(sheet.lines):
            own = _margins(column)
            margin, edge = usual[own[0] > gutter]
            if _is_full(column) and abs(own[0] - margin) > 4:
                margin, edge = own
            pitch = line_pitch(column) if len(column) >= 12 else usual_pitch
            yield from (_Placed(line, page, margin, edge, pitch) for line in column)


def _is_full(column: list[Line]) -> bool:
    return len(column) >= 12 and sum(len(line.text) > 30 for line in column) > 8


def _margins(lines: list[Line]) -> tuple[float, float]:
    lefts, rights = sorted(line.left for line in lines), sorted(line.right for line in lines)
    margin = lefts[len(lines) // 10]
    # A few short lines say nothing of the width of their page.
    return margin, max(rights[len(lines) * 9 // 10], margin + (200 if len(lines) > 11 else 380))


def _paragraphs(lines: list[_Placed]) -> Iterator[list[_Placed]]:
    group: list[_Placed] = []
    for index, below in enumerate(lines):
        if group and _begins_paragraph(group, below, lines[min(index + 1, len(lines) - 1)]):
            yield group
            group = []
        group.append(below)
    if group:
        yield group


def _begins_paragraph(group: list[_Placed], below: _Placed, following: _Placed) -> bool:
    above = group[-1]
    last, words = _MARK_AT_END.sub("", above.line.text[-60:]), below.line.text
    em, measure = above.line.size, max(above.edge - above.margin, 1)
    gap = below.line.y - above.line.y if above.page == below.page else 0
    pitch = above.pitch
    if len(group) > 1 and group[-2].page == above.page and group[-2].line.y < above.line.y:
        pitch = above.line.y - group[-2].line.y
    elif following.page == below.page and following.line.y > below.line.y + em:
        pitch = min(pitch, following.line.y - below.line.y)
    # What was left of the line once the next word is allowed for, as a share of a full line.
    beside = [own.line for own in (*group[-3:], below) if abs(own.indent - above.indent) < em / 2]
    widest = max(line.right for line in beside)
    quoted = above.indent > em and len(beside) > 1 and widest - above.line.left > 0.55 * measure
    edge = max(widest, above.edge - above.indent - em) if quoted else above.edge
    next_word = (below.line.right - below.line.left) * (len(words.split()[0]) + 1) / len(words)
    room = (edge - above.line.right - next_word) / measure
    if not quoted and (last.isupper() or above.line.right - above.line.left < 0.5 * measure):
        room += above.indent / measure  # it is centred, or set to the right
    spaced = gap > 1.2 * pitch + 1
    indented = below.indent > max(above.indent, following.indent) + 0.6 * em or (
        len(group) > 1 and below.indent > above.indent + 0.6 * em
    )
    if len(group) == 1 and min(above.indent, below.indent) > following.indent + 0.6 * em:
        indented = indented or below.edge - below.line.right < 0.15 * measure
    finished = ends_sentence(last)
    if _CAPTION_ROW.search(words) and (room > 0.05 or _CAPTION_ROW.search(last)):
        return True
    if last.endswith("-") and last[-2:-1].isalpha():
        return False
    if words[0].islower() and not _ITEM.match(words):
        return words == "v." or (room > 0.6 and (finished or len(words) < 8 or spaced))
    if _NUMBERED.match(words) and (finished or spaced or room > 0.05):
        return True
    if (finished or last.isupper() or room > 0.05) and opens_opinion(words) and len(words) > 15:
        return True
    if finished and not ends_in_abbreviation(last):
        outdented = quoted and below.indent < above.indent - 0.6 * em
        is_title = len(group) == 1 and len(above.line.text) < 50
        return spaced or indented or outdented or is_title or room > 0.04
    if len(group) == 1 and len(above.line.text) < 4:
        return True
    if last.isupper() and not words.isupper() and above.edge - above.line.right > 3 * em:
        return indented or len(group) == 1 or not quoted or above.page < below.page
    if last.isupper() and words.isupper() and last[-1] != "." and 0 < gap < 1.35 * em:
        return False  # a title of several lines
    return (
        room > 0.3
        or gap > 3 * em
        or abs(below.line.size - em) > 0.15 * em
        or (gap < -em and room > 0.1)
        or (spaced and (finished or indented or room > 0.02 or gap > 1.6 * pitch))
        or (indented and (finished or room > 0.1))
    )
