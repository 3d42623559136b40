"""The tokens that stand in for a key in a browser."""

import time
from datetime import UTC, datetime

import flask
from pydantic import Field

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.records.shelf import within_wall
from dispositive.search_api.context import caller, services
from dispositive.search_api.routing import Routes
from dispositive.search_api.schemas import HostId, Schema
from dispositive.search_api.tokens import SESSION_SECONDS, Token, sign_token

routes = Routes("Keys")


class TokenRequest(Schema):
    matter: HostId | None = None
    """Confine it to what the panel does on this matter."""
    user: str | None = Field(None, max_length=200, examples=["j.okafor"])
    """Whom the audit trail names."""
    expires_in: int = Field(900, ge=1, le=SESSION_SECONDS, description="In seconds.")


class TokenReply(Schema):
    token: str
    expires_at: datetime


@routes.post("/tokens", needs="any", status=201)
def create_token(body: TokenRequest) -> TokenReply:
    """Make a short-lived token, so that no key reaches a browser.

    With a `matter`, it can only read that matter, its authority and its alerts, and pin to it.
    Without, it can do what its key can, short of administration.
    """
    asking = caller()
    if body.matter and not within_wall(asking.scope, body.matter):
        raise DispositiveError(
            Problem.forbidden, "This key is confined to other matters. Use one that has this one."
        )
    token = Token(
        asking.key_id, int(time.time()) + body.expires_in, body.user or asking.user, body.matter
    )
    if made_from := asking.token:
        token = Token(
            token.key_id, min(token.expires, made_from.expires), made_from.user, body.matter
        )
    flask.g.made = {"matter_id": token.matter, "user": token.user}
    return TokenReply(
        token=sign_token(token, services().admin_key),
        expires_at=datetime.fromtimestamp(token.expires, UTC),
    )
