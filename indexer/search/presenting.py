"""Turn the cases of a page into results."""

from collections.abc import Sequence

from dispositive.indexer.research.standing import Standing
from dispositive.indexer.search.evidence import Evidence
from dispositive.indexer.search.plan import Plan
from dispositive.indexer.search.quotes import Quotable
from dispositive.indexer.search.ranker import Ranker
from dispositive.indexer.search.results import PartyInCase, Quote, Result
from dispositive.indexer.search.viewpoint import Situation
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
    plan: Plan,
    ranker: Ranker,
    evidence: Evidence,
    numbers: Sequence[int],
    standings: Sequence[Standing],
) -> tuple[Result, ...]:
    """The results for the cases of these numbers, less any that has no sentence to show."""
    if not numbers:
        return ()
    quotable = Quotable(plan, ranker, evidence, numbers)
    return tuple(
        _result(plan, evidence.cases[number].stored, evidence.situations[number], standing, quotes)
        for number, standing in zip(numbers, standings, strict=True)
        if (quotes := quotable.choose(number))
    )


def _result(
    plan: Plan,
    stored: StoredCase,
    situation: Situation,
    standing: Standing,
    quotes: tuple[Quote, ...],
) -> Result:
    case = stored.header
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
