"""The loaded cases that lie nearest to some sentences, with their vectors.

Elasticsearch finds the cases. Sentences are then compared exactly within them, so a brief of a
hundred sentences costs about as much as one of eight.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, zip_longest
from typing import Any

import numpy as np

from dispositive.core.case import Sentence
from dispositive.core.scope import Scope
from dispositive.core.vocabulary import PARTS, ROLES, SIDES
from dispositive.indexer.store.cases import RECITED_ROLES
from dispositive.indexer.store.cases_index import CaseIndex, Query, nearest
from dispositive.indexer.store.cases_packing import StoredCase
from dispositive.models.citations.matching import is_citation
from dispositive.models.dispute.perspective import PartySide
from dispositive.models.neighbours import Floats, Integers, prototypes, unit
from dispositive.models.vectors import to_bytes

PROBES = 8
SIDED: tuple[PartySide, PartySide] = ("petitioner", "respondent")
HAS_WINNER: Query = {"terms": {"winner": list(SIDED)}}

_MAJORITY = PARTS.index("majority")
_RECITED = [ROLES.index(role) for role in RECITED_ROLES]
_COLUMNS = ["key", "packed_labels", "packed_text", "packed_vectors"]


@dataclass(frozen=True)
class Member:
    """A case, with the court's own sentences: no syllabus, dissent or recited argument."""

    stored: StoredCase

    @cached_property
    def _own(self) -> Integers:
        table = self.stored.table
        own = (table.part[table.rows] == _MAJORITY) & ~np.isin(table.role[table.rows], _RECITED)
        return np.flatnonzero(own)

    @cached_property
    def sentences(self) -> Integers:
        return self.stored.table.rows[self._own]

    @cached_property
    def vectors(self) -> Floats:
        return unit(self.stored.table.vectors[self._own].astype(np.float32))


def case_probe(
    scope: Scope,
    vector: Floats,
    filters: Sequence[Query],
    size: int,
    fields: Sequence[str] = SIDES,
) -> Query:
    """A search for the keys of the cases that have a sentence near `vector`."""
    (packed,) = to_bytes(unit(vector[None]))
    queries = [nearest(scope, field, packed, filters, size) for field in fields]
    return keys_of({"dis_max": {"queries": queries}}, size)


def neighbour_probes(
    scope: Scope,
    sentences: Sequence[Sentence],
    vectors: Floats,
    filters: Sequence[Query],
    size: int,
) -> list[Query]:
    """Searches among sentences with a four-class label. Many sentences share their probes."""
    recited = np.array([sentence.role in RECITED_ROLES for sentence in sentences], np.int64)
    if len(vectors) > PROBES:
        vectors, recited = prototypes(vectors, recited, PROBES // len(set(recited)))
    return [
        case_probe(
            scope, vector, [*filters, HAS_WINNER], size, ("recital",) if is_recited else SIDED
        )
        for vector, is_recited in zip(vectors, recited, strict=True)
    ]


def keys_of(query: Query, size: int) -> Query:
    return {
        "query": query,
        "size": size,
        "stored_fields": "_none_",
        "docvalue_fields": ["key"],
        "track_total_hits": False,
    }


def scores(reply: dict[str, Any]) -> dict[int, float]:
    return {hit["fields"]["key"][0]: hit["_score"] for hit in reply["hits"]["hits"]}


def in_turn(replies: Sequence[dict[str, Any]], size: int) -> list[int]:
    """The best `size` keys, taking from each search in turn."""
    ranked = chain.from_iterable(zip_longest(*map(scores, replies)))
    return list(dict.fromkeys(key for key in ranked if key is not None))[:size]


def fetch_pool(index: CaseIndex, scope: Scope, keys: Sequence[int]) -> list[Member]:
    body = {"query": {"terms": {"key": list(keys)}}, "size": len(keys), "docvalue_fields": _COLUMNS}
    found = {stored.key: Member(stored) for stored in index.read(scope, body)} if keys else {}
    members = [found[key] for key in dict.fromkeys(keys) if key in found]
    return [member for member in members if len(member.sentences)]


def other_than(stored: StoredCase) -> Query:
    """Leaves out a case, and its copies in other collections."""
    citations = list(filter(is_citation, stored.source["links"]["known_as"]))
    same = [{"term": {"id": stored.header.id}}, {"terms": {"links.known_as": citations}}]
    return {"bool": {"must_not": same}}
