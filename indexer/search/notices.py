"""What a reader should be told about a page, so that it cannot mislead."""

import re
from collections.abc import Iterator
from itertools import compress

from dispositive.core.scope import Scope
from dispositive.indexer.search.cursors import Cursor
from dispositive.indexer.search.evidence import Evidence
from dispositive.indexer.search.listing import Listing
from dispositive.indexer.search.plan import Plan
from dispositive.indexer.store import terms
from dispositive.indexer.store.cases_index import CaseIndex

_OR = re.compile(r"\bor\b", re.IGNORECASE)


def notices(
    plan: Plan, unknown_words: list[str], cursor: Cursor, listing: Listing
) -> Iterator[str]:
    request, reading = plan.request, plan.query.reading
    ors = len(_OR.findall(reading.normalized)) - len(_OR.findall(request.query))
    if reading.kind == "connectors" and ors > 0:
        yield 'Among connectors a space means "or". Put a phrase in quotes.'
    if unknown_words:
        yield f"No loaded opinion has {', '.join(unknown_words)}. Check the spelling."
    if listing.by_date:
        order = "times cited" if request.sort == "cited" else "relevance"
        yield (
            f"The first {len(cursor.keys)} cases are in order of {order}. "
            "The other matches follow, newest first."
        )
    if count := cursor.unknown_outcomes:
        cases = "1 more case is" if count == 1 else f"{count:,} more cases are"
        yield (
            f"{cases} not shown, because we could not tell how your party fared. "
            "Filter on the result unknown to read them."
        )
    parties = {count.value for count in listing.counts.get("party", ())}
    is_defendant = plan.viewpoint.party and plan.viewpoint.party.name == "defendant"
    if is_defendant and "criminal defendant" in parties and len(parties) > 1:
        criminal = next(c.count for c in listing.counts["party"] if c.value == "criminal defendant")
        yield (
            f"The defendant is a criminal defendant in {criminal:,} of these {listing.total:,} "
            'cases. Ask as "criminal defendant" or "civil defendant" for one kind alone.'
        )
    if not listing.total:
        yield "No loaded case answers this, though a case that is not loaded may." + (
            "" if plan.viewpoint.separate_opinions else " Separate opinions were not searched."
        )


def misspelt(index: CaseIndex, scope: Scope, plan: Plan, evidence: Evidence) -> list[str]:
    """The query's words, in quotes, that are no word that we know and are in no loaded case."""
    probe = evidence.probe
    if not (plan.query.by_meaning and probe.unknown.any()):
        return []
    strange = list(compress(probe.stems, probe.unknown & ~evidence.counts.any(axis=0)))
    having = ({"multi_match": {"query": s, "fields": ["stems", "separate_stems"]}} for s in strange)
    bodies = [{"query": query, "size": 0, "track_total_hits": 1} for query in having]
    absent = (not reply["hits"]["total"]["value"] for reply in index.search_many(scope, bodies))
    missing = set(compress(strange, absent))
    words = dict.fromkeys(terms.words(plan.query.text))
    return [f'"{word}"' for word in words if terms.stem_of(word) in missing]
