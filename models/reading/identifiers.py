"""A decision's court, date, docket number and citation, from the lines of its caption."""

import re
from datetime import date

from dispositive.core.errors import DispositiveError
from dispositive.models.reading.courts import Court, resolve_court
from dispositive.models.reading.dates import MONTH, normalise_date

# From here on a caption speaks of the court below.
_BELOW = re.compile(
    r"\b(?:appeal(?:s|ed)? (?:from|by)|certiorari|error to|review (?:of|from)|certificate from|"
    r"on remand|on transfer|trial court|lower court|removed from|original proceeding)",
    re.IGNORECASE,
)
_NOTICE = re.compile(r"(?i)rules? of|reporter of|pursuant to|see superior court|published by")
_DATE = (
    rf"(?P<date>{MONTH} ?\d\d?(?:st|nd|rd|th)?,? ?\d{{4}}|\d\d?(?:st|nd|rd|th)? (?:day of )?{MONTH},? \d{{4}}"
    r"|\d\d?/\d\d?/(?:\d{4}|\d\d)\b|\d{4}-\d\d-\d\d)"
)
_DECIDED = re.compile(
    rf"\b(?:decided|decision date|date of decision|promulgated)(?: and \w+)?(?: on)?\W{{0,3}}{_DATE}",
    re.I,
)
_FILED = re.compile(
    r"\b(?:filed|filing date|issued|dated?|entered|signed|released|rendered|delivered)"
    rf"(?: on)?\W{{0,3}}{_DATE}",
    re.IGNORECASE,
)
_ALONE = re.compile(rf"(?:^|\s{{3}})\W?{_DATE}\W{{0,2}}$", re.IGNORECASE)
_SIGNED = re.compile(
    rf"(?:^|(?<=\. ))(?:dated?|signed|entered|(?:it is )?(?:so )?ordered|done)\b[^.]{{0,80}}?\b{_DATE}",
    re.IGNORECASE,
)
_ANOTHER_DAY = re.compile(
    r"(?i)argu|submit|heard|rehearing|denied|amended|modified|corrected|revised|judgment|order e|session"
)
_NUMBER = r"(?:[A-Z]{1,4}[ .-]{0,2})?\d[\w:–-]*(?:,\d{3}\b|[./]\d+| (?i:civ|cv|cr)\.? \d+| [A-Z]{1,3}\.?[A-Z]?\.? \d{4})?"
_DOCKET = re.compile(
    r"(?:\b(?:Nos?|NOS?)(?:\.:?|:| )|\b(?i:docket|case|civil action)(?i: number)?[:#]| ?^Docket) ?"
    rf"(?P<numbers>{_NUMBER}(?:(?:, |,? and | & |; ){_NUMBER}){{0,20}})"
)
_BARE_DOCKET = re.compile(
    r"(?P<numbers>\d{2,4}[-–]\d{3,5}(?:-[a-z]{2})?(?:, ?(?:\d{2,4})?-\d{3,5}){0,20}|[A-H]\d{6})\W?"
)
_CITATION = re.compile(
    r"\W?(?:Cite as:? |Citations?: |Opinion Number: )?"
    r"(\d{1,4} (?:[A-Z][A-Za-z'’]{0,6}\. ?){1,4}(?:App['’]x ?)?(?:\d[a-z]{1,2})? ?\d{1,5}"
    r"|\d{4}-(?:[A-Z]{2,6}|Ohio)-\d{1,5}|\d{4} NY Slip Op \d+ ?(?:\(U\))?|T\.C\. Memo\. \d{4}-\d+"
    r"|\d{4} (?:[A-Z]{2,3}|PA Super)(?: App)?(?: \(\w+\))? \d+(?:-U)?)(?: \(.{0,30}\))?\W?"
)


def read_court(lines: list[str]) -> Court | None:
    """The court that the caption names before it turns to the court below."""
    own = []
    for line in lines:
        below = _BELOW.search(line)
        if not _NOTICE.search(line):
            own.append(line[: below.start()] if below else line)
        if below:
            break
    words = re.findall(r"[^\s):§*|_]+", " ".join(own))
    mentions = [index for index, word in enumerate(words) if word.lower().startswith("court")]
    for mention in mentions[:3]:
        spans = [
            words[start:end]
            for start in range(max(mention - 7, 0), mention + 1)
            for end in range(mention + 1, min(mention + 14, len(words)) + 1)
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
            if match is None:
                continue
            lead = text[: match.start()].rpartition("  ")[2] or (
                above if above[-1:].isalpha() or above.endswith(":") else ""
            )
            other = pattern is not _DECIDED and (
                _BELOW.search(lead) or _ANOTHER_DAY.search(lead[-20:])
            )
            if not other and (day := _american_date(match["date"])):
                return day
    signed = (match for text in reversed(closing) if (match := _SIGNED.search(text)))
    return next((_american_date(match["date"]) for match in signed), None)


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
    below = 0
    for line in lines:
        text = " ".join(line.split())
        below = (
            3
            if _BELOW.search(text) and not re.search("(?i)certiorari|error to", text)
            else below - 1
        )
        match = _BARE_DOCKET.fullmatch(text) or (
            _DOCKET.search(text) if below <= 0 or text.startswith("No") else None
        )
        if match and not re.search(
            r"(?i)(?:D\.C\.|Ct\.|ECF|Dkt\.|Doc\.|Index|Bar|Patent|Agency) ?$", text[: match.start()]
        ):
            return match["numbers"].replace("–", "-")
    return None


def read_citation(lines: list[str]) -> str | None:
    """The citations that stand on lines of their own."""
    found = (_CITATION.fullmatch(" ".join(line.split())) for line in lines)
    cited = dict.fromkeys(
        match[1].strip() for match in found if match and not re.search(MONTH + r" \d", match[1])
    )
    return "; ".join(cited) or None
