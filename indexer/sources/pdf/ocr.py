"""Scanned pages, read by Tesseract where it is installed."""

import os
import shutil
import subprocess
from itertools import groupby
from statistics import mean, median

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.sources import limits
from dispositive.indexer.sources.pdf.layout import Line

_SECONDS_A_PAGE = 300
_LEAST_CONFIDENCE = 45  # of 100; below it are seals, signatures and maps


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
