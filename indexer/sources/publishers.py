"""Whose record a JSON value or a table's row is: a user's own, or a publisher's."""

from collections.abc import Iterator, Mapping
from typing import Any

from dispositive.core.errors import Problem
from dispositive.indexer.sources import caselaw, courtlistener
from dispositive.indexer.sources.records import TEXT_FIELDS, plain, read_record
from dispositive.indexer.sources.results import Found, Piece, attempt, failed, refused

_LISTS = ("results", "cases", "decisions", "records", "data")
_POINTERS = {
    "webhook": "a CourtListener alert",
    "caseName": "a CourtListener search result",
    "normalized_citations": "a CourtListener citation look-up",
}


def read_value(file: str, origin: str, value: Any) -> Iterator[Found]:
    """A record, or a list or page of them."""
    listed = value
    if isinstance(value, Mapping) and not _has_text(value):
        listed = next((value[name] for name in _LISTS if isinstance(value.get(name), list)), value)
    if not isinstance(listed, list):
        yield _read_one(file, origin, value)
        return
    for number, record in enumerate(listed, 1):
        yield _read_one(file, f"{origin}, item {number}", record)


def _has_text(record: Mapping[str, Any]) -> bool:
    return any(plain(name) in TEXT_FIELDS for name in record)


def _read_one(file: str, origin: str, record: Any) -> Found:
    if isinstance(record, Exception):
        return failed(origin, record)
    if not isinstance(record, Mapping) or "text" in record:
        return read_record(origin, record)
    try:
        return _published(file, origin, record) or read_record(origin, record)
    except Exception as error:
        return failed(origin, error)


def _published(file: str, origin: str, record: Mapping[str, Any]) -> Found | None:
    if kind := courtlistener.record_kind(record):
        return courtlistener.as_piece(file, origin, kind, record)
    if _has_text(record):
        return None
    if caselaw.is_case(record):
        name = record.get("file_name")
        if not record.get("casebody"):
            return Piece(file, origin, "cap_list", str(name), dict(record))
        if name == caselaw.place_in_volume(file)[1]:
            return Piece(file, origin, "cap_case", name, dict(record))
        return attempt(origin, caselaw.decision_from_case, record)
    if pointer := next((what for name, what in _POINTERS.items() if name in record), None):
        detail = f"It is {pointer}, without the opinion's text. Load the opinion's own record."
        return refused(origin, Problem.not_a_decision, detail)
    if caselaw.is_catalogue_entry(record):
        return Piece(file, origin, "cap_list", "", {})
    return None
