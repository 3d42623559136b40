"""The client that commands use."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dispositive_client import Client


def connect() -> "Client":
    """To DISPOSITIVE_URL with DISPOSITIVE_API_KEY, or else to the local stack."""
    from dispositive.stack.state import connection
    from dispositive_client import Client

    return Client(*connection())
