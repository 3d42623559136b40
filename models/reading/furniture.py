"""Page furniture: running heads, page numbers, filing stamps and pleading line numbers."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from dispositive.core.case import Page
from dispositive.models.reading.lines import Line, ends_sentence

_EDGE_LINES = 5
_CAPTION_LINES = 20
_LONGEST = 170
_SHORTEST_MARGIN = 12

_STAMP = re.compile(
    r"(?:USCA\d* |Appellate |Appeal: )?Case:? ?#?:? ?[\w:-]*\d.{0,70}"
    r"\b(?:Doc(?:ument)?|DktEntry|ECF No|ID)\b.{0,90}\b(?:Page|Pg|Filed|PageID)\b.{0,60}"
    r"|USCA\d* Appeal:.{0,90}|(?:Page ?ID|PAGEID|#:) ?[#:. ]*\d+"
    r"|Cite as: \d+ U\. ?S\. [_\d]+ \(\d{4}\)(?: +\d+)?|\[\[Image here\]\]"
    r"|\d+ +[A-Z][^a-z]{2,70} v\. [^a-z]{2,70}"
)
_FOLIO = re.compile(r"[-–—] ?(\d{1,4}) ?[-–—]|Page (\d{1,4})(?: of \d+)?", re.IGNORECASE)
_NAMED_HEAD = re.compile(r"[^a-z]{2,70} v\. [^a-z]{2,70} \d{1,3}|No\. [\d-]+ +\d+|\d+ +No\. [\d-]+")
_NUMBER_AT_EDGE = re.compile(r"^\W{0,2}(\d{1,4})(?:\W{0,2}$| )| (\d{1,4})$|Page:? (\d{1,4})\b")
_NEVER_FURNITURE = re.compile(r"\W*(?:\d+ ?(?:Id|Ibid|See)\b|AFFIRM|REVERS|VACAT|DISMISS|DENIED)")
_RUNNING = re.compile(r"^\d|\d$|(?i:concurring|dissenting|opinion of|syllabus|appendix|per curiam)")
_MARGIN_NUMBER = re.compile(r"(\d\d?)(?:\s|$)")
_LOWER_CASE_WORD = re.compile(r"\b(?!of\b|v\b|the\b)[a-z]")
_RULE = re.compile(r"[\W_]+")
_DIGITS = str.maketrans("", "", "0123456789 \t")


def remove_furniture(
    text: str, lines: list[Line], pages: Sequence[Page], wrapped: bool
) -> tuple[list[Line], Sequence[Page]]:
    """The lines that are the decision's own words, and its pages, numbered "" where in doubt."""
    if pages and not wrapped:  # whoever joined the lines has taken the pages apart already
        return _without_stamps(lines), pages
    starts = [page.start for page in pages] or _form_feeds(text)
    if len(starts) > 1:
        for line in lines:
            line.page = max(bisect_right(starts, line.start) - 1, 0)
        lines, printed = _trim_pages(lines)
    else:
        lines, printed = _turn_at_folios(lines, wrapped)
    # Where the court numbered its pages, a pin cite uses its numbers, not the file's.
    numbers = printed or {index: page.number for index, page in enumerate(pages)}
    turns = [
        Page(next(page).start, numbers.get(index, ""))
        for index, page in groupby(lines, lambda line: line.page)
    ]
    return _without_stamps(lines if len(starts) > 1 else _without_refrains(lines)), turns


def remove_line_numbers(lines: list[Line]) -> list[Line]:
    """Take out the numbers down the margin of pleading paper."""
    runs: list[list[Line]] = []
    last_number = last_index = -9
    for index, line in enumerate(lines):
        if not line.text[0].isdigit() or not (match := _MARGIN_NUMBER.match(line.text)):
            continue
        number = int(match[1])
        near = index - last_index <= 4
        if near and 0 < number - last_number <= 2:
            runs[-1].append(line)
        elif not near or number == 1 or len(runs[-1]) < 3:
            runs.append([line])
        else:
            continue
        last_number, last_index = number, index
    for run in filter(_is_margin, runs):
        for line in run:
            before = line.start
            line.drop(2 if line.text[:2].isdigit() else 1)
            line.indent += line.start - before
    return [line for line in lines if line.text]


def _is_margin(run: list[Line]) -> bool:
    # A list of footnotes also counts upwards, but each of its lines begins a sentence.
    openings = [line.text[2:].lstrip()[:1] for line in run]
    unlike_notes = sum(not letter or letter.islower() for letter in openings)
    return len(run) >= _SHORTEST_MARGIN and unlike_notes >= 3


def _form_feeds(text: str) -> list[int]:
    return [0, *(match.end() for match in re.finditer("\f", text))]


