"""Tests new rulings against every matter and saved search, in batches, away from the loading."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.scope import Scope
from dispositive.indexer.records.alerts import (
    ALERTS,
    ARRIVALS,
    Alert,
    AlertCase,
    AlertSentence,
    Arrival,
    Effect,
)
from dispositive.indexer.records.matters import MATTERS, SEARCHES, Matter, Watch
from dispositive.indexer.records.shelf import RECORDS, derived_id, exactly, now
from dispositive.indexer.search.cite import cite
from dispositive.indexer.search.request import SearchRequest
from dispositive.indexer.search.results import Quote, Result
from dispositive.indexer.search.voices import CAUTIONS, voice_of
from dispositive.indexer.search.watch import answers
from dispositive.indexer.store.cases import numeric_key
from dispositive.indexer.store.cases_index import CaseIndex
from dispositive.indexer.store.cluster import Cluster
from dispositive.workers.sifting import embedder, sift
from dispositive.workers.webhooks import queue_deliveries

# A batch waits for a lull in the loading, but not for long.
BATCH = 200
LULL = timedelta(seconds=2)
LONGEST_WAIT = timedelta(seconds=30)
SENTENCES_WEIGHED = 8
SENTENCES_KEPT = 3

log = logging.getLogger(__name__)


def note_arrivals(cluster: Cluster, cases: Sequence[tuple[str, str]]) -> None:
    """Remember these collections and ids, unless nobody is watching."""
    if cases and cluster.count(RECORDS, exactly({"alerts": True})):
        arrivals = [
            Arrival(id=derived_id(collection, case_id), collection=collection, case_id=case_id)
            for collection, case_id in cases
        ]
        ARRIVALS.put(cluster, arrivals, refresh=False)


def raise_alerts(cluster: Cluster, moment: datetime | None = None) -> None:
    """Deal with one batch of arrivals. If it is cut short, doing it again adds nothing twice."""
    moment, arrivals = moment or now(), ARRIVALS.first(cluster, BATCH)
    if not arrivals or not (
        len(arrivals) == BATCH
        or moment - arrivals[-1].created_at >= LULL
        or moment - arrivals[0].created_at >= LONGEST_WAIT
    ):
        return
    watches: list[Watch] = [
        *MATTERS.scan(cluster, alerts=True),
        *SEARCHES.scan(cluster, alerts=True),
    ]
    found = list(_match(CaseIndex(cluster), watches, arrivals))
    # Dated as they are stored, one after another, so that a poller's cursor can pass none by.
    stamp = now()
    alerts = [
        alert.model_copy(update={"created_at": stamp + timedelta(microseconds=number)})
        for number, (_, alert) in enumerate(found)
    ]
    ALERTS.add(cluster, alerts)
    queue_deliveries(cluster, alerts)
    # One that was purged while we worked must not keep an alert.
    keys = [_shelf_key(watch) for watch, _ in found]
    standing = cluster.mget(RECORDS, set(keys), source=False)
    ALERTS.delete(cluster, *(a for a, key in zip(alerts, keys, strict=True) if key not in standing))
    ARRIVALS.delete(cluster, *arrivals)


def _shelf_key(watch: Watch) -> str:
    return (MATTERS if isinstance(watch, Matter) else SEARCHES).key(watch.firm, watch.id)


def _match(
    index: CaseIndex, watches: Sequence[Watch], arrivals: Sequence[Arrival]
) -> Iterator[tuple[Watch, Alert]]:
    index.cluster.refresh(index.index)
    arrived = {numeric_key(each.collection, each.case_id): each for each in arrivals}
    collections = tuple({each.collection for each in arrivals})
    asked = [(watch, watch.requests()) for watch in watches]
    candidates = sift(index, collections, arrived, {r for _, requests in asked for r in requests})
    for watch, requests in asked:
        found: dict[tuple[str, str], list[Alert]] = defaultdict(list)
        for number, request in enumerate(requests):
            readable = set(watch.collections or collections) & set(
                request.collection or collections
            )
            keys = [
                key
                for key in candidates[request]
                if arrived[key].collection in readable
                and arrived[key].created_at >= watch.created_at
            ]
            scope = Scope(watch.collections or collections, watch.firm)
            for result in _answers(index, scope, request, keys) if keys else ():
                alert = _alert(watch, number, request, result)
                found[result.collection, result.case.id].append(alert)
        yield from ((watch, first) for first, *_ in found.values())


def _answers(
    index: CaseIndex, scope: Scope, request: SearchRequest, keys: list[int]
) -> list[Result]:
    wider = request.model_copy(update={"sentences": SENTENCES_WEIGHED})
    try:
        return answers(index, embedder(index.cluster.settings.model), scope, wider, keys)
    except DispositiveError as error:
        if error.problem.status >= Problem.internal_error.status:
            raise
        # One firm's faulty search must not hold up the alerts of all.
        log.warning("A standing search of %r failed: %s", scope.firm, error.problem.name)
        return []


def _effect(request: SearchRequest, result: Result) -> Effect:
    """The party's result decides. Where that is mixed, the court's best sentence does."""
    if result.party is None or result.party.result == "unknown":
        return "matches"
    if request.stance in ("for", "against"):
        return "helps" if request.stance == "for" else "hurts"
    if result.party.result != "mixed":
        return "helps" if result.party.result == "won" else "hurts"
    for quote in sorted(result.quotes, key=lambda quote: quote.sentence.role != "holding"):
        if voice_of(quote.sentence) == "court" and quote.effect in ("helps", "hurts"):
            return "helps" if quote.effect == "helps" else "hurts"
    return "matches"


def _alert(watch: Watch, number: int, request: SearchRequest, result: Result) -> Alert:
    case, effect, is_matter = result.case, _effect(request, result), isinstance(watch, Matter)

    def aptness(quote: Quote) -> tuple[bool, bool]:
        return voice_of(quote.sentence) != "court", effect not in ("matches", quote.effect)

    sentences = [quote.sentence for quote in sorted(result.quotes, key=aptness)[:SENTENCES_KEPT]]
    return Alert(
        id=derived_id(_shelf_key(watch), result.collection, case.id),
        firm=watch.firm,
        matter=watch.matter,
        search=None if is_matter else watch.id,
        issue=number if is_matter else None,
        collection=result.collection,
        case_id=case.id,
        effect=effect,
        case=AlertCase(
            collection=result.collection,
            id=case.id,
            name=case.caption.cited_name,
            full_citation=cite(case),
            court=case.caption.court,
            date=case.caption.date,
            winner=case.dispute.winner,
            result=case.dispute.result,
        ),
        sentences=[
            AlertSentence(
                citation=cite(case, sentence),
                caution=CAUTIONS.get(voice_of(sentence)),
                **asdict(sentence),
            )
            for sentence in sentences
        ],
    )
