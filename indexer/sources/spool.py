"""Parts of cases, kept on disk until the rest arrives, so that memory stays flat."""

import pickle
import sqlite3
import zlib
from collections.abc import Iterator
from typing import Any

from dispositive.indexer.sources.results import Piece, PieceKind


class Spool:
    def __init__(self) -> None:
        # An empty name makes a private temporary file, which is gone once it is closed.
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.executescript(
            """
            PRAGMA journal_mode = OFF;
            CREATE TABLE pieces (kind TEXT, key TEXT, file TEXT, piece BLOB);
            CREATE INDEX by_key ON pieces (kind, key);
            """
        )

    def put(self, piece: Piece) -> None:
        packed = zlib.compress(pickle.dumps((piece.origin, piece.fields)), 1)
        row = piece.kind, piece.key.encode(errors="replace").decode(), piece.file, packed
        self._database.execute("INSERT INTO pieces VALUES (?, ?, ?, ?)", row)

    def get(self, kind: PieceKind, key: str) -> list[Piece]:
        rows = self._database.execute(
            "SELECT file, piece FROM pieces WHERE kind = ? AND key = ? ORDER BY rowid", (kind, key)
        )
        unpacked = ((file, *pickle.loads(zlib.decompress(packed))) for file, packed in rows)
        return [Piece(file, origin, kind, key, fields) for file, origin, fields in unpacked]

    def fields(self, kind: PieceKind, key: str) -> dict[str, Any]:
        """Those of the latest such piece, or none."""
        pieces = self.get(kind, key)
        return pieces[-1].fields if pieces else {}

    def keys(self, kind: PieceKind) -> Iterator[str]:
        query = "SELECT DISTINCT key FROM pieces WHERE kind = ? ORDER BY key"
        return (key for (key,) in self._database.execute(query, (kind,)))

    def unmatched(self, kind: PieceKind, other: PieceKind) -> Iterator[tuple[str, int]]:
        """The files with pieces of one kind that lack a piece of the other, and how many."""
        return self._database.execute(
            "SELECT file, count(*) FROM pieces AS own WHERE kind = ? AND NOT EXISTS "
            "(SELECT 1 FROM pieces WHERE kind = ? AND key = own.key) GROUP BY file",
            (kind, other),
        )

    def close(self) -> None:
        self._database.close()
