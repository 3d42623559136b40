"""The only retry: finds whatever is overdue, and queues it again."""

import itertools
import logging
import time
from collections.abc import Sequence
from dataclasses import replace

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.store.cluster import Cluster
from dispositive.indexer.store.jobs import forget_an_old_job
from dispositive.indexer.store.originals import (
    WITHDRAWN,
    Original,
    State,
    find_originals,
    read_originals,
    update_originals,
)
from dispositive.models.info import ModelInfo
from dispositive.workers.deletion import purge
from dispositive.workers.hooks import hooks
from dispositive.workers.queues import TASK_CASES, Queue, Queues, into_tasks
from dispositive.workers.rebuilding import advance, queue_again

_MOST_AT_ONCE = 2000

log = logging.getLogger(__name__)


def sweep(cluster: Cluster, queues: Queues, info: ModelInfo) -> None:
    _recover_from_dead_workers(cluster, queues)
    _send_again(cluster, queues, "urgent")
    _send_again(cluster, queues, "bulk")
    _purge_again(cluster, queues, info)
    room = _room(queues, "bulk")
    behind = advance(cluster, info, min(room * TASK_CASES, _MOST_AT_ONCE))
    queues.send(queue_again(cluster, _first_tasks(behind, room)))
    forget_an_old_job(cluster)
    for hook in hooks("swept"):
        hook(cluster)


def _overdue(
    cluster: Cluster, states: Sequence[State], limit: int = _MOST_AT_ONCE, **terms: bool
) -> list[Original]:
    filters = [
        {"range": {"due": {"lte": time.time()}}},
        {"terms": {"state": states}},
        *({"term": {name: value}} for name, value in terms.items()),
    ]
    return find_originals(cluster, {"bool": {"filter": filters}}, min(limit, _MOST_AT_ONCE))


def _is_overdue(original: Original, *states: State) -> bool:
    """A search may be seconds behind, so each change looks again."""
    return original.state in states and original.due is not None and original.due <= time.time()


def _abandoned(queues: Queues, originals: list[Original]) -> list[str]:
    dead = {lease for lease in {each.lease for each in originals} if not queues.alive(lease)}
    return [original.key for original in originals if original.lease in dead]


def _room(queues: Queues, queue: Queue) -> int:
    """In tasks. Half of the queue is left to senders."""
    return max(queues.settings.queue_limit // 2 - queues.depth(queue), 0)


def _first_tasks(originals: list[Original], count: int) -> list[str]:
    return [each.key for task in itertools.islice(into_tasks(originals), count) for each in task]


def _recover_from_dead_workers(cluster: Cluster, queues: Queues) -> None:
    settings = cluster.settings

    def recover(original: Original) -> Original | None:
        if not _is_overdue(original, "running"):
            return None
        if original.attempts < settings.attempts:
            due = time.time() + settings.lease_seconds
            return replace(original, state="queued", lease=None, due=due)
        log.warning("Giving up on %r after %d attempts", original.key, original.attempts)
        return original.failed(
            DispositiveError(
                Problem.analysis_failed,
                f"It crashed or hung a worker {original.attempts} times. Check that it is one "
                "decision in plain words, then retry the job.",
            )
        )

    keys = _abandoned(queues, _overdue(cluster, ["running"]))
    queues.send(each for each in update_originals(cluster, keys, recover) if each.state == "queued")


def _send_again(cluster: Cluster, queues: Queues, queue: Queue) -> None:
    """Its message may have been lost. If not, the second finds nothing to do."""
    room = _room(queues, queue)
    waiting = _overdue(cluster, ["queued"], room * TASK_CASES, urgent=queue == "urgent")
    due = time.time() + cluster.settings.lease_seconds

    def postpone(original: Original) -> Original | None:
        return replace(original, due=due) if _is_overdue(original, "queued") else None

    queues.send(update_originals(cluster, _first_tasks(waiting, room), postpone))


def _purge_again(cluster: Cluster, queues: Queues, info: ModelInfo) -> None:
    overdue = _overdue(cluster, WITHDRAWN, limit=200)
    keys = set(_abandoned(queues, overdue))
    current = read_originals(cluster, keys).values()
    purge(cluster, info, [each for each in current if _is_overdue(each, *WITHDRAWN)])
    update_originals(
        cluster,
        keys,
        lambda each: replace(each, due=None) if _is_overdue(each, *WITHDRAWN) else None,
    )
