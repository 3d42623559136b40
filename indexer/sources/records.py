"""A user's record of a decision, checked once for every way in."""

import re
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, get_args

from dispositive.core import vocabulary
from dispositive.core.case import Decision, Page, Party
from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.sources import limits
from dispositive.indexer.sources.results import Read, attempt
from dispositive.models.reading.dates import normalise_date

# Each field's spellings, the preferred first, without case or punctuation.
TEXT_FIELDS = ("text", "fulltext", "opiniontext", "plaintext")
_WORD_FIELDS = {
    "name": ("name", "casename", "caption", "title"),
    "court": ("court", "courtname", "courtid"),
    "citation": ("citation", "citations", "cite"),
    "docket": ("docket", "docketnumber", "docketno", "casenumber", "caseno"),
    "judge": ("judge", "judges"),
    "url": ("url",),
    "last_page": ("lastpage",),
}
_DATE_FIELDS = ("date", "decisiondate", "datedecided", "datefiled", "decided")
_CHOICE_FIELDS = {
    "winner": vocabulary.Winner,
    "case_type": vocabulary.CaseType,
    "posture": vocabulary.Posture,
    "disposition": vocabulary.Disposition,
    "publication": vocabulary.Publication,
}
_SYNONYMS = {"appellant": "petitioner", "appellee": "respondent"}
_NOT_KNOWN = {"", "unknown", "na", "null", "none"}
_YES_OR_NO = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_UNPRINTED = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\ufeff]")
_UNDECODED = re.compile("[\ud800-\udfff]")


def plain(name: object) -> str:
    """A name without letter case, spaces or punctuation: `Case Type` is `case_type`."""
    return re.sub(r"[\W_]+", "", str(name).lower())


def decision_from_record(record: Mapping[str, Any]) -> Decision:
    """Check a record. Unknown fields are ignored; a null or empty field is one not given."""
    if not isinstance(record, Mapping):
        raise _invalid('A record must be an object, such as {"text": "..."}.')
    fields = _given(record)
    text = _text(_first(fields, TEXT_FIELDS))
    known: dict[str, Any] = {
        name: _words(name, _first(fields, spellings)) for name, spellings in _WORD_FIELDS.items()
    }
    for name, choices in _CHOICE_FIELDS.items():
        known[name] = _choice(name, fields.get(plain(name)), choices)
    if known["url"] and not known["url"].lower().startswith(("http://", "https://")):
        raise _invalid(f"url is {known['url'][:80]!r}. Give an address that starts with https://.")
    date = _words("date", _first(fields, _DATE_FIELDS))
    return Decision(
        text=text,
        id=_identifier(fields.get("id")),
        date=normalise_date(date) if date and plain(date) not in _NOT_KNOWN else None,
        pages=_pages(fields.get("pages"), len(text)),
        petitioner=_party("petitioner", fields),
        respondent=_party("respondent", fields),
        merits=_merits(fields.get("merits")),
        **known,
    )


def read_record(origin: str, record: Mapping[str, Any]) -> Read:
    """The same check, with a fault reported and not raised."""
    return attempt(origin, decision_from_record, record)


def record_from_decision(decision: Decision) -> dict[str, Any]:
    """The record, ready for JSON, from which `decision_from_record` gets the same decision."""
    record = asdict(decision)
    record["pages"] = list(record["pages"]) or None
    return {name: value for name, value in record.items() if value is not None}


def _invalid(detail: str) -> DispositiveError:
    return DispositiveError(Problem.invalid_metadata, detail)


def _given(record: Mapping[str, Any]) -> dict[str, list[Any]]:
    """The values under each name. `Date` and `date` are one name."""
    fields: dict[str, list[Any]] = {}
    for name, value in record.items():
        if value is not None and not (isinstance(value, str) and not value.strip()):
            fields.setdefault(plain(name), []).append(value)
    return fields


def _first(fields: dict[str, list[Any]], spellings: tuple[str, ...]) -> list[Any] | None:
    return next((fields[name] for name in spellings if name in fields), None)


def _only(name: str, values: list[Any] | None) -> Any:
    if values and any(value != values[0] for value in values[1:]):
        raise _invalid(f"{name} is given twice, with different values. Keep one.")
    return values[0] if values else None


