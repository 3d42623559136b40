"""Which lines at the foot of a page are notes."""

import re
from statistics import median

from dispositive.indexer.sources.pdf.layout import Line, Sheet
from dispositive.indexer.sources.prose import LABEL
from dispositive.models.reading.lines import ends_sentence

_TYPED_RULE = re.compile(r"[—_–-]{4,}")
_TYPED_LABEL = re.compile(rf"\[?({LABEL})[.\]/)]?(?: +(?=[^a-z])|(?=[A-Z“]))")
_RUNS_ON = re.compile(
    r"\(?(?:footnote )?(?:\. ?){0,3}(?:continued|cont['’]d)(?: ?\.){0,3}\)?", re.I
)


def take_footnotes(sheets: list[Sheet]) -> None:
    """Move each page's notes from its `lines` to its `notes`, with a `label` where one begins."""
    previous: list[Line] = []
    last = 0
    for sheet in sheets:
        lines = [line for line in sheet.lines if not _RUNS_ON.fullmatch(line.text)]
        start = _first_note(lines, sheet.rules, previous, last)
        sheet.lines = [line for line in lines[:start] if not _TYPED_RULE.fullmatch(line.text)]
        sheet.notes = previous = [n for n in lines[start:] if not _TYPED_RULE.fullmatch(n.text)]
        finished = True
        for line in sheet.notes:
            if not line.label and finished and (typed := _typed_label(line, last)):
                line.label, line.text = typed[1], line.text[typed.end() :]
            last = int(line.label) if line.label and line.label.isdecimal() else last
            finished = ends_sentence(line.text)
        for line in sheet.lines:
            if line.label:  # a mark that wrapped onto a new line
                line.text, line.label = f"[{line.label}] {line.text}", None


def _typed_label(line: Line, last: int) -> re.Match[str] | None:
    """A note's number that is not raised can be told only by coming in its turn."""
    typed = _TYPED_LABEL.match(line.text)
    return typed if typed and (not typed[1].isdecimal() or int(typed[1]) in (1, last + 1)) else None


def _first_note(lines: list[Line], rules: list[Line], previous: list[Line], last: int) -> int:
    if len(lines) < 2:
        return len(lines)
    size = median(line.size for line in lines[:5])
    small = len(lines)
    while small > 1 and lines[small - 1].size < 0.94 * size:
        small -= 1
    raised = (index for index, line in enumerate(lines) if index and line.label)
    first = next((index for index in raised if _is_set_off(lines, index, small)), len(lines))
    runs_over = bool(previous) and not ends_sentence(previous[-1].text)
    for index in range(first - 1, 0, -1):
        line = lines[index]
        ruled = _is_ruled_off(lines, index, rules)
        if ruled or index == small:
            opening = lines[index + 1 : index + 2] if _TYPED_RULE.fullmatch(line.text) else [line]
            numbered = any(own.label or _typed_label(own, last) for own in opening)
            if numbered or runs_over or (previous and ruled and index >= small):
                return index
    return first


def _is_set_off(lines: list[Line], index: int, small: int) -> bool:
    above, line = lines[index - 1], lines[index]
    return index >= small or line.y - above.y > 1.3 * line.size


def _is_ruled_off(lines: list[Line], index: int, rules: list[Line]) -> bool:
    """Whether a rule from the left margin, and no mere underline, lies above this line."""
    above, line = lines[index - 1], lines[index]
    between = [rule for rule in rules if above.y + 0.45 * above.size < rule.y < line.y - 3]
    if _TYPED_RULE.fullmatch(line.text):
        between.append(line)
    return bool(between) and between[0].left < min(own.left for own in lines) + 8
