"""The peer: it splits, embeds and stores sentences, and fuses BM25 with kNN by rank."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

from elasticsearch import Elasticsearch, helpers
from elasticsearch.serializer import OrjsonSerializer

from benchmarks import peer_encoders
from dispositive.models.reading.sentences import read_sentences
from dispositive.models.training.records import Record

INDEX = "peer"
CASES_A_TASK = 8  # their sentences are sorted by length together


@cache
def _connect(url: str, folder: Path, back_end: str) -> tuple[Elasticsearch, peer_encoders.Embed]:
    client = Elasticsearch(url, serializer=OrjsonSerializer(), request_timeout=300)
    return client, peer_encoders.load(folder, back_end)


def _load(url: str, folder: Path, back_end: str, cases: Sequence[Record]) -> int:
    client, embed = _connect(url, folder, back_end)
    rows = [(case["id"], p.text) for case in cases for p in read_sentences(case["text"])]
    documents = (
        {"_index": INDEX, "case": case, "text": text, "vector": vector}
        for (case, text), vector in zip(rows, embed([text for _, text in rows]), strict=True)
    )
    return helpers.bulk(client, documents)[0]


class Peer:
    """One process a core, with refreshes off while it loads."""

    def __init__(self, url: str, folder: Path, back_end: str, processes: int) -> None:
        self.client, self._embed = _connect(url, folder, back_end)
        self._load = partial(_load, url, folder, back_end)
        self.pool = ProcessPoolExecutor(processes, get_context("spawn"))
        vector = {"type": "dense_vector", "dims": 384, "similarity": "cosine"}
        self.client.indices.create(
            index=INDEX,
            settings={"refresh_interval": -1, "number_of_replicas": 0},
            mappings={
                "_source": {"excludes": ["vector"]},
                "properties": {
                    "case": {"type": "keyword"},
                    "text": {"type": "text"},
                    "vector": vector,
                },
            },
        )

    def ingest(self, cases: Sequence[Record]) -> int:
        """Returns the number of sentences, once they are searchable."""
        tasks = [cases[at : at + CASES_A_TASK] for at in range(0, len(cases), CASES_A_TASK)]
        count = sum(self.pool.map(self._load, tasks))
        self.client.indices.refresh(index=INDEX)
        return count

    def search(self, query: str) -> list[str]:
        knn = {"field": "vector", "query_vector": self._embed([query])[0].tolist(), "k": 50}
        bodies = [{"query": {"match": {"text": query}}}, {"knn": knn}]
        searches = [line for body in bodies for line in ({}, {**body, "size": 50})]
        scores: defaultdict[str, float] = defaultdict(float)
        for reply in self.client.msearch(index=INDEX, searches=searches)["responses"]:
            for rank, hit in enumerate(reply["hits"]["hits"]):
                scores[hit["_id"]] += 1 / (60 + rank)
        return sorted(scores, key=lambda sentence: -scores[sentence])[:10]
