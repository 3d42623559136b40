"""Turn the cases of a page into results."""

from collections.abc import Sequence

from dispositive.core.scope import Scope
from dispositive.indexer.research.standing import Standing, standings
from dispositive.indexer.search.evidence import Probe
from dispositive.indexer.search.plan import Plan
from dispositive.indexer.search.quotes import choose_quotes
from dispositive.indexer.search.ranker import Ranker
from dispositive.indexer.search.ranking import Candidate, examine
from dispositive.indexer.search.results import PartyInCase, Quote, Result
from dispositive.indexer.store.cases_index import CaseIndex
from dispositive.indexer.store.cases_packing import StoredCase
from dispositive.models.dispute.perspective import describe_party
from dispositive.models.reading.hierarchy import authority

_NOTES = {
    ("helps", "lost"): "Won the point, lost the case",
    ("helps", "mixed"): "Won the point, in a mixed result",
    ("hurts", "won"): "Lost the point, won the case",
    ("hurts", "mixed"): "Lost the point, in a mixed result",
}


def present(
    index: CaseIndex,
    scope: Scope,
    plan: Plan,
    ranker: Ranker,
    probe: Probe,
    keys: Sequence[int],
    examined: Sequence[Candidate] = (),
) -> tuple[Result, ...]:
    """The results for these cases, less any that has gone. What is `examined` is not read again."""
    known = {candidate.stored.key: candidate for candidate in examined}
    found = index.fetch(scope, keys, vectors=not known.keys() >= set(keys))
    if any(_changed(known[key].stored, found[key]) for key in known.keys() & found.keys()):
        return present(index, scope, plan, ranker, probe, keys)
    cases = [found[key] for key in keys if key in found]
    results = []
    for stored, standing in zip(cases, standings(index, scope, cases), strict=True):
        candidate = known.get(stored.key) or examine(probe, plan.viewpoint, stored)
        if candidate.eligible.any():
            quotes = choose_quotes(plan, ranker, candidate, stored)
            results.append(_result(plan, stored, standing, quotes))
    return tuple(results)


def _changed(before: StoredCase, now: StoredCase) -> bool:
    """Whether the case was revised or corrected in the moment since it was ranked."""
    return before.header != now.header or before.table.kind.tobytes() != now.table.kind.tobytes()


def _result(
    plan: Plan, stored: StoredCase, standing: Standing, quotes: tuple[Quote, ...]
) -> Result:
    case = stored.header
    situation = plan.viewpoint.situation(case.dispute)
    party = note = None
    if side := situation.side:
        party = PartyInCase(side, describe_party(case.dispute, side), situation.result)
        lead = quotes[0]
        if (lead.sentence.part, lead.sentence.role) == ("majority", "holding"):
            note = _NOTES.get((str(lead.effect), situation.result))
    if plan.is_reference:
        note = plan.lookup.notes.get(stored.key, f"Cites {plan.query.reading.normalized}")
    weight = authority(case.caption.court_id, plan.forum) if plan.forum else None
    return Result(stored.collection, case, standing, quotes, party, weight, note)
