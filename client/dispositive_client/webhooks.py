"""Webhooks: registering them, and verifying what they deliver."""

import base64
import hmac
import json
import time
from collections.abc import Iterator, Mapping

from dispositive_client.transport import Json, Transport, segment

TOLERANCE_SECONDS = 300


class WebhookError(Exception):
    """A request that cannot be shown to come from Dispositive. Answer it with a 400."""


def verify_webhook(secret: str, headers: Mapping[str, str], body: bytes) -> Json:
    """The event in a delivery, if it is signed with this secret and is recent.

    `body` is the bytes as they were received, before any parsing.
    """
    given = {name.lower(): value for name, value in headers.items()}
    try:
        event_id, sent = given["webhook-id"], given["webhook-timestamp"]
        signatures = given["webhook-signature"].encode().split()
        age = time.time() - int(sent)
    except (KeyError, ValueError, OverflowError):
        raise WebhookError("The request lacks the Standard Webhooks headers.") from None
    key = base64.b64decode(secret.removeprefix("whsec_"))
    if not key:
        raise WebhookError("The secret is empty. Use the one that `create_webhook` returned.")
    digest = hmac.digest(key, f"{event_id}.{sent}.".encode() + body, "sha256")
    if not any(hmac.compare_digest(b"v1," + base64.b64encode(digest), s) for s in signatures):
        raise WebhookError("The signature is wrong. Check the secret, and pass the raw body.")
    if abs(age) > TOLERANCE_SECONDS:
        raise WebhookError("The request is over five minutes old, or a clock is wrong.")
    event: Json = json.loads(body)
    return event


class WebhookCalls(Transport):
    def create_webhook(self, url: str) -> Json:
        """Have alerts posted to this URL. The reply's `secret` is for `verify_webhook`."""
        return self.post("/webhooks", {"url": url})

    def webhooks(self) -> Iterator[Json]:
        return self.pages("GET", "/webhooks", "webhooks")

    def delete_webhook(self, webhook_id: str) -> None:
        self.delete(f"/webhooks/{segment(webhook_id)}")

    def deliveries(self, webhook_id: str) -> Iterator[Json]:
        """The delivery log, newest first."""
        return self.pages("GET", f"/webhooks/{segment(webhook_id)}/deliveries", "deliveries")
