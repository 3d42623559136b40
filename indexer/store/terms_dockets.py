"""Docket numbers in a form that does not depend on how they were typed."""

import re

from dispositive.indexer.store.terms import fold

_DASHES = re.compile(r"\s*[-‐‑‒–—−]\s*")
_LIST = re.compile(r"[;,&]|\band\b")
_LABEL = re.compile(
    r"\b(?:(?:civil|criminal) action|(?:civ|crim)\. ?a\b|civil|criminal|case|docket|appeal"
    r"|numbers?|nos?)(?![a-z-])|\([a-z -]*\)"
)
_JUDGES_INITIALS = re.compile(r"(?<=\d)(?:-[a-z]{2,4})+$")
_PIECE = re.compile(r"[a-z]+|\d+")


def docket_key(docket: str) -> str:
    """One docket, less "No.", judges' initials and leading zeros: "4:23-cv-00023" is 4-23-cv-23."""
    bare = _LABEL.sub(" ", _DASHES.sub("-", " ".join(fold(docket).split()))).strip(" .")
    pieces = _PIECE.findall(_JUDGES_INITIALS.sub("", bare))
    return "-".join(piece.lstrip("0") or "0" for piece in pieces)[:200]


def docket_keys(dockets: str | None) -> list[str]:
    """The keys under which a case is found. A comma may part two dockets or lie within one."""
    if not dockets:
        return []
    keys = {docket_key(docket) for docket in (dockets, *_LIST.split(dockets))}
    return sorted(key for key in keys if any(map(str.isdigit, key)))
