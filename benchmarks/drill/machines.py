"""Three Elasticsearch nodes, Redis, two workers and an API, on loopback with a home each."""

import contextlib
import secrets
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from signal import SIGKILL

import psutil

from dispositive.core.errors import DispositiveError
from dispositive.core.settings import Settings
from dispositive.indexer.store.cluster import Cluster
from dispositive.stack.downloads import Programs
from dispositive.stack.elasticsearch_server import elasticsearch_service
from dispositive.stack.processes import LOOPBACK, Service, end, free_port, members
from dispositive.stack.services import api_service, redis_service, worker_service
from dispositive.workers.readiness import READY_FILE

NODES = ("node-1", "node-2", "node-3")
WORKERS = ("worker-1", "worker-2")
_PATIENCE_SECONDS = 900


def wait_until(what: str, happened: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with contextlib.suppress(DispositiveError):
            if happened():
                return
        time.sleep(0.5)
    raise TimeoutError(f"Waited {_PATIENCE_SECONDS} s until {what}.")


class Machines:
    """Nothing restarts by itself. Leases, attempts and replicas are at their defaults."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._password = folder, secrets.token_hex(16)
        self._http, self._transport = ({name: free_port() for name in NODES} for _ in range(2))
        self._redis_port = free_port()
        self._running: dict[str, subprocess.Popen[bytes]] = {}
        self.key = secrets.token_hex(24)
        nodes = (f"http://elastic:{self._password}@{LOOPBACK}:{p}" for p in self._http.values())
        self.settings = Settings(
            elasticsearch_url=",".join(nodes),
            redis_url=f"redis://:{self._password}@{LOOPBACK}:{self._redis_port}/0",
            admin_key=self.key,
            port=free_port(),
            shards=len(NODES),
            heap="512m",
            workers=1,
            api_workers=1,
        )
        self.url = f"http://{LOOPBACK}:{self.settings.port}"
        self.cluster = Cluster(self.settings)

    def start(self, name: str) -> None:
        home = self._folder / name
        for part in ("logs", "run"):
            (home / part).mkdir(parents=True, exist_ok=True)
        service = self._service(name, self.settings.model_copy(update={"home": home}))
        self._running[name] = service.start(self.log(name))

    def _service(self, name: str, settings: Settings) -> Service:
        programs = Programs(settings.cache)
        if name in NODES:
            joining = {
                "node.name": name,
                "discovery.type": "multi-node",
                "transport.port": self._transport[name],
                "discovery.seed_hosts": [f"{LOOPBACK}:{p}" for p in self._transport.values()],
                "cluster.initial_master_nodes": NODES,
            }
            port = self._http[name]
            return elasticsearch_service(programs, settings, port, self._password, **joining)
        if name == "redis":
            return redis_service(programs, settings.home, self._redis_port, self._password)
        return worker_service(settings) if name in WORKERS else api_service(settings)

    def log(self, name: str) -> Path:
        return self._folder / name / "logs" / "output.log"

    def signal(self, name: str, number: int) -> None:
        for process in members(self._running[name].pid, self._folder / name):
            with contextlib.suppress(psutil.NoSuchProcess):
                process.send_signal(number)

    def kill(self, name: str) -> None:
        """With SIGKILL, so that it can hand nothing over."""
        self.signal(name, SIGKILL)
        leader = self._running.pop(name)
        end(leader.pid, self._folder / name, patience=0)
        leader.wait()

    def is_whole(self) -> bool:
        health = self.cluster.es.cluster.health()
        return (health["number_of_nodes"], health["status"]) == (len(NODES), "green")

    def start_all(self) -> None:
        for name in (*NODES, "redis"):
            self.start(name)
        wait_until("the nodes form a cluster", self.is_whole)
        for name in (*WORKERS, "api"):
            self.start(name)
        for name in WORKERS:
            wait_until(f"{name} is ready", (self._folder / name / READY_FILE).exists)

    def kill_all(self) -> None:
        for name in reversed(list(self._running)):
            self.kill(name)


@contextlib.contextmanager
def running_machines() -> Iterator[Machines]:
    with tempfile.TemporaryDirectory(prefix="dispositive-drill-") as name:
        folder = Path(name).resolve()
        folder.chmod(0o711)  # root runs the nodes as `nobody`
        machines = Machines(folder)
        try:
            machines.start_all()
            yield machines
        finally:
            machines.kill_all()
