"""The real application in this process, on the real servers, with a client for any key."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import httpx
import pytest

from dispositive.core.case import Decision, Party
from dispositive.core.settings import Settings
from dispositive.demo import CASES
from dispositive.indexer.store.cluster import Cluster
from dispositive.models.analyzer import Analyzer
from dispositive.search_api.app import create_app
from dispositive.workers.pipeline import load_now
from dispositive_client import ApiError, Client

URL = "http://dispositive.test"
EMPLOYEE = Party("The employee", "plaintiff", "employee")
EMPLOYER = Party("The employer", "defendant", "employer")
RETALIATION = "employee fired soon after complaining, retaliation and pretext"


class Service:
    def __init__(self, settings: Settings, analyzer: Analyzer) -> None:
        self.app = create_app(settings)
        self.analyzer = analyzer
        self.services = self.app.extensions["dispositive"]
        self.cluster: Cluster = self.services.cluster
        self.http = self.app.test_client()
        self.admin_key: str = self.services.admin_key
        self.operator = self.client(self.admin_key)

    def client(self, secret: str) -> Client:
        return Client(URL, secret, retries=0, transport=httpx.MockTransport(self._serve))

    def key(self, **rights: Any) -> Client:
        return self.client(self.operator.create_key("A test", **rights)["secret"])

    def load(self, *decisions: Decision, collection: str = "default") -> None:
        job = load_now(self.cluster, self.analyzer, decisions, collection=collection)
        assert not job.counts["failed"]

    def _serve(self, request: httpx.Request) -> httpx.Response:
        """Unlike httpx's own WSGI transport, this hands over the path as sent, as gunicorn does."""
        reply = self.http.open(
            request.url.raw_path.decode(),
            method=request.method,
            headers=[pair for pair in request.headers.items() if pair[0] != "transfer-encoding"],
            data=request.read(),
        )
        return httpx.Response(reply.status_code, headers=list(reply.headers), content=reply.data)


def demo_case(word: str, **known: Any) -> Decision:
    (path,) = CASES.glob(f"{word}*.txt")
    return replace(Decision(path.read_text(), id=word), **known)


def employment_case(word: str, winner: str, **known: Any) -> Decision:
    """One that the employee appealed, with its result given so that no test rests on reading it."""
    return demo_case(word, petitioner=EMPLOYEE, respondent=EMPLOYER, winner=winner, **known)


def refusal(call: Any, *arguments: Any, **options: Any) -> ApiError:
    """The error that a call raises. A paged call is run to its end."""
    try:
        reply = call(*arguments, **options)
        reply = list(reply) if hasattr(reply, "__next__") else reply
    except ApiError as error:
        return error
    raise AssertionError(f"The call was allowed: {reply!r}")


@pytest.fixture(scope="module")
def service(new_settings: Callable[..., Settings], analyzer: Analyzer) -> Iterator[Service]:
    made = Service(new_settings(webhook_allowed_hosts="127.0.0.1"), analyzer)
    yield made
    made.services.audit.flush()
