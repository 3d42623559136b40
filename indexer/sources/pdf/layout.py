"""Printed lines and pages. Distances are in points, rightwards and downwards."""

from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median


@dataclass(slots=True)
class Line:
    text: str
    left: float
    right: float
    y: float  # of the baseline
    size: float
    label: str | None = None  # a raised footnote number at its start, which is not in `text`


@dataclass(slots=True)
class Sheet:
    """A page of the file."""

    lines: list[Line]
    rules: list[Line] = field(default_factory=list)  # drawn across the page, without text
    pictured: float = 0  # the share of it that pictures cover, where it has little text
    notes: list[Line] = field(default_factory=list)
    number: str = ""


def columns(lines: list[Line]) -> list[list[Line]]:
    """The runs of lines that go down the page."""
    runs: list[list[Line]] = []
    for line in lines:
        if not runs or line.y < runs[-1][-1].y - line.size:
            runs.append([])
        runs[-1].append(line)
    return runs


def in_reading_order(pieces: list[Line]) -> list[Line]:
    """Whole lines in the file's order, which keeps columns apart, but never before one above."""
    runs = columns(_whole_lines(pieces))
    if len(runs) > 12:  # drawn in no order at all
        rows = sorted(pieces, key=lambda line: (round(line.y / 4), line.left))
        return _whole_lines(rows)
    ordered: list[Line] = []
    for run in runs:
        below = (
            place
            for place, line in enumerate(ordered)
            if any(_is_under(line, own) for own in run[:20]) or (not place and line.y > run[-1].y)
        )
        # A clerk's stamp floats beside the caption, and must not come between the parties.
        stamped = len(run) < 10 and any(line.text.replace(" ", "") == "FILED" for line in run)
        place = 0 if stamped else next(below, len(ordered))
        ordered[place:place] = run
    return ordered


def _is_under(line: Line, other: Line) -> bool:
    return line.y > other.y and line.right > other.left and line.left < other.right


def _whole_lines(pieces: list[Line]) -> list[Line]:
    """Raised numbers and changes of font can break a line into pieces."""
    lines: list[Line] = []
    for piece in pieces:
        last = lines[-1] if lines else None
        size = max(piece.size, last.size) if last else 0
        if not last or abs(piece.y - last.y) > 0.7 * size or piece.left < last.right - size:
            lines.append(piece)
            continue
        if piece.label or is_raised(piece, last):
            words = f"[{piece.label}] {piece.text}" if piece.label else f"[{piece.text}]"
            last.text += words
        elif is_raised(last, piece):
            last.label, last.text, last.y, last.size = last.text, piece.text, piece.y, piece.size
        else:
            last.text += (" " if piece.left - last.right > 0.12 * size else "") + piece.text
        last.right = piece.right
    return lines


def is_raised(piece: Line, beside: Line) -> bool:
    is_label = len(piece.text) < 4 and (piece.text.isdecimal() or not piece.text.strip("*†‡"))
    return is_label and beside.y - piece.y > 0.15 * beside.size


def line_pitch(lines: list[Line]) -> float:
    """The usual distance between two lines."""
    gaps = [below.y - above.y for above, below in pairwise(lines) if below.y > above.y + 4]
    # No court sets text wider than double, but a page of few lines may seem to.
    return min(median(gaps), 2.5 * median(line.size for line in lines)) if gaps else 14.0
