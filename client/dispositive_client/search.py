"""Searching."""

from collections.abc import Iterator
from typing import Any

from dispositive_client.transport import Json, Transport


class SearchCalls(Transport):
    def search(self, query: str, *, party: str | None = None, **options: Any) -> Json:
        """One page. `options` are the other fields of the request, such as `stance` or `court`."""
        return self.post("/search", {"query": query, "party": party, **options})

    def search_all(self, query: str, *, party: str | None = None, **options: Any) -> Iterator[Json]:
        """Every result, a page at a time."""
        return self.pages("POST", "/search", "results", {"query": query, "party": party, **options})
