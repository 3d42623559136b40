"""What a follower remembers between runs: its place, its texts and the requests it has spent."""

import sqlite3
from collections.abc import Mapping
from pathlib import Path


class Ledger:
    """One file for all followers of a home, since they share one account's limits."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        self._database = sqlite3.connect(path, timeout=60)
        self._database.executescript(
            """
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = NORMAL;
            CREATE TABLE IF NOT EXISTS places (feed TEXT PRIMARY KEY, since TEXT, cluster INTEGER);
            CREATE TABLE IF NOT EXISTS reviews (feed TEXT PRIMARY KEY, began REAL);
            CREATE TABLE IF NOT EXISTS texts (
                feed TEXT, opinion TEXT, digest INTEGER, PRIMARY KEY (feed, opinion)
            );
            CREATE TABLE IF NOT EXISTS requests (sent REAL);
            CREATE TABLE IF NOT EXISTS pauses (until REAL);
            """
        )

    def place(self, feed: str) -> tuple[str, int] | None:
        """The first filing date wanted, and the last cluster stored."""
        query = "SELECT since, cluster FROM places WHERE feed = ?"
        place: tuple[str, int] | None = self._database.execute(query, (feed,)).fetchone()
        return place

    def move(self, feed: str, since: str, cluster: int) -> None:
        with self._database as database:
            database.execute("REPLACE INTO places VALUES (?, ?, ?)", (feed, since, cluster))

    def reviewed(self, feed: str, now: float) -> float:
        """When the last whole look for revisions began; at first, now."""
        with self._database as database:
            database.execute("INSERT OR IGNORE INTO reviews VALUES (?, ?)", (feed, now))
            [(began,)] = database.execute("SELECT began FROM reviews WHERE feed = ?", (feed,))
        return float(began)

    def review(self, feed: str, began: float) -> None:
        with self._database as database:
            database.execute("REPLACE INTO reviews VALUES (?, ?)", (feed, began))

    def has_text(self, feed: str, opinion: str, digest: int) -> bool:
        query = "SELECT 1 FROM texts WHERE feed = ? AND opinion = ? AND digest = ?"
        return bool(self._database.execute(query, (feed, opinion, digest)).fetchone())

    def keep_text(self, feed: str, opinion: str, digest: int) -> None:
        with self._database as database:
            database.execute("REPLACE INTO texts VALUES (?, ?, ?)", (feed, opinion, digest))

    def pause(self, until: float) -> None:
        with self._database as database:
            database.execute("INSERT INTO pauses VALUES (?)", (until,))

    def spend(self, now: float, rates: Mapping[int, int]) -> float:
        """Count a request and return 0, or else return the seconds until one is allowed.

        `rates` gives the most requests for each window of so many seconds.
        """
        with self._database as database:
            database.execute("DELETE FROM requests WHERE sent < ?", (now - max(rates),))
            database.execute("DELETE FROM pauses WHERE until <= ?", (now,))
            free = [until for (until,) in database.execute("SELECT until FROM pauses")]
            for window, most in rates.items():
                query = "SELECT sent FROM requests ORDER BY sent DESC LIMIT 1 OFFSET ?"
                free += [sent + window for (sent,) in database.execute(query, (most - 1,))]
            wait = max([now, *free]) - now
            if not wait:
                database.execute("INSERT INTO requests VALUES (?)", (now,))
            return float(wait)

    def close(self) -> None:
        self._database.close()
