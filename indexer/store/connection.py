"""The Elasticsearch client, with every kind of outage turned into one error."""

import logging
from typing import Any

from elasticsearch import ApiError, Elasticsearch, TransportError
from elasticsearch.serializer import NdjsonSerializer, OrjsonSerializer

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.settings import Settings

_TIMEOUT_SECONDS = 60


def unavailable(cause: str) -> DispositiveError:
    return DispositiveError(
        Problem.unavailable,
        f"Elasticsearch {cause}. Try again shortly; `dispositive status` shows what is running.",
        dependency="elasticsearch",
    )


def outage(status: int, kind: str) -> DispositiveError | None:
    """The outage that a reply stands for, if any. Its reason is left out: it may quote a query."""
    if kind == "cluster_block_exception" and status in (403, 429):
        return unavailable("is refusing writes, as it does when its disk is nearly full")
    if status in (401, 403):
        return unavailable("refused our credentials")
    if status == 429:
        return unavailable("is overloaded")
    if status >= 500 or kind in ("index_not_found_exception", "index_closed_exception"):
        return unavailable(f"is not ready ({kind})")
    return None


class _Client(Elasticsearch):
    def perform_request(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().perform_request(*args, **kwargs)
        except TransportError as error:
            raise unavailable(f"cannot be reached ({type(error).__name__})") from None
        except ApiError as error:
            if problem := outage(error.status_code, error.error[:60]):
                raise problem from None
            raise


class _OrjsonLines(NdjsonSerializer, OrjsonSerializer):
    pass


def connect(settings: Settings) -> Elasticsearch:
    """Opens nothing until the first request."""
    if settings.elasticsearch_url is None:
        raise DispositiveError(
            Problem.invalid_settings,
            "Elasticsearch is needed. Run `dispositive up`, or set DISPOSITIVE_ELASTICSEARCH_URL.",
        )
    # Its warnings repeat, with a traceback each, what we raise.
    logging.getLogger("elastic_transport").setLevel(logging.ERROR)
    options: dict[str, Any] = {}
    if settings.elasticsearch_api_key:
        options["api_key"] = settings.elasticsearch_api_key.get_secret_value()
    if settings.elasticsearch_ca:
        options["ca_certs"] = str(settings.elasticsearch_ca)
    nodes = [url.strip() for url in settings.elasticsearch_url.get_secret_value().split(",")]
    try:
        return _Client(
            nodes,
            serializers={
                "application/json": OrjsonSerializer(),
                "application/x-ndjson": _OrjsonLines(),
            },
            request_timeout=_TIMEOUT_SECONDS,
            max_retries=len(nodes),
            retry_on_status=(),
            connections_per_node=16,
            **options,
        )
    except ValueError:
        raise DispositiveError(
            Problem.invalid_settings,
            "DISPOSITIVE_ELASTICSEARCH_URL must look like https://user:password@host:9200, "
            "and DISPOSITIVE_ELASTICSEARCH_CA goes only with https.",
        ) from None
