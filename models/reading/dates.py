"""Dates, from the ways people write them to the one way we store them."""

import re
from datetime import date, datetime

from dispositive.core.errors import DispositiveError, Problem

MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[A-Za-z]{0,6}\.?"

_EARLIEST = 1600
_LONGEST = 80
_TIME = re.compile(r"(?:(?<=\d)T|,? (?:at )?)\d{1,2}:\d\d.*", re.IGNORECASE)
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/. ](\d\d?)(?:[-/. ](\d\d?))?)?|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(?:(\d\d?)[-/. ])?(\d\d?)[-/. ](\d{4})")


def normalise_date(text: str) -> str:
    """The date as YYYY-MM-DD, or as YYYY-MM or YYYY where no more is given.

    A time of day is dropped, never converted: a decision is dated where it was filed.
    """
    written = " ".join(text[:_LONGEST].split())
    words = _TIME.sub("", written).replace("–", "-").rstrip(".")
    try:
        year, *rest = _fields(words)
        whole = date(year, *rest, *[1] * (2 - len(rest)))
        if not _EARLIEST <= year <= date.today().year + 100:
            raise ValueError("its year is out of range")
    except (ValueError, OverflowError) as error:
        raise DispositiveError(
            Problem.invalid_metadata,
            f"The date {written!r} cannot be read: {error}. Write it as YYYY-MM-DD.",
        ) from error
    return whole.isoformat()[: 4 + 3 * len(rest)]


def _fields(words: str) -> list[int]:
    """The year, then the month and the day if they are given."""
    if match := _YEAR_FIRST.fullmatch(words):
        return [int(field) for field in match.groups() if field]
    if match := _YEAR_LAST.fullmatch(words):
        year = int(match[3])
        if match[1] is None:
            return [year, int(match[2])]
        smaller, larger = sorted((int(match[1]), int(match[2])))
        if smaller < larger <= 12:
            raise ValueError("either number could be the month")
        return [year, smaller, larger]
    if not re.search(r"(?<!\d)\d{4}(?!\d)", words):
        raise ValueError("it has no four-digit year")
    if not re.search(MONTH, words, re.IGNORECASE):
        raise ValueError("it names no month")
    return _spelled_out(words)


def _spelled_out(words: str) -> list[int]:
    from dateutil.parser import ParserError, parse

    words = re.sub(r"(?i)\b(?:the|this|day)\b", " ", words)
    try:
        # Two defaults show whether the day was given or filled in.
        first, second = (
            parse(words, default=datetime(2000, 1, day), ignoretz=True) for day in (1, 2)
        )
    except ParserError as error:
        raise ValueError("it is not a day of the calendar") from error
    return [first.year, first.month, *([first.day] if first == second else [])]
