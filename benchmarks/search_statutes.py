"""Ranking on a set that people judged: sentences that explain a statute's phrase.

The data is Savelka and Ashley's (Findings of EMNLP 2021). Each sentence is loaded as a case of its
own, and each query ranks its own sentences.
"""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.search_baselines import best, bm25, by_reciprocal_rank, peer_vectors
from benchmarks.search_labelled import Labelled, ndcg
from dispositive.core.case import Decision
from dispositive.core.scope import Scope
from dispositive.indexer.search import SearchRequest, search
from dispositive.indexer.store.cases import case_document
from dispositive.indexer.store.cases_index import CaseIndex
from dispositive.indexer.store.cluster import Cluster
from dispositive.models.training.records import records


def measure_statutes(shared: Path, labelled: Labelled) -> dict[str, float]:
    """Mean nDCG@10 over the queries, for each system."""
    judged: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for row in records(shared / "public" / "statutory_interpretation.jsonl.xz"):
        judged[row["query"]].append(row)
    settings = labelled.index.cluster.settings
    apart = settings.model_copy(update={"index_prefix": f"{settings.index_prefix}-statutes"})
    index, analyzer = CaseIndex(Cluster(apart)), labelled.analyzer
    if not index.cluster.count(index.index, {"match_all": {}}):
        for number, rows in enumerate(judged.values()):
            decisions = (Decision(row["sentence"], id=str(at)) for at, row in enumerate(rows))
            documents = {
                f"q{number}/{one.id}": case_document(f"q{number}", analyzer.analyze(one))
                for one in decisions
            }
            index.cluster.put_many(index.index, documents, refresh=True)
    peer = peer_vectors()
    found: dict[str, list[float]] = defaultdict(list)
    for number, (query, rows) in enumerate(judged.items()):
        texts, grades = [row["sentence"] for row in rows], [row["grade"] for row in rows]
        words, meaning = bm25(texts), peer(texts)
        page = search(index, analyzer.embed, Scope((f"q{number}",)), SearchRequest(query=query))
        orders: dict[str, Iterable[int]] = {
            "BM25": best(words(query), 10),
            "the usual hybrid": best(by_reciprocal_rank(words, meaning)(query), 10),
            "Dispositive": [int(result.case.id) for result in page.results],
        }
        for name, order in orders.items():
            found[name].append(ndcg([grades[at] for at in order], grades))
    return {name: float(np.mean(values)) for name, values in found.items()}
