"""What is printed around the text: line numbers, stamps, running heads and page numbers."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

from dispositive.indexer.sources.pdf.layout import Line, Sheet, line_pitch

_EDGE_LINES = 4
_FEWEST_LINE_NUMBERS = 8

_STAMP = re.compile(
    r"(?:USCA\d* |Appellate )?(?:Case|Appeal)\b.{0,60}\d.{0,40}\b(?:Doc|Dkt|ECF|ID)"
    r".{0,90}\b(?:Page|Pg|Filed|Entered).{0,70}"
    r"|(?:Page ?)?(?:ID ?)?#: ?\d+|(?:Downloaded|Retrieved|Accessed|Printed)\b.{0,80}\d:\d\d.{0,60}"
    r"|FILED: .{0,40} CLERK \d.{0,60}|NYSCEF DOC\. NO\..{0,60}",
    re.IGNORECASE,
)
_FOLIO = re.compile(r"(?:Page |[-–—] ?)?(\d{1,4})(?: ?[-–—]| of \d{1,4})?", re.IGNORECASE)
_NUMBER_IN_HEAD = re.compile(r"^(\d{1,4}) |\bPage:? (\d{1,4})\b| (\d{1,4})$")
# Known by their form, since in a short opinion they appear only once.
_HEAD = re.compile(
    r"\d+ [^a-z]+ v\. [^a-z]+|Cite as: .*\(\d{4}\) \d+|Syllabus|Opinion of the Court"
    r"|[A-Z][^\d]{1,45} v\. [A-Z][^\d]{1,45}(?:, No\. [\w:-]+)?"
    r"|(?:\d+ )?(?:Case )?Nos?\. [\w:]+-[\w:-]+(?: .*[^.])?|.*\bPage \d+(?: of \d+)?"
)
_PROSE = re.compile(r"[a-z]+ [a-z]|\W*(?:\d+ )?(?:Id|Ibid|See)\b|[IVX]+\.?$|[A-Z]\.?$|[A-Z ]+ED\.$")


def is_stamp(words: str) -> bool:
    return len(words) < 200 and bool(_STAMP.fullmatch(words))


def remove_line_numbers(sheets: list[Sheet]) -> None:
    """Take out the column of numbers down the margin of pleading paper."""
    edges = [_number_column_edge(sheet.lines) for sheet in sheets]
    found = [edge for edge in edges if edge is not None]
    # A short last page has too few numbers to be known by them.
    usual = median(found) if len(found) * 2 >= len(sheets) > 0 else None
    for sheet, own in zip(sheets, edges, strict=True):
        if edge := own or usual:
            sheet.lines = [
                line for line in sheet.lines if not _is_line_number(line) or line.right > edge + 4
            ]


def _is_line_number(line: Line) -> bool:
    return len(line.text) < 3 and line.text.isdecimal()


def _number_column_edge(lines: list[Line]) -> float | None:
    lefts = sorted(line.left for line in lines if not _is_line_number(line))
    margin = lefts[len(lefts) // 5] if lefts else float("inf")
    column = [line for line in lines if _is_line_number(line) and line.right < margin]
    column.sort(key=lambda line: line.y)
    counted = [below for above, below in pairwise(column) if int(below.text) == int(above.text) + 1]
    if len(counted) + 1 < _FEWEST_LINE_NUMBERS or column[0].text != "1":
        return None
    return max(line.right for line in counted)


def remove_furniture(sheets: list[Sheet]) -> list[str]:
    """Clear each page's edges and give it its number. The first page's heads are returned."""
    for sheet in sheets:
        sheet.lines = [line for line in sheet.lines if not is_stamp(line.text)]
    rows = [sorted(sheet.lines, key=lambda line: line.y) for sheet in sheets]
    seen = Counter(
        shape
        for row in rows
        for shape in {_shape(line) for line in row[:_EDGE_LINES] + row[-_EDGE_LINES:]}
    )
    usual_pitch = line_pitch([line for row in rows for line in row[:-1]])
    taken: list[list[Line]] = []
    for sheet, row in zip(sheets, rows, strict=True):
        pitch = line_pitch(row) if len(row) > 12 else usual_pitch
        top = _at_edge(row, seen, pitch, len(sheets), named=bool(taken))
        taken.append(top + _at_edge(row[len(top) :][::-1], seen, pitch, len(sheets)))
        sheet.lines = [line for line in sheet.lines if not any(line is own for own in taken[-1])]
    _number_pages(sheets, taken)
    return [line.text for lines in taken[:2] for line in lines]


def _shape(line: Line, shift: int = 0) -> tuple[str, int]:
    return re.sub(r"[\d\s]+", "", line.text), round(line.y / 6) + shift


def _at_edge(
    lines: list[Line], seen: Counter[tuple[str, int]], pitch: float, pages: int, named: bool = False
) -> list[Line]:
    """The furniture among lines that go inwards from an edge: it recurs, and stands apart."""
    count = 0
    size = median(line.size for line in lines) if lines else 0
    for index, line in enumerate(lines[:_EDGE_LINES]):
        times = sum(seen[_shape(line, shift)] for shift in (-1, 0, 1))
        if named and times < 2 and line.text[-1] != "." and _HEAD.fullmatch(line.text[:120]):
            times = pages
        is_folio = bool(_FOLIO.fullmatch(line.text)) and (index == count == 0 or times > 1)
        if not is_folio and (times < 2 or line.label or _PROSE.match(line.text)):
            break
        inner = lines[index + 1] if index + 1 < len(lines) else None
        gap = abs(inner.y - line.y) if inner else 0
        is_sentence = line.text.endswith(".") and times * 2 < pages
        if is_folio or (not is_sentence and (gap > 1.2 * pitch or line.size < 0.9 * size)):
            count = index + 1
    return lines[:count]


def _number_pages(sheets: list[Sheet], furniture: list[list[Line]]) -> None:
    """A number counts as the page's where a neighbour's bears it out. A dissent may start anew."""
    printed = [[number for line in lines for number in _numbers(line.text)] for lines in furniture]
    numbers: list[int | None] = []
    for index, (before, own, after) in enumerate(
        zip([[], *printed], printed, [*printed[1:], []], strict=False)
    ):
        borne_out = (n for n in own if n == index + 1 or n - 1 in before or n + 1 in after)
        numbers.append(next(borne_out, None))
    last = 0
    for sheet, number, following in zip(sheets, numbers, [*numbers[1:], None], strict=True):
        last = number or (following - 1 if following and following > 1 else last + 1)
        sheet.number = str(last)


def _numbers(words: str) -> list[int]:
    matches = [folio] if (folio := _FOLIO.fullmatch(words)) else _NUMBER_IN_HEAD.finditer(words)
    return [int(match[match.lastindex or 0]) for match in matches]
