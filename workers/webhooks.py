"""Delivers alerts as Standard Webhooks, until the receiver accepts them or a day has gone by."""

import asyncio
import contextlib
import json
import logging
import threading
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

import httpx
import standardwebhooks

from dispositive.core.errors import DispositiveError
from dispositive.core.scope import Scope
from dispositive.indexer.records.alerts import (
    ALERTS,
    DELIVERIES,
    WEBHOOKS,
    Alert,
    Attempt,
    Delivery,
    Notice,
    Webhook,
)
from dispositive.indexer.records.keys import key_with_id
from dispositive.indexer.records.shelf import derived_id, may_see, now
from dispositive.indexer.store.cluster import Cluster
from dispositive.workers import addresses

# Seconds from each attempt to the next.
RETRIES = (2, 5, 30, 120, 600, 1800, 7200, 18000, 28800, 28800)
ATTEMPT_SECONDS = 10
CLAIM_SECONDS = 60
AT_ONCE = 20

log = logging.getLogger(__name__)
_delivering = threading.Lock()


def is_active(cluster: Cluster, webhook: Webhook) -> bool:
    return _reach(cluster, webhook) is not None


def _reach(cluster: Cluster, webhook: Webhook) -> Scope | None:
    if webhook.key_id is None:
        return Scope((), webhook.firm)
    key = key_with_id(cluster, webhook.key_id)
    return key.scope if key and not key.revoked_at else None


def queue_deliveries(cluster: Cluster, alerts: Sequence[Alert]) -> None:
    """One for each alert and each webhook whose key could have polled for it."""
    by_firm = defaultdict(list)
    for alert in alerts:
        by_firm[alert.firm].append(alert)
    deliveries = []
    for firm, raised in by_firm.items():
        for webhook in WEBHOOKS.scan(cluster, firm=firm):
            if (scope := _reach(cluster, webhook)) is None:
                continue
            if webhook.key_id is None:
                scope = replace(scope, collections=tuple({a.case.collection for a in raised}))
            deliveries += [_delivery(webhook, alert) for alert in raised if may_see(scope, alert)]
    DELIVERIES.add(cluster, deliveries)


def _delivery(webhook: Webhook, alert: Alert) -> Delivery:
    return Delivery(
        id=derived_id(webhook.id, alert.id),
        webhook=webhook.id,
        alert=alert.id,
        due=now(),
        **alert.model_dump(include={"firm", "matter", "search", "collection", "case_id"}),
    )


def deliver_in_background(cluster: Cluster) -> None:
    """A slow receiver must hold up neither the sweeper nor the loading of cases."""

    def deliver() -> None:
        try:
            while deliver_due(cluster) == AT_ONCE:
                pass
        except DispositiveError as outage:
            log.warning("%s", outage)
        finally:
            _delivering.release()

    if _delivering.acquire(blocking=False):
        threading.Thread(target=deliver, daemon=True).start()


def deliver_due(cluster: Cluster, moment: datetime | None = None) -> int:
    """Make one attempt at each delivery whose time has come. Returns how many there were."""
    moment = moment or now()
    due = DELIVERIES.first(cluster, AT_ONCE, {"range": {"due": {"lte": moment.isoformat()}}})

    def claim(stored: Delivery | None, _: Delivery) -> Delivery | None:
        # No other worker takes it meanwhile, and if this one dies it falls due again.
        if stored and stored.due and stored.due <= moment:
            return stored.model_copy(update={"due": moment + timedelta(seconds=CLAIM_SECONDS)})
        return None

    sendable = {}
    for delivery in DELIVERIES.change(cluster, due, claim):
        webhook = WEBHOOKS.find(cluster, delivery.firm, delivery.webhook)
        alert = ALERTS.find(cluster, delivery.firm, delivery.alert)
        if webhook and alert and is_active(cluster, webhook):
            sendable[delivery.id] = delivery, webhook, alert
        else:
            DELIVERIES.delete(cluster, delivery)
    if not sendable:
        return len(due)
    allowed = addresses.allowed_hosts(cluster.settings)
    attempts = asyncio.run(
        _send_all([(hook, alert) for _, hook, alert in sendable.values()], allowed)
    )
    logged = [
        _after(delivery, attempt, max(moment, now()))
        for (delivery, _, _), attempt in zip(sendable.values(), attempts, strict=True)
    ]
    DELIVERIES.change(cluster, logged, lambda stored, given: given if stored else None)
    return len(due)


def _after(delivery: Delivery, attempt: Attempt, moment: datetime) -> Delivery:
    state, due, earlier = "delivered", None, len(delivery.attempts)
    if attempt.error and earlier < len(RETRIES):
        state, due = "pending", moment + timedelta(seconds=RETRIES[earlier])
    elif attempt.error:
        state = "failed"
    attempts = (*delivery.attempts, attempt)
    return delivery.model_copy(update={"state": state, "due": due, "attempts": attempts})


async def _send_all(sends: list[tuple[Webhook, Alert]], allowed: Collection[str]) -> list[Attempt]:
    # A connection is to an address, so one kept alive could serve another name unverified.
    limits = httpx.Limits(max_connections=AT_ONCE, max_keepalive_connections=0)
    transport = httpx.AsyncHTTPTransport(limits=limits)
    timeout = httpx.Timeout(None, connect=ATTEMPT_SECONDS / 2)
    async with httpx.AsyncClient(transport=transport, timeout=timeout, trust_env=False) as http:
        return await asyncio.gather(*(_attempt(http, *send, allowed) for send in sends))


async def _attempt(
    http: httpx.AsyncClient, webhook: Webhook, alert: Alert, allowed: Collection[str]
) -> Attempt:
    at = now()
    try:
        async with asyncio.timeout(ATTEMPT_SECONDS):
            status = await _post(http, webhook, alert, allowed, at)
    except DispositiveError as refusal:
        return Attempt(at=at, error=refusal.detail)
    except (httpx.HTTPError, OSError, UnicodeError) as failure:
        return Attempt(at=at, error=f"No answer ({type(failure).__name__}).")
    accepted = httpx.codes.is_success(status)
    return Attempt(at=at, status=status, error=None if accepted else "The answer was not a 2xx.")


async def _post(
    http: httpx.AsyncClient, webhook: Webhook, alert: Alert, allowed: Collection[str], at: datetime
) -> int:
    url = addresses.check_url(webhook.url, allowed)
    *others, last = await asyncio.to_thread(addresses.destinations, url, allowed, addresses.resolve)
    notice = alert.model_dump(mode="json", include=set(Notice.model_fields))
    body = json.dumps({"type": "alert.raised", "timestamp": notice["created_at"], "data": notice})
    headers = {
        "Host": url.netloc.decode(),
        "Content-Type": "application/json",
        "webhook-id": alert.id,
        "webhook-timestamp": str(int(at.timestamp())),
        "webhook-signature": standardwebhooks.Webhook(webhook.secret).sign(alert.id, at, body),
    }

    async def post_to(address: str) -> int:
        async with http.stream(
            "POST",
            url.copy_with(host=address),
            content=body,
            headers=headers,
            extensions={"sni_hostname": url.raw_host.decode()},
        ) as response:
            return response.status_code

    for address in others:
        with contextlib.suppress(httpx.ConnectError, httpx.ConnectTimeout):
            return await post_to(address)
    return await post_to(last)
