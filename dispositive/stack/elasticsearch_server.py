"""Configures a private Elasticsearch node under a home."""

import json
import os
import pwd
import shutil
import stat
import tempfile
from dataclasses import replace
from pathlib import Path

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.settings import Settings
from dispositive.stack.downloads import Programs
from dispositive.stack.processes import LOOPBACK, Account, Service

# Where root keeps the data of a home that `nobody` cannot enter.
_REACHABLE_FOLDER = Path("/var/lib/dispositive-elasticsearch")

_JVM_OPTIONS = """\
-Xms{heap}
-Xmx{heap}
-XX:+UseParallelGC
-XX:-AlwaysPreTouch
-XX:+ExitOnOutOfMemoryError
-Djava.io.tmpdir=${{ES_TMPDIR}}
--add-modules=jdk.incubator.vector
-Dorg.apache.lucene.store.MMapDirectory.sharedArenaMaxPermits=1
-Des.queryable_built_in_roles_enabled=false
"""

_LOGGING = """\
appender.console.type = Console
appender.console.name = console
appender.console.layout.type = PatternLayout
appender.console.layout.pattern = [%d{ISO8601}][%-5p][%c{1.}] %m%n
rootLogger.level = warn
rootLogger.appenderRef.console.ref = console
# A failed search is logged with its query, which is privileged.
logger.rest.name = rest.suppressed
logger.rest.level = off
logger.search.name = org.elasticsearch.search.SearchService
logger.search.level = off
logger.deprecation.name = org.elasticsearch.deprecation
logger.deprecation.level = off
"""


def _node_settings(folder: Path, backups: Path, port: int) -> dict[str, object]:
    return {
        "cluster.name": "dispositive",
        "discovery.type": "single-node",
        "network.host": LOOPBACK,
        "http.port": port,
        "transport.port": 0,
        "path.data": str(folder / "data"),
        "path.logs": str(folder / "logs"),
        "path.repo": [str(backups)],
        "xpack.security.enabled": True,
        "action.auto_create_index": False,
        # The default percentages trip on a large, mostly full laptop disk.
        "cluster.routing.allocation.disk.watermark.low": "1gb",
        "cluster.routing.allocation.disk.watermark.high": "750mb",
        "cluster.routing.allocation.disk.watermark.flood_stage": "500mb",
        "cluster.info.update.interval": "10s",
        # The parallel collector lets garbage fill the heap, which this breaker mistakes for use.
        "indices.breaker.total.use_real_memory": False,
    }


def elasticsearch_service(
    programs: Programs, settings: Settings, port: int, password: str, **overrides: object
) -> Service:
    """Writes the node's configuration afresh, with any overrides, and leaves its data as it is."""
    home, distribution = settings.home, programs.elasticsearch()
    account = _account(programs.cache)
    folder = _folder(programs, home, account)
    config = folder / "config"
    shutil.rmtree(config, ignore_errors=True)
    backups = settings.backup_folder or folder / "backups"
    parts = [backups, *(folder / name for name in ("config", "data", "logs", "tmp"))]
    for part in parts:
        part.mkdir(mode=0o700, parents=True, exist_ok=True)
    if account and not _open_to_others(backups.parent) and settings.backup_folder:
        raise _closed_to_nobody(backups.parent, "DISPOSITIVE_BACKUP_FOLDER")
    node = _node_settings(folder, backups, port) | overrides
    (config / "elasticsearch.yml").write_text(json.dumps(node))
    (config / "jvm.options").write_text(_JVM_OPTIONS.format(heap=settings.heap))
    (config / "log4j2.properties").write_text(_LOGGING)
    (config / "password").write_text(password)
    if account:
        for path in (folder, *parts, *config.iterdir()):
            os.chown(path, account.uid, account.gid)
    service = Service(
        "elasticsearch",
        [distribution / "bin" / "elasticsearch"],
        folder,
        {
            "ES_JAVA_HOME": str(programs.java_home()),
            "ES_PATH_CONF": str(config),
            "ES_TMPDIR": str(folder / "tmp"),
            "ES_JAVA_OPTS": "",
            "CLI_JAVA_OPTS": "-XX:TieredStopAtLevel=1",
        },
        account,
    )
    _store_password(service, distribution, config / "password", home / "logs" / "elasticsearch.log")
    return service


def _store_password(service: Service, distribution: Path, password: Path, log: Path) -> None:
    keystore = distribution / "bin" / "elasticsearch-keystore"
    command: list[str | Path] = [keystore, "add-file", "-f", "bootstrap.password", password]
    failed = replace(service, command=command).start(log).wait()
    password.unlink()
    if failed:
        raise DispositiveError(
            Problem.stack_failed, f"Elasticsearch's password could not be stored. See {log}."
        )


def _account(cache: Path) -> Account | None:
    """Elasticsearch refuses to run as root."""
    if os.geteuid() != 0:
        return None
    if not _open_to_others(cache):
        raise _closed_to_nobody(cache, "DISPOSITIVE_CACHE")
    nobody = pwd.getpwnam("nobody")
    return Account(nobody.pw_uid, nobody.pw_gid)


def _folder(programs: Programs, home: Path, account: Account | None) -> Path:
    folder = home / "elasticsearch"
    if account and not folder.exists() and _open_to_others(home.parent):
        home.chmod(home.stat().st_mode | stat.S_IXOTH)
    elif account and not folder.exists():
        _REACHABLE_FOLDER.mkdir(mode=0o711, exist_ok=True)
        folder.symlink_to(tempfile.mkdtemp(dir=_REACHABLE_FOLDER))
        programs.report(f"`nobody` cannot enter {home}, so the index is in {folder.resolve()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder.resolve()


def _open_to_others(folder: Path) -> bool:
    return all(step.stat().st_mode & stat.S_IXOTH for step in (folder, *folder.parents))


def _closed_to_nobody(folder: Path, setting: str) -> DispositiveError:
    return DispositiveError(
        Problem.stack_failed,
        f"Root runs Elasticsearch as `nobody`, who cannot enter {folder}. "
        f"Unset {setting}, or name a folder that all may enter.",
    )
