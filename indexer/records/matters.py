"""What a firm is working on: its matters and its saved searches, under the host's own ids."""

from abc import abstractmethod
from datetime import datetime
from typing import Any, TypeVar

from pydantic import Field

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.scope import Scope
from dispositive.indexer.records.shelf import (
    Record,
    Shelf,
    delete_records,
    may_see,
    now,
    within_wall,
)
from dispositive.indexer.search.plan import read_request
from dispositive.indexer.search.request import SearchRequest
from dispositive.indexer.store.cluster import Cluster


class Watch(Record):
    """Something that new rulings are tested against."""

    name: str | None
    alerts: bool = True
    collections: tuple[str, ...] | None  # all that its savers could read; None is every one
    updated_at: datetime = Field(default_factory=now)

    @abstractmethod
    def requests(self) -> list[SearchRequest]: ...


class Matter(Watch):
    party: str
    issues: tuple[str, ...]
    forum: str | None

    def requests(self) -> list[SearchRequest]:
        """One for each issue. Those are plain words, even where they look like connectors."""
        return [
            SearchRequest(
                query=issue, party=self.party, forum=self.forum, stance="any", mode="meaning"
            )
            for issue in self.issues
        ]


class SavedSearch(Watch):
    request: dict[str, Any]

    def requests(self) -> list[SearchRequest]:
        return [SearchRequest.model_validate(self.request)]


MATTERS = Shelf("matter", Matter)
SEARCHES = Shelf("saved search", SavedSearch)

W = TypeVar("W", bound=Watch)


def save(cluster: Cluster, shelf: Shelf[W], scope: Scope, watch: W) -> W:
    """Create or replace. Saving the same thing again changes nothing."""
    refusal = DispositiveError(
        Problem.forbidden,
        f"This key is confined to certain matters, and this {shelf.name} is "
        "outside them. Use a key that has it.",
    )
    if not within_wall(scope, watch.matter):
        raise refusal
    for request in watch.requests():
        read_request(request)  # a faulty search is refused now, and not left to fail in silence

    def replace(stored: W | None, given: W) -> W:
        if stored is None:
            return given
        if not may_see(scope, stored):
            raise refusal
        # A key that reads less must not narrow the alerts of its colleagues.
        collections = (
            None
            if stored.collections is None or given.collections is None
            else tuple(dict.fromkeys(stored.collections + given.collections))
        )
        new = given.model_copy(update={"created_at": stored.created_at, "collections": collections})
        return stored if new.model_copy(update={"updated_at": stored.updated_at}) == stored else new

    (saved,) = shelf.change(cluster, [watch], replace)
    return saved


def purge(cluster: Cluster, scope: Scope, matter_id: str) -> None:
    """Remove a matter with its pins, searches, alerts and deliveries."""
    if not within_wall(scope, matter_id):
        raise MATTERS.missing(matter_id)
    # The matter goes first, so that nothing new is hung on it. The rest goes even if it has gone
    # already, so that asking again finishes a purge that an outage cut short.
    matter = MATTERS.find(cluster, scope.firm, matter_id)
    if matter:
        MATTERS.delete(cluster, matter)
    delete_records(cluster, firm=scope.firm, matter=matter_id)
    if not matter:
        raise MATTERS.missing(matter_id)
