"""Small records of one kind, each a firm's own, and behind a matter's wall if it has one."""

import hashlib
import json
import re
import secrets
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, Field

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.scope import Scope
from dispositive.indexer.store.cluster import Cluster, Index

Query = dict[str, Any]

FIELDS: dict[str, Any] = {
    **{
        name: {"type": "keyword"}
        for name in (
            "shelf",
            "firm",
            "matter",
            "collection",
            "case_id",
            "place",
            "user",
            "webhook",
            "search",
        )
    },
    "alerts": {"type": "boolean"},
    "due": {"type": "date"},
}
RECORDS = Index("records", FIELDS)
_PLACE = re.compile(r"[0-9a-f]{22}")


def now() -> datetime:
    return datetime.now(UTC)


def new_id() -> str:
    return secrets.token_hex(8)


def derived_id(*parts: str | None) -> str:
    """The same id each time for the same parts, so that doing a thing twice stores it once."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:24]


class Record(BaseModel):
    id: str = Field(default_factory=new_id)
    firm: str
    matter: str | None = None
    collection: str | None = None  # of the case that it quotes
    created_at: datetime = Field(default_factory=now)

    @property
    def place(self) -> str:
        """Sorts records by age, and serves as a cursor."""
        microseconds = round(self.created_at.timestamp() * 1e6)
        return f"{microseconds:014x}{zlib.crc32(self.id.encode()):08x}"


R = TypeVar("R", bound=Record)


def within_wall(scope: Scope, matter: str | None) -> bool:
    return scope.matters is None or matter in scope.matters


def may_see(scope: Scope, record: Record) -> bool:
    return (
        record.firm == scope.firm
        and within_wall(scope, record.matter)
        and record.collection in (None, *scope.collections)
    )


def _visible(scope: Scope) -> list[Query]:
    """`may_see`, as filters."""
    barred = {
        "filter": {"exists": {"field": "collection"}},
        "must_not": {"terms": {"collection": scope.collections}},
    }
    wall = [] if scope.matters is None else [{"terms": {"matter": scope.matters}}]
    return [{"term": {"firm": scope.firm}}, {"bool": {"must_not": {"bool": barred}}}, *wall]


@dataclass(frozen=True)
class Shelf(Generic[R]):
    name: str  # also what a record is called in an error
    model: type[R]
    index: Index = RECORDS
    ids_by_firm: bool = True  # two firms may choose the same id

    def key(self, firm: str, record_id: str) -> str:
        return f"{self.name}/{firm if self.ids_by_firm else ''}/{record_id}"

    def find(self, cluster: Cluster, firm: str, record_id: str) -> R | None:
        stored = cluster.get(self.index, self.key(firm, record_id))
        return self.model.model_validate(stored) if stored else None

    def get(self, cluster: Cluster, scope: Scope, record_id: str) -> R:
        """What is walled off answers exactly as what was never there."""
        record = self.find(cluster, scope.firm, record_id)
        if not record or not may_see(scope, record):
            raise self.missing(record_id)
        return record

    def missing(self, record_id: str) -> DispositiveError:
        return DispositiveError(
            Problem.not_found, f"There is no {self.name} {record_id!r}. Check the id."
        )

    def put(self, cluster: Cluster, records: Iterable[R], refresh: bool = True) -> None:
        if documents := {self.key(r.firm, r.id): self._document(r) for r in records}:
            cluster.put_many(self.index, documents, refresh=refresh)

    def change(
        self, cluster: Cluster, records: Iterable[R], edit: Callable[[R | None, R], R | None]
    ) -> list[R]:
        """Store `edit(stored, given)` for each record, atomically. None leaves it as it is."""
        given = {self.key(record.firm, record.id): record for record in records}

        def apply(key: str, stored: dict[str, Any] | None) -> dict[str, Any] | None:
            edited = edit(self.model.model_validate(stored) if stored else None, given[key])
            return self._document(edited) if edited else None

        written = cluster.change(self.index, list(given), apply, refresh=True) if given else {}
        return [self.model.model_validate(document) for document in written.values()]

    def add(self, cluster: Cluster, records: Iterable[R]) -> list[R]:
        """Store those that are not there yet, and return them."""
        return self.change(cluster, records, lambda stored, given: None if stored else given)

    def delete(self, cluster: Cluster, *records: R) -> None:
        actions = [({"delete": {"_id": self.key(r.firm, r.id)}}, None) for r in records]
        cluster.bulk(cluster.alias(self.index), actions, refresh=True)

    def count(self, cluster: Cluster, **terms: object) -> int:
        return cluster.count(self.index, self._query((), terms))

    def scan(self, cluster: Cluster, **terms: object) -> Iterator[R]:
        for hit in cluster.scan(self.index, self._query((), terms)):
            yield self.model.model_validate(hit["_source"])

    def first(
        self, cluster: Cluster, limit: int, *filters: Query, newest: bool = False, **terms: object
    ) -> list[R]:
        """The oldest or newest records, of every firm unless the terms name one."""
        body = {
            "query": self._query(filters, terms),
            "sort": {"place": "desc" if newest else "asc"},
            "size": limit,
            "track_total_hits": False,
        }
        hits = cluster.search(self.index, body)["hits"]["hits"]
        return [self.model.model_validate(hit["_source"]) for hit in hits]

    def page(
        self,
        cluster: Cluster,
        scope: Scope | None,
        limit: int,
        cursor: str | None,
        newest: bool = False,
        **terms: object,
    ) -> tuple[list[R], str | None]:
        """One page of what the scope may see, and the next page's cursor. None sees all firms."""
        filters = _visible(scope) if scope else []
        if cursor:
            if not _PLACE.fullmatch(cursor):
                raise DispositiveError(
                    Problem.invalid_cursor, "Send a cursor as it was given, or none to start again."
                )
            filters.append({"range": {"place": {"lt" if newest else "gt": cursor}}})
        records = self.first(cluster, limit + 1, *filters, newest=newest, **terms)
        return records[:limit], records[limit - 1].place if len(records) > limit else None

    def _document(self, record: R) -> dict[str, Any]:
        return record.model_dump(mode="json") | {"shelf": self.name, "place": record.place}

    def _query(self, filters: Iterable[Query], terms: dict[str, object]) -> Query:
        given = {name: value for name, value in terms.items() if value is not None}
        return {"bool": {"filter": [exactly(given | {"shelf": self.name}), *filters]}}


def delete_records(cluster: Cluster, **terms: str) -> None:
    """Remove those with these values, from every shelf unless `shelf` is one of them."""
    cluster.delete_matching(RECORDS, exactly(terms))


def exactly(terms: Mapping[str, object]) -> Query:
    return {"bool": {"filter": [{"term": {name: value}} for name, value in terms.items()]}}
