"""Starts a service in a session of its own, and later finds or ends all of that session."""

import contextlib
import os
import socket
import subprocess
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import psutil

LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Account:
    uid: int
    gid: int


@dataclass(frozen=True)
class Service:
    name: str
    command: Sequence[str | Path]
    folder: Path  # its working folder
    environment: Mapping[str, str] = field(default_factory=dict)
    account: Account | None = None

    def start(self, log: Path) -> subprocess.Popen[bytes]:
        with log.open("ab") as output:
            return subprocess.Popen(
                self.command,
                cwd=self.folder,
                env={**os.environ, **self.environment},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                user=self.account.uid if self.account else None,
                group=self.account.gid if self.account else None,
                extra_groups=[] if self.account else None,
            )


def members(pid: int, home: Path) -> list[psutil.Process]:
    """The living processes of the session that `pid` began, even if that one has died.

    Ids are reused, so a process counts only if it also works in this home.
    """
    folders = (home, (home / "elasticsearch").resolve())
    found = []
    for candidate in psutil.pids():
        with contextlib.suppress(psutil.Error, OSError):
            if os.getsid(candidate) == pid and _works_in(psutil.Process(candidate), folders):
                found.append(psutil.Process(candidate))
    return found


def _works_in(process: psutil.Process, folders: Sequence[Path]) -> bool:
    try:
        return any(Path(process.cwd()).is_relative_to(folder) for folder in folders)
    except psutil.AccessDenied:
        # Root in a container may not look into the processes of `nobody`.
        return os.geteuid() == 0 and process.username() == "nobody"


def end(pid: int, home: Path, patience: float) -> None:
    """Asks the session's first process to stop, and kills what is left after `patience` seconds."""
    deadline = time.monotonic() + patience
    leaders = [process for process in members(pid, home) if process.pid == pid]
    for leader in leaders:
        with contextlib.suppress(psutil.NoSuchProcess):
            leader.terminate()
    while remaining := members(pid, home):
        if not leaders or time.monotonic() > deadline:
            for process in remaining:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
        time.sleep(0.1)


def free_port(preferred: int = 0) -> int:
    """The preferred port if nothing listens on it, or else any free one."""
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((LOOPBACK, preferred))
        except OSError:
            probe.bind((LOOPBACK, 0))
        port: int = probe.getsockname()[1]
        return port
