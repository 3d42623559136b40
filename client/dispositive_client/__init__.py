"""The HTTP client for Dispositive."""

from dispositive_client.client import Client
from dispositive_client.errors import ApiError
from dispositive_client.transport import Json
from dispositive_client.webhooks import WebhookError, verify_webhook

__all__ = ["ApiError", "Client", "Json", "WebhookError", "verify_webhook"]
