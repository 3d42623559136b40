"""A decision's court, date, docket number and citation, from the lines of its caption."""

import re
from datetime import date
from itertools import pairwise

from dispositive.core.errors import DispositiveError
from dispositive.models.reading.court_list import Court
from dispositive.models.reading.courts import resolve_court
from dispositive.models.reading.dates import MONTH, normalise_date
from dispositive.models.reading.head import is_prose

_COURT_NAME_WORDS = 7, 14  # before and after the word "court"
_ABOUT_THE_COURT_BELOW = 3  # lines

# From here on a caption speaks of the court below.
_BELOW = re.compile(
    r"(?i)\b(?:appeal(?:s|ed)? (?:from|by)|review (?:of|from)|certificate from|on remand|"
    r"on transfer|trial court|lower court|removed from|(?P<writ>certiorari|error to))"
)
_NOTICE = re.compile(r"(?i)rules? of|reporter of|pursuant to|see superior court|published by")

_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = (
    rf"(?P<date>{MONTH} ?{_DAY},? ?\d{{4}}|{_DAY} (?:day of )?{MONTH},? \d{{4}}"
    r"|\d\d?/\d\d?/(?:\d{4}|\d\d)\b|\d{4}-\d\d-\d\d)"
)
_DECIDED = re.compile(
    rf"(?i)\b(?:decided|decision date|promulgated)(?: and \w+)?(?: on)?\W{{0,3}}{_DATE}"
)
_FILED = re.compile(
    r"(?i)\b(?:filed|filing date|issued|dated?|entered|released|rendered|delivered)"
    rf"(?: on)?\W{{0,3}}{_DATE}"
)
_ALONE = re.compile(rf"(?i)(?:^|\s{{3}})\W?{_DATE}(?:\W{{0,2}}$|\s{{3}}|.* Clerk$|,? \d\d?:\d\d)")
_SIGNED = re.compile(
    r"(?i)(?:^|(?<=\. ))(?:dated?|signed|entered|(?:it is )?(?:so )?ordered|done)\b"
    rf"[^.]{{0,80}}?\b{_DATE}"
)
_ANOTHER_DAY = re.compile(
    r"(?i)argued|submit|heard|rehearing|denied|amended|modified|corrected|revised|judgment|"
    r"order e|session|sentence"
)

_NUMBER = (
    r"(?:[A-Z]{1,4}[ .-]{0,2})?\d[\w:–-]*"
    r"(?:,\d{3}\b|[./]\d+| (?i:civ|cv|cr)\.? \d+| [A-Z]{2,3} \d{4})?"
)
_DOCKET = re.compile(
    r"(?:\b(?:Nos?|NOS?)(?:\.:?|:| )|\b(?i:docket|case|civil action)(?i: number)?[:#]|^Docket) ?"
    rf"(?P<numbers>{_NUMBER}(?:(?:, |,? and | & |; ){_NUMBER}){{0,20}})"
)
_BARE_DOCKET = re.compile(
    r"(?P<numbers>\d{2,4}[-–]\d{3,5}(?:-[a-z]{2})?(?:, ?(?:\d{2,4})?-\d{3,5}){0,20}|[A-H]\d{6}|"
    r"\d{4,6}/\d\d(?:\d\d)?|(?:\d:)?\d\d-?(?i:cv|cr)-?\d+[\w-]*)(?:,? \(.*\))?\W?"
)
_CALENDAR_NUMBER = re.compile(r"^Nos?\. \d[^A-Z]{0,40}Dockets? (?=\d)")  # "No. 365, Docket 85-1329"
_ANOTHER_NUMBER = re.compile(r"(?i)(?:D\.?C\.?|Ct\.|ECF|Dkt\.|Doc\.|Index|Bar|Patent|Agency) ?$")

_NEUTRAL = (
    r"\d{4}-(?:[A-Z]{2,6}|Ohio)-\d{1,5}|\d{4} NY Slip Op \d+(?: ?\(U\))?|T\.C\. Memo\. \d{4}-\d+"
    r"|\d{4} (?:[A-Z]{2,3}|PA Super)(?: App)?(?: \(\w+\))? \d+(?:-U)?"
)
_CITATION = re.compile(
    r"\W?(?:Cite as:? |Citations?: |Opinion Number: |(?i:in the supreme court of [a-z ]+ ))?"
    rf"(\d{{1,4}} (?!{MONTH} )(?:[A-Z][A-Za-z'’]{{0,6}}\. ?){{1,4}}(?:App['’]x ?)?"
    rf"(?:\d[a-z]{{1,2}})? ?\d{{1,5}}|{_NEUTRAL})(?: [(\[].{{0,30}}[)\]]| No\. .*)?\W?"
)


