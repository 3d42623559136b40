"""Brings a home's stack up, reports on it, and takes it down."""

import pickle
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import httpx
from filelock import FileLock
from pydantic import SecretStr

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.settings import Settings
from dispositive.stack.downloads import Programs, Report
from dispositive.stack.elasticsearch_server import elasticsearch_service
from dispositive.stack.processes import LOOPBACK, Service, end, free_port, members
from dispositive.stack.services import api_service, redis_service, worker_service
from dispositive.stack.state import Running, State, log_file, pid_file
from dispositive.workers.readiness import READY_FILE

SUPERVISOR = "supervisor"
# Blank lines, stack frames, and the last words of Elasticsearch's launcher.
_NO_CAUSE = re.compile(r"$|\s|ERROR: Elasticsearch ")
_START_SECONDS = 300
_STOP_SECONDS = 20
_ELASTICSEARCH_STOP_SECONDS = 60


@dataclass(frozen=True)
class Status:
    running: bool
    ready: bool
    problem: str | None
    home: str
    url: str | None
    api_key: str | None
    processes: dict[str, int | None]  # None for one that is not running


def up(settings: Settings, report: Report = lambda message: None) -> Status:
    """Returns once the stack is ready. One that is already running is left as it is."""
    home = settings.home
    try:
        home.mkdir(parents=True, exist_ok=True)
        for name in ("logs", "run"):
            (home / name).mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise DispositiveError(
            Problem.stack_failed,
            f"Cannot write to {home} ({error.strerror}). Set DISPOSITIVE_HOME to another folder.",
        ) from error
    with _lock(home):
        if _pid(home, SUPERVISOR):
            return _wait_until_ready(home)
        _stop(home)
        try:
            _start(settings, report)
            return _wait_until_ready(home)
        except BaseException:
            _stop(home)
            raise


def down(home: Path) -> bool:
    """Ends every process and keeps the data. Returns whether there was a stack to end."""
    if not State.read(home).services:
        return False
    with _lock(home):
        _stop(home)
    return True


def status(home: Path) -> Status:
    state = State.read(home)
    processes = {name: _pid(home, name) for name in state.services}
    if not any(processes.values()):
        return Status(False, False, "The stack is not running.", str(home), None, None, {})
    stopped = [name for name, pid in processes.items() if pid is None]
    problem = f"Not running: {', '.join(stopped)}." if stopped else _api_problem(state.url)
    if problem is None and not (home / READY_FILE).exists():
        problem = "The workers are starting."
    return Status(True, problem is None, problem, str(home), state.url, state.api_key, processes)


def _lock(home: Path) -> FileLock:
    return FileLock(home / "run" / "lock")


def _pid(home: Path, service: str) -> int | None:
    running = Running.read(home, service)
    return running.pid if running and members(running.pid, home) else None


def _api_problem(url: str) -> str | None:
    try:
        reply = httpx.get(f"{url}/readyz", timeout=10, trust_env=False, verify=False)
        return None if reply.is_success else str(reply.json()["detail"])
    except (httpx.HTTPError, ValueError):
        return "The API does not answer."


def _start(settings: Settings, report: Report) -> None:
    home = settings.home
    state = State.read(home)
    services = _services(settings, state, Programs(settings.cache, report))
    state.services = [*(service.name for service in services), SUPERVISOR]
    state.write(home)
    report("Starting " + ", ".join(service.name for service in services))
    with log_file(home, SUPERVISOR).open("ab") as log:
        supervisor = subprocess.Popen(
            [sys.executable, "-Pm", "dispositive.stack.supervisor"],
            cwd=home,
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    Running(supervisor.pid).write(home, SUPERVISOR)
    assert supervisor.stdin is not None
    with supervisor.stdin:
        pickle.dump(services, supervisor.stdin)


def _services(settings: Settings, state: State, programs: Programs) -> list[Service]:
    """What must run here. Notes the ports and the key in the state."""
    if settings.port and free_port(settings.port) != settings.port:
        raise DispositiveError(
            Problem.stack_failed,
            f"Port {settings.port} is in use. Choose another DISPOSITIVE_PORT, or unset it.",
        )
    if settings.admin_key:
        state.api_key = settings.admin_key.get_secret_value()
    home, ports = settings.home, state.ports
    ports["api"] = settings.port or free_port(ports.get("api", 0))
    chosen: dict[str, object] = {
        "port": ports["api"],
        "admin_key": SecretStr(state.api_key),
    }
    servers = []
    if settings.elasticsearch_url is None:
        port = ports["elasticsearch"] = free_port(ports.get("elasticsearch", 0))
        password = state.elasticsearch_password
        servers.append(elasticsearch_service(programs, settings, port, password))
        chosen["elasticsearch_url"] = SecretStr(f"http://elastic:{password}@{LOOPBACK}:{port}")
    if settings.redis_url is None:
        port = ports["redis"] = free_port(ports.get("redis", 0))
        servers.append(redis_service(programs, home, port, state.redis_password))
        chosen["redis_url"] = SecretStr(f"redis://:{state.redis_password}@{LOOPBACK}:{port}/0")
    settings = settings.model_copy(update=chosen)
    return [*servers, worker_service(settings), api_service(settings)]


def _wait_until_ready(home: Path) -> Status:
    services = State.read(home).services
    before = {name: _restarts(home, name) for name in services}
    deadline = time.monotonic() + _START_SECONDS
    while not (current := status(home)).ready:
        for name in services:
            if _restarts(home, name) > before[name] + 1 or not _pid(home, SUPERVISOR):
                raise _keeps_stopping(home, name if _pid(home, SUPERVISOR) else SUPERVISOR)
        refused = "refused our credentials" in str(current.problem)
        if time.monotonic() > deadline or (refused and "elasticsearch" not in services):
            raise DispositiveError(
                Problem.stack_failed, f"{current.problem} The logs are in {home / 'logs'}."
            )
        time.sleep(0.5)
    return current


def _restarts(home: Path, service: str) -> int:
    running = Running.read(home, service)
    return running.restarts if running else 0


def _keeps_stopping(home: Path, service: str) -> DispositiveError:
    log = log_file(home, service)
    lines = log.read_text(errors="replace").splitlines()
    ending = " | ".join([line[:300] for line in lines if not _NO_CAUSE.match(line)][-3:])
    return DispositiveError(
        Problem.stack_failed, f"The {service} process keeps stopping. {log} ends: {ending}"
    )


def _stop(home: Path) -> None:
    state = State.read(home)
    for name in reversed(state.services):
        if running := Running.read(home, name):
            patience = _ELASTICSEARCH_STOP_SECONDS if name == "elasticsearch" else _STOP_SECONDS
            end(running.pid, home, patience)
            pid_file(home, name).unlink()
    (home / READY_FILE).unlink(missing_ok=True)
    state.services = []
    state.write(home)
