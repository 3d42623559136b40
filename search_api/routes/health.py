"""Health, readiness and metrics, for operators. They need no key and hold nothing of any firm."""

from typing import Literal

import flask

from dispositive.search_api.context import services
from dispositive.search_api.monitoring import render_metrics
from dispositive.search_api.routing import Routes
from dispositive.search_api.schemas import Schema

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
    services().cluster.check()
    services().queues.check()
    return Health()


@routes.get("/metrics", needs=None, produces=("text/plain",))
def metrics() -> flask.Response:
    """Requests and their durations, in Prometheus's format."""
    return flask.Response(render_metrics(), content_type="text/plain; version=0.0.4; charset=utf-8")
