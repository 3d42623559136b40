"""Writes and removes whole cases. A write of an older revision never undoes a newer one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import orjson

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.store.cluster import Cluster, Json
from dispositive.indexer.store.generations import Generation

# Elasticsearch takes requests of up to 100 MB.
MAX_DOCUMENT_BYTES = 95_000_000
_REQUEST_BYTES = 20_000_000


@dataclass(frozen=True)
class Write:
    key: str  # of the original
    id: str  # of the document, which may be a firm's copy
    revision: int
    document: bytes | None  # None removes it

    @property
    def action(self) -> tuple[Json, bytes | None]:
        target = {"_id": self.id, "version": self.revision, "version_type": "external_gte"}
        return {"index" if self.document else "delete": target}, self.document


def encode(document: Json) -> bytes:
    encoded = orjson.dumps(document, option=orjson.OPT_SERIALIZE_NUMPY)
    if len(encoded) > MAX_DOCUMENT_BYTES:
        raise DispositiveError(
            Problem.too_large,
            f"Its {document['sentence_count']:,} sentences are too many to index as one case. "
            "If it holds several decisions, split it.",
        )
    return encoded


def apply_writes(
    cluster: Cluster, targets: Sequence[Generation], writes: Sequence[Write]
) -> dict[str, DispositiveError]:
    """The errors of the cases that Elasticsearch will not take, by key."""
    refused = {}
    for target in targets:
        for request in _requests(writes):
            results = cluster.bulk(target.alias, [write.action for write in request])
            for write, result in zip(request, results, strict=True):
                if "error" in result and result["status"] != 409:  # 409: a newer one is there
                    refused[write.key] = DispositiveError(
                        Problem.analysis_failed,
                        f"The index refused it ({result['error']['reason'][:200]}). Report this.",
                    )
    return refused


def _requests(writes: Sequence[Write]) -> Iterator[list[Write]]:
    request: list[Write] = []
    size = 0
    for write in writes:
        size += len(write.document or b"")
        if request and size > _REQUEST_BYTES:
            yield request
            request, size = [], len(write.document or b"")
        request.append(write)
    yield request
