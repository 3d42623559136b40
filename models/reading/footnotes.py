"""Which lines are footnotes, whether at the foot of a page or gathered after an opinion."""

import re
from itertools import groupby, pairwise

from dispositive.models.reading.bylines import opens_opinion, separate_opinion
from dispositive.models.reading.lines import Line, Note, ends_sentence
from dispositive.models.reading.marks import REPORTER, Marks

_HEADING = re.compile(r"(?:foot|end)?notes:?", re.IGNORECASE)
_LABEL = re.compile(
    r"\[(?:fn ?)?(?P<bracketed>\d{1,3}|\*+|†)\]"
    r"|(?:Footnote )?(?P<named>(?<=Footnote )\d{1,3}(?=:)|\d{1,3}(?= \.(?! ?\.)))(?::| \.)"
    r"|(?P<bare>\d{1,3})(?P<stop>\.(?=\s))?(?=$|\s*[A-Z“\"‘\[§]|\s+\d+ [A-Z]|\s+\((?:Id|See|"
    r"[A-Z]\w+\.))"
    r"|(?P<star>[*†]{1,2})(?= ?[A-Z][a-z.])|\.(?= [^.\sa-z]|[A-Z][a-z])"
)
# After these, a paragraph that begins with a stop is a speck on the scan, not an unnumbered note.
_LEADS_IN = re.compile(r":$|^[IVXA-H]{1,4}\. [A-Z ]+$")
_JOINED = re.compile(r"\d{1,2}“?[A-Z][a-z]")
_SEPARATE_VOICE = re.compile(r"\bI (?:\w+ )?(?:dissent|concur)")
_VOLUME_OF = re.compile(rf"\s*{REPORTER}")
_LONGEST_PAGE = 7000
_DOUBLE_SPACED = 6  # lines
_LONGEST_NOTE = 5  # paragraphs
_RULED_OFF = 3  # blank lines


def take_footnotes(lines: list[Line], marks: Marks, wrapped: bool) -> list[Line]:
    """Set `note` on each line of a footnote, and drop the notes' numbers and headings."""
    _find_openings(lines, marks, wrapped)
    if wrapped:
        _run_to_page_ends(lines)
    else:
        _run_to_next_notes(lines)
    # A number alone on a line is by now a mark, a page number or a publisher's paragraph count.
    return [
        line for line in lines if line.text and not (len(line.text) < 4 and line.text.isdecimal())
    ]


def _find_openings(lines: list[Line], marks: Marks, wrapped: bool) -> None:
    last = last_mark = 0
    under_heading = False
    # Where notes begin "3See", a number alone on its line heads a subsection.
    joined = not wrapped and sum(bool(_JOINED.match(line.text)) for line in lines) > 1
    note: Note | None = None
    for index, line in enumerate(lines):
        if len(line.text) < 11 and index > 3 and _HEADING.fullmatch(line.text):
            under_heading = True
            note = None
            line.text = ""
            continue
        if note and separate_opinion(line.text if wrapped else _with_next(lines, index)):
            last_mark = line.start  # the notes of the opinion above have been printed
        label = _LABEL.match(line.text)
        opened = None
        if label is None or line.number or (joined and line.text.isdecimal()):
            under_heading = under_heading and not (line.number or _opens_opinion(lines, index))
        elif number := label["bracketed"] or label["named"] or label["bare"]:
            count = int(number) if number.isdecimal() else last
            in_turn = count in (1, last + 1)
            if under_heading:
                listed = not label["bare"] or in_turn
            elif label["bare"] and not _stands_as_note(label, lines, index, wrapped):
                continue
            else:
                listed = bool(label["named"]) or (
                    count == last + 1 > 1 and (_adjoins(lines, index) or _set_apart(line, wrapped))
                )
            near = in_turn or last < count <= last + 3
            mark = marks.find(number, last_mark, line.start, doubtful=near)
            if listed or (mark and (count <= last + 4 or label["bracketed"])):
                opened = Note(line.start, number, mark)
                last, last_mark = count, mark[1] if mark else last_mark
        elif label["star"]:
            mark = marks.latest(label["star"], line.start)
            if (
                _near_page_end(lines, index)
                if wrapped
                else mark or not _opens_part_one(lines, index)
            ):
                opened = Note(line.start, label["star"], mark)
        elif not wrapped and index and not _LEADS_IN.search(lines[index - 1].text[-60:]):
            opened = Note(line.start, "")
        if opened and label:
            line.note = note = opened
            line.drop(label.end())
        elif under_heading:
            line.note = note


def _stands_as_note(label: re.Match[str], lines: list[Line], index: int, wrapped: bool) -> bool:
    """Whether a line that begins with a bare number is set out as a note would be."""
    line = lines[index]
    if label["stop"]:  # "2. " begins a heading or a list far more often
        return wrapped and (line.gap >= _RULED_OFF or _adjoins(lines, index))
    if _VOLUME_OF.match(line.text, label.end()):  # "28 U.S.C. § 1291" wrapped onto this line
        return index > 0 and (line.gap >= _RULED_OFF or _adjoins(lines, index))
    if label.end() < len(line.text):
        return True
    following = lines[index + 1] if index + 1 < len(lines) else None
    if following is None or following.text[0].islower():
        return False
    return _near_page_end(lines, index, 30) if wrapped else line.gap > 0 and following.gap > 0


def _opens_part_one(lines: list[Line], index: int) -> bool:
    """One publisher prints a star where the court numbered its first part "I"."""
    numerals = [n for n, line in enumerate(lines) if line.text in ("I", "I.", "II", "II.")]
    return bool(numerals) and numerals[0] > index and lines[numerals[0]].text.startswith("II")


