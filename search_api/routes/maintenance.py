"""Rebuilding the index, and backups. They span firms, so only the operator may use them."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from dispositive.indexer.store import backups
from dispositive.indexer.store.identity import NAME_PATTERN
from dispositive.models.info import read_info
from dispositive.search_api.context import services
from dispositive.search_api.job_views import Failure
from dispositive.search_api.routing import Routes
from dispositive.search_api.schemas import Schema
from dispositive.workers.rebuilding import begin_rebuild, rebuild_status
from dispositive.workers.restoring import restore

routes = Routes("Maintenance")

BackupName = Annotated[str, Field(pattern=NAME_PATTERN, examples=["before-upgrade"])]


class FailedCase(Schema):
    collection: str
    id: str
    error: Failure | None


class RebuildQuery(Schema):
    drop_failed: bool = False
    """Let a rebuild that is `held` go live without its failed cases."""


class RebuildView(Schema):
    running: bool
    held: bool
    """Some cases failed, so the old index is still the one that is searched."""
    rebuilt: int
    remaining: int
    failed: int
    """Cases that could not be analysed again, and so are not in the new index."""
    failures: list[FailedCase]
    """The first 100 of them."""


class BackupRequest(Schema):
    name: BackupName | None = None
    """By default, the date and time."""


class BackupPath(Schema):
    name: BackupName


class BackupView(Schema):
    name: str
    created_at: datetime


class BackupList(Schema):
    backups: list[BackupView]


@routes.post("/reindex", needs="operator", status=202)
def reindex(query: RebuildQuery) -> RebuildView:
    """Rebuild the index from the stored originals, with the present model.

    Search and loading go on meanwhile. Asking again tries its failed cases again.
    """
    begin_rebuild(services().cluster, read_info(services().settings.model), query.drop_failed)
    return reindex_status()


@routes.get("/reindex", needs="operator")
def reindex_status() -> RebuildView:
    """How far the rebuild has come."""
    status = rebuild_status(services().cluster, read_info(services().settings.model))
    return RebuildView.model_validate(status)


@routes.post("/backups", needs="operator", status=201)
def create_backup(body: BackupRequest) -> BackupView:
    """Back everything up. The reply comes when the backup is complete."""
    return BackupView.model_validate(backups.back_up(services().cluster, body.name))


@routes.get("/backups", needs="operator")
def list_backups() -> BackupList:
    """The backups, oldest first."""
    found = backups.list_backups(services().cluster)
    return BackupList(backups=[BackupView.model_validate(backup) for backup in found])


@routes.post("/backups/<name>/restore", needs="operator")
def restore_backup(path: BackupPath) -> BackupView:
    """Replace all cases, keys, matters and corrections with those of a backup."""
    info = read_info(services().settings.model)
    return BackupView.model_validate(restore(services().cluster, info, path.name))


@routes.delete("/backups/<name>", needs="operator")
def delete_backup(path: BackupPath) -> None:
    """Delete a backup."""
    backups.delete_backup(services().cluster, path.name)
