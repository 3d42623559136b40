"""A caption's name as it is cited: the first party on each side, without titles or roles."""

import re
from functools import lru_cache

from dispositive.indexer.search.interpret import VERSUS
from dispositive.models.reading.case_name import proper_case

_FORMS = r"Inc|Incorporated|Co|Corp|Ltd|L\.?L\.?[CP]|L\.?P|N\.?A|P\.?L\.?L\.?C|P\.?[AC]|S\.?A|PLC"
# A comma ends the first party, unless a company's form or the rest of a firm's name follows it.
_END = re.compile(
    rf",(?!\s*(?:(?:{_FORMS})\b|(?:\w+,\s){{0,3}}\w+\s&))|;"
    r"|\s\((?:as|by|an?|on)\s|\bet\.? (?:al|ux|vir)\b"
    rf"|(?:(?<=\bInc\.)|(?<=\bCorp\.)|(?<=\bLLC))\sand\b",
    re.IGNORECASE,
)
_PERSON = re.compile(
    r"[A-Z][\w'’-]+\s(?:[A-Z]\.\s?)+(?P<surname>[A-Z][\w'’-]+)(?: and \w*\s?[A-Z]\..*)?"
)
_GIVEN_NAMES = re.compile(r"(?:[A-Z][a-z]+\s|[A-Z]\.\s?)+(?P<surname>(?:Mc)?[A-Z][A-Z'’-]{2,})")
_REMARK = re.compile(r"\s\([A-Z][a-z]+\)$")


@lru_cache(4096)  # the reader cites one case for each of its sentences
def short_name(name: str) -> str:
    name = " ".join(name.split())
    remark = found[0] if (found := _REMARK.search(name)) else ""
    parties = VERSUS.split(name.removesuffix(remark), maxsplit=2)[:2]
    shouted = not re.search(r"[a-z]{3}", name) or any(re.search(r"[A-Z]{5}", p) for p in parties)
    short = " v. ".join(_party(party, shouted) for party in parties)
    return short + remark if all(map(_first, parties)) else name


def _first(party: str) -> str:
    first = _END.split(party, maxsplit=1)[0].strip(" ,*")
    return re.sub(r"(?i)^(united states) of america$", r"\1", first)


def _party(party: str, shouted: bool) -> str:
    first = _first(party)
    if person := _PERSON.fullmatch(first) or (shouted and _GIVEN_NAMES.fullmatch(first)):
        first = person["surname"]
    return proper_case(first) if shouted else first