def _set_apart(line: Line, wrapped: bool) -> bool:
    return not wrapped and line.text.isdecimal()


def _opens_opinion(lines: list[Line], index: int) -> bool:
    return opens_opinion(lines[index].text) or opens_opinion(_with_next(lines, index))


def _with_next(lines: list[Line], index: int) -> str:
    """A byline may take two lines: "MARSH, Justice, and LOWE, Justice," / "dissenting:"."""
    first, *second = (line.text for line in lines[index : index + 2])
    return " ".join([first, *second]) if len(first) < 200 else first


def _adjoins(lines: list[Line], index: int) -> bool:
    """Whether a note has just ended, on the same page."""
    page = lines[index].page
    recent = lines[max(index - (8 if page else 2), 0) : index]
    return any(line.note and line.page == page for line in recent) and ends_sentence(
        recent[-1].text
    )


def _near_page_end(lines: list[Line], index: int, reach: int = 6) -> bool:
    return lines[min(index + reach, len(lines) - 1)].page > lines[index].page or (
        index + reach >= len(lines)
    )


def _run_to_page_ends(lines: list[Line]) -> None:
    """In wrapped text, a note lasts until the next one or the end of its page."""
    unfinished: Note | None = None
    for _, group in groupby(lines, lambda line: line.page):
        page = list(group)
        bounded = len(page) < len(lines) and page[-1].end - page[0].start < _LONGEST_PAGE
        if unfinished:
            body = next((i for i, line in enumerate(page) if line.note), len(page))
            if start := _find_run_over(page[:body]):
                page[start].note = unfinished
        note = None
        for index, line in enumerate(page):
            if line.note:
                note = line.note
            elif note and (
                line.number or _opens_opinion(page, index) or _body_resumes(page, index, bounded)
            ):
                note = None
            line.note = note
        unfinished = None if ends_sentence(page[-1].text) else note


def _body_resumes(page: list[Line], index: int, bounded: bool) -> bool:
    """Whether a note has ended at a page break that the text does not show."""
    above, line = page[index - 1], page[index]
    finished = ends_sentence(above.text)
    if bounded:  # single spacing gives way to double
        double = [below.gap > 0 for below in page[index : index + _DOUBLE_SPACED]]
        return finished and above.gap == 0 and double == [True] * _DOUBLE_SPACED
    if line.gap:
        return bool(above.text) and (finished or line.indent > above.indent + 2)
    return finished and len(above.text) < 0.7 * len(line.text)


def _find_run_over(body: list[Line]) -> int | None:
    """Where on a page the rest of the previous page's last note begins."""
    if len(body) < 3:
        return None
    usual_gap = sorted(line.gap for line in body)[len(body) // 2]
    for index in range(len(body) - 1, 1, -1):
        above, line = body[index - 1], body[index]
        spaced = line.gap > usual_gap
        if line.text[0].islower():
            if line.gap >= usual_gap + 2 or (spaced and not usual_gap):
                return index
            if ends_sentence(above.text) and len(above.text) < 0.7 * len(line.text):
                return index
        elif line.gap >= usual_gap + _RULED_OFF and line.indent <= above.indent:
            return index
    return None


def _run_to_next_notes(lines: list[Line]) -> None:
    """Where a line is a paragraph, a note has several only if it is plainly an endnote."""
    openings = [(index, line.note) for index, line in enumerate(lines) if line.note]
    for turn, (index, note) in enumerate(openings, 1):
        stop, following = openings[turn] if turn < len(openings) else (len(lines), None)
        # If the next note was called before this one began, no body text lies between them.
        gathered = following is not None and (
            following.mark[0] < note.start and _in_turn(note, following)
            if following.mark
            else note.number == following.number == "" or _is_next(note, following)
        )
        if turn > 1 and index - openings[turn - 2][0] <= _LONGEST_NOTE:
            gathered = gathered or _is_last_endnote(note, lines[index + 1 : stop])
        if note.number.startswith("*") and not note.mark:
            gathered = False  # it may be a scanner's reading of "* * *"
        resumes = _resumption(lines, index, stop)
        for position, (above, line) in enumerate(pairwise(lines[index:stop]), index + 1):
            led_in = not above.text or above.text.endswith(":")
            belongs = position < resumes if resumes else gathered or led_in
            if line.number or not belongs or _opens_opinion(lines, position):
                break
            line.note = note


def _is_last_endnote(note: Note, below: list[Line]) -> bool:
    """Whether the few paragraphs between this note and the opinion's end can only be its own."""
    far_from_mark = note.mark is not None and note.start - note.mark[0] > _LONGEST_PAGE
    return (note.number == "" or far_from_mark) and (
        (
            len(below) <= _LONGEST_NOTE
            and not any(_SEPARATE_VOICE.search(line.text) for line in below)
        )
        or any(_opens_opinion(below, index) for index in range(min(len(below), _LONGEST_NOTE)))
    )


def _is_next(note: Note, following: Note) -> bool:
    return note.number.isdecimal() and following.number == str(int(note.number) + 1)


def _in_turn(note: Note, following: Note) -> bool:
    numbered = note.number.isdecimal() and following.number.isdecimal()
    return not numbered or following.number == "1" or _is_next(note, following)


def _resumption(lines: list[Line], index: int, stop: int) -> int | None:
    """Where a sentence that this note broke into goes on."""
    body = next((line for line in lines[max(index - 8, 0) : index][::-1] if not line.note), None)
    if body is None or len(body.text) < 100 or ends_sentence(body.text):
        return None
    after = range(index + 1, min(stop, index + 6))
    return next(
        (i for i in after if lines[i].text[:1].islower() and ends_sentence(lines[i - 1].text)), None
    )
