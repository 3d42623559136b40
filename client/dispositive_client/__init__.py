"""The HTTP client for Dispositive."""

from dispositive_client.client import Client
from dispositive_client.errors import ApiError
from dispositive_client.transport import Json

__all__ = ["ApiError", "Client", "Json"]
