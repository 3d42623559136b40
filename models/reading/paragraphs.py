"""Lines joined into paragraphs, across hard wraps, page turns and footnotes."""

import re
from bisect import bisect_right
from dataclasses import dataclass

from dispositive.models.reading.boundaries import ends_in_abbreviation
from dispositive.models.reading.bylines import opens_opinion, separate_opinion
from dispositive.models.reading.hyphens import Spelling
from dispositive.models.reading.lines import BLANK, Line, Note, ends_sentence

_ENUMERATOR = re.compile(r"(?:[IVX]{1,5}|[A-Ha-h]|[ivx]{2,4}|\d{1,2})\.\s+[A-Z“\"]|[•●▪] ")
_ITEM = re.compile(r"[\"“]?\(\w{1,4}\)\s|[a-h]\.\s")
_NUMERAL = re.compile(r"(?:[IVX]{1,5}|[A-H])\.?")
_COLUMNS = " " * 12
_VERSUS = re.compile(r"-?(?:vs?\.?|versus|against)-?", re.IGNORECASE)
_ORDER = re.compile(r"(?i)(?:affirm|revers|vacat|dismiss|deni|remand|grant|modifi)ed\b.{0,60}")
_CITES = re.compile(r"\d+\b(?! ?[A-Z][a-z]{2})|Nos?\. \d")
_QUOTED_CLAUSE = re.compile(r"[\"“][ '`‘.]{0,7}\[?[a-z]")
_OPEN_ENDED = re.compile(
    r"\b(?:a|an|and|as|at|by|for|from|in|is|of|on|or|that|the|to|under|was|with|see|See|The)$|"
    r"[§¶&]$"
)


@dataclass(slots=True)
class Paragraph:
    lines: list[Line]
    text: str
    starts: list[int]  # of each line in `text`

    def offset(self, position: int) -> int:
        """Where a character of the paragraph lies in the decision."""
        index = bisect_right(self.starts, position) - 1
        return self.lines[index].start + position - self.starts[index]


def join_lines(lines: list[Line], width: int | None, spelling: Spelling) -> list[Paragraph]:
    """Paragraphs in the order of their first lines. The body and each note flow separately."""
    groups: list[list[Line]] = []
    open_groups: dict[Note | None, list[Line]] = {}
    spacing = _line_spacing(lines)
    for line in lines:
        group = open_groups.get(line.note)
        if group and _continues(group, line, width, spacing):
            group.append(line)
        else:
            open_groups[line.note] = group = [line]
            groups.append(group)
    return [_paragraph(group, spelling) for group in groups]


def _line_spacing(lines: list[Line]) -> int:
    """The blank lines between two lines of one paragraph: 1 in double-spaced text."""
    gaps = sorted(line.gap for line in lines if line.text[0].islower())
    return gaps[len(gaps) * 2 // 3] if gaps else 0


def _continues(group: list[Line], line: Line, width: int | None, spacing: int) -> bool:
    above, below = group[-1].text.rstrip(BLANK + " "), line.text
    if (
        line.number
        or not above
        or (len(above) < 5 and _NUMERAL.fullmatch(above) and _NUMERAL.fullmatch(below))
    ):
        return False
    if _VERSUS.fullmatch(below) or _VERSUS.fullmatch(above) or above.endswith(" v."):
        return True
    finished = ends_sentence(above)
    if below[0].islower() or below[0] in ",;":
        if _ITEM.match(below) and not _OPEN_ENDED.search(above[-6:]):
            return False
        return width is not None or not finished or ends_in_abbreviation(above)
    if (_NUMERAL.fullmatch(below) and finished) or (
        above[-1] not in ",(" and separate_opinion(below) and not above.endswith((" and", " with"))
    ):
        return False
    if not finished and above[-1].islower() and _ORDER.fullmatch(below):
        return True  # "The judgment is / Affirmed."
    if width is None:
        return _continues_unwrapped(group[-1], above, line, finished)
    return _continues_wrapped(group, above, line, finished, width, spacing)


def _continues_unwrapped(previous: Line, above: str, line: Line, finished: bool) -> bool:
    below = line.text
    if finished:
        cited = below[0] in "§¶#" or (
            not line.gap and not _ENUMERATOR.match(below) and _CITES.match(below)
        )
        return bool(cited) and len(above) > 40 and ends_in_abbreviation(above)
    if _QUOTED_CLAUSE.match(below) and (above[-1].islower() or above[-1] == ","):
        return True
    if above.endswith(",") and _ORDER.fullmatch(below):
        return True
    if _ENUMERATOR.match(below) or _ITEM.match(below) or opens_opinion(below):
        return False
    interrupted = line.start - previous.end > 2 + line.gap * 2 + line.indent or not line.gap
    if len(above) > 150 and (above[-1].isalnum() or above[-1] in ",-§"):
        return interrupted or not (above.endswith("that") or below[0] in '“"[')
    return not line.gap and (above[-1] == "," or bool(_OPEN_ENDED.search(above[-6:])))


def _continues_wrapped(
    group: list[Line], above: str, line: Line, finished: bool, width: int, spacing: int
) -> bool:
    previous, below = group[-1], line.text
    # An indented quotation is narrower than the page.
    measure = min(width, len(group[-2].text)) if len(group) > 1 else width
    room = max(measure, 0.7 * width) - len(above) - len(below.split(None, 1)[0])
    same_page = line.page == previous.page
    set_in = line.indent >= previous.indent + 2 and (same_page or line.indent > 3)
    if finished and not (ends_in_abbreviation(above) and room < 0.3 * width and not set_in):
        spaced = same_page and line.gap > spacing and spacing == 0
        return not (
            room > 0.08 * width
            or set_in
            or spaced
            or _ENUMERATOR.match(below)
            or _is_heading(below)
            or opens_opinion(below)
        )
    if (len(group) == 1 and _COLUMNS in above) or (
        above.endswith(("Judge", "Judges")) and opens_opinion(below)
    ):
        return False
    if above[-1] in ",-" or _OPEN_ENDED.search(above[-6:]):
        return not (above[-1] == "," and room > 0.3 * width and opens_opinion(below))
    if _is_heading(above) != _is_heading(below) and (len(group) == 1 or group[0].text.isupper()):
        return False
    if above[-1].islower() and below[0].isdigit() and room < 0.3 * width:
        return not _ENUMERATOR.match(below)
    if len(group) <= 2 and _ENUMERATOR.match(group[0].text) and (set_in or room > 0):
        return set_in and len(below) < 0.6 * width and not _ENUMERATOR.match(below)
    return room < (0.25 if len(group) == 1 else 0.4) * width and not _ENUMERATOR.match(below)


def _is_heading(text: str) -> bool:
    return text.isupper() and not text.endswith((").", ",")) and not text[0].isdigit()


def _paragraph(lines: list[Line], spelling: Spelling) -> Paragraph:
    pieces = [lines[0].text]
    starts = [0]
    for line in lines[1:]:
        above = pieces[-1]
        if above[-1] == "-" and above[-2:-1].isalnum():
            if spelling.is_word_break(above[:-1], line.text):
                above = above[:-1]
            elif line.text.startswith(("and ", "or ")):  # "pre- and post-trial"
                above += " "
        elif above[-1] not in "—–\xad" and line.text[0] not in ",;—":
            above += " "
        pieces[-1] = above
        starts.append(starts[-1] + len(above))
        pieces.append(line.text)
    return Paragraph(lines, "".join(pieces), starts)
