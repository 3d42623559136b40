"""The rows of a CSV file, as a spreadsheet or CourtListener's database writes them."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.sources import courtlistener, limits
from dispositive.indexer.sources.records import TEXT_FIELDS, plain
from dispositive.indexer.sources.streams import bounded_lines, encoding_of

_ABOVE_HEADER = 30  # lines of titles
_FULL_CELL = 32_767  # characters, at which a spreadsheet cuts a cell short
_POSTGRES = {"escapechar": "\\", "doublequote": False}


def read_rows(stream: io.BufferedReader) -> Iterator[tuple[int, Any]]:
    """Yield (line, record). A row that cannot be read is a `DispositiveError`."""
    encoding = encoding_of(stream.peek())
    lines = _Lines(io.TextIOWrapper(stream, encoding, errors="surrogateescape"))
    header, dialect = _find_header(lines)
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_RECORD_BYTES))
    rows = csv.reader(lines, strict=True, **dialect)
    opening = _row_opening(header, dialect["delimiter"])
    while True:
        line = lines.begin_row()
        try:
            row = next(rows, None)
        except csv.Error as error:
            last = lines.recover(opening, None if "escapechar" in dialect else dialect["delimiter"])
            lost = f", so lines {line} to {last} were not read" if last > line else ""
            detail = f"It has a stray quote ({error}){lost}. Double each quote in a value."
            yield line, _unreadable(detail)
            continue
        if row is None:
            return
        if any(cell.strip() for cell in row) and row != header:
            yield line, _record(header, row, from_spreadsheet="escapechar" not in dialect)


def _row_opening(header: list[str], delimiter: str) -> re.Pattern[str]:
    """The cells up to a quoted text, with no space after a separator, as prose would have."""
    place = next((n for n, name in enumerate(header) if plain(name) in TEXT_FIELDS), 1)
    sign = re.escape(delimiter)
    cells = rf'(?:(?:"(?:[^"]|"")*+"|(?! )[^"{sign}]*+){sign}){{{place}}}'
    # In a table of one column, a paragraph that begins with a quotation would pass for a row.
    return re.compile(rf'{cells}"\S' if len(header) > 1 else "(?!)")


class _Lines:
    """Lines, counted, and never more for one row than the limit."""

    def __init__(self, text: IO[str]) -> None:
        self._lines = bounded_lines(text)
        self._row: list[str] = []
        self._again: deque[str] = deque()
        self._count = self._row_size = 0

    def begin_row(self) -> int:
        self._row, self._row_size = [], 0
        return self._count + 1

    def recover(self, opening: re.Pattern[str], delimiter: str | None) -> int:
        """Go to the row after one with a stray quote, and return the last line passed over.

        The middle of an opinion must not pass for a row. So either the bad row has plainly ended
        (its quotes pair up and close a cell), or the next one plainly begins.
        """
        rest = self._row[1:]
        paired = sum(line.count('"') for line in self._row) % 2 == 0
        closed = self._row[-1].rpartition('"')[2].strip(" \r\n")[:1] in ("", delimiter)
        if delimiter and paired and closed and not any(map(opening.match, rest)):
            return self._count
        self._again.extendleft(reversed(rest))
        self._count -= len(rest)
        for line in self:
            self.begin_row()
            if opening.match(line):
                self._again.appendleft(line)
                self._count -= 1
                break
        return self._count

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        line = self._again.popleft() if self._again else next(self._lines)
        self._count += 1
        self._row_size += len(line or "")
        if line is None or self._row_size > limits.MAX_RECORD_BYTES:
            what = f"Nothing after line {self._count} was read, as its row"
            raise limits.too_large(what, limits.MAX_RECORD_BYTES // limits.MB, "MB")
        self._row.append(line)
        return line


def _unreadable(detail: str) -> DispositiveError:
    return DispositiveError(Problem.unreadable_document, detail)


def _find_header(lines: _Lines) -> tuple[list[str], dict[str, Any]]:
    for line in islice(lines, _ABOVE_HEADER):
        line = line[:20_000].lstrip("\ufeff")
        for delimiter in sorted(",;\t|", key=line.count, reverse=True):
            dialect = {"delimiter": delimiter, "skipinitialspace": True}
            header = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            if courtlistener.record_kind(set(header)):
                return header, dialect | _POSTGRES
            if any(plain(name) in TEXT_FIELDS for name in header):
                counts = Counter(filter(None, map(plain, header)))
                if repeated := [name for name in ("id", *TEXT_FIELDS) if counts[name] > 1]:
                    raise _unreadable(f"It has two columns named `{repeated[0]}`. Rename one.")
                return header, dialect
    raise DispositiveError(
        Problem.not_a_decision,
        "It has no column named `text`. Put each decision's words in one, under a header row.",
    )


def _record(header: list[str], row: list[str], from_spreadsheet: bool) -> Any:
    named = max(place for place, name in enumerate(header, 1) if name.strip())
    if len(row) < named or any(cell.strip() for cell in row[len(header) :]):
        return _unreadable(
            f"It has {len(row)} value(s) for {named} columns. Put quotes around each value that "
            "holds a separator or a line break."
        )
    if from_spreadsheet and any(len(cell) == _FULL_CELL for cell in row):
        return _unreadable(
            f"A cell has exactly {_FULL_CELL:,} characters, so a spreadsheet has cut off its end. "
            "Load the decision's own file."
        )
    return dict(zip(header, row, strict=False))
