"""The queues in Redis. They carry keys only, so losing them loses nothing."""

import contextlib
import logging
import secrets
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from celery import Celery
from kombu.exceptions import OperationalError
from redis import Redis, RedisError

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.settings import Settings
from dispositive.indexer.store.originals import Original

Queue = Literal["urgent", "bulk"]

# A worker takes from the first of these, in sorted order, that holds anything.
QUEUE_NAMES: dict[Queue, str] = {"urgent": "1-urgent", "bulk": "2-bulk"}
LOAD_TASK, SWEEP_TASK = "load", "sweep"

# About a second of work: enough to share each round trip, and little for an urgent case to wait.
TASK_CHARACTERS = 250_000
TASK_CASES = 50
_SLOWEST_CHARACTERS_A_SECOND = 5_000
_TIMEOUT_SECONDS = 3
_SWEEP_SECONDS = 600
_LONGEST_HOLD_SECONDS = 20

log = logging.getLogger(__name__)


class Queues:
    """Opens nothing until it is used."""

    def __init__(self, settings: Settings) -> None:
        if settings.redis_url is None:
            raise DispositiveError(
                Problem.invalid_settings,
                "No Redis is named. Run `dispositive up`, or set DISPOSITIVE_REDIS_URL.",
            )
        url = settings.redis_url.get_secret_value()
        timeouts = {"socket_timeout": _TIMEOUT_SECONDS, "socket_connect_timeout": _TIMEOUT_SECONDS}
        self.settings = settings
        self._prefix = f"{settings.index_prefix}:"
        self._redis = Redis.from_url(url, **timeouts)
        self.celery = Celery("dispositive", set_as_current=False)
        self.celery.conf.update(
            broker_url=url,
            broker_transport_options={
                "global_keyprefix": self._prefix,
                "queue_order_strategy": "sorted",
                "max_retries": 0,
                **timeouts,
            },
            task_ignore_result=True,
            accept_content=["json"],
        )

    def check(self) -> None:
        with _reaching_redis():
            self._redis.ping()

    def depth(self, queue: Queue) -> int:
        """How many tasks wait for a worker."""
        with _reaching_redis():
            return int(self._redis.llen(self._prefix + QUEUE_NAMES[queue]))

    def send(self, originals: Iterable[Original]) -> None:
        """Asks the workers to load these. What Redis does not take, the sweeper sends again."""
        try:
            for task in into_tasks(originals):
                seconds = sum(original.size for original in task) / _SLOWEST_CHARACTERS_A_SECOND
                self.celery.send_task(
                    LOAD_TASK,
                    [[original.key for original in task]],
                    queue=QUEUE_NAMES["urgent" if task[0].urgent else "bulk"],
                    time_limit=self.settings.analysis_seconds + seconds,
                    retry=False,
                )
        except (OperationalError, RedisError):
            log.warning("Redis cannot be reached, so the sweeper will queue these cases")

    def wait_for_room(self) -> bool:
        """Holds a sender back while the bulk queue is full. False if it stays so."""
        deadline = time.monotonic() + _LONGEST_HOLD_SECONDS
        with contextlib.suppress(DispositiveError):
            while time.monotonic() < deadline:
                if self.depth("bulk") < self.settings.queue_limit:
                    return True
                time.sleep(0.25)
        return False

    def send_sweep(self) -> None:
        """Queues a sweep unless one is waiting or running, on any machine."""
        with contextlib.suppress(OperationalError, RedisError):
            if self._hold(SWEEP_TASK, self.settings.lease_seconds, only_if_free=True):
                self.celery.send_task(
                    SWEEP_TASK,
                    queue=QUEUE_NAMES["urgent"],
                    time_limit=_SWEEP_SECONDS,
                    retry=False,
                )

    @contextlib.contextmanager
    def lease(self, name: str | None = None) -> Iterator[str]:
        """A name that stays alive while this process does, and is inside the block."""
        held, over = name or f"lease:{secrets.token_hex(8)}", threading.Event()

        def renew() -> None:
            while not over.wait(self.settings.lease_seconds / 4):
                with contextlib.suppress(RedisError):
                    self._hold(held, self.settings.lease_seconds)

        threading.Thread(target=renew, daemon=True).start()
        try:
            yield held
        finally:
            over.set()
            with contextlib.suppress(RedisError):
                self._redis.delete(self._prefix + held)

    def alive(self, lease: str | None) -> bool:
        with _reaching_redis():
            return bool(lease and self._redis.exists(self._prefix + lease))

    def _hold(self, name: str, seconds: float, only_if_free: bool = False) -> bool:
        return bool(
            self._redis.set(self._prefix + name, 1, px=int(seconds * 1000), nx=only_if_free)
        )


def into_tasks(originals: Iterable[Original]) -> Iterator[Sequence[Original]]:
    """A case that was with a worker when it died goes alone, so that it can take no other down."""
    task: list[Original] = []
    for original in originals:
        if original.attempts:
            yield [original]
            continue
        size = sum(other.size for other in task) + original.size
        if task and (
            size > TASK_CHARACTERS or len(task) == TASK_CASES or task[0].urgent != original.urgent
        ):
            yield task
            task = []
        task.append(original)
    if task:
        yield task


@contextlib.contextmanager
def _reaching_redis() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        raise DispositiveError(
            Problem.unavailable,
            f"Redis cannot be reached ({type(error).__name__}). Try again shortly; "
            "`dispositive status` shows what is running.",
            dependency="redis",
        ) from None
