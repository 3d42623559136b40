"""The peer: it splits, embeds and stores sentences, and fuses BM25 with kNN by rank."""

import os
import zlib
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import flask
import orjson
from elasticsearch import Elasticsearch, helpers
from pydantic import SecretStr

from benchmarks import peer_encoders
from dispositive.core.settings import Settings
from dispositive.indexer.store.connection import connect
from dispositive.models.reading.sentences import read_sentences
from dispositive.models.training.records import Record

INDEX = "peer"
CASES_A_TASK = 8  # their sentences are sorted by length together
WINDOW = 50  # sentences by words, and as many by meaning
SHOWN, SHOWN_OF_A_CASE = 10, 3
_SENTENCE_BITS = 20


@cache
def _connect(url: str, folder: Path, back_end: str) -> tuple[Elasticsearch, peer_encoders.Embed]:
    client = connect(Settings(elasticsearch_url=SecretStr(url)))
    return client, peer_encoders.load(folder, back_end)


def case_number(case_id: str) -> int:
    return zlib.crc32(case_id.encode())


def _load(url: str, folder: Path, back_end: str, cases: Sequence[Record]) -> int:
    client, embed = _connect(url, folder, back_end)
    rows = [
        {
            "case": case["id"],
            "number": case_number(case["id"]) << _SENTENCE_BITS | n,
            "text": p.text,
        }
        for case in cases
        for n, p in enumerate(read_sentences(case["text"]))
    ]
    vectors = embed([row["text"] for row in rows])
    documents = (
        {"_index": INDEX, "vector": vector, **row}
        for row, vector in zip(rows, vectors, strict=True)
    )
    return helpers.bulk(client.options(request_timeout=300), documents)[0]


class Loader:
    """One process a core, with refreshes off while it loads."""

    def __init__(self, url: str, folder: Path, back_end: str, processes: int) -> None:
        self.client, _ = _connect(url, folder, back_end)
        self._load = partial(_load, url, folder, back_end)
        self.pool = ProcessPoolExecutor(processes, get_context("spawn"))
        analyzer = {"default": {"type": "standard", "stopwords": "_english_"}}
        self.client.indices.create(
            index=INDEX,
            settings={
                "refresh_interval": -1,
                "number_of_replicas": 0,
                "analysis": {"analyzer": analyzer},
            },
            mappings={
                "dynamic": False,
                "_source": {"excludes": ["vector"]},
                "properties": {
                    "number": {"type": "long"},
                    "text": {"type": "text"},
                    "vector": {"type": "dense_vector", "dims": 384, "similarity": "cosine"},
                },
            },
        )

    def ingest(self, cases: Sequence[Record]) -> int:
        """Returns the number of sentences, once they are searchable."""
        tasks = [cases[at : at + CASES_A_TASK] for at in range(0, len(cases), CASES_A_TASK)]
        count = sum(self.pool.map(self._load, tasks))
        self.client.indices.refresh(index=INDEX)
        return count


class Searcher:
    """It ranks by a doc value alone, and reads the stored text only of what it shows."""

    def __init__(self, url: str, folder: Path, back_end: str) -> None:
        self._client, self._embed = _connect(url, folder, back_end)

    def search(self, query: str) -> tuple[dict[int, list[int]], list[dict[str, Any]]]:
        """The sentences of each case by its `case_number`, best first, and the ten to show."""
        ranking: defaultdict[int, list[int]] = defaultdict(list)
        for number in self._fused(query):
            case, sentence = divmod(number, 1 << _SENTENCE_BITS)
            ranking[case].append(sentence)
        shown = [
            case << _SENTENCE_BITS | sentence
            for case, sentences in ranking.items()
            for sentence in sentences[:SHOWN_OF_A_CASE]
        ][:SHOWN]
        reply = self._client.search(
            index=INDEX, query={"terms": {"number": shown}}, size=SHOWN, track_total_hits=False
        )
        texts = {hit["_source"]["number"]: hit["_source"] for hit in reply["hits"]["hits"]}
        return ranking, [texts[number] for number in shown]

    def _fused(self, query: str) -> list[int]:
        knn = {"field": "vector", "query_vector": self._embed([query])[0], "k": WINDOW}
        lean = {
            "size": WINDOW,
            "stored_fields": "_none_",
            "docvalue_fields": ["number"],
            "track_total_hits": False,
        }
        searches = [{}, lean | {"query": {"match": {"text": query}}}, {}, lean | {"knn": knn}]
        scores: defaultdict[int, float] = defaultdict(float)
        for reply in self._client.msearch(index=INDEX, searches=searches)["responses"]:
            for rank, hit in enumerate(reply["hits"]["hits"]):
                scores[hit["fields"]["number"][0]] += 1 / (61 + rank)
        return sorted(scores, key=lambda number: -scores[number])


def create_app() -> flask.Flask:
    """The search at our address, with no keys, limits, audit trail or log."""
    url, folder, back_end = orjson.loads(os.environ["PEER"])
    searcher, app = Searcher(url, Path(folder), back_end), flask.Flask(__name__)

    @app.post("/api/v1/search")
    def search() -> flask.Response:
        _, shown = searcher.search(orjson.loads(flask.request.get_data())["query"])
        return flask.Response(orjson.dumps({"results": shown}), mimetype="application/json")

    return app
