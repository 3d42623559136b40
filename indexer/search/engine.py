"""A search from request to page."""

import time

from dispositive.core.scope import Scope
from dispositive.indexer.research.standing import times_cited
from dispositive.indexer.search.cursors import Cursor, fingerprint, invalid_cursor, read_cursor
from dispositive.indexer.search.evidence import Probe
from dispositive.indexer.search.listing import list_page
from dispositive.indexer.search.notices import notices
from dispositive.indexer.search.plan import Embed, Plan, make_plan
from dispositive.indexer.search.presenting import present
from dispositive.indexer.search.ranker import Ranker, shipped_ranker
from dispositive.indexer.search.ranking import Candidate, by_words, in_order, is_answer, propose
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
    if request.cursor:
        cursor = read_cursor(request.cursor, request)
        if len(cursor.rarities.holding) != len(plan.stems):
            raise invalid_cursor()
        probe = Probe(plan.query.text, cursor.rarities, plan.vector(embed))
        candidates = []
    else:
        began = time.time_ns() // 1_000_000
        probe, proposed = propose(index, scope, plan, plan.vector(embed))
        candidates = [found for found in proposed if is_answer(plan, ranker, found)]
        cursor = Cursor(search=fingerprint(request), began=began, rarities=probe.rarities)
        cursor.keys, cursor.unknown_outcomes = _rank(index, scope, plan, ranker, candidates)
    listing = list_page(index, scope, plan, cursor)
    return Page(
        results=present(index, scope, plan, ranker, probe, listing.keys, candidates),
        reading=plan.query.reading,
        total=listing.total,
        total_is="best" if plan.query.by_meaning else "exact",
        unknown_outcomes=cursor.unknown_outcomes,
        counts=listing.counts,
        notices=(*plan.notices, *notices(plan, probe, cursor, listing)),
        next_cursor=listing.following.write() if listing.following else None,
    )


def _rank(
    index: CaseIndex, scope: Scope, plan: Plan, ranker: Ranker, candidates: list[Candidate]
) -> tuple[list[int], int]:
    """The keys of the ranked cases, and how many cases are set aside for an unknown outcome."""
    viewpoint = plan.viewpoint
    shown: list[int] = []
    aside: list[int] = []
    for candidate in in_order(plan, ranker, candidates):
        situation = viewpoint.situation(candidate.stored.header.dispute)
        (aside if viewpoint.is_set_aside(situation) else shown).append(candidate.stored.key)
    keys = list(dict.fromkeys([*_named(index, scope, plan), *shown]))
    if plan.request.sort == "cited":
        keys = _most_cited(index, scope, plan, keys)
    if not viewpoint.takes_sides or viewpoint.any_outcome:
        return keys, 0
    unknown = {"bool": {"filter": plan.listed(aside, set_aside=True)}}
    reply = index.search(scope, {"query": unknown, "size": 0, "track_total_hits": True})
    return keys, reply["hits"]["total"]["value"]


def _named(index: CaseIndex, scope: Scope, plan: Plan) -> list[int]:
    """The cases that the query names, less those that have no sentence to show."""
    named = list(plan.lookup.notes)
    if not named:
        return []
    query = {"bool": {"filter": [*plan.listed(named), {"terms": {"key": named}}]}}
    body = {"query": query, "size": len(named), "_source": False}
    listed = {stored.key for stored in index.read(scope, body, sentences=False)}
    return [key for key in named if key in listed]


def _most_cited(index: CaseIndex, scope: Scope, plan: Plan, keys: list[int]) -> list[int]:
    ranked = {"constant_score": {"filter": {"terms": {"key": keys}}, "boost": 1000}}
    query = {"bool": {"filter": plan.listed(keys), "should": [ranked, by_words(plan, [])]}}
    body = {"query": query, "size": MOST_COMPARED_BY_CITATIONS, "_source": ["links.known_as"]}
    cases = index.read(scope, body, sentences=False)
    times = dict(
        zip((stored.key for stored in cases), times_cited(index, scope, cases), strict=True)
    )
    return sorted(times, key=lambda key: -times[key])
