"""The lines of each page, from its text layer or else from its picture."""

import math
import threading
from contextlib import closing
from ctypes import c_float

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.sources import limits
from dispositive.indexer.sources.pdf import ocr
from dispositive.indexer.sources.pdf.layout import Line, Sheet
from dispositive.indexer.sources.pdf.text_layer import TextLayer

_PDFIUM = threading.Lock()  # it may be used by one thread at a time
_FEW_CHARACTERS = 1000  # a page with more is no bare scan
_MOST_PIXELS = 30_000_000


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
    sheets, characters = [], 0
    for index in range(count):
        with _PDFIUM, closing(document[index]) as page, closing(page.get_textpage()) as text:
            characters += text.count_chars()
            if characters > limits.MAX_TEXT_CHARACTERS:
                raise limits.too_large("The text", limits.MAX_TEXT_CHARACTERS, "characters")
            pictured = _pictured(page) if text.count_chars() < _FEW_CHARACTERS else 0
            sheets.append(Sheet(TextLayer(text).lines(), _rules(page), pictured))
    scans = ocr.find_scans(sheets)
    if scans:
        ocr.require_ocr(scans, count)
    for index in scans:
        with _PDFIUM, closing(document[index]) as page:
            picture, scale = _render(page)
        sheets[index] = Sheet(ocr.recognise(picture, scale))
    return sheets


def _pictured(page: pdfium.PdfPage) -> float:
    """The share of the page that pictures cover."""
    area = 0.0
    for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=4):
        if picture.level:  # its bounds are relative to a form, so take the form's
            while picture.container is not None:
                picture = picture.container
        left, bottom, right, top = picture.get_bounds()
        area += (right - left) * (top - bottom)
    return float(area / (page.get_width() * page.get_height()))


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
