"""One page of a search's list, with its total and counts.

The list is the ranked cases that the cursor holds, then every other literal match, newest first.
Under a sort by date it is all of them by date.
"""

from dataclasses import dataclass

from dispositive.core.scope import Scope
from dispositive.indexer.search.counts import aggregations, read_counts
from dispositive.indexer.search.cursors import Cursor, invalid_cursor
from dispositive.indexer.search.plan import Plan
from dispositive.indexer.search.results import Count
from dispositive.indexer.store.cases_index import CaseIndex, Query, columns, stored_cases

_UNDATED_LAST = {"desc": 0, "asc": 99_999_999}


@dataclass(frozen=True)
class Listing:
    keys: list[int]
    total: int
    counts: dict[str, list[Count]]
    following: Cursor | None
    by_date: bool  # the page reaches past the ranked cases


def list_page(index: CaseIndex, scope: Scope, plan: Plan, cursor: Cursor, whole: bool) -> Listing:
    """`whole`: the list is known to hold no case but those in the cursor."""
    limit, aggs = plan.request.limit, aggregations(plan)
    ranked = [] if plan.request.sort in ("newest", "oldest") else cursor.keys
    keys = ranked[cursor.shown : cursor.shown + limit]
    shown, room = cursor.shown + len(keys), limit - len(keys)
    if whole and ranked == cursor.keys and not aggs:
        following = cursor.model_copy(update={"shown": shown}) if shown < len(ranked) else None
        return Listing(keys, len(ranked), {}, following, by_date=False)
    listed: list[Query] = [{"terms": {"key": cursor.keys}}] if whole else plan.listed(cursor.keys)
    if plan.request.cursor:
        listed.append({"range": {"loaded_at": {"lte": cursor.began}}})
    total = {"query": {"bool": {"filter": listed}}, "size": 0, "track_total_hits": True}
    bodies = [total | {"aggs": aggs}]
    if shown >= len(ranked):
        bodies.append(_rest(plan, listed, ranked, cursor.after) | {"size": room + 1})
    counted, *replies = index.search_many(scope, bodies)
    rest = [stored for reply in replies for stored in stored_cases(reply)]
    taken = rest[:room]
    after = [int(value) for value in taken[-1].sort] if taken else cursor.after
    more = shown < len(ranked) or len(rest) > room
    return Listing(
        keys + [stored.key for stored in taken],
        counted["hits"]["total"]["value"],
        read_counts(counted.get("aggregations", {})),
        cursor.model_copy(update={"shown": shown, "after": after}) if more else None,
        by_date=bool(ranked and taken),
    )


def _rest(plan: Plan, listed: list[Query], ranked: list[int], after: list[int] | None) -> Query:
    order = "asc" if plan.request.sort == "oldest" else "desc"
    sort: list[str | Query] = [
        {"first_day": {"order": order, "missing": _UNDATED_LAST[order]}},
        "key",
    ]
    tiers = plan.forum_tiers() if plan.request.sort == "relevance" else []
    if tiers:
        sort.insert(0, "_score")
    query = {"bool": {"filter": listed, "should": tiers, "must_not": {"terms": {"key": ranked}}}}
    body = columns() | {"query": query, "sort": sort, "_source": False}
    if after is None:
        return body
    if len(after) != len(sort) or after[-2] > _UNDATED_LAST["asc"]:
        raise invalid_cursor()
    return body | {"search_after": after}