def read_court(lines: list[str]) -> Court | None:
    """The court that the caption names before it turns to the court below."""
    own = []
    for line in lines:
        below = _BELOW.search(line)
        if not _NOTICE.search(line) and not (len(line) > 90 and is_prose(line)):
            own.append(line[: below.start()] if below else line)
        if below:
            break
    words = re.findall(r"[^\s):§*|_}]+", " ".join(own))
    mentions = [
        index
        for index, (previous, word) in enumerate(pairwise(["", *map(str.lower, words)]))
        if word.startswith("court") or (previous, word) == ("appeals", "board")
    ]
    before, after = _COURT_NAME_WORDS
    for mention in mentions[:3]:
        spans = [
            words[start:end]
            for start in range(max(mention - before, 0), mention + 1)
            if not (start and words[start - 1].lower() in ("states", "u.s."))
            for end in range(mention + 1, min(mention + after, len(words)) + 1)
        ]
        for span in sorted(spans, key=len, reverse=True):
            if len(span) > 1 and (court := resolve_court(" ".join(span))):
                return court
    return None


def read_date(lines: list[str], closing: list[str]) -> str | None:
    """The day of decision: from the caption, or else from beside the judge's signature."""
    plain = [" ".join(line.split()) for line in lines]
    for pattern, texts in ((_DECIDED, plain), (_FILED, plain), (_ALONE, lines)):
        for above, text in zip(["", *plain], texts, strict=False):
            match = pattern.search(text)
            if match is None or _is_another_day(above, text[: match.start()], pattern):
                continue
            if day := _american_date(match["date"]):
                return day
    signed = (match for text in reversed(closing) if (match := _SIGNED.search(text)))
    return next((_american_date(match["date"]) for match in signed), None)


def _is_another_day(above: str, before: str, pattern: re.Pattern[str]) -> bool:
    """Whether a date is that of the argument, a rehearing, or a ruling below."""
    if is_prose(before):
        return True
    lead = before or (above if above[-1:].isalpha() or above.endswith(":") else "")
    return pattern is not _DECIDED and bool(_BELOW.search(lead) or _ANOTHER_DAY.search(lead[-20:]))


def _american_date(written: str) -> str | None:
    """A court of the United States writes the month first."""
    if "/" in written:
        month, day, year = written.split("/")
        if len(year) == 2:
            year = f"{19 if int(year) > date.today().year % 100 else 20}{year}"
        written = f"{year}-{month}-{day}"
    try:
        return normalise_date(re.sub(r"(?<=[,.])(?=\d)", " ", written))
    except DispositiveError:
        return None


def read_docket(lines: list[str]) -> str | None:
    below_until = 0
    for index, line in enumerate(lines):
        text = " ".join(line.split())
        if (below := _BELOW.search(text)) and not below["writ"]:
            below_until = index + _ABOUT_THE_COURT_BELOW
        text = _CALENDAR_NUMBER.sub("No. ", text)
        match = _BARE_DOCKET.fullmatch(text) or _DOCKET.search(text)
        if match is None:
            continue
        before = text[: match.start()]
        if not before or not (index < below_until or _is_another_number(before)):
            return re.sub(r"--|–", "-", match["numbers"]).strip("-:")
    return None


def _is_another_number(before: str) -> bool:
    """The court below has its number too, and so may a party: "School District No. 4"."""
    party = re.search(r"(?i)(?:district|local|union|lodge|company|co\.),? $", before)
    return bool(party or _ANOTHER_NUMBER.search(before) or is_prose(before))


def read_citation(lines: list[str]) -> str | None:
    """The citations that stand on lines of their own."""
    found = (_CITATION.fullmatch(" ".join(line.split())) for line in lines)
    return "; ".join(dict.fromkeys(match[1] for match in found if match)) or None
