"""How a case stands among the others that the caller can see: times cited, and warnings.

Each case is indexed with what it says of others, and the join is made here, when asked. So the
order of loading cannot matter, and a case that is deleted or revised takes its words with it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from dispositive.core.scope import Scope
from dispositive.indexer.store.cases_index import CaseIndex, Query, columns, stored_cases
from dispositive.indexer.store.cases_packing import StoredCase
from dispositive.models.citations.appeals import Reversal
from dispositive.models.citations.links import Treatment
from dispositive.models.citations.matching import concerns, is_citation
from dispositive.models.citations.overruling import Overruling

NOT_A_CITATOR = (
    "Warnings come only from the loaded cases. A case with no warning may still be bad law: "
    "check it in a citator before you rely on it."
)
_MOST_WARNINGS = 1000


@dataclass(frozen=True, slots=True)
class CitingCase:
    collection: str
    id: str
    name: str | None
    citation: str | None
    court: str | None
    date: str | None


@dataclass(frozen=True, slots=True)
class CaseWarning:
    """A later court's statement that a case no longer stands, with the sentence that says so."""

    kind: Overruling | Reversal
    in_part: bool
    text: str
    sentence: str
    sentence_index: int
    by: CitingCase


@dataclass(frozen=True, slots=True)
class Standing:
    times_cited: int = 0
    warnings: tuple[CaseWarning, ...] = ()


def standings(index: CaseIndex, scope: Scope, cases: Sequence[StoredCase]) -> list[Standing]:
    """The standing of each case, in one request."""
    if not cases:
        return []
    keys = sorted({key for stored in cases for key in stored.source["links"]["known_as"]})
    undoing = {"query": {"terms": {"links.undoes": keys}}, "size": _MOST_WARNINGS, **columns()}
    counted, undone = index.search_many(scope, [_counting(cases), undoing])
    later = sorted(stored_cases(undone), key=lambda stored: stored.source["date"] or "")
    return [
        Standing(count, tuple(filter(None, (_warning(stored, citing) for citing in later))))
        for stored, count in zip(cases, _counts(counted), strict=True)
    ]


def times_cited(index: CaseIndex, scope: Scope, cases: Sequence[StoredCase]) -> list[int]:
    return _counts(index.search(scope, _counting(cases))) if cases else []


def cited_as(stored: StoredCase) -> list[str]:
    """The keys that count as citing a case: its citations, or with none its name and year."""
    keys: list[str] = stored.source["links"]["known_as"]
    return list(filter(is_citation, keys)) or [key for key in keys if key[-4:].isdigit()]


def citing(stored: StoredCase) -> Query:
    return {"terms": {"links.cites": cited_as(stored)}}


def _counting(cases: Sequence[StoredCase]) -> Query:
    filters = {"filters": {"filters": list(map(citing, cases))}}
    return {"size": 0, "track_total_hits": False, "aggs": {"cited": filters}}


def _counts(reply: dict[str, Any]) -> list[int]:
    return [bucket["doc_count"] for bucket in reply["aggregations"]["cited"]["buckets"]]


def _warning(cited: StoredCase, later: StoredCase) -> CaseWarning | None:
    links = later.source["links"]
    if later.key == cited.key or set(links["undoes"]).isdisjoint(cited.source["links"]["known_as"]):
        return None
    caption = later.header.caption
    treatments = [Treatment(**fields) for fields in links["treatments"]]
    said = [found for found in treatments if concerns(found, caption, cited.header.caption)]
    if not said:
        return None
    strongest = min(said, key=lambda found: (found.kind == "disapproved", found.in_part))
    name = caption.cited_name or caption.citation or later.header.id
    year = f" ({caption.date[:4]})" if caption.date else ""
    return CaseWarning(
        strongest.kind,
        strongest.in_part,
        f"{strongest.kind.capitalize()}{' in part' * strongest.in_part} by {name}{year}",
        strongest.sentence,
        strongest.sentence_index,
        CitingCase(
            later.collection,
            later.header.id,
            caption.name,
            caption.citation,
            caption.court,
            caption.date,
        ),
    )