def _decoded(name: str, words: str) -> str:
    if not words.isascii() and _UNDECODED.search(words):
        raise DispositiveError(
            Problem.unreadable_document,
            f"{name} has bytes that are not valid UTF-8. Save the file as UTF-8.",
        )
    return words


def _text(values: list[Any] | None) -> str:
    text = _only("text", values)
    if text is not None and not isinstance(text, str):
        raise _invalid(f"text must be one string, not {type(text).__name__}.")
    if text and len(text) > limits.MAX_TEXT_CHARACTERS:
        raise limits.too_large("The text", limits.MAX_TEXT_CHARACTERS, "characters")
    if not text or not re.search(r"[^\W\d_]", text):
        raise DispositiveError(
            Problem.not_a_decision, "It has no text. Put the decision's words in a field `text`."
        )
    return _decoded("text", text).replace("\r\n", "\n").replace("\r", "\n")


def _words(name: str, values: list[Any] | None) -> str | None:
    """A string, a number or a list of them, as one line."""
    value = _only(name, values)
    words = []
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, float) and item.is_integer():
            item = int(item)
        if isinstance(item, bool) or not isinstance(item, str | int | float | None):
            raise _invalid(f"{name} must be text or a number, not {type(item).__name__}.")
        if item is not None and item == item:  # data frames write NaN for an empty cell
            words.append(" ".join(_UNPRINTED.sub("", str(item)).split()))
    line = "; ".join(filter(None, words))
    if len(line) > limits.MAX_FIELD_CHARACTERS:
        raise _invalid(f"{name} is over {limits.MAX_FIELD_CHARACTERS:,} characters. Shorten it.")
    return _decoded(name, line) or None


def _identifier(values: list[Any] | None) -> str | None:
    given = _words("id", values)
    if given and (len(given.encode()) > limits.MAX_ID_BYTES or not given.isprintable()):
        raise _invalid(f"id must be printable and at most {limits.MAX_ID_BYTES} bytes. Change it.")
    return given and re.sub(r"^(\d+)\.0$", r"\1", given)  # as a data frame writes a number


def _choice(name: str, values: list[Any] | None, choices: object) -> Any:
    given = _words(name, values) or ""
    spelling = plain(given)
    if spelling in _NOT_KNOWN:
        return None
    known = {plain(choice): choice for choice in get_args(choices)}
    if choice := known.get(_SYNONYMS.get(spelling, spelling)):
        return choice
    raise _invalid(
        f"{name} is {given[:80]!r}. Use one of {', '.join(known.values())}, or leave it out."
    )


def _merits(values: list[Any] | None) -> bool | None:
    value = _only("merits", values)
    spelling = plain(value if isinstance(value, bool) else _words("merits", values))
    if spelling not in _YES_OR_NO and spelling not in _NOT_KNOWN:
        raise _invalid(f"merits is {str(value)[:80]!r}. Use true or false, or leave it out.")
    return _YES_OR_NO.get(spelling)


def _party(side: str, fields: dict[str, list[Any]]) -> Party | None:
    """A party given as a name, as an object, or in columns such as `petitioner_kind`."""
    value = _only(side, fields.get(side))
    own = {name.removeprefix(side): fields[name] for name in fields if name.startswith(side)}
    own |= _given(value if isinstance(value, Mapping) else {"name": value})
    party = Party(
        _words(f"{side}.name", own.get("name")),
        _choice(f"{side}.trial_role", own.get("trialrole"), vocabulary.TrialRole) or "unknown",
        _choice(f"{side}.kind", own.get("kind"), vocabulary.Kind) or "unknown",
    )
    return party if party != Party() else None


def _pages(values: list[Any] | None, length: int) -> tuple[Page, ...]:
    value = _only("pages", values)
    if not isinstance(value, list | tuple):  # in most exports `pages` is a count or a range
        return ()
    if len(value) > limits.MAX_PAGES:
        raise limits.too_large("The decision", limits.MAX_PAGES, "pages")
    pages: list[Page] = []
    for page in value:
        start = page.get("start") if isinstance(page, Mapping) else None
        previous = pages[-1].start if pages else 0
        if not isinstance(start, int) or not previous <= start <= length:
            raise _invalid(
                'pages must be like [{"start": 0, "number": "1"}], with offsets into the text '
                "in rising order."
            )
        pages.append(Page(start, _words("pages", [page.get("number")]) or str(len(pages) + 1)))
    return tuple(pages)
