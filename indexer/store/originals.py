"""Each decision as it was received, with how far it has come. All else can be rebuilt from it."""

import base64
import time
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import orjson

from dispositive.core.case import Decision
from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.scope import DEFAULT_FIRM, Scope
from dispositive.indexer.sources.records import decision_from_record, record_from_decision
from dispositive.indexer.store.cluster import Cluster, Index, Json
from dispositive.indexer.store.identity import case_key

State = Literal["queued", "running", "done", "failed", "cancelled", "duplicate", "deleted"]
Change = Literal["new", "revised", "rebuilt"]
# What a job says of a document.
Outcome = Literal[
    "pending", "loaded", "revised", "unchanged", "duplicate", "deleted", "failed", "cancelled"
]

WAITING: tuple[State, ...] = ("queued", "running")
WITHDRAWN: tuple[State, ...] = ("duplicate", "deleted")

_KEYWORDS = ("collection", "id", "state", "outcome", "jobs", "generation", "duplicate_of")
ORIGINALS = Index(
    "originals",
    {
        **{name: {"type": "keyword"} for name in _KEYWORDS},
        **{name: {"type": "double"} for name in ("received", "due", "loaded", "finished")},
        "urgent": {"type": "boolean"},
    },
    settings={"refresh_interval": "5s"},
)


@dataclass(frozen=True, kw_only=True)
class Original:
    """Times are in seconds since the epoch."""

    collection: str
    id: str
    firm: str = DEFAULT_FIRM  # whose key sent it
    body: str | None = None  # erased on deletion
    size: int = 0  # in characters
    fingerprint: str = ""  # of what was last received under this id
    revision: int = 0  # the version of the case's documents
    received: float = 0

    state: State = "queued"
    change: Change = "new"
    urgent: bool = False
    revive: bool = False  # load it even if it is a deleted case under another id
    attempts: int = 0
    lease: str | None = None  # of the worker that has it
    due: float | None = None  # when the sweeper should look at it

    origins: dict[str, str] = field(default_factory=dict)  # each job's name for it
    outcome: Outcome = "pending"
    error: dict[str, str] | None = None
    finished: float | None = None

    loaded: float | None = None  # when it first became searchable
    generation: str | None = None  # of the newest index that holds it
    copies: list[str] = field(default_factory=list)  # the firms that have a corrected copy
    duplicate_of: str | None = None
    sketch: list[int] | None = None  # by which a deleted case is known under another id

    @property
    def key(self) -> str:
        return case_key(self.collection, self.id)

    @property
    def decision(self) -> Decision:
        assert self.body is not None
        return decision_from_record(orjson.loads(zlib.decompress(base64.b64decode(self.body))))

    def revised(self, **changes: Any) -> "Original":
        """The next revision. It follows the clock, so that it still rises after a restore."""
        revision = max(self.revision + 1, time.time_ns() // 1_000_000)
        return replace(self, revision=revision, **changes)

    def queued(self, due: float, **changes: Any) -> "Original":
        """The next revision, waiting for a worker."""
        return self.revised(state="queued", attempts=0, lease=None, error=None, due=due, **changes)

    def ended(self, state: State, outcome: Outcome, **changes: Any) -> "Original":
        """Finished. A rebuild that goes well does not change what its jobs say of it."""
        if self.outcome == "pending" or state == "failed":
            changes |= {"outcome": outcome, "finished": time.time()}
        changes = {"lease": None, "due": None, **changes}
        return replace(self, state=state, attempts=0, **changes)

    def failed(self, error: DispositiveError) -> "Original":
        return self.ended("failed", "failed", error=error_fields(error))


def error_fields(error: DispositiveError) -> dict[str, str]:
    return {"code": error.problem.name, "detail": error.detail}


def pack(decision: Decision) -> str:
    return base64.b64encode(zlib.compress(orjson.dumps(record_from_decision(decision)), 1)).decode()


def _original(source: Json) -> Original:
    return Original(**{name: value for name, value in source.items() if name != "jobs"})


def read_originals(cluster: Cluster, keys: Iterable[str]) -> dict[str, Original]:
    return {key: _original(source) for key, source in cluster.mget(ORIGINALS, keys).items()}


def put_originals(
    cluster: Cluster, keys: Iterable[str], make: Callable[[str, Original | None], Original | None]
) -> list[Original]:
    """Atomically stores what `make` returns for each key, and returns those stored."""

    def revise(key: str, source: Json | None) -> Json | None:
        made = make(key, _original(source) if source else None)
        return {**vars(made), "jobs": list(made.origins)} if made else None

    return [_original(source) for source in cluster.change(ORIGINALS, keys, revise).values()]


def update_originals(
    cluster: Cluster, keys: Iterable[str], update: Callable[[Original], Original | None]
) -> list[Original]:
    """The same, for those that exist."""
    return put_originals(cluster, keys, lambda _, stored: stored and update(stored))


def find_originals(cluster: Cluster, query: Json, limit: int) -> list[Original]:
    """The longest-waiting matches, without their text, as of the last refresh."""
    body = {
        "query": query,
        "size": limit,
        "sort": [{"due": "asc"}, {"received": "asc"}],
        "_source": {"excludes": ["body", "sketch"]},
        "track_total_hits": False,
    }
    return [_original(hit["_source"]) for hit in cluster.search(ORIGINALS, body)["hits"]["hits"]]


def no_such_case(collection: str, case_id: str) -> DispositiveError:
    return DispositiveError(
        Problem.not_found, f"There is no case {case_id[:200]!r} in {collection!r}. Check its id."
    )


def read_decision(cluster: Cluster, scope: Scope, collection: str, case_id: str) -> Decision:
    key = case_key(collection, case_id)
    original = read_originals(cluster, [key]).get(key) if collection in scope.collections else None
    if original is None or original.state in WITHDRAWN:
        raise no_such_case(collection, case_id)
    return original.decision


def collections(cluster: Cluster) -> list[str]:
    """Every collection that anything was ever loaded into."""
    body = {"size": 0, "aggs": {"names": {"terms": {"field": "collection", "size": 10_000}}}}
    buckets = cluster.search(ORIGINALS, body)["aggregations"]["names"]["buckets"]
    return sorted(bucket["key"] for bucket in buckets)
