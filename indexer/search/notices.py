"""What a reader should be told about a page, so that it cannot mislead."""

import re
from collections.abc import Iterator

from dispositive.indexer.search.cursors import Cursor
from dispositive.indexer.search.evidence import Probe
from dispositive.indexer.search.listing import Listing
from dispositive.indexer.search.plan import Plan
from dispositive.indexer.store import terms

_OR = re.compile(r"\bor\b", re.IGNORECASE)


def notices(plan: Plan, probe: Probe, cursor: Cursor, listing: Listing) -> Iterator[str]:
    request, reading = plan.request, plan.query.reading
    ors = len(_OR.findall(reading.normalized)) - len(_OR.findall(request.query))
    if reading.kind == "connectors" and ors > 0:
        yield 'Among connectors a space means "or". Put a phrase in quotes.'
    if plan.query.by_meaning and listing.total and (missing := _misspelt(plan, probe)):
        yield f"No loaded opinion has {', '.join(missing)}. Check the spelling."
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
        unsearched = (
            "" if plan.viewpoint.separate_opinions else "; separate opinions were not searched"
        )
        yield f"No loaded case answers this{unsearched}. One that is not loaded may."


def _misspelt(plan: Plan, probe: Probe) -> list[str]:
    strange = zip(probe.stems, probe.unknown, probe.rarities.holding, strict=True)
    missing = {stem for stem, unknown, cases in strange if unknown and not cases}
    words = dict.fromkeys(terms.words(plan.query.text))
    return [f'"{word}"' for word in words if terms.stem_of(word) in missing]
