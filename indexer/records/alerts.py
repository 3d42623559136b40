"""Alerts, the rulings that may yet raise one, and the webhooks that carry them."""

import base64
import secrets
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from dispositive.core.vocabulary import Part, Role, Side, Winner
from dispositive.indexer.records.shelf import Record, Shelf

Effect = Literal["helps", "hurts", "matches"]


class Arrival(Record):
    """A new ruling that has not yet been tested against the matters and saved searches."""

    firm: str = ""
    collection: str
    case_id: str


class AlertCase(BaseModel):
    collection: str
    id: str
    name: str | None
    full_citation: str
    court: str | None
    date: str | None
    winner: Winner
    result: str


class AlertSentence(BaseModel):
    index: int
    text: str
    citation: str
    part: Part
    role: Role
    side: Side
    caution: str | None = Field(description="Set where these are not the court's own views.")


class Notice(BaseModel):
    """A new ruling that bears on a matter or matches a saved search, as it was when it arrived."""

    id: str
    created_at: datetime
    matter: str | None
    search: str | None = Field(description="The saved search, if it was one.")
    issue: int | None = Field(description="The first of the matter's issues that it bears on.")
    effect: Effect = Field(description="`matches` where there is no party or no clear result.")
    case: AlertCase
    sentences: list[AlertSentence]


class Alert(Record, Notice):
    case_id: str


def _new_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


class Webhook(Record):
    url: str
    secret: str = Field(default_factory=_new_secret)
    key_id: (
        str | None
    )  # it carries what this key can see, while the key lasts; None: the operator's


class Attempt(BaseModel):
    at: datetime
    status: int | None = Field(default=None, description="The receiver's, if it answered.")
    error: str | None = None


class Delivery(Record):
    webhook: str
    alert: str
    search: str | None
    case_id: str
    state: Literal["pending", "delivered", "failed"] = "pending"
    due: datetime | None
    attempts: tuple[Attempt, ...] = ()


ARRIVALS = Shelf("arrival", Arrival)
ALERTS = Shelf("alert", Alert)
WEBHOOKS = Shelf("webhook", Webhook)
DELIVERIES = Shelf("delivery", Delivery)
