"""Webhooks and their delivery logs."""

from datetime import datetime
from typing import Literal

import flask
from pydantic import Field

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.records.alerts import DELIVERIES, WEBHOOKS, Attempt, Webhook
from dispositive.indexer.records.shelf import delete_records, derived_id
from dispositive.search_api.context import caller, services
from dispositive.search_api.routing import Routes
from dispositive.search_api.schemas import Paging, Schema
from dispositive.workers.addresses import allowed_hosts, check_url
from dispositive.workers.webhooks import is_active

routes = Routes("Alerts")

WEBHOOKS_A_FIRM = 50


class WebhookRequest(Schema):
    url: str = Field(max_length=2000, examples=["https://cases.example/hooks/dispositive"])


class WebhookView(Schema):
    id: str
    url: str
    created_at: datetime
    active: bool = Field(description="False once the key that made it is revoked.")


class NewWebhook(WebhookView):
    secret: str = Field(description="Verifies the signature of each delivery.")


class WebhookList(Schema):
    webhooks: list[WebhookView]
    next_cursor: str | None


class WebhookPath(Schema):
    webhook_id: str = Field(max_length=64)


class DeliveryView(Schema):
    alert: str = Field(description="The alert's id, sent as `webhook-id` with every attempt.")
    state: Literal["pending", "delivered", "failed"]
    due: datetime | None = Field(description="The next attempt.")
    attempts: list[Attempt]


class DeliveryLog(Schema):
    deliveries: list[DeliveryView]
    next_cursor: str | None


def _view(webhook: Webhook) -> WebhookView:
    active = is_active(services().cluster, webhook)
    return WebhookView(active=active, **webhook.model_dump(include={"id", "url", "created_at"}))


@routes.post("/webhooks", needs="admin", status=201)
def create_webhook(body: WebhookRequest) -> NewWebhook:
    """Have each alert that this key can see posted to a URL.

    Deliveries are signed as Standard Webhooks. Asking again with the same key and URL returns the
    same webhook.
    """
    cluster, asking = services().cluster, caller()
    if asking.scope.matters is not None:
        raise DispositiveError(
            Problem.forbidden, "A key that is confined to certain matters must poll for alerts."
        )
    url = str(check_url(body.url, allowed_hosts(services().settings)))
    webhook = Webhook(
        id=derived_id(asking.key_id, url),
        firm=asking.scope.firm,
        url=url,
        key_id=None if asking.is_operator else asking.key_id,
    )
    if not WEBHOOKS.find(cluster, webhook.firm, webhook.id):
        if WEBHOOKS.count(cluster, firm=webhook.firm) >= WEBHOOKS_A_FIRM:
            raise DispositiveError(
                Problem.too_large, f"A firm may have {WEBHOOKS_A_FIRM} webhooks. Delete one."
            )
        WEBHOOKS.add(cluster, [webhook])
    stored = WEBHOOKS.get(cluster, asking.scope, webhook.id)
    flask.g.made = {"webhook_id": stored.id}
    return NewWebhook(secret=stored.secret, **_view(stored).model_dump())


@routes.get("/webhooks", needs="admin")
def list_webhooks(query: Paging) -> WebhookList:
    """The firm's webhooks, without their secrets."""
    found, cursor = WEBHOOKS.page(services().cluster, caller().scope, query.limit, query.cursor)
    return WebhookList(webhooks=[_view(webhook) for webhook in found], next_cursor=cursor)


@routes.delete("/webhooks/<webhook_id>", needs="admin")
def delete_webhook(path: WebhookPath) -> None:
    """Stop a webhook, and drop its delivery log."""
    cluster = services().cluster
    webhook = WEBHOOKS.get(cluster, caller().scope, path.webhook_id)
    WEBHOOKS.delete(cluster, webhook)
    delete_records(cluster, firm=webhook.firm, webhook=webhook.id)


@routes.get("/webhooks/<webhook_id>/deliveries", needs="admin")
def list_deliveries(path: WebhookPath, query: Paging) -> DeliveryLog:
    """Every attempt to deliver each alert, newest alert first."""
    cluster, scope = services().cluster, caller().scope
    webhook = WEBHOOKS.get(cluster, scope, path.webhook_id)
    found, cursor = DELIVERIES.page(
        cluster, scope, query.limit, query.cursor, newest=True, webhook=webhook.id
    )
    return DeliveryLog(deliveries=list(map(DeliveryView.model_validate, found)), next_cursor=cursor)
