"""A request's filters on whole cases, as Elasticsearch queries."""

import re
from collections.abc import Iterator

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.search.request import SearchRequest
from dispositive.indexer.store import terms
from dispositive.indexer.store.cases import day_range
from dispositive.indexer.store.cases_index import Query, any_of
from dispositive.indexer.store.terms_dockets import docket_key
from dispositive.models.citations.names import party_words
from dispositive.models.reading.courts import resolve_court, resolve_jurisdiction
from dispositive.models.reading.dates import normalise_date

# A filter whose values are stored as they are, and the field that holds them.
PLAIN_FIELDS = {
    "winner": "winner",
    "case_type": "case_type",
    "posture": "posture",
    "disposition": "disposition",
    "publication": "publication",
    "level": "court_level",
    "collection": "collection",
}
_SHORTENED = re.compile(r"\b(?:[A-Za-z]{2,6}\.(?=\s|$)|[A-Za-z]{2,5}['’][a-rt-z]s?\b)")
_TITLES = frozenset({"judge", "justice", "chief", "magistrate", "hon", "honorable", "the", "j"})


def case_filters(request: SearchRequest) -> list[Query]:
    return list(_filters(request))


def _filters(request: SearchRequest) -> Iterator[Query]:
    for name, field in PLAIN_FIELDS.items():
        if values := getattr(request, name):
            yield {"terms": {field: values}}
    if request.court:
        yield any_of(map(_court, request.court))
    if request.jurisdiction:
        yield {"terms": {"jurisdiction": [*map(_jurisdiction, request.jurisdiction)]}}
    yield from _dates(request.date_from, request.date_to)
    if request.judge:
        names = [word for word in terms.words(request.judge) if word not in _TITLES]
        yield {"match": {"judge_words": {"query": " ".join(names), "operator": "and"}}}
    if request.party_name:
        yield from named(request.party_name) or [{"match_none": {}}]
    if request.docket:
        yield {"term": {"dockets": docket_key(request.docket)}}


def name_words(party: str) -> list[str]:
    """The words that a caption must have to name this party: not "Inc." or "the"."""
    words = terms.words(party)
    return [word for word in words if party_words(word) or not word.isalpha()] or words


def named(party: str) -> list[Query]:
    """A caption with the party's words, for which "Bd." and "Ass'n" may stand."""
    shortened = set(terms.words(" ".join(_SHORTENED.findall(party))))
    return [
        {"regexp": {"name_words": ".*".join(word) + ".*"}}
        if word in shortened
        else {"term": {"name_words": word}}
        for word in name_words(party)
    ]


def forum_id(forum: str) -> str:
    if court := resolve_court(forum):
        return court.id
    raise unknown_court(forum)


def unknown_court(written: str) -> DispositiveError:
    return DispositiveError(
        Problem.unknown_court,
        f'"{written}" names no court that we know, or more than one. Give its full name, its '
        'abbreviation ("9th Cir.", "S.D.N.Y.") or its id ("ca9").',
    )


def _court(written: str) -> Query:
    """A court that could not be resolved is stored, and so is found, as it was written."""
    court = resolve_court(written)
    return {"term": {"court_id": court.id} if court else {"court": written}}


def _jurisdiction(written: str) -> str:
    if jurisdiction := resolve_jurisdiction(written):
        return jurisdiction
    raise DispositiveError(
        Problem.invalid_request,
        f'jurisdiction: "{written}" is not known. Give "federal", or a state or its abbreviation.',
    )


def _dates(date_from: str | None, date_to: str | None) -> Iterator[Query]:
    """A case dated only by its year passes if any day of that year would."""
    first = _days("date_from", date_from)[0] if date_from else None
    last = _days("date_to", date_to)[1] if date_to else None
    if first and last and first > last:
        raise DispositiveError(
            Problem.invalid_date_range,
            f"date_from ({date_from}) is later than date_to ({date_to}). Swap them or drop one.",
        )
    if first:
        yield {"range": {"last_day": {"gte": first}}}
    if last:
        yield {"range": {"first_day": {"lte": last}}}


def _days(name: str, written: str) -> tuple[int, int]:
    try:
        return day_range(normalise_date(written))
    except DispositiveError as error:
        raise DispositiveError(Problem.invalid_request, f"{name}: {error.detail}") from error
