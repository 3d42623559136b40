"""Scanned pages, read by Tesseract where it is installed."""

import os
import re
import shutil
import subprocess
from collections import Counter
from itertools import groupby
from statistics import mean, median

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.sources import limits
from dispositive.indexer.sources.pdf.furniture import is_stamp
from dispositive.indexer.sources.pdf.layout import Line, Sheet

_SECONDS_A_PAGE = 300
_LEAST_CONFIDENCE = 45  # of 100; below it are seals, signatures and maps
_PAGE_OF_TEXT = 300  # letters
_CLOSING = re.compile(r"(?i)so ordered|\b(?:affirmed|reversed|dissent|judge)\.?$")


def find_scans(sheets: list[Sheet]) -> list[int]:
    """The pages whose words are in a picture. A stamp on each is not a text layer."""
    shapes = [
        {re.sub("[^A-Za-z]", "", line.text) for line in sheet.lines if not is_stamp(line.text)}
        for sheet in sheets
    ]
    seen = Counter(shape for page in shapes for shape in page)
    letters = [sum(len(shape) for shape in page if seen[shape] == 1) for page in shapes]
    if not any(seen):  # letters drawn as shapes, or in a font that does not say what they are
        return list(range(len(sheets)))
    if max(letters) < _PAGE_OF_TEXT:
        return [index for index, sheet in enumerate(sheets) if sheet.pictured > 0.15]
    scans = [i for i, sheet in enumerate(sheets) if sheet.pictured > 0.5 and letters[i] < 8]
    if 0 < len(scans) * 8 <= len(sheets) == scans[0] + len(scans) and any(
        _CLOSING.search(line.text) for line in sheets[scans[0] - 1].lines[-4:]
    ):
        return []  # maps or photographs, appended to an opinion that has ended
    return scans


def require_ocr(scans: list[int], pages: int) -> None:
    if len(scans) > limits.MAX_OCR_PAGES:
        raise limits.too_large("The scan", limits.MAX_OCR_PAGES, "pages")
    if not shutil.which("tesseract"):
        raise DispositiveError(
            Problem.needs_ocr,
            f"{len(scans)} of its {pages} page(s), from page {scans[0] + 1}, are scans with no "
            "text. Install Tesseract (tesseract-ocr) and load it again, or load a copy with text.",
        )


def recognise(picture: bytes, scale: float) -> list[Line]:
    """The lines of a picture that has `scale` pixels to a point."""
    run = subprocess.run(
        ["tesseract", "stdin", "stdout", "--dpi", str(max(round(scale * 72), 70)), "tsv"],
        input=picture,
        capture_output=True,
        timeout=_SECONDS_A_PAGE,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
    )
    if run.returncode:
        cause = " ".join(run.stderr.decode(errors="replace").split())[-200:]
        detail = f"It is a scan, and Tesseract failed ({cause}). Check its installation."
        raise DispositiveError(Problem.needs_ocr, detail)
    # Columns: level, page, block, paragraph, line, word, left, top, width, height, confidence, text
    rows = (row.split("\t") for row in run.stdout.decode().splitlines()[1:])
    found = (row for row in rows if len(row) == 12 and row[11].strip())
    lines = []
    for _, group in groupby(found, lambda row: row[2:5]):
        words = list(group)
        if mean(float(word[10]) for word in words) >= _LEAST_CONFIDENCE:
            boxes = [[int(number) / scale for number in word[6:10]] for word in words]
            lines.append(
                Line(
                    text=" ".join(word[11] for word in words),
                    left=boxes[0][0],
                    right=boxes[-1][0] + boxes[-1][2],
                    y=median(top + height for _, top, _, height in boxes),
                    size=max(height for *_, height in boxes),
                )
            )
    # A line's height depends on its letters, and says little of its type size.
    size = median(line.size for line in lines) if lines else 0
    for line in lines:
        line.size = size
    return lines
