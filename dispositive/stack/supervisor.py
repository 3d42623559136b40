"""The process that starts the services given on its standard input, and restarts any that dies."""

import os
import pickle
import shutil
import signal
import sys
import time
from pathlib import Path

from dispositive.stack.processes import Service, end
from dispositive.stack.state import Running, log_file, state_file

_LOG_LIMIT = 50_000_000
_LONGEST_PAUSE = 10


class _Supervised:
    def __init__(self, service: Service, home: Path) -> None:
        self.service, self.home = service, home
        self.log = log_file(home, service.name)
        self.restarts = 0
        self._start()

    def _start(self) -> None:
        self.process = self.service.start(self.log)
        self.started = time.monotonic()
        Running(self.process.pid, self.restarts).write(self.home, self.service.name)

    def tend(self) -> None:
        if self.log.exists() and self.log.stat().st_size > _LOG_LIMIT:
            shutil.copy(self.log, self.log.with_suffix(".old"))
            os.truncate(self.log, 0)
        pause = min(self.restarts, _LONGEST_PAUSE)
        if self.process.poll() is not None and time.monotonic() - self.started > pause:
            end(self.process.pid, self.home, patience=0)  # its orphans may hold the port
            self.restarts += 1
            self._start()


def supervise(home: Path, services: list[Service]) -> None:
    # Stopping between starting a service and noting its id would leave it where `down` cannot see.
    stopping: list[int] = []
    signal.signal(signal.SIGTERM, lambda number, _: stopping.append(number))
    supervised = [_Supervised(service, home) for service in services]
    while state_file(home).exists():
        if stopping:
            return
        for one in supervised:
            one.tend()
        time.sleep(0.5)
    # With the home deleted, `down` could no longer find the services.
    for one in reversed(supervised):
        one.process.terminate()


if __name__ == "__main__":
    supervise(Path.cwd(), pickle.load(sys.stdin.buffer))
