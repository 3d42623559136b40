"""The labelled cases in an index of their own, and the measures of a ranking over them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from dispositive.core.scope import Scope
from dispositive.core.settings import Settings
from dispositive.indexer.search import SearchRequest, search
from dispositive.indexer.search.results import Page
from dispositive.indexer.sources import decision_from_record
from dispositive.indexer.store.cases import numeric_key
from dispositive.indexer.store.cases_index import CaseIndex
from dispositive.indexer.store.cases_packing import StoredCase
from dispositive.indexer.store.cluster import Cluster
from dispositive.models.analyzer import Analyzer
from dispositive.models.neighbours import Integers
from dispositive.models.training.labelled import LabelledCase, align, read_labelled
from dispositive.models.training.records import records
from dispositive.workers.pipeline import load_now

COLLECTION = "labelled"
SCOPE = Scope((COLLECTION,))
_GIVEN = ("id", "text", "name", "court", "date", "citation", "docket")

Ranking = list[tuple[str, list[int]]]  # case ids, best first, each with its sentences as shown


@dataclass(frozen=True)
class Question:
    case: LabelledCase
    text: str
    answers: frozenset[int]  # the labelled sentences, which are not cut quite as ours are
    plain_words: bool  # or else keywords


class Labelled:
    """Loads the cases if the shipped model's index of them is not there yet."""

    def __init__(self, shared: Path) -> None:
        self.analyzer = Analyzer()
        prefix = f"quality-{self.analyzer.info.encoder_id[:8]}"
        self.index = CaseIndex(Cluster(Settings(index_prefix=prefix, model=None)))
        labels, corpus = shared / "labels", list(records(shared / "corpus"))
        self.train, self.dev = (
            read_labelled(labels / f"{n}.jsonl.xz", corpus, labels / f"disputes_{n}.jsonl.xz")
            for n in ("train", "dev")
        )
        self.labels = {case.id: case for case in (*self.train, *self.dev)}
        self._aligned: dict[str, Integers] = {}
        if self.index.cluster.count(self.index.index, {"term": {"collection": COLLECTION}}) < len(
            self.labels
        ):
            decisions = (
                decision_from_record({name: record.get(name) for name in _GIVEN})
                for record in corpus
                if record["id"] in self.labels
            )
            load_now(self.index.cluster, self.analyzer, decisions, COLLECTION)

    @cached_property
    def cases(self) -> dict[str, StoredCase]:
        keys = [numeric_key(COLLECTION, id) for id in self.labels]
        chunks = (keys[start : start + 100] for start in range(0, len(keys), 100))
        fetched = (self.index.fetch(SCOPE, chunk, vectors=True) for chunk in chunks)
        return {stored.header.id: stored for chunk in fetched for stored in chunk.values()}

    def search(self, query: str, **options: Any) -> Page:
        request = SearchRequest(query=query, **options)
        return search(self.index, self.analyzer.embed, SCOPE, request)

    def aligned(self, case_id: str) -> Integers:
        """For each of our sentences, the labelled one that it overlaps most."""
        if case_id not in self._aligned:
            ours = self.cases[case_id].case.sentences
            self._aligned[case_id] = align(ours, self.labels[case_id].sentences)
        return self._aligned[case_id]


def measure(question: Question, ranking: Ranking, aligned: Integers) -> tuple[float, float]:
    """The case's reciprocal rank within 10, and nDCG over the first 10 sentences as shown.

    `aligned` has, for each of our sentences in the wanted case, the labelled one.
    """
    wanted, ids = question.case.id, [id for id, _ in ranking[:10]]
    shown = [(id, index) for id, indices in ranking for index in indices[:3]][:10]
    unseen, gains = set(question.answers), []
    for id, index in shown:
        labelled = int(aligned[index]) if id == wanted else -1
        gains.append(float(labelled in unseen))
        unseen.discard(labelled)
    rank = 1 / (ids.index(wanted) + 1) if wanted in ids else 0.0
    return rank, ndcg(gains, [1.0] * len(question.answers))


def ndcg(gains: Sequence[float], possible: Sequence[float]) -> float:
    def total(values: Sequence[float]) -> float:
        return float(sum(gain / np.log2(place + 2) for place, gain in enumerate(values[:10])))

    return total(gains) / (total(sorted(possible, reverse=True)) or 1)


def questions(cases: Sequence[LabelledCase]) -> Iterator[Question]:
    for case in cases:
        for query in case.queries:
            if query.answers:
                longest = max((other.text for other in case.queries), key=len)
                yield Question(case, query.text, frozenset(query.answers), query.text == longest)


def as_ranking(page: Page) -> Ranking:
    return [(r.case.id, [quote.sentence.index for quote in r.quotes]) for r in page.results]
