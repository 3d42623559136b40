"""The handle on Elasticsearch that every feature uses."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from elasticsearch import BadRequestError, NotFoundError

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.settings import Settings
from dispositive.indexer.store.connection import connect, outage, unavailable

Json = dict[str, Any]
Fields = bool | Sequence[str]

FORMAT_VERSION = 1
_PAGE = 1000


@dataclass(frozen=True)
class Index:
    """A feature's index. It lives behind an alias, and is created on first use."""

    name: str
    properties: Mapping[str, Any]
    settings: Mapping[str, Any] = field(default_factory=dict)
    meta: Mapping[str, Any] = field(default_factory=dict)
    source_excludes: Sequence[str] = ()

    @property
    def large(self) -> bool:
        """Whether it grows with the text that is loaded, and so is spread over shards."""
        return self.name in ("cases", "originals")


class Cluster:
    """Thread-safe, but not to be carried over a fork. A partial answer is raised as an outage."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.es = connect(settings)
        self._known: set[str] = set()

    def name(self, name: str) -> str:
        # A prefix holds no dot, so "law" never takes in the indices of "law-staging".
        return f"{self.settings.index_prefix}.{name}"

    def alias(self, index: Index) -> str:
        alias = self.name(index.name)
        if alias not in self._known:
            if self.es.indices.exists_alias(name=alias):
                check_format(self._meta(alias))
            else:
                self.create(index, f"{alias}.0", alias)
            self.es.options(ignore_status=408).cluster.health(
                index=alias, wait_for_status="yellow", timeout="5s"
            )
            self._known.add(alias)
        return alias

    def create(self, index: Index, name: str, alias: str) -> None:
        try:
            self.es.indices.create(
                index=name,
                aliases={alias: {}},
                settings={
                    "number_of_shards": self.settings.shards if index.large else 1,
                    "auto_expand_replicas": f"0-{self.settings.replicas}",
                    **index.settings,
                },
                mappings={
                    "dynamic": False,
                    "_meta": {"format": FORMAT_VERSION, **index.meta},
                    "_source": {"excludes": list(index.source_excludes)},
                    "properties": index.properties,
                },
            )
        except BadRequestError as error:
            if error.error != "resource_already_exists_exception":
                raise

    def meta(self, index: Index) -> Json:
        return self._meta(self.alias(index))

    def _meta(self, alias: str) -> Json:
        (found,) = self.es.indices.get_mapping(index=alias, filter_path="*.*._meta").values()
        return dict(found["mappings"]["_meta"])

    def check(self) -> None:
        """Raises unless all of our indices can be read."""
        health = self.es.options(request_timeout=3).cluster.health(
            index=self.name("*"), timeout="1s"
        )
        if health["status"] == "red":
            raise unavailable("has shards that are not ready")

    def search(self, index: Index, body: Json) -> Json:
        return _whole_reply(lambda: self.es.search(index=self.alias(index), body=body).body)

    def msearch(self, searches: Sequence[tuple[Index, Json]]) -> list[Json]:
        lines = [line for index, body in searches for line in ({"index": self.alias(index)}, body)]
        return [whole(reply) for reply in self.replies(lines)]

    def replies(self, lines: Sequence[Json]) -> list[Json]:
        """Those of a multi-search, each of which must still pass through `whole`."""
        return _again_if_cut(lambda: self.es.msearch(searches=lines)["responses"]) if lines else []

    def count(self, index: Index, query: Json) -> int:
        reply = _whole_reply(lambda: self.es.count(index=self.alias(index), query=query).body)
        return int(reply["count"])

    def scan(self, index: Index, query: Json, source: Fields = True) -> Iterator[Json]:
        """Every hit, as things stood at the start."""
        point = self.es.open_point_in_time(index=self.alias(index), keep_alive="2m")["id"]
        body: Json = {
            "query": query,
            "_source": source,
            "size": _PAGE,
            "sort": "_shard_doc",
            "pit": {"id": point, "keep_alive": "2m"},
        }
        try:
            while hits := whole(self.es.search(body=body).body)["hits"]["hits"]:
                yield from hits
                body["search_after"] = hits[-1]["sort"]
        except NotFoundError:
            raise unavailable("lost its place in a long read, as when a node stops") from None
        finally:
            with contextlib.suppress(DispositiveError, NotFoundError):
                self.es.close_point_in_time(id=point)

    def get(self, index: Index, id: str, source: Fields = True) -> Json | None:
        return self.mget(index, [id], source).get(id)

    def mget(self, index: Index, ids: Iterable[str], source: Fields = True) -> dict[str, Json]:
        return {
            id: found.get("_source", {}) for id, found in self._read(index, ids, source).items()
        }

    def _read(self, index: Index, ids: Iterable[str], source: Fields) -> dict[str, Json]:
        if not (ids := list(ids)):
            return {}
        documents = self.es.mget(index=self.alias(index), ids=ids, source=source)["docs"]
        for document in documents:
            if "error" in document:
                raise unavailable(f"is not ready ({document['error']['type']})")
        return {document["_id"]: document for document in documents if document["found"]}

    def put(self, index: Index, id: str, document: Json, refresh: bool = False) -> None:
        self.put_many(index, {id: document}, refresh)

    def put_many(self, index: Index, documents: Mapping[str, Json], refresh: bool = False) -> None:
        actions = [({"index": {"_id": id}}, document) for id, document in documents.items()]
        for result in self.bulk(self.alias(index), actions, refresh):
            raise_if_refused(result)

    def delete(self, index: Index, id: str, refresh: bool = False) -> bool:
        (result,) = self.bulk(self.alias(index), [({"delete": {"_id": id}}, None)], refresh)
        return bool(result["status"] == 200)

    def delete_matching(self, index: Index, query: Json) -> None:
        self.refresh(index)
        ids = [hit["_id"] for hit in self.scan(index, query, source=False)]
        for start in range(0, len(ids), _PAGE):
            actions = [({"delete": {"_id": id}}, None) for id in ids[start : start + _PAGE]]
            self.bulk(self.alias(index), actions, refresh=start + _PAGE >= len(ids))

    def refresh(self, index: Index | None = None) -> None:
        """Makes the writes to one index searchable, or to all of ours."""
        names = self.alias(index) if index else self.name("*")
        _whole_reply(lambda: self.es.indices.refresh(index=names).body)

    def change(
        self,
        index: Index,
        ids: Iterable[str],
        revise: Callable[[str, Json | None], Json | None],
        refresh: bool = False,
    ) -> dict[str, Json]:
        """Replaces each document by what `revise` makes of it, and returns those written.

        `revise` gets None for a missing document, and returns None to leave one alone. It is
        called again if somebody else wrote in between.
        """
        written: dict[str, Json] = {}
        waiting = list(dict.fromkeys(ids))
        while waiting:
            found = self._read(index, waiting, True)
            revised = {
                id: document
                for id in waiting
                if (document := revise(id, found[id]["_source"] if id in found else None))
                is not None
            }
            actions = [(_if_unchanged(id, found.get(id)), new) for id, new in revised.items()]
            waiting = []
            for id, result in zip(
                revised, self.bulk(self.alias(index), actions, refresh), strict=True
            ):
                if result["status"] == 409:
                    waiting.append(id)
                else:
                    raise_if_refused(result)
                    written[id] = revised[id]
        return written

    def bulk(
        self, alias: str, actions: Sequence[tuple[Json, Json | bytes | None]], refresh: bool = False
    ) -> list[Json]:
        """The result of each action. An outage is raised; other refusals are the caller's."""
        if not actions:
            return []
        lines: list[Any] = [line for action in actions for line in action if line is not None]
        reply = self.es.bulk(
            index=alias,
            operations=lines,
            refresh=refresh,
            require_alias=True,
            timeout="10s",
            filter_path="items.*.status,items.*.error",
        )
        results = [result for item in reply["items"] for result in item.values()]
        for result in results:
            if "error" in result and (problem := outage(result["status"], result["error"]["type"])):
                raise problem
        return results


