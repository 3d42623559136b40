"""The audit trail."""

from datetime import datetime

from pydantic import Field

from dispositive.indexer.records.audit import EVENTS
from dispositive.search_api.context import caller, services
from dispositive.search_api.routing import Routes
from dispositive.search_api.schemas import HostId, Paging, Schema

routes = Routes("Keys")


class AuditQuery(Paging):
    matter: HostId | None = None
    user: str | None = Field(None, max_length=200)


class AuditEvent(Schema):
    created_at: datetime
    firm: str
    key_id: str
    user: str | None
    action: str = Field(description="The operation's id.", examples=["matter_authority"])
    matter: str | None
    target: dict[str, str] = Field(description="The ids that the request named or made.")
    status: int
    request_id: str


class AuditPage(Schema):
    events: list[AuditEvent]
    next_cursor: str | None


@routes.get("/audit", needs="admin")
def audit_trail(query: AuditQuery) -> AuditPage:
    """Which key, acting for which user, did what; newest first.

    An admin sees its firm's events and the operator sees all. Each appears within two seconds.
    """
    cluster = services().cluster
    services().audit.flush()
    cluster.refresh(EVENTS.index)
    scope = None if caller().is_operator else caller().scope
    events, cursor = EVENTS.page(
        cluster, scope, query.limit, query.cursor, newest=True, matter=query.matter, user=query.user
    )
    return AuditPage(events=[AuditEvent.model_validate(e) for e in events], next_cursor=cursor)
