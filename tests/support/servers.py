"""One Elasticsearch and one Redis for a whole test run."""

import os
import secrets
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from dispositive.core.errors import DispositiveError
from dispositive.core.settings import Settings
from dispositive.indexer.store.cluster import Cluster
from dispositive.stack.downloads import Programs
from dispositive.stack.elasticsearch_server import elasticsearch_service
from dispositive.stack.processes import end, free_port
from dispositive.stack.services import redis_service
from dispositive.stack.state import log_file

T = TypeVar("T")


@dataclass(frozen=True)
class Servers:
    elasticsearch_url: str
    redis_url: str


def eventually(attempt: Callable[[], T], seconds: float = 180) -> T:
    """The first true value that `attempt` gives. An outage counts as false."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            last: Any = attempt()
            if last:
                return last
        except DispositiveError as error:
            last = error
        assert time.monotonic() < deadline, f"still {last!r} after {seconds} s"
        time.sleep(0.3)


@contextmanager
def temporary_home() -> Iterator[Path]:
    """Unlike pytest's own folders, one that `nobody` can be let into."""
    home = Path(tempfile.mkdtemp(prefix="dispositive-test-")).resolve()
    try:
        yield home
    finally:
        shutil.rmtree(home, ignore_errors=True)


@contextmanager
def running_servers() -> Iterator[Servers]:
    named = [os.environ.get(f"DISPOSITIVE_TEST_{name}_URL") for name in ("ELASTICSEARCH", "REDIS")]
    if named[0] and named[1]:
        yield Servers(named[0], named[1])
        return
    programs, password = Programs(Settings().cache), secrets.token_hex(16)
    search_port, redis_port = free_port(), free_port()
    with temporary_home() as home:
        (home / "logs").mkdir()
        services = [
            elasticsearch_service(programs, Settings(home=home, heap="1g"), search_port, password),
            redis_service(programs, home, redis_port, password),
        ]
        processes = [service.start(log_file(home, service.name)) for service in services]
        try:
            servers = Servers(
                f"http://elastic:{password}@127.0.0.1:{search_port}",
                f"redis://:{password}@127.0.0.1:{redis_port}/0",
            )
            cluster = Cluster(Settings(elasticsearch_url=servers.elasticsearch_url))
            eventually(lambda: cluster.check() is None)
            yield servers
        finally:
            for process in processes:
                end(process.pid, home, patience=0)
                process.wait()


@contextmanager
def isolated_settings(servers: Servers, **overrides: Any) -> Iterator[Settings]:
    """Settings with a prefix and a home of their own, which are cleared away afterwards."""
    with temporary_home() as home:
        usual = {
            "home": home,
            "elasticsearch_url": servers.elasticsearch_url,
            "redis_url": servers.redis_url,
            "index_prefix": f"test-{secrets.token_hex(6)}",
            "admin_key": secrets.token_hex(24),
            "workers": 1,
            "api_workers": 1,
        }
        settings = Settings(**usual | overrides)
        try:
            yield settings
        finally:
            cluster = Cluster(Settings(**usual | {"index_prefix": settings.index_prefix}))
            if names := list(cluster.es.indices.get_alias(index=cluster.name("*"))):
                cluster.es.indices.delete(index=names)
