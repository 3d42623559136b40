"""Health, readiness and metrics, for operators. They need no key and hold nothing of any firm."""

import contextlib
from typing import Literal

import flask

from dispositive.core.errors import DispositiveError
from dispositive.search_api.context import services
from dispositive.search_api.monitoring import render_metrics
from dispositive.search_api.routing import Routes
from dispositive.search_api.schemas import Schema
from dispositive.workers.queues import QUEUE_NAMES

routes = Routes("Operations", prefix="")


class Health(Schema):
    status: Literal["ok"] = "ok"


@routes.get("/healthz", needs=None)
def health() -> Health:
    """Whether this process is alive."""
    return Health()


@routes.get("/readyz", needs=None)
def ready() -> Health:
    """Whether Elasticsearch and Redis answer.

    If one does not, the reply is a 503 whose `dependency` names it.
    """
    services().warm()
    services().cluster.check()
    services().queues.check()
    return Health()


@routes.get("/metrics", needs=None, produces=("text/plain",))
def metrics() -> flask.Response:
    """Requests, their durations and the workers' queues, in Prometheus's format."""
    depths: dict[str, int] = {}
    with contextlib.suppress(DispositiveError):  # the other metrics matter most in an outage
        depths = {queue: services().queues.depth(queue) for queue in QUEUE_NAMES}
    return flask.Response(
        render_metrics(depths), content_type="text/plain; version=0.0.4; charset=utf-8"
    )
