"""Which opinion each sentence belongs to."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import takewhile

from dispositive.core.case import Passage
from dispositive.core.vocabulary import Part
from dispositive.models.reading.bylines import (
    author,
    is_byline,
    names_writer_only,
    separate_opinion,
    speaks_for_court,
    stance,
    vote,
)
from dispositive.models.reading.head import head_length, is_followed_by_opinion, is_prose
from dispositive.models.reading.lines import ends_sentence

_LONGEST_CAPTION = 60
_LONGEST_VOTE = 3

_COURT_NAME = re.compile(
    r"(?i)(?:in the )?(?:supreme court of|united states court of appeals|note: this \w+ is)"
)
_FIRST_PERSON = re.compile(
    r"(?<![a-z] )\bI [a-z]|[,;] I [a-z]|\b[Mm]y (?:view|opinion|colleag|breth)"
)
_SEPARATE_VOICE = re.compile(
    r"(?:[^“\"‘:]{0,160}, (?:and |but )?)?I (?:(?:respectfully|must|therefore|accordingly),? ){0,3}"
    r"(?P<stance>dissent\b(?: in part)?|concur (?:only )?in (?:part|the (?:judgment|result))(?!s|"
    r" of (?!the court)).*)"
)
_LOOSE_BYLINE = re.compile(r"(?i)\b(?:judge|justice|J\.)\W.{0,200}\b(?:dissent|concurr)")
_COURTS_ORDER = re.compile(
    r"(?i)(?:it is )?so ordered\W*$|(?:judgment |order )?(?:affirmed|reversed|vacated)\b.{0,60}$"
)
_ENDS_IN_ORDER = re.compile(r"(?i)\b(?:affirmed|reversed|remanded|dismissed|so ordered)\b")
_DISPOSES = re.compile(r"(?i)\b(?:affirm|revers|vacat|remand|dismiss)(?:e|ed)?\b")
_ONLY_A_VIEW = re.compile(r"\bI |(?i:\b(?:my|would|should|ought|dissent|concur|majority)\b)")
_GOES_ON = re.compile(
    r"(?:(?:For|In) [\w ]{1,30},? )?(?i:he|she|they) (?:(?:is|are) of (?:the )?opinion|thinks?"
    r"|believes?|would)\b"
)
_OWN_STANCE = re.compile(
    r"\bI (?:(?:respectfully|must|therefore|fully|also|specially|am|are),? ){0,3}"
    r"(?:(?P<against>dissent|disagree|(?:cannot|can not|do not|unable to) (?:agree|concur|join))"
    r"|concur|join|agree with (?:the |my )?(?:majority|[Cc]ourt|result|colleag)|write separately)"
)


def read_parts(passages: Sequence[Passage]) -> list[Part]:
    """The part of each passage. A footnote belongs to the opinion that calls it."""
    body = [passage for passage in passages if passage.footnote is None]
    if not body:
        return ["majority"] * len(passages)
    body_parts = _body_parts(body)
    starts = [passage.start for passage in body]
    parts = []
    mark = number = None
    for passage in passages:
        if passage.footnote is None:
            place = passage.start
            mark = number = None
        else:
            # A note whose mark was not found goes with the note before it, until numbers restart.
            restarts = passage.footnote != number and passage.footnote == "1"
            number = passage.footnote
            mark = passage.footnote_mark or (None if restarts else mark)
            place = mark or passage.start
        parts.append(body_parts[max(bisect_right(starts, place) - 1, 0)])
    return parts


def _body_parts(body: Sequence[Passage]) -> list[Part]:
    head = head_length(body)
    texts = [passage.text for passage in body]
    parts: list[Part] = ["head"] * head
    part: Part = "majority"
    opened = head
    while len(parts) < len(body):
        index = len(parts)
        first = index - head < 4 and not any(map(ends_sentence, texts[head + 1 : index]))
        announced = _announced(body, index, part, first)
        if announced and is_followed_by_opinion(texts, index):
            if announced != "majority" and index - opened < 3 and part != "majority":
                # The byline under a heading: "DISSENTING OPINION BY" / "Judge Marsh, dissenting."
                announced = part if announced == "concurrence" else announced
            start = _caption_start(body, index, opened)
            parts[start:] = [announced] * (index + 1 - start)
            part, opened = announced, index
        elif part == "majority" and (own := _speaks_separately(body, index)):
            # No byline was recognised, yet these words cannot be the court's.
            start = _unannounced_start(body, index, opened)
            part = own
            parts[start:] = [part] * (index + 1 - start)
        else:
            parts.append((part == "majority" and _recorded_view(texts, parts)) or part)
    if part != "majority" and _order_was_moved(texts, parts):
        parts[-2:] = "majority", "majority"
    return parts


def _recorded_view(texts: Sequence[str], parts: Sequence[Part]) -> Part | None:
    """A vote, and the sentences after it that give the judge's reasons: "He thinks that..."."""
    text = texts[len(parts)]
    if parts and parts[-1] not in ("head", "majority") and _GOES_ON.match(text):
        return parts[-1]
    return vote(text)


