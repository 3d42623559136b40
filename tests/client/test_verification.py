import base64
from datetime import UTC, datetime, timedelta

import pytest
from standardwebhooks import Webhook

from dispositive_client import WebhookError, verify_webhook

SECRET = "whsec_" + base64.b64encode(b"s" * 32).decode()
OTHER = "whsec_" + base64.b64encode(b"o" * 32).decode()
BODY = '{"type": "alert.raised", "data": {"name": "Muñoz"}}'


def signed(secret: str = SECRET, minutes_ago: int = 0) -> dict[str, str]:
    """As the specification's own library signs."""
    sent = datetime.now(UTC) - timedelta(minutes=minutes_ago)
    return {
        "Webhook-Id": "a1",
        "Webhook-Timestamp": str(int(sent.timestamp())),
        "Webhook-Signature": Webhook(secret).sign("a1", sent, BODY),
    }


def test_a_signed_delivery_gives_its_event() -> None:
    assert verify_webhook(SECRET, signed(), BODY.encode())["data"] == {"name": "Muñoz"}


def test_one_good_signature_among_several_is_enough() -> None:
    headers = signed()
    headers["Webhook-Signature"] = f"v1,AAAA {headers['Webhook-Signature']}"
    assert verify_webhook(SECRET, headers, BODY.encode())["type"] == "alert.raised"


@pytest.mark.parametrize(
    ("secret", "minutes_ago", "changed", "body", "fault"),
    [
        (OTHER, 0, {}, BODY, "signature"),
        (SECRET, 0, {}, BODY + " ", "signature"),
        (SECRET, 0, {"Webhook-Id": "a2"}, BODY, "signature"),
        (SECRET, 0, {"Webhook-Signature": "v1,é"}, BODY, "signature"),
        (SECRET, 0, {"Webhook-Timestamp": "soon"}, BODY, "headers"),
        (SECRET, 60, {}, BODY, "old"),
        (SECRET, -60, {}, BODY, "clock"),
    ],
)
def test_a_forged_altered_or_replayed_delivery_is_refused(
    secret: str, minutes_ago: int, changed: dict[str, str], body: str, fault: str
) -> None:
    with pytest.raises(WebhookError, match=fault):
        verify_webhook(SECRET, signed(secret, minutes_ago) | changed, body.encode())


def test_an_empty_secret_verifies_nothing() -> None:
    with pytest.raises(WebhookError, match="empty"):
        verify_webhook("", signed(), BODY.encode())
