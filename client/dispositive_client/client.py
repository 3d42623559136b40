"""The client: every feature's calls on one connection."""

from dispositive_client.corrections import CorrectionCalls
from dispositive_client.jobs import JobCalls
from dispositive_client.keys import KeyCalls
from dispositive_client.maintenance import MaintenanceCalls
from dispositive_client.matters import MatterCalls
from dispositive_client.research import ResearchCalls
from dispositive_client.search import SearchCalls
from dispositive_client.webhooks import WebhookCalls


class Client(
    JobCalls,
    CorrectionCalls,
    KeyCalls,
    MaintenanceCalls,
    MatterCalls,
    ResearchCalls,
    SearchCalls,
    WebhookCalls,
):
    """Talks to one Dispositive server: `Client(url, api_key)`. Safe to share between threads."""
