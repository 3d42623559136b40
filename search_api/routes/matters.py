"""Matters, and the authority for and against each."""

from datetime import datetime
from typing import Annotated

from pydantic import Field, StringConstraints

from dispositive.indexer.records import matters
from dispositive.indexer.records.matters import MATTERS, Matter
from dispositive.indexer.research.standing import NOT_A_CITATOR
from dispositive.indexer.search import search
from dispositive.indexer.search.request import OneOrMore
from dispositive.indexer.store.cases_index import CaseIndex
from dispositive.search_api.context import caller, services
from dispositive.search_api.routing import Routes
from dispositive.search_api.schemas import MatterPath, Paging, Schema
from dispositive.search_api.search_views import ResultView

routes = Routes("Matters")

Issue = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]


class MatterRequest(Schema):
    name: str | None = Field(None, max_length=500, examples=["Ruiz v. Calder Freight"])
    party: str = Field(max_length=200, pattern=r"\S", examples=["employer"])
    """Our client: a side, a trial role or a kind of party."""
    issues: OneOrMore[Issue] = Field(
        min_length=1, max_length=20, examples=[["fired soon after complaining of discrimination"]]
    )
    """Each in plain words."""
    forum: str | None = Field(None, max_length=200, examples=["N.D. Cal."])
    alerts: bool = True
    """Whether a new ruling on one of the issues raises an alert."""


class MatterView(Schema):
    id: str
    name: str | None
    party: str
    issues: list[str]
    forum: str | None
    alerts: bool
    created_at: datetime
    updated_at: datetime


class MatterList(Schema):
    matters: list[MatterView]
    next_cursor: str | None


class AuthorityRequest(Schema):
    limit: int = Field(5, ge=1, le=25, description="Cases on each side of each issue.")
    sentences: int = Field(2, ge=1, le=10, description="The most sentences to show of one case.")


class IssueAuthority(Schema):
    issue: str
    supporting: list[ResultView] = Field(description="What helps our client.")
    adverse: list[ResultView] = Field(description="What hurts it.")
    unknown_outcomes: int = Field(description="Cases set aside because their winner is unknown.")


class Authority(Schema):
    issues: list[IssueAuthority]
    notice: str


@routes.put("/matters/<matter_id>", needs="search")
def save_matter(path: MatterPath, body: MatterRequest) -> MatterView:
    """Create or replace a matter, under your own id.

    Saving it twice is harmless, and its pins and alerts stay.
    """
    asking = caller()
    matter = Matter(
        id=path.matter_id,
        matter=path.matter_id,
        firm=asking.scope.firm,
        collections=asking.lasting_collections,
        **body.model_dump(),
    )
    return MatterView.model_validate(
        matters.save(services().cluster, MATTERS, asking.scope, matter)
    )


@routes.get("/matters", needs="search")
def list_matters(query: Paging) -> MatterList:
    """The matters that this key may see, newest first."""
    found, cursor = MATTERS.page(
        services().cluster, caller().scope, query.limit, query.cursor, newest=True
    )
    return MatterList(matters=list(map(MatterView.model_validate, found)), next_cursor=cursor)


@routes.get("/matters/<matter_id>", needs="search", panel=True)
def get_matter(path: MatterPath) -> MatterView:
    """One matter."""
    return MatterView.model_validate(
        MATTERS.get(services().cluster, caller().scope, path.matter_id)
    )


@routes.delete("/matters/<matter_id>", needs="search")
def purge_matter(path: MatterPath) -> None:
    """Remove a matter for good, with its pins, saved searches, alerts and deliveries."""
    matters.purge(services().cluster, caller().scope, path.matter_id)


@routes.post("/matters/<matter_id>/authority", needs="search", panel=True)
def matter_authority(path: MatterPath, body: AuthorityRequest) -> Authority:
    """The best authority for and against our client, on each issue.

    With a forum, the courts above it come first.
    """
    scope, index = caller().scope, CaseIndex(services().cluster)
    matter = MATTERS.get(index.cluster, scope, path.matter_id)
    issues = []
    for request in matter.requests():
        supporting, adverse = (
            search(
                index,
                services().analyzer.embed,
                scope,
                request.model_copy(update={"stance": stance, **body.model_dump()}),
            )
            for stance in ("for", "against")
        )
        issues.append(
            IssueAuthority(
                issue=request.query,
                supporting=list(map(ResultView.of, supporting.results)),
                adverse=list(map(ResultView.of, adverse.results)),
                unknown_outcomes=max(supporting.unknown_outcomes, adverse.unknown_outcomes),
            )
        )
    return Authority(issues=issues, notice=NOT_A_CITATOR)
