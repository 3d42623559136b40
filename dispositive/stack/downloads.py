"""Fetches Java, Redis and Elasticsearch into the cache, once."""

import asyncio
import hashlib
import shutil
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from dispositive.core.errors import DispositiveError, Problem

JAVA_VERSION = "25"
REDIS_VERSION = "8.8"
ELASTICSEARCH_VERSION = "8.19.21"
ELASTICSEARCH_SHA256 = "215d5f3dbf0609a149f6218a9e47b6ae2df34ebbff3c5754e35f15a5e5393c8a"

Report = Callable[[str], object]


@dataclass(frozen=True)
class Programs:
    """Where the servers are in the cache. Each is fetched when first asked for."""

    cache: Path
    report: Report = lambda message: None

    def java_home(self) -> Path:
        return self._conda("openjdk", JAVA_VERSION) / "lib" / "jvm"

    def redis(self) -> Path:
        return self._conda("redis-server", REDIS_VERSION) / "bin" / "redis-server"

    def elasticsearch(self) -> Path:
        return self._once(f"elasticsearch-{ELASTICSEARCH_VERSION}", _fetch_elasticsearch)

    def _conda(self, package: str, version: str) -> Path:
        return self._once(
            f"{package}-{version}",
            lambda target: asyncio.run(_install(f"{package} {version}.*", target)),
        )

    def _once(self, name: str, fetch: Callable[[Path], None]) -> Path:
        target = self.cache / name
        complete = target / ".complete"
        if complete.exists():
            return target
        self.cache.mkdir(parents=True, exist_ok=True)
        with FileLock(self.cache / f"{name}.lock"):
            if not complete.exists():
                self.report(f"Fetching {name}")
                shutil.rmtree(target, ignore_errors=True)
                try:
                    fetch(target)
                except Exception as error:  # the two libraries' errors share no other base
                    raise DispositiveError(
                        Problem.stack_failed,
                        f"Could not fetch {name}: {error}. Check the network and try again.",
                    ) from error
                complete.touch()
        return target


async def _install(spec: str, target: Path) -> None:
    """Rattler checks each package against the SHA-256 that the channel lists for it."""
    from rattler import Gateway, VirtualPackage, install, solve

    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        records = await solve(
            ["conda-forge"],
            [spec],
            gateway=Gateway(cache_dir=Path(scratch) / "channel"),
            virtual_packages=VirtualPackage.detect(),
        )
        await install(records, target, cache_dir=Path(scratch) / "packages", show_progress=False)


def _fetch_elasticsearch(target: Path) -> None:
    from jgo.maven import MavenContext

    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        archive = (
            MavenContext(repo_cache=Path(scratch), timeout=60)
            .project("org.elasticsearch.distribution.integ-test-zip", "elasticsearch")
            .at_version(ELASTICSEARCH_VERSION)
            .artifact(packaging="zip")
            .resolve()
        )
        check_digest(archive, ELASTICSEARCH_SHA256)
        with zipfile.ZipFile(archive) as zipped:
            zipped.extractall(scratch)
        (Path(scratch) / f"elasticsearch-{ELASTICSEARCH_VERSION}").rename(target)
    for script in (target / "bin").iterdir():
        script.chmod(0o755)


def check_digest(path: Path, expected: str) -> None:
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    if digest != expected:
        raise ValueError(f"its SHA-256 is {digest}, not {expected}")
