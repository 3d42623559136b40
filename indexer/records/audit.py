"""Which key, acting for whom, did what. An event holds ids only, never a query or a note."""

import atexit
import contextlib
import threading
from collections import deque

from dispositive.core.errors import DispositiveError
from dispositive.indexer.records.shelf import FIELDS, Record, Shelf
from dispositive.indexer.store.cluster import Cluster, Index

FLUSH_SECONDS = 1.0
HELD_IN_AN_OUTAGE = 100_000


class Event(Record):
    key_id: str
    user: str | None
    action: str
    target: dict[str, str]
    status: int
    request_id: str


EVENTS = Shelf("event", Event, Index("audit", FIELDS))


class AuditTrail:
    """Writes events in batches, so that no request waits for one."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._waiting: deque[Event] = deque(maxlen=HELD_IN_AN_OUTAGE)
        self._writing = threading.Lock()
        self._scheduled = threading.Lock()
        atexit.register(self._flush_if_possible)

    def record(self, event: Event) -> None:
        self._waiting.append(event)
        self._schedule()

    def flush(self) -> None:
        with self._writing:
            events = [self._waiting.popleft() for _ in range(len(self._waiting))]
            try:
                EVENTS.put(self._cluster, events, refresh=False)
            except DispositiveError:
                self._waiting.extendleft(reversed(events))
                raise

    def _schedule(self) -> None:
        if self._waiting and self._scheduled.acquire(blocking=False):
            timer = threading.Timer(FLUSH_SECONDS, self._on_timer)
            timer.daemon = True
            timer.start()

    def _on_timer(self) -> None:
        try:
            self._flush_if_possible()
        finally:
            self._scheduled.release()
        self._schedule()

    def _flush_if_possible(self) -> None:
        with contextlib.suppress(DispositiveError):
            self.flush()
