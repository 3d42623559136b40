"""The room that vectors take, and how many of the nearest cases a filtered search finds.

    python -m benchmarks.vectors ../shared

That measures the index that DISPOSITIVE_ELASTICSEARCH_URL holds. `make bench` measures its own,
beside the peer's.
"""

import warnings
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from pathlib import Path
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

from benchmarks import peer
from benchmarks.corpus import labelled_queries
from dispositive.core.scope import Scope
from dispositive.core.settings import Settings
from dispositive.indexer.search import SearchRequest
from dispositive.indexer.search.memory import read_stamps, stamps_of
from dispositive.indexer.search.plan import Plan, read_request
from dispositive.indexer.search.proposals import by_sentence
from dispositive.indexer.store.cases_index import CaseIndex, Query, nearest_in_theme
from dispositive.indexer.store.cluster import Cluster
from dispositive.indexer.store.originals import collections
from dispositive.models.analyzer import shared_analyzer

FILTERS: tuple[dict[str, Any], ...] = (
    {"party": "defendant"},
    {"party": "appellant", "stance": "against"},
    {"party": "government"},
    {"court": "scotus"},
    {"date_from": "2000"},
    {"party": "plaintiff", "jurisdiction": "federal", "date_to": "2015"},
)
QUERIES = 120
NEAREST = 10
# Elasticsearch's most. Asked for so many, it compares every vector that passes the filters.
_EXACT = 10_000
_PEER_FLOATS = 384 * 4


def _usage(cluster: Cluster, name: str) -> dict[str, Any]:
    indices = cluster.es.options(request_timeout=600).indices
    with warnings.catch_warnings(action="ignore"):  # that the call is a technical preview
        reply = indices.disk_usage(index=name, run_expensive_tasks=True)
    (fields,) = (found["fields"] for found in reply.body.values() if "fields" in found)
    return dict(fields)


def our_bytes(index: CaseIndex) -> tuple[float, float]:
    """For each sentence: the graphs with their vectors, and the packed copy that ranking reads."""
    fields = _usage(index.cluster, index.cluster.alias(index.index))
    cases = index.cluster.scan(index.index, {"match_all": {}}, ["sentence_count"])
    sentences = sum(case["_source"]["sentence_count"] for case in cases)
    graphs = sum(field["knn_vectors_in_bytes"] for field in fields.values())
    return graphs / sentences, fields["packed_vectors"]["total_in_bytes"] / sentences


def peer_bytes(cluster: Cluster) -> float:
    """Its graph and int8 vectors. The floats that it also keeps need not be in memory."""
    sentences = cluster.es.count(index=peer.INDEX)["count"]
    stored = _usage(cluster, peer.INDEX)["vector"]["knn_vectors_in_bytes"]
    return float(stored / sentences - _PEER_FLOATS)


def recalls(index: CaseIndex, queries: Sequence[str]) -> Iterator[tuple[str, float]]:
    scope = Scope(tuple(collections(index.cluster)))
    vectors = shared_analyzer(index.cluster.settings.model).embed(queries)
    searches: dict[str, Callable[[Plan, NDArray[np.int8], int], Query]] = {
        "sentence": lambda plan, vector, k: by_sentence(scope, plan, vector, [], k),
        "theme": lambda plan, vector, k: nearest_in_theme(scope, vector, plan.candidates(), k),
    }
    for name, nearest in searches.items():
        shares = []
        for query, vector, filters in zip(queries, vectors, cycle(FILTERS), strict=False):
            plan = read_request(SearchRequest(query=query, mode="meaning", **filters))
            bodies = [stamps_of(nearest(plan, vector, k), NEAREST) for k in (NEAREST, _EXACT)]
            found, exact = map(read_stamps, index.search_many(scope, bodies))
            if exact:
                shares.append(len(found.keys() & exact.keys()) / len(exact))
        yield name, float(np.mean(shares))


def measure_vectors(index: CaseIndex, shared: Path, beside_peer: bool) -> None:
    graphs, packed = our_bytes(index)
    ours = graphs + packed
    print(f"Vector bytes a sentence: {ours:.0f} ({graphs:.0f} in graphs, {packed:.0f} packed)")
    if beside_peer:
        theirs = peer_bytes(index.cluster)
        print(
            f"The peer's in memory: {theirs:.0f}, so ours are {ours / theirs:.2f} of them; "
            f"with its floats on disk, {ours / (theirs + _PEER_FLOATS):.2f}"
        )
    queries = [text for text, _ in labelled_queries(shared, "dev")[:QUERIES]]
    for name, recall in recalls(index, queries):
        print(f"Filtered recall@{NEAREST} of exact search, by {name}: {recall:.3f}", flush=True)


@click.command(help=__doc__)
@click.argument("shared", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(shared: Path) -> None:
    measure_vectors(CaseIndex(Cluster(Settings())), shared, beside_peer=False)


if __name__ == "__main__":
    main()
