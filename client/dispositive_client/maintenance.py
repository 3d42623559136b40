"""Rebuilding the index, and backups. These need the operator's key."""

from dispositive_client.transport import Json, Transport, segment


class MaintenanceCalls(Transport):
    def reindex(self, *, drop_failed: bool = False) -> Json:
        """Begin to rebuild the index from the stored originals, or go on with a held rebuild."""
        status: Json = self.request("POST", "/reindex", params={"drop_failed": drop_failed}).json()
        return status

    def reindex_status(self) -> Json:
        return self.get("/reindex")

    def backup(self, name: str | None = None) -> Json:
        """Returns once the backup is complete."""
        made: Json = self.request("POST", "/backups", json={"name": name}, timeout=None).json()
        return made

    def backups(self) -> list[Json]:
        return list(self.get("/backups")["backups"])

    def restore(self, name: str) -> Json:
        """Replace everything with a backup's contents."""
        used: Json = self.request("POST", f"/backups/{segment(name)}/restore", timeout=None).json()
        return used

    def delete_backup(self, name: str) -> None:
        self.delete(f"/backups/{segment(name)}")
