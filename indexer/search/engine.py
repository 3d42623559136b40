"""A search from request to page."""

import time

from dispositive.core.scope import Scope
from dispositive.indexer.research.standing import times_cited
from dispositive.indexer.search import memory
from dispositive.indexer.search.cursors import Cursor, fingerprint, read_cursor
from dispositive.indexer.search.evidence import Evidence
from dispositive.indexer.search.listing import list_page
from dispositive.indexer.search.notices import misspelt, notices
from dispositive.indexer.search.plan import Embed, Plan, make_plan
from dispositive.indexer.search.presenting import present
from dispositive.indexer.search.probe import Probe
from dispositive.indexer.search.proposals import Proposal, by_words, propose, propose_by_sentence
from dispositive.indexer.search.ranker import Ranker, shipped_ranker
from dispositive.indexer.search.ranking import answering, in_order
from dispositive.indexer.search.request import SearchRequest
from dispositive.indexer.search.results import Page
from dispositive.indexer.store.cases_index import CaseIndex

MOST_COMPARED_BY_CITATIONS = 500


def search(
    index: CaseIndex,
    embed: Embed,
    scope: Scope,
    request: SearchRequest,
    ranker: Ranker | None = None,
) -> Page:
    """One page of cases, best first, each with its best sentences."""
    ranker = ranker or shipped_ranker()
    plan = make_plan(index, scope, request)
    probe = Probe(plan.query.text, plan.vector(embed))
    evidence, edition, whole = None, None, False
    if request.cursor:
        cursor = read_cursor(request.cursor, request)
    else:
        cursor = Cursor(search=fingerprint(request), began=time.time_ns() // 1_000_000)
        proposal = propose(index, scope, plan, probe.vector)
        evidence, order = _weigh(index, scope, plan, ranker, probe, proposal)
        shown, aside = _shown_and_aside(evidence, order)
        # Most lists are the ranked cases and no more, and then the index need not count them.
        whole = proposal.every_word is not None and proposal.every_word <= {*shown, *aside}
        cursor.keys = _with_named(index, scope, plan, shown)
        cursor.unknown_outcomes = len(aside) if whole else _set_aside(index, scope, plan, aside)
        edition = proposal.edition
    listing = list_page(index, scope, plan, cursor, whole)
    evidence, numbers = _including(index, scope, plan, probe, evidence, listing.keys)
    cases = [evidence.cases[number].stored for number in numbers]
    standings = memory.kept_standings(index, scope, cases, edition)
    unknown_words = misspelt(index, scope, plan, evidence)
    return Page(
        results=present(plan, ranker, evidence, numbers, standings),
        reading=plan.query.reading,
        total=listing.total,
        total_is="best" if plan.query.by_meaning else "exact",
        unknown_outcomes=cursor.unknown_outcomes,
        counts=listing.counts,
        notices=(*plan.notices, *notices(plan, unknown_words, cursor, listing)),
        next_cursor=listing.following.write() if listing.following else None,
    )


def _weigh(
    index: CaseIndex, scope: Scope, plan: Plan, ranker: Ranker, probe: Probe, proposal: Proposal
) -> tuple[Evidence, list[int]]:
    """The evidence, and the numbers in it of the cases that answer, best first."""

    def weigh(stamps: memory.Stamps) -> tuple[Evidence, list[int]]:
        evidence = Evidence(probe, plan.viewpoint, memory.profiles(index, scope, stamps))
        answers = answering(plan, ranker, evidence, proposal.edition.cases)
        return evidence, in_order(plan, ranker, evidence, answers)

    evidence, order = weigh(proposal.stamps)
    if order or not plan.query.by_meaning or probe.vector is None:
        return evidence, order
    return weigh(propose_by_sentence(index, scope, plan, probe.vector))


def _shown_and_aside(evidence: Evidence, order: list[int]) -> tuple[list[int], list[int]]:
    """The keys of the ranked cases, and of those that are set aside for an unknown outcome."""
    shown: list[int] = []
    aside: list[int] = []
    for number in order:
        is_aside = evidence.viewpoint.is_set_aside(evidence.situations[number])
        (aside if is_aside else shown).append(evidence.cases[number].stored.key)
    return shown, aside


def _set_aside(index: CaseIndex, scope: Scope, plan: Plan, ranked: list[int]) -> int:
    if not plan.viewpoint.takes_sides or plan.viewpoint.any_outcome:
        return 0
    unknown = {"bool": {"filter": plan.listed(ranked, set_aside=True)}}
    reply = index.search(scope, {"query": unknown, "size": 0, "track_total_hits": True})
    return int(reply["hits"]["total"]["value"])


def _with_named(index: CaseIndex, scope: Scope, plan: Plan, ranked: list[int]) -> list[int]:
    """The cases that the query names go first, less those that have no sentence to show."""
    if named := list(plan.lookup.notes):
        query = {"bool": {"filter": [*plan.listed(named), {"terms": {"key": named}}]}}
        listed = memory.read_stamps(index.search(scope, memory.stamps_of(query, len(named))))
        ranked = list(dict.fromkeys([*filter(listed.__contains__, named), *ranked]))
    return _most_cited(index, scope, plan, ranked) if plan.request.sort == "cited" else ranked


def _most_cited(index: CaseIndex, scope: Scope, plan: Plan, keys: list[int]) -> list[int]:
    ranked = {"constant_score": {"filter": {"terms": {"key": keys}}, "boost": 1000}}
    query = {"bool": {"filter": plan.listed(keys), "should": [ranked, by_words(plan, [])]}}
    body = {"query": query, "size": MOST_COMPARED_BY_CITATIONS, "_source": ["links.known_as"]}
    cases = index.read(scope, body, sentences=False)
    times = dict(
        zip((stored.key for stored in cases), times_cited(index, scope, cases), strict=True)
    )
    return sorted(times, key=lambda key: -times[key])


def _including(
    index: CaseIndex,
    scope: Scope,
    plan: Plan,
    probe: Probe,
    evidence: Evidence | None,
    keys: list[int],
) -> tuple[Evidence, list[int]]:
    """Evidence that takes in these cases, and their numbers in it, less any that has gone."""
    if evidence is None or not {case.stored.key for case in evidence.cases}.issuperset(keys):
        reply = index.search(scope, memory.stamps_of({"terms": {"key": keys}}, len(keys)))
        cases = memory.profiles(index, scope, memory.read_stamps(reply))
        evidence = Evidence(probe, plan.viewpoint, cases)
    numbers = {case.stored.key: number for number, case in enumerate(evidence.cases)}
    return evidence, [numbers[key] for key in keys if key in numbers]