def _order_was_moved(texts: Sequence[str], parts: Sequence[Part]) -> bool:
    """Some sources print the court's last paragraph after the separate opinions."""
    ordered = [part for text, part in zip(texts, parts, strict=True) if text == "It is so ordered."]
    if texts[-1] != "It is so ordered." or "majority" in ordered:
        return False
    # The formula may have moved alone, and then the sentence before it is the dissent's last.
    return bool(_DISPOSES.search(texts[-2])) and not _ONLY_A_VIEW.search(texts[-2])


def _announced(body: Sequence[Passage], index: int, current: Part, first: bool) -> Part | None:
    """The kind of opinion that begins at this passage, if one does."""
    text = body[index].text
    if kind := separate_opinion(text):
        return None if _in_running_text(body, index) or _heads_section(body, index) else kind
    opens_paragraph = body[index - 1].paragraph != body[index].paragraph
    if current != "majority" and opens_paragraph and speaks_for_court(text):
        return "majority"
    if kind := vote(text):
        # "Marsh, J., dissents." is only a vote, unless the judge goes on to speak.
        following = body[index + 1 : index + 1 + _LONGEST_VOTE]
        spoken = takewhile(lambda passage: not is_byline(passage.text), following)
        return kind if any(_FIRST_PERSON.search(passage.text) for passage in spoken) else None
    if not first and names_writer_only(text) and _follows_opinion(body, index, current):
        # Whatever its stance, it is not the court's.
        return _stance_from_words(body, index) or "mixed"
    if not first and author(text) and not speaks_for_court(text):
        return _stance_from_words(body, index)
    return None


def _follows_opinion(body: Sequence[Passage], index: int, current: Part) -> bool:
    before = body[max(index - 6, 0) : index]
    return current != "majority" or any(_ENDS_IN_ORDER.search(p.text[-200:]) for p in before)


def _in_running_text(body: Sequence[Passage], index: int) -> bool:
    """A byline opens its paragraph, or ends one where the source ran its lines together."""
    before, after = body[max(index - 1, 0)], body[min(index + 1, len(body) - 1)]
    inside = before.paragraph == body[index].paragraph == after.paragraph
    return inside and index > 0 and is_prose(before.text) and not _FIRST_PERSON.search(after.text)


def _heads_section(body: Sequence[Passage], index: int) -> bool:
    """A majority may answer the dissent under the bare heading "Dissent"."""
    following = [passage.text for passage in body[index + 1 : index + 4]]
    return " " not in body[index].text and not any(
        is_byline(text) or separate_opinion(text) or _FIRST_PERSON.search(text)
        for text in following
    )


def _stance_from_words(body: Sequence[Passage], index: int) -> Part | None:
    """Under a byline that gives only a name, the writer's first words show the stance."""
    following = [passage.text for passage in body[index + 1 : index + 7]]
    if following and re.match(r"\W?(?i:(?:special\w* )?(?:concurr|dissent))", following[0]):
        return stance(following[0][:80])
    for text in following:
        if is_byline(text) or separate_opinion(text):
            break
        if own := _OWN_STANCE.search(text):
            if "dissent" in text and "concur" in text:
                return "mixed"
            return "dissent" if own["against"] else "concurrence"
    return None


def _speaks_separately(body: Sequence[Passage], index: int) -> Part | None:
    text = body[index].text
    voice = _SEPARATE_VOICE.match(text) if "I " in text else None
    if voice is None or not _is_unquoted(body, index):
        return None
    return stance(text if "concur" in text else voice["stance"])


def _is_unquoted(body: Sequence[Passage], index: int) -> bool:
    """A block quotation has no quotation marks, but a colon leads into it."""
    paragraph = body[index].paragraph
    above = next(
        (p for p in body[max(index - 40, 0) : index][::-1] if p.paragraph != paragraph), None
    )
    quoting = above is not None and above.text.endswith(":") and is_prose(above.text)
    return not quoting and not body[index].text.endswith(("”", '"'))


def _unannounced_start(body: Sequence[Passage], index: int, opened: int) -> int:
    """Back from "I dissent" to the last line that may be a byline, or else the court's order."""
    for above in range(index - 1, opened, -1):
        text = body[above].text
        if _COURTS_ORDER.match(text):
            return above + 1
        if _LOOSE_BYLINE.search(text) and not is_prose(text) and ")" not in text[-3:]:
            return _caption_start(body, above, opened)
    opening = " ".join(passage.text for passage in body[opened : opened + 3])
    if re.search(r"\bI\b.*\bmajority", opening):
        return opened
    while index > opened and body[index - 1].paragraph == body[index].paragraph:
        index -= 1
    return index


def _caption_start(body: Sequence[Passage], index: int, opened: int) -> int:
    """Where an opinion begins, if the court repeats the caption above its byline."""
    start = index
    for above in range(index - 1, max(index - _LONGEST_CAPTION, opened), -1):
        text = body[above].text
        if _COURT_NAME.match(text):
            start = above
        elif is_prose(text) and (start < index or index - above > 15 or text.endswith("ed.")):
            break
    return start
