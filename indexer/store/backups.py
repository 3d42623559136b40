"""Backups of all our indices, as Elasticsearch's snapshots."""

import contextlib
import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from elasticsearch import ApiError, Elasticsearch, NotFoundError

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.store.cluster import FORMAT_VERSION, Cluster, Index, Json, check_format
from dispositive.indexer.store.generations import NEXT

_LONGEST_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Backup:
    name: str
    created_at: datetime
    indices: dict[str, str]  # what each was called when it was backed up, by feature


def _backup(snapshot: Json) -> Backup:
    created = datetime.fromtimestamp(snapshot["metadata"]["began"], UTC)
    return Backup(snapshot["snapshot"], created, snapshot["metadata"]["indices"])


def _is_whole(snapshot: Json) -> bool:
    return snapshot["state"] == "SUCCESS" and "indices" in (snapshot.get("metadata") or {})


def _patient(cluster: Cluster) -> Elasticsearch:
    return cluster.es.options(request_timeout=_LONGEST_SECONDS, max_retries=0)


@contextlib.contextmanager
def _repository(cluster: Cluster) -> Iterator[str]:
    settings = cluster.settings
    try:
        if not settings.backup_repository:
            # The location is relative to the nodes' `path.repo`.
            cluster.es.snapshot.create_repository(
                name=settings.index_prefix,
                repository={"type": "fs", "settings": {"location": settings.index_prefix}},
            )
        yield settings.backup_repository or settings.index_prefix
    except ApiError as error:
        raise DispositiveError(
            Problem.backup_failed,
            f"Elasticsearch says: {error.body['error']['reason']}. Check its `path.repo`, or name "
            "a registered repository in DISPOSITIVE_BACKUP_REPOSITORY.",
        ) from None


def _current(cluster: Cluster) -> dict[str, str]:
    """Each feature's index, by the feature's name."""
    prefix = cluster.name("")
    return {
        alias.removeprefix(prefix): name
        for name, index in cluster.es.indices.get_alias(index=cluster.name("*")).items()
        for alias in index["aliases"]
        if alias.startswith(prefix)
    }


def _snapshot(cluster: Cluster, repository: str, name: str) -> Json | None:
    found = cluster.es.snapshot.get(repository=repository, snapshot=name, ignore_unavailable=True)
    return next(iter(found["snapshots"]), None)


def _existing(cluster: Cluster, repository: str, name: str) -> Json:
    snapshot = _snapshot(cluster, repository, name)
    if snapshot is None or not _is_whole(snapshot):
        raise DispositiveError(
            Problem.not_found,
            f"There is no backup {name!r}. `dispositive backup --list` lists them.",
        )
    return snapshot


def list_backups(cluster: Cluster) -> list[Backup]:
    """Oldest first."""
    with _repository(cluster) as repository:
        snapshots = cluster.es.snapshot.get(repository=repository, snapshot="*")["snapshots"]
    return [_backup(snapshot) for snapshot in snapshots if _is_whole(snapshot)]


def back_up(cluster: Cluster, name: str | None = None) -> Backup:
    """Stores only what earlier backups lack. A half-filled rebuild is left out."""
    name = name or f"{datetime.now(UTC):%Y-%m-%d-%H%M%S}"
    indices = {feature: index for feature, index in _current(cluster).items() if feature != NEXT}
    with _repository(cluster) as repository:
        if _snapshot(cluster, repository, name):
            raise DispositiveError(
                Problem.conflict, f"There is a backup {name!r} already. Choose another name."
            )
        snapshot = _patient(cluster).snapshot.create(
            repository=repository,
            snapshot=name,
            indices=list(indices.values()) or "-*",
            include_global_state=False,
            # Elasticsearch's own start time comes from a clock that lags by up to 200 ms.
            metadata={"format": FORMAT_VERSION, "indices": indices, "began": time.time()},
            wait_for_completion=True,
        )["snapshot"]
        if not _is_whole(snapshot):
            cluster.es.snapshot.delete(repository=repository, snapshot=name)
            raise DispositiveError(
                Problem.backup_failed, "Some shards could not be copied. Check the disk, and retry."
            )
    return _backup(snapshot)


def delete_backup(cluster: Cluster, name: str) -> None:
    with _repository(cluster) as repository:
        _existing(cluster, repository, name)
        _patient(cluster).snapshot.delete(repository=repository, snapshot=name)


def restore_indices(cluster: Cluster, name: str) -> Backup:
    """Restores beside what is live, then swaps in one step. A failure changes nothing."""
    suffix = secrets.token_hex(4)
    with _repository(cluster) as repository:
        snapshot = _existing(cluster, repository, name)
        check_format(snapshot["metadata"])
        backup = _backup(snapshot)
        restored = {feature: cluster.name(f"{feature}.{suffix}") for feature in backup.indices}
        try:
            _copy_back(cluster, repository, name, suffix)
        except BaseException:
            with contextlib.suppress(DispositiveError, NotFoundError):
                cluster.es.indices.delete(index=list(restored.values()), ignore_unavailable=True)
            raise
    current = _current(cluster)
    replaced = [index for feature, index in current.items() if feature in (*restored, NEXT)]
    cluster.es.indices.update_aliases(
        actions=[
            *({"remove_index": {"index": index}} for index in replaced),
            *({"add": {"index": new, "alias": cluster.name(f)}} for f, new in restored.items()),
        ]
    )
    for feature in current.keys() - {*restored, NEXT}:  # first used after the backup
        cluster.delete_matching(Index(feature, {}), {"match_all": {}})
    return backup


def _copy_back(cluster: Cluster, repository: str, name: str, suffix: str) -> None:
    shards = _patient(cluster).snapshot.restore(
        repository=repository,
        snapshot=name,
        include_aliases=False,
        rename_pattern=r"^[^.]+\.([^.]+)\..+$",
        rename_replacement=cluster.name(f"$1.{suffix}"),
        wait_for_completion=True,
    )["snapshot"]["shards"]
    if shards["failed"]:
        raise DispositiveError(
            Problem.backup_failed, "Part of the backup cannot be read. Nothing was changed."
        )
