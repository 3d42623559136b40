"""The lines of each page, from its text layer or else from its picture."""

import math
import re
import threading
from collections import Counter
from contextlib import closing
from ctypes import c_double, c_float

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.sources import limits
from dispositive.indexer.sources.pdf import ocr
from dispositive.indexer.sources.pdf.furniture import is_stamp
from dispositive.indexer.sources.pdf.layout import Line, Sheet
from dispositive.indexer.sources.prose import LABEL, tidy

_PDFIUM = threading.Lock()  # it may be used by one thread at a time
_FEWEST_LETTERS = 160  # on a page whose text layer is more than stamps
_MOST_PIXELS = 30_000_000
_BROKEN_WORD = "\ufffe\x02"  # PDFium's signs for a hyphen at the end of a line
_PIECE = re.compile(rf"[^\s{_BROKEN_WORD}][^\r\n{_BROKEN_WORD}]*[{_BROKEN_WORD}]?")
_LABEL = re.compile(rf"(?<![\d*])(?:{LABEL})")
_MARGIN = re.compile(r"(\d\d?) +(?=\S)|\[?¶ ?\d+\]? +(?=\S)")


def read_sheets(data: bytes) -> list[Sheet]:
    with _PDFIUM:
        document = _open(data)
    try:
        return _read_pages(document)
    finally:
        with _PDFIUM:
            document.close()


def _open(data: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            detail = "It needs a password. Open it and save a copy without one."
            raise DispositiveError(Problem.unreadable_document, detail) from error
        raise


def _read_pages(document: pdfium.PdfDocument) -> list[Sheet]:
    with _PDFIUM:
        count = len(document)
    if count > limits.MAX_PAGES:
        raise limits.too_large("The file", limits.MAX_PAGES, "pages")
    sheets, scans, characters = [], [], 0
    for index in range(count):
        with _PDFIUM, closing(document[index]) as page, closing(page.get_textpage()) as text:
            characters += text.count_chars()
            if characters > limits.MAX_TEXT_CHARACTERS:
                raise limits.too_large("The text", limits.MAX_TEXT_CHARACTERS, "characters")
            sheets.append(Sheet(_TextLayer(text).lines(), _rules(page)))
            if _letters(sheets[-1]) < _FEWEST_LETTERS and _is_picture(page):
                scans.append(index)
    if not any(map(_letters, sheets)) and not scans:  # letters drawn as shapes, or in a bad font
        scans = list(range(count))
    if scans:
        ocr.require_ocr(scans, count)
    for index in scans:
        with _PDFIUM, closing(document[index]) as page:
            picture, scale = _render(page)
        sheets[index] = Sheet(ocr.recognise(picture, scale))
    return sheets


def _letters(sheet: Sheet) -> int:
    own = (line.text for line in sheet.lines if not is_stamp(line.text))
    return sum(len(word) for text in own for word in re.findall("[A-Za-z]+", text))


def _is_picture(page: pdfium.PdfPage) -> bool:
    """Whether pictures cover most of the page, as they do in a scan."""
    area = 0.0
    for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=4):
        if picture.level:  # its bounds are relative to a form, so take the form's
            while picture.container is not None:
                picture = picture.container
        left, bottom, right, top = picture.get_bounds()
        area += (right - left) * (top - bottom)
    return bool(area > 0.55 * page.get_width() * page.get_height())


def _render(page: pdfium.PdfPage) -> tuple[bytes, float]:
    """The page as a PGM picture, and its pixels to a point."""
    scale = min(300 / 72, math.sqrt(_MOST_PIXELS / (page.get_width() * page.get_height())))
    with closing(page.render(scale=scale, grayscale=True)) as bitmap:
        header = f"P5 {bitmap.width} {bitmap.height} 255\n".encode()
        return header + bitmap.to_numpy().tobytes(), scale


def _rules(page: pdfium.PdfPage) -> list[Line]:
    rules = []
    left, bottom, right, top = c_float(), c_float(), c_float(), c_float()
    for index in range(raw.FPDFPage_CountObjects(page.raw)):
        drawn = raw.FPDFPage_GetObject(page.raw, index)
        if raw.FPDFPageObj_GetType(drawn) == raw.FPDF_PAGEOBJ_PATH:
            raw.FPDFPageObj_GetBounds(drawn, left, bottom, right, top)
            if top.value - bottom.value < 3 and right.value - left.value > 70:
                rules.append(Line("", left.value, right.value, -top.value, 0))
    return rules[:50]


class _TextLayer:
    """A page's characters. Only a few of each line are measured, as each costs a call."""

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
        return [line for span in upright for line in self._pieces(*span) if line.text]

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