def _without_refrains(lines: list[Line]) -> list[Line]:
    """Without page breaks, a running head shows by recurring, at times in mid-sentence."""
    counts = Counter(line.text for line in lines if 9 < len(line.text) < 80)
    refrains = {
        line.text
        for line, below in pairwise(lines)
        if counts[line.text] > 3
        and (below.text[0].islower() or below.text == line.text)
        and line.text[-1].isalnum()
        and not _LOWER_CASE_WORD.search(line.text)
    }
    unseen = set(refrains)
    kept: list[Line] = []
    for line in lines:
        # The first may be the caption's own line.
        if line.text not in refrains or (line.text in unseen and len(kept) < _CAPTION_LINES):
            unseen.discard(line.text)
            kept.append(line)
    return kept


def _without_stamps(lines: list[Line]) -> list[Line]:
    kept = []
    ruled = False
    for line in lines:
        words = line.text
        if len(words) < _LONGEST and is_stamp(words):
            continue
        if not words[0].isalnum() and _RULE.fullmatch(words) and "." not in words:
            ruled = ruled or len(words) > 2
            continue
        if ruled:
            line.gap += 3
            ruled = False
        kept.append(line)
    return kept


def is_stamp(words: str) -> bool:
    return words[0] in "CUAP#[0123456789" and bool(_STAMP.fullmatch(" ".join(words.split())))


def _turn_at_folios(lines: list[Line], wrapped: bool) -> tuple[list[Line], dict[int, str]]:
    """Find the pages of a text without page breaks by the numbers at their feet."""
    kept: list[Line] = []
    numbers = {}
    page = last = 0
    for line in lines:
        folio = _FOLIO.fullmatch(line.text)
        if folio or (wrapped and line.indent > 20 and len(line.text) < 4 and line.text.isdecimal()):
            number = int(folio[1] or folio[2] if folio else line.text)
            if number != last:
                if number == last + 1:
                    numbers[page] = str(number)
                page, last = page + 1, number
        else:
            line.page = page
            kept.append(line)
    return kept, numbers


def _trim_pages(lines: list[Line]) -> tuple[list[Line], dict[int, str]]:
    """Drop what recurs at the top or the foot of pages."""
    pages = [list(page) for _, page in groupby(lines, lambda line: line.page)]
    tops = Counter(shape for page in pages[1:] for shape in _shapes(page[:_EDGE_LINES]))
    feet = Counter(shape for page in pages for shape in _shapes(page[-_EDGE_LINES:]))
    # A caption repeated above a dissent recurs too, but on few of the pages.
    often = max(len(pages) / 3, 2)
    kept: list[Line] = []
    found: dict[int, list[int]] = {}
    bylines: set[str] = set()
    for page in pages:
        top = _count_furniture(page, tops, often) if kept else 0
        foot = _count_furniture(page[top:][::-1], feet, often)
        furniture = page[:top] + page[len(page) - foot :]
        found[page[0].page] = [
            int(match[match.lastindex or 0])
            for line in sorted(furniture, key=lambda line: len(line.text))
            for match in _NUMBER_AT_EDGE.finditer(line.text)
        ]
        for line in page[:top]:
            # The first such head may be all that announces a separate opinion.
            if re.search("(?i)concurring|dissenting", line.text) and line.text not in bylines:
                bylines.add(line.text)
                if ends_sentence(kept[-1].text):
                    kept.append(line)
        kept += page[top : len(page) - foot]
    return kept, _in_sequence(found)


def _shapes(lines: list[Line]) -> set[str]:
    return {line.text.translate(_DIGITS) for line in lines if len(line.text) < _LONGEST}


def _count_furniture(lines: list[Line], recurring: Counter[str], often: float) -> int:
    """How many lines, going inwards from a page's edge, are furniture."""
    count = 0
    for line in lines[:_EDGE_LINES]:
        words = line.text
        if len(words) >= _LONGEST or _NEVER_FURNITURE.match(words):
            break
        shape = words.translate(_DIGITS)
        prose = words[0].islower() or (len(shape) < 8 and words.endswith("."))
        recurs = recurring[shape] >= often or (recurring[shape] > 1 and _RUNNING.search(words))
        if not (
            (recurs and not prose and (shape or count == 0 or line.indent > 20))
            or (count == 0 and words.isdecimal())
            or _FOLIO.fullmatch(words)
            or _NAMED_HEAD.fullmatch(words)
            or is_stamp(words)
        ):
            break
        count += 1
    return count


def _in_sequence(found: dict[int, list[int]]) -> dict[int, str]:
    """Each page's number: the one in its furniture that a neighbouring page bears out."""
    numbers = {}
    for page, candidates in found.items():
        for number in candidates:
            before, after = found.get(page - 1, ()), found.get(page + 1, ())
            if number == page + 1 or number - 1 in before or number + 1 in after:
                numbers[page] = str(number)
                if number == 2 and page > 0:
                    numbers[page - 1] = "1"
                break
    return numbers
