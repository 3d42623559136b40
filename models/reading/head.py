"""Where the caption, counsel and syllabus end and the first opinion begins."""

import re
from collections.abc import Sequence

from dispositive.core.case import Passage
from dispositive.models.reading.bylines import (
    awaits_byline,
    delivers_opinion,
    is_byline,
    separate_opinion,
    vote,
)
from dispositive.models.reading.lines import ends_sentence

_LONGEST_HEAD = 1500
_LONGEST_ARGUMENT = 300  # of counsel, which the old reports print above the opinion
_BYLINE_TO_PROSE = 12
_HEADNOTES = 30  # sentences

_TITLE = re.compile(
    r"(?i:(?:amended |corrected |final |majority |en banc |summary )?(?:memorandum|opinion|order|"
    r"o r d e r|decision|ruling|findings of fact|report and recommendation|on (?:motion|"
    r"petition) for rehearing))"
    r"(?![a-z]|.*(?:[Ff]iled|FILED|[Ee]ntered|[Ii]ssued|No\.|\d{4}))"
)
_FRONT_MATTER = re.compile(
    r"\b(?:on (?:the )?briefs?|argued|pro se\.|of counsel|filed (?:a )?briefs?|amic(?:us|"
    r"i) curiae\b|"
    r"for (?:the )?(?:[a-z]+[-, /]+){0,2}(?:appell|petition|respond|plaintiff|defendant|intervenor)"
    r"[\w/ -]{0,30}[.;]$|also represented|sitting by designation|took no part|"
    r"filed (?:a|an) (?:\w+ )?opinion|(?:opinion|order|disposition|decision) (?:is|shall|may|was) "
    r"(?:not|non|subject|uncorrected)|syllabus|reporter of decisions|readers are requested|"
    r"rules of court|certified for publication|at a stated term|in the matter of|"
    r"not (?:binding )?precedent|d/b/a|official capacity|behalf of (?:\w+ ){1,4}(?:similarly|all))"
    r"|^\W?(?:before\b(?! (?:the|this|us|me))|in re\b|(?:on )?(?:cross-)?appeals? from|"
    r"appealed from|"
    r"(?:on )?(?:petitions? for|writ of) (?:a )?(?:review|writ|cert)|certiorari|notice\b|note:)",
    re.IGNORECASE,
)
_CAPTION = re.compile(
    r"(?:Plaintiff|Petitioner|Respondent|Appell(?:ant|ee))s?, -?(?:vs?|V|against)\b"
)
_COURT_SPEAKS = re.compile(r"\b(?:We|I) (?:affirm|reverse|conclude|grant|deny|find)|\bORDERED\b")


def is_prose(sentence: str) -> bool:
    """Whether this reads as a sentence of an opinion, not a line of a caption or a heading."""
    words = sentence.split(None, 40)[:40]
    plain = sum(word.islower() for word in words)
    if plain < 4 or plain < 0.3 * len(words):
        return sentence.startswith(("I ", "We ")) and plain > 0
    return not (
        sentence[0].islower()
        or _FRONT_MATTER.search(sentence)
        or _CAPTION.search(sentence)
        or is_byline(sentence)
        or separate_opinion(sentence)
    )


def is_followed_by_opinion(texts: Sequence[str], index: int) -> bool:
    """Whether prose follows this line before any other byline does: if not, it records a vote."""
    for text in texts[index + 1 : index + 1 + _BYLINE_TO_PROSE]:
        if is_prose(text):
            return True
        if is_byline(text) and not awaits_byline(texts[index]):
            return False
    return False


def head_length(passages: Sequence[Passage]) -> int:
    """How many of these passages, none of them a footnote, come before the first opinion."""
    texts = [passage.text for passage in passages[:_LONGEST_HEAD]]
    start = _byline(texts, len(passages))
    if start is None:
        start = next((index for index, text in enumerate(texts) if _opens(text)), 0)
        while start and passages[start - 1].paragraph == passages[start].paragraph:
            start -= 1
        # A separate opinion may be filed by itself, with no majority before it.
        above = range(max(start - 4, 0), start)
        alone = (i for i in above if separate_opinion(texts[i]) or vote(texts[i]))
        start = next(alone, start) if texts and " I " in f" {texts[start]}" else start
    above = range(max(start - 3, 0), start)
    return next((index for index in above if _is_title(texts[index])), start)


def _opens(text: str) -> bool:
    return is_prose(text) and (ends_sentence(text) or len(text) > 200) and " ) " not in text


def _is_title(text: str) -> bool:
    return len(text) < 200 and not is_prose(text) and bool(_TITLE.match(text))


def _names_judge_below(texts: list[str], index: int) -> bool:
    return index > 0 and texts[index - 1].endswith("County.")


def _byline(texts: list[str], total: int) -> int | None:
    """The byline of the first opinion. Prose above it is a syllabus, unless it is a signature."""
    prose = 0
    under_syllabus = False
    for index, text in enumerate(texts):
        separate = prose and not under_syllabus and separate_opinion(text)
        if separate and is_followed_by_opinion(texts, index):
            return None
        if is_byline(text) and not _names_judge_below(texts, index):
            early = prose < 4 or (index < total / 2 and (under_syllabus or prose < _HEADNOTES))
            if (early or delivers_opinion(text)) and is_followed_by_opinion(texts, index):
                return index
        elif is_prose(text):
            prose += 1
            if not under_syllabus and (prose > _LONGEST_ARGUMENT or _COURT_SPEAKS.search(text)):
                return None
        elif text[:8].lower() in ("syllabus", "headnote"):
            under_syllabus = True
    return None
