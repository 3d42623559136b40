"""The processor time and the memory that a stack's services use while something runs."""

import contextlib
import resource
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from dispositive.stack.processes import members
from dispositive.stack.state import Running

SERVICES = ("elasticsearch", "api", "worker", "redis")


@dataclass
class Usage:
    cpu_seconds: dict[str, float] = field(default_factory=dict)
    peak_bytes: dict[str, int] = field(default_factory=lambda: dict.fromkeys(SERVICES, 0))

    def memory(self) -> str:
        peaks = (f"{name} {size / 1e6:,.0f}" for name, size in self.peak_bytes.items())
        return f"peak MB, all of a service's processes, without mapped files: {', '.join(peaks)}"


def _processes(home: Path, service: str) -> list[psutil.Process]:
    running = Running.read(home, service)
    return members(running.pid, home) if running else []


def _cpu_seconds(home: Path) -> dict[str, float]:
    """Children that have ended count. The sender is the commands that this process ran."""
    used = {
        name: sum(sum(process.cpu_times()[:4]) for process in _processes(home, name))
        for name in SERVICES
    }
    commands = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used | {"sender": commands.ru_utime + commands.ru_stime}


@contextlib.contextmanager
def watching(home: Path) -> Iterator[Usage]:
    usage, before, over = Usage(), _cpu_seconds(home), threading.Event()

    def note_memory() -> None:
        for name, peak in usage.peak_bytes.items():
            with contextlib.suppress(psutil.NoSuchProcess):
                sizes = [process.memory_info() for process in _processes(home, name)]
                usage.peak_bytes[name] = max(peak, sum(size.rss - size.shared for size in sizes))

    def watch() -> None:
        while not over.wait(2):
            note_memory()

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield usage
    finally:
        over.set()
        watcher.join()
    note_memory()
    usage.cpu_seconds = {name: used - before[name] for name, used in _cpu_seconds(home).items()}