def _if_unchanged(id: str, found: Json | None) -> Json:
    if found is None:
        return {"create": {"_id": id}}
    return {
        "index": {
            "_id": id,
            "if_seq_no": found["_seq_no"],
            "if_primary_term": found["_primary_term"],
        }
    }


def raise_if_refused(result: Json) -> None:
    if error := result.get("error"):
        raise _refusal(result["status"], error)


def _refusal(status: int, error: Json) -> DispositiveError:
    return outage(status, error["type"]) or DispositiveError(
        Problem.internal_error, f"Elasticsearch refused our request ({error['type']})."
    )


def whole(reply: Json) -> Json:
    """The reply, if it is complete."""
    if "error" in reply:
        raise _refusal(reply["status"], reply["error"])
    if reply.get("timed_out"):
        raise unavailable("ran out of time")
    if reply["_shards"]["failed"]:
        raise unavailable("answered from only some of its shards")
    return reply


def _again_if_cut(ask: Callable[[], list[Json]]) -> list[Json]:
    """A node that dies between a search's phases takes its shards along. Replicas answer next."""
    replies = ask()
    cut = any(r["status"] >= 500 if "error" in r else r["_shards"]["failed"] for r in replies)
    return ask() if cut else replies


def _whole_reply(ask: Callable[[], Json]) -> Json:
    return whole(_again_if_cut(lambda: [ask()])[0])


def check_format(meta: Json) -> None:
    if meta["format"] > FORMAT_VERSION:
        raise DispositiveError(
            Problem.format_mismatch,
            f"The data is in format {meta['format']}, and this version of Dispositive reads "
            f"format {FORMAT_VERSION}. Upgrade Dispositive.",
        )
