"""The Celery worker: one process a core, each with its own warm model."""

import contextlib
import gc
import logging
import os
import signal
import socket
from collections.abc import Iterator
from typing import Any

from celery import bootsteps, signals
from celery.utils.log import current_process_index

from dispositive.core.case import Decision
from dispositive.core.errors import DispositiveError
from dispositive.core.settings import Settings
from dispositive.indexer.store.cases import case_document
from dispositive.indexer.store.cluster import Cluster
from dispositive.models.analyzer import Analyzer
from dispositive.workers.gpus import device_for, has_driver
from dispositive.workers.pipeline import load
from dispositive.workers.queues import LOAD_TASK, QUEUE_NAMES, SWEEP_TASK, Queues
from dispositive.workers.readiness import READY_FILE
from dispositive.workers.sweeper import sweep

# Enough to make every reader load its tables before the first real case.
_WARM_UP = Decision(
    "Roe v. Doe\n\nNo. 20-1.\n\nThe plaintiff appeals. See Poe v. Coe, 1 U.S. 1 (1800). We affirm.",
    court="Supreme Court of Ohio",
)
_CHILD_KILOBYTES = 3_000_000
_CUDA_KILOBYTES = 4_000_000  # its libraries count as the child's memory

log = logging.getLogger(__name__)


class _Process:
    """What each child holds. Connections and the model's threads do not survive a fork."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def start(self, **_: object) -> None:
        try:
            self.cluster, self.queues = Cluster(self.settings), Queues(self.settings)
            device = device_for(current_process_index(base=0))
            self.analyzer = Analyzer(self.settings.model, device=device)
            case_document("warm-up", self.analyzer.analyze(_WARM_UP))
        except Exception:
            os.kill(os.getppid(), signal.SIGTERM)  # a worker without a model must not take cases
            raise
        gc.freeze()
        gc.set_threshold(50_000)
        with contextlib.suppress(OSError):
            (self.settings.home / READY_FILE).parent.mkdir(parents=True, exist_ok=True)
            (self.settings.home / READY_FILE).touch()


@contextlib.contextmanager
def _left_to_the_sweeper() -> Iterator[None]:
    try:
        yield
    except DispositiveError as error:
        log.warning("%s", error)


def run_worker(settings: Settings) -> None:
    queues, process = Queues(settings), _Process(settings)

    class SweepTimer(bootsteps.StartStopStep):
        """Started afresh with each connection to Redis."""

        requires = ("celery.worker.consumer.tasks:Tasks",)
        entry: Any = None

        def start(self, consumer: Any) -> None:
            self.entry = consumer.timer.call_repeatedly(
                max(settings.lease_seconds / 5, 1), queues.send_sweep
            )

        def stop(self, consumer: Any) -> None:
            if self.entry:
                self.entry.cancel()

    app = queues.celery
    app.steps["consumer"].add(SweepTimer)

    @app.task(name=LOAD_TASK)
    def load_task(keys: list[str]) -> None:
        with _left_to_the_sweeper(), process.queues.lease() as lease:
            load(process.cluster, process.analyzer, keys, lease)

    @app.task(name=SWEEP_TASK)
    def sweep_task() -> None:
        with _left_to_the_sweeper(), process.queues.lease(SWEEP_TASK):
            sweep(process.cluster, process.queues, process.analyzer.info)

    signals.worker_process_init.connect(process.start, weak=False)
    app.conf.update(
        # A message is acknowledged on receipt, and only the sweeper sends it again.
        worker_prefetch_multiplier=1,
        worker_enable_prefetch_count_reduction=False,
        worker_enable_remote_control=False,
        worker_proc_alive_timeout=300,
        worker_max_memory_per_child=_CHILD_KILOBYTES + _CUDA_KILOBYTES * has_driver(),
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
    )
    app.set_default()
    app.Worker(
        hostname=f"{os.getpid()}@{socket.gethostname()}",
        concurrency=settings.workers,
        queues=list(QUEUE_NAMES.values()),
        loglevel="WARNING",
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()
