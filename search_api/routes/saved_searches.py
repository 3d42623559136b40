"""The searches that each new ruling is tested against."""

from datetime import datetime
from typing import Any

from pydantic import Field

from dispositive.indexer.records.matters import MATTERS, SEARCHES, SavedSearch, save
from dispositive.indexer.records.shelf import delete_records
from dispositive.indexer.search.plan import make_plan
from dispositive.indexer.search.request import SearchRequest
from dispositive.indexer.store.cases_index import CaseIndex
from dispositive.search_api.context import caller, services
from dispositive.search_api.routing import Routes
from dispositive.search_api.schemas import HostId, Paging, Schema

routes = Routes("Alerts")

_PRESENTATION = {"sort", "limit", "cursor", "counts", "sentences"}


class SavedSearchRequest(SearchRequest):
    """A search to test each new ruling against. Its paging and sorting are not kept."""

    name: str | None = Field(None, max_length=500, examples=["Duty to defend"])
    matter: HostId | None = Field(None, examples=[None])
    """Puts it, and its alerts, behind this matter's wall."""


class SavedSearchView(Schema):
    id: str
    name: str | None
    matter: str | None
    query: str
    party: str | None
    request: dict[str, Any] = Field(description="The body for `POST /search` that runs it.")
    created_at: datetime
    updated_at: datetime


class SavedSearchList(Schema):
    searches: list[SavedSearchView]
    next_cursor: str | None


class SearchPath(Schema):
    search_id: HostId


def _view(saved: SavedSearch) -> SavedSearchView:
    return SavedSearchView(
        query=saved.request["query"],
        party=saved.request.get("party"),
        **saved.model_dump(include=set(SavedSearchView.model_fields)),
    )


@routes.put("/searches/<search_id>", needs="search")
def save_search(path: SearchPath, body: SavedSearchRequest) -> SavedSearchView:
    """Raise an alert for each new ruling that answers a search.

    The id is your own, and saving twice is harmless.
    """
    cluster, asking = services().cluster, caller()
    make_plan(CaseIndex(cluster), asking.readable(body.collection), body)  # checks its courts
    if body.matter:
        MATTERS.get(cluster, asking.scope, body.matter)
    saved = SavedSearch(
        id=path.search_id,
        firm=asking.scope.firm,
        matter=body.matter,
        name=body.name,
        collections=asking.lasting_collections,
        request=body.model_dump(
            mode="json", exclude_defaults=True, exclude={"name", "matter", *_PRESENTATION}
        ),
    )
    return _view(save(cluster, SEARCHES, asking.scope, saved))


@routes.get("/searches", needs="search")
def list_searches(query: Paging) -> SavedSearchList:
    """The saved searches that this key may see, newest first."""
    found, cursor = SEARCHES.page(
        services().cluster, caller().scope, query.limit, query.cursor, newest=True
    )
    return SavedSearchList(searches=list(map(_view, found)), next_cursor=cursor)


@routes.delete("/searches/<search_id>", needs="search")
def delete_search(path: SearchPath) -> None:
    """Remove a saved search, with its alerts."""
    cluster = services().cluster
    saved = SEARCHES.get(cluster, caller().scope, path.search_id)
    SEARCHES.delete(cluster, saved)
    delete_records(cluster, firm=saved.firm, search=saved.id)
