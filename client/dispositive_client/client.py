"""The client: every feature's calls on one connection."""

from dispositive_client.keys import KeyCalls


class Client(
    KeyCalls,
):
    """Talks to one Dispositive server: `Client(url, api_key)`. Safe to share between threads."""
