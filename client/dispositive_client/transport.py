"""Requests, retries and paging."""

import contextlib
import copy
import random
import string
import time
from collections.abc import Iterator, Mapping
from typing import Any, Self
from urllib.parse import quote

import httpx

from dispositive_client.errors import ApiError

Json = dict[str, Any]

RETRIED_STATUSES = frozenset({429, 502, 503, 504})
# The second kind is a kept-alive connection that the server closed as we used it.
RETRIED_FAILURES = (httpx.ConnectError, httpx.RemoteProtocolError, httpx.ReadError)
LONGEST_WAIT = 60.0


def segment(name: str) -> str:
    """A user's id as one segment of a path."""
    return quote(name, safe="") if name.strip(".") else name.replace(".", "%2E")


def _given(values: Mapping[str, Any] | None) -> Json:
    return {name: value for name, value in (values or {}).items() if value is not None}


def _host_of(url: str) -> str:
    with contextlib.suppress(httpx.InvalidURL):
        if (parsed := httpx.URL(url)).scheme in ("http", "https") and parsed.host:
            return parsed.host
    raise ApiError("unreachable", f"{url!r} is not a URL. It must start with http:// or https://.")


class Transport:
    """The connection. `retries` is how often a busy or absent server is asked again."""

    def __init__(
        self,
        url: str,
        api_key: str,
        *,
        timeout: float = 120,
        retries: int = 3,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        self.url = url.strip().rstrip("/").removesuffix("/api/v1")
        self.retries = retries
        host = _host_of(self.url)
        self._headers: dict[str, str] = {}
        self._http = httpx.Client(
            base_url=f"{self.url}/api/v1",
            headers={
                "Authorization": f"Bearer {quote(api_key.strip(), safe=string.punctuation)}".strip()
            },
            timeout=httpx.Timeout(timeout, connect=5),
            transport=transport,
            # A proxy named in the environment could not reach this machine's loopback.
            trust_env=host not in ("127.0.0.1", "localhost", "::1"),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def acting_for(self, user: str) -> Self:
        """The same connection, with each call put down to this user in the audit trail."""
        client = copy.copy(self)
        client._headers = {"Dispositive-User": quote(user)}
        return client

    def request(self, method: str, path: str, **options: Any) -> httpx.Response:
        """Send a request, with httpx's options. A streamed body is sent only once."""
        options["headers"] = {**self._headers, **options.get("headers", {})}
        replayable = isinstance(options.get("content", b""), bytes | str)
        attempt = 0
        while True:
            last = attempt >= self.retries or not replayable
            wait = 0.25 * 2**attempt * random.uniform(0.75, 1.25)
            try:
                response = self._http.request(method, path, **options)
            except httpx.TransportError as failure:
                if last or not isinstance(failure, RETRIED_FAILURES):
                    raise ApiError(
                        "unreachable",
                        f"No answer from {self.url} ({failure or type(failure).__name__}). "
                        "Check the address, and that the server is running.",
                    ) from failure
            else:
                if response.is_success:
                    return response
                if last or response.status_code not in RETRIED_STATUSES:
                    raise ApiError.of(response)
                if (asked := response.headers.get("Retry-After", "")).isdecimal():
                    wait = max(wait, int(asked))
            time.sleep(min(wait, LONGEST_WAIT))
            attempt += 1

    def get(self, path: str, **params: Any) -> Json:
        return self._json("GET", path, params=_given(params))

    def post(self, path: str, body: Mapping[str, Any] | None = None) -> Json:
        return self._json("POST", path, json=_given(body))

    def put(self, path: str, body: Mapping[str, Any]) -> Json:
        return self._json("PUT", path, json=_given(body))

    def delete(self, path: str, **params: Any) -> Json:
        return self._json("DELETE", path, params=_given(params))

    def pages(
        self, method: str, path: str, field: str, arguments: Mapping[str, Any] | None = None
    ) -> Iterator[Json]:
        """Every item of a paged list, fetched as it is needed."""
        asked = dict(arguments or {})
        while True:
            page = self.get(path, **asked) if method == "GET" else self.post(path, asked)
            yield from page[field]
            if not page["next_cursor"]:
                return
            asked["cursor"] = page["next_cursor"]

    @staticmethod
    def case_path(collection: str, case_id: str) -> str:
        return f"/collections/{segment(collection)}/cases/{segment(case_id)}"

    def _json(self, method: str, path: str, **options: Any) -> Json:
        response = self.request(method, path, **options)
        if response.status_code == httpx.codes.NO_CONTENT:
            return {}
        if response.headers.get("content-type", "").partition(";")[0] != "application/json":
            raise ApiError.of(response)
        reply: Json = response.json()
        return reply
