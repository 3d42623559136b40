"""Whether new cases answer a standing search.

A search shows the best that there is, but an alert interrupts someone, so the test here is stricter
and does not depend on what else is loaded.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dispositive.core.scope import Scope
from dispositive.indexer.research.standing import standings
from dispositive.indexer.search.evidence import Evidence
from dispositive.indexer.search.plan import Embed, make_plan, read_request
from dispositive.indexer.search.presenting import present
from dispositive.indexer.search.probe import Probe
from dispositive.indexer.search.profiles import Profile
from dispositive.indexer.search.ranker import FITTED_CASES, shipped_ranker
from dispositive.indexer.search.ranking import answering
from dispositive.indexer.search.request import SearchRequest
from dispositive.indexer.search.results import Result
from dispositive.indexer.store import terms
from dispositive.indexer.store.cases_index import UNIT, CaseIndex
from dispositive.indexer.store.cases_packing import StoredCase

_NEARBY_WORDS = 0.5  # the share of the query's words that must stand about its best sentence


@dataclass(frozen=True)
class Watch:
    """A standing search, made ready once."""

    vector: NDArray[np.int8]
    stem_ids: frozenset[int] | None  # None where only the index can tell, as for connectors
    by_meaning: bool


def prepare(request: SearchRequest, embed: Embed) -> Watch:
    """Raises if the request is not valid."""
    plan = read_request(request)
    plain = not plan.is_reference and plan.query.reading.kind != "connectors"
    stem_ids = frozenset(map(terms.stem_id, plan.stems)) if plain else None
    return Watch(embed([plan.query.text])[0], stem_ids, plan.query.by_meaning)


class Watchlist:
    """Sifts a case against many standing searches at once, without asking the index."""

    def __init__(self, watches: Sequence[Watch]) -> None:
        self._watches = watches
        self._vectors = np.array([watch.vector for watch in watches], np.float32) / UNIT

    def may_answer(self, stored: StoredCase) -> list[int]:
        """The numbers of the watches that `answers` might pass. The case needs its vectors."""
        table, ranker = stored.table, shipped_ranker()
        cosines = np.zeros(len(self._watches))
        if len(table.rows) and len(self._watches):
            cosines = (table.vectors.astype(np.float32) @ self._vectors.T).max(axis=0)
        present = set(table.stem_ids.tolist())
        return [
            number
            for number, (watch, cosine) in enumerate(zip(self._watches, cosines, strict=True))
            if watch.stem_ids is None
            or watch.stem_ids <= present
            or (watch.by_meaning and cosine >= ranker.sure_cosine)
        ]


def answers(
    index: CaseIndex, embed: Embed, scope: Scope, request: SearchRequest, keys: Sequence[int]
) -> list[Result]:
    """Those of the given cases that answer the search."""
    plan, ranker = make_plan(index, scope, request), shipped_ranker()
    listed = plan.listed(keys if plan.query.by_meaning else list(plan.lookup.notes))
    body = {"query": {"bool": {"filter": [*listed, {"terms": {"key": keys}}]}}, "size": len(keys)}
    cases = index.read(scope, body, vectors=True)
    if not cases:
        return []
    probe = Probe(plan.query.text, plan.vector(embed))
    evidence = Evidence(probe, plan.viewpoint, list(map(Profile, cases)))
    passing = answering(plan, ranker, evidence, FITTED_CASES)
    if plan.query.by_meaning:
        together = (evidence.best_cover >= _NEARBY_WORDS) & evidence.has_every_word
        passing &= together | (evidence.best_cosine >= ranker.sure_cosine)
    numbers = np.flatnonzero(passing).tolist()
    standing = standings(index, scope, [cases[number] for number in numbers])
    return list(present(plan, ranker, evidence, numbers, standing))
