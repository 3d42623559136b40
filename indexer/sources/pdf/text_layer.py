"""A page's characters, as lines with their places, sizes and raised footnote marks."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from ctypes import c_double

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from dispositive.indexer.sources.pdf.layout import Line
from dispositive.indexer.sources.prose import LABEL, tidy

_BROKEN_WORD = "\ufffe\x02"  # PDFium's signs for a hyphen at the end of a line
_PIECE = re.compile(rf"[^\s{_BROKEN_WORD}][^\r\n{_BROKEN_WORD}]*[{_BROKEN_WORD}]?")
_LABEL = re.compile(rf"(?<![\d*])(?:{LABEL})")
_MARGIN = re.compile(r"(\d\d?) +(?=\S)|\[?¶ ?\d+\]? +(?=\S)")


class TextLayer:
    """Only a few of each line are measured, as each costs a call."""

    def __init__(self, page: pdfium.PdfTextPage) -> None:
        self._page = page.raw
        self._text: str = page.get_text_range(errors="replace")
        if len(self._text) != (count := page.count_chars()):
            codes = (raw.FPDFText_GetUnicode(self._page, index) for index in range(count))
            self._text = "".join(
                chr(code) if code < 0xD800 or 0xDFFF < code < 0x110000 else " " for code in codes
            )
        self._matrix = raw.FS_MATRIX()
        self._cos, self._sin = 1, 0

    def lines(self) -> list[Line]:
        """Those that run the same way as most, which leaves out watermarks and margin text."""
        spans = [(m.start(), m.start() + len(m[0].rstrip())) for m in _PIECE.finditer(self._text)]
        angles = [self._angle(start) for start, _ in spans]
        weights: Counter[int] = Counter()
        for (start, end), angle in zip(spans, angles, strict=True):
            weights[angle] += end - start
        usual = max(weights, key=weights.__getitem__, default=0)
        turn = round(usual / 90) * math.pi / 2
        self._cos, self._sin = round(math.cos(turn)), round(math.sin(turn))
        upright = (span for span, angle in zip(spans, angles, strict=True) if angle == usual)
        rows = (row for span in upright for row in self._rows(*span))
        return [line for row in rows for line in self._pieces(*row) if line.text]

    def _angle(self, index: int) -> int:
        raw.FPDFText_GetMatrix(self._page, index, self._matrix)
        return round(math.degrees(math.atan2(self._matrix.b, self._matrix.a)) / 15) * 15 % 360

    def _size(self, index: int) -> float:
        raw.FPDFText_GetMatrix(self._page, index, self._matrix)
        scale = math.hypot(self._matrix.c, self._matrix.d)
        return float(abs(raw.FPDFText_GetFontSize(self._page, index)) * scale) or 1.0

    def _place(self, index: int) -> tuple[float, float]:
        x, y = c_double(), c_double()
        raw.FPDFText_GetCharOrigin(self._page, index, x, y)
        return x.value * self._cos + y.value * self._sin, x.value * self._sin - y.value * self._cos

    def _right(self, index: int) -> float:
        box = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self._page, index, box)
        corners = (box.left, box.bottom), (box.right, box.top)
        return float(max(x * self._cos + y * self._sin for x, y in corners))

    def _rows(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """PDFium misses the end of a line when the next begins with a raised number."""
        (last_x, y), size = self._place(start), self._size(end - 1)
        if abs(self._place(end - 1)[1] - y) > 0.6 * size:
            stop = start + 1
            for index in range(start + 1, end):
                if not self._text[index].isspace():
                    x = self._place(index)[0]
                    if x < last_x - size:
                        yield start, stop
                        start = index
                    last_x, stop = x, index + 1
        yield start, end

    def _pieces(self, start: int, end: int) -> list[Line]:
        """A line, with any number that stands apart at its start as a piece of its own."""
        margin = _MARGIN.match(self._text, start, end)
        if margin and margin[1]:
            number, rest = self._line(start, margin.end(1)), self._line(margin.end(), end)
            if abs(rest.y - number.y) > 0.15 * rest.size or rest.left - number.right > 4:
                return [number, rest]
        line = self._line(start, end)
        if margin and not margin[1]:  # a paragraph's number may hang in the margin
            line.left = self._place(margin.end())[0]
        return [line]

    def _line(self, start: int, end: int) -> Line:
        words = self._text[start:end]
        samples = [start + len(words) * quarter // 4 for quarter in (1, 2, 3)]
        samples = [index - (self._text[index] == " ") for index in samples]
        size = max(map(self._size, samples))
        y = max(self._place(index)[1] for index in [*samples, end - 1])
        label = None

        def mark(match: re.Match[str]) -> str:
            nonlocal label
            if y - self._place(start + match.start())[1] < 0.15 * size:
                return match[0]
            if match.start() == 0 and match.end() < len(words):
                label = match[0]
                return ""
            return f"\0[{match[0]}]"

        text = _LABEL.sub(mark, words).replace(" \0", "")
        if text[-1:] in (*_BROKEN_WORD, "\xad"):
            text = f"{text[:-1]}-"
        return Line(tidy(text), self._place(start)[0], self._right(end - 1), y, size, label)
