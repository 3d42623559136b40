"""Search beside the peer's, in like pairings, on queries that neither has been asked before."""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import peer_encoders
from benchmarks.peer import Searcher, case_number
from benchmarks.search_labelled import Question, Ranking, as_ranking, measure, questions
from dispositive.core.scope import DEFAULT_COLLECTION, Scope
from dispositive.core.settings import Settings
from dispositive.indexer.search import SearchRequest, memory, search
from dispositive.indexer.store.cases_index import CaseIndex
from dispositive.indexer.store.cluster import Cluster
from dispositive.models.analyzer import shared_analyzer
from dispositive.models.reading.sentences import read_sentences
from dispositive.models.training.labelled import LabelledCase, align
from dispositive.stack.processes import LOOPBACK, end, free_port
from dispositive.stack.services import api_service
from dispositive_client import Client

CALLERS = 8
TRAIN_CASES = 270  # that are loaded beside the dev cases, for their queries
_TURN = 20  # queries that one side takes before the other has them, so that both meet any drift

Ask = Callable[[str], Any]


def loaded_cases(dev: Sequence[LabelledCase], train: Sequence[LabelledCase]) -> set[str]:
    """The ids of the cases that both sides must hold."""
    return {case.id for case in (*dev, *train[:TRAIN_CASES])}


def _race(what: str, sides: Sequence[Ask], queries: Sequence[str], callers: int = 1) -> list[Any]:
    """Prints each side's rate, and returns its answers."""
    seconds, answers, turn = [0.0, 0.0], [list[Any](), list[Any]()], _TURN * callers
    with ThreadPoolExecutor(callers) as pool:
        each = pool.map if callers > 1 else map
        for at in range(0, len(queries), turn):
            for side, ask in enumerate(sides):
                start = time.perf_counter()
                answers[side] += each(ask, queries[at : at + turn])
                seconds[side] += time.perf_counter() - start
    ours, theirs = (len(queries) / took for took in seconds)
    print(
        f"Search, {what}: {ours:,.0f} queries a second against the peer's {theirs:,.0f}: "
        f"{ours / theirs:.2f}x ({len(queries)} queries)",
        flush=True,
    )
    return answers


def _warm(sides: Sequence[Ask], queries: Sequence[str], callers: int = 1) -> None:
    """Twice over, since Java compiles only what it has run thousands of times."""
    with ThreadPoolExecutor(callers) as pool:
        for ask in (*sides, *sides):
            list(pool.map(ask, queries))


def _print_quality(name: str, asked: Sequence[Question], rankings: Sequence[Ranking]) -> None:
    measures = [
        measure(one, ranking, align(read_sentences(one.case.text), one.case.sentences))
        for one, ranking in zip(asked, rankings, strict=True)
    ]
    rank, gain = np.mean(measures, axis=0)
    print(f"Quality of those answers, {name}: case MRR@10 {rank:.3f}, sentence nDCG@10 {gain:.3f}")


@contextmanager
def _peer_server(settings: Settings, peer: Sequence[str]) -> Iterator[Client]:
    """The peer under the very command that serves our API."""
    port, home = free_port(), settings.home / "peer"
    (home / "run").mkdir(parents=True)
    ours = api_service(settings.model_copy(update={"port": port, "home": home}))
    command = [
        "benchmarks.peer:create_app()" if "create_app" in str(word) else word
        for word in ours.command
    ]
    more = {"PEER": json.dumps(peer), "PYTHONPATH": str(Path(__file__).parents[1])}
    service = replace(ours, command=command, environment={**ours.environment, **more})
    process = service.start(home / "server.log")
    try:
        yield Client(f"http://{LOOPBACK}:{port}", "none", retries=8)
    finally:
        end(process.pid, home, patience=5)


def compare_search(
    settings: Settings, operator: Client, dev: Sequence[LabelledCase], train: Sequence[LabelledCase]
) -> None:
    """`settings` name the Elasticsearch in which both sides hold `loaded_cases`."""
    asked = list(questions(dev))
    fresh = [one.text for one in questions(train[:TRAIN_CASES])]
    warm_up = [one.text for one in questions(train[TRAIN_CASES:])]
    cold, alone, together = (
        part.tolist() for part in np.split(np.array(fresh), [len(fresh) // 9, len(fresh) * 4 // 9])
    )
    back_end = peer_encoders.fastest_for_queries(settings.home, warm_up[:100])
    print(f"Peer's encoder for queries: {back_end}")
    assert settings.elasticsearch_url
    url = settings.elasticsearch_url.get_secret_value()
    index, scope = CaseIndex(Cluster(settings)), Scope((DEFAULT_COLLECTION,))
    find = partial(search, index, shared_analyzer(settings.model).embed, scope)

    def ours(query: str) -> Any:
        return find(SearchRequest(query=query))

    def forgetful(query: str) -> Any:
        memory.forget()
        return ours(query)

    theirs = Searcher(url, settings.home, back_end).search
    _warm((ours, theirs), warm_up)
    pages, fused = _race("both in the caller's process", (ours, theirs), [q.text for q in asked])
    ids = {case_number(case.id): case.id for case in dev}
    _print_quality("ours", asked, list(map(as_ranking, pages)))
    rankings = [[(ids.get(case, ""), rows) for case, rows in one.items()] for one, _ in fused]
    _print_quality("the peer's", asked, rankings)
    _race("the same, with no case in our memory", (forgetful, theirs), cold)

    client = Client(operator.url, operator.create_key("benchmark")["secret"])
    with _peer_server(settings, (url, str(settings.home), back_end)) as peer:
        sides = (client.search, peer.search)
        _warm(sides, warm_up, CALLERS)
        _race("both through HTTP, one caller", sides, alone)
        _race(f"both through HTTP, {CALLERS} callers", sides, together, CALLERS)
