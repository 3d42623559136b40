"""Request ids, the log and the metrics.

What lawyers search for is privileged, so nothing here may see a body, a query string, a path or
an exception's message. Requests are known by the name of their route.
"""

import logging
import os
import re
import secrets
import time
import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

import flask
import orjson
import prometheus_client as prometheus
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

log = logging.getLogger("dispositive.api")

REQUESTS = prometheus.Counter("dispositive_requests", "Requests answered.", ["operation", "status"])
SECONDS = prometheus.Histogram("dispositive_request_seconds", "Time to answer.", ["operation"])
_REQUEST_ID = re.compile(r"[A-Za-z0-9._-]{8,64}")


def log_to_stderr() -> None:
    if not log.handlers:
        log.addHandler(logging.StreamHandler())
        log.setLevel(logging.INFO)


def log_event(level: int, event: str, **fields: object) -> None:
    line = {"time": datetime.now(UTC), "level": logging.getLevelName(level), "event": event}
    log.log(level, "%s", orjson.dumps(line | fields).decode())


def log_failure(error: Exception) -> None:
    log_event(
        logging.ERROR,
        "failure",
        request_id=flask.g.request_id,
        exception=type(error).__qualname__,
        frames=[
            f"{f.filename}:{f.lineno} {f.name}" for f in traceback.extract_tb(error.__traceback__)
        ],
    )


def operation_name() -> str:
    return (flask.request.endpoint or "unknown").rpartition(".")[2]


def begin_request() -> None:
    given = flask.request.headers.get("X-Request-Id", "")
    flask.g.request_id = given if _REQUEST_ID.fullmatch(given) else secrets.token_hex(8)
    flask.g.began = time.perf_counter()


def end_request(response: flask.Response) -> flask.Response:
    seconds = time.perf_counter() - flask.g.began
    operation = operation_name()
    REQUESTS.labels(operation, response.status_code).inc()
    SECONDS.labels(operation).observe(seconds)
    log_event(
        logging.ERROR if response.status_code >= 500 else logging.INFO,
        "request",
        request_id=flask.g.request_id,
        operation=operation,
        status=response.status_code,
        code=flask.g.get("code"),
        key_id=flask.g.caller.key_id if "caller" in flask.g else None,
        milliseconds=round(seconds * 1000, 1),
    )
    response.headers["X-Request-Id"] = flask.g.request_id
    return response


def render_metrics(queue_depths: Mapping[str, int]) -> bytes:
    """Those of every worker process, where they share a folder to keep them in."""
    registry = prometheus.CollectorRegistry()
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)
    else:
        registry.register(REQUESTS)
        registry.register(SECONDS)
    queued = GaugeMetricFamily(
        "dispositive_queued_tasks", "Waiting for a worker.", labels=["queue"]
    )
    for queue, depth in queue_depths.items():
        queued.add_metric([queue], depth)
    registry.register(_Reading(queued))
    return prometheus.generate_latest(registry)


@dataclass(eq=False)
class _Reading(Collector):
    """A value read for this one scrape. A Gauge would be kept for each process."""

    metric: prometheus.Metric

    def collect(self) -> list[prometheus.Metric]:
        return [self.metric]
