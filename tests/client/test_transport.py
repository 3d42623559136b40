import json
import subprocess
import sys
from collections.abc import Callable
from datetime import date

import httpx
import pytest

from dispositive_client import ApiError, Client


def problem(status: int, code: str, **headers: str) -> httpx.Response:
    return httpx.Response(
        status,
        json={"code": code, "detail": "The cause."},
        headers={"Content-Type": "application/problem+json", **headers},
    )


def client_of(handler: Callable[[httpx.Request], httpx.Response]) -> Client:
    return Client("http://server.test/", "key", transport=httpx.MockTransport(handler))


def scripted(*replies: httpx.Response | Exception) -> tuple[Client, list[httpx.Request]]:
    seen: list[httpx.Request] = []

    def answer(request: httpx.Request) -> httpx.Response:
        seen.append(request)
        reply = replies[min(len(seen), len(replies)) - 1]
        if isinstance(reply, Exception):
            raise reply
        return reply

    return client_of(answer), seen


@pytest.fixture(autouse=True)
def waits(monkeypatch: pytest.MonkeyPatch) -> list[float]:
    waited: list[float] = []
    monkeypatch.setattr("dispositive_client.transport.time.sleep", waited.append)
    return waited


def test_a_busy_or_absent_server_is_asked_again_after_the_wait_it_names(waits: list[float]) -> None:
    client, seen = scripted(
        httpx.ConnectError("refused"),
        problem(503, "unavailable"),
        problem(429, "rate_limited", **{"Retry-After": "17"}),
        httpx.Response(200, json={"firm": "a"}),
    )
    assert client.me() == {"firm": "a"}
    assert len(seen) == 4
    assert waits[0] < waits[1] < waits[2] == 17


def test_a_lasting_outage_is_an_error_with_its_code() -> None:
    client, seen = scripted(problem(503, "unavailable"))
    with pytest.raises(ApiError) as raised:
        client.me()
    assert (raised.value.code, raised.value.status, len(seen)) == ("unavailable", 503, 4)
    assert str(raised.value) == "unavailable: The cause."


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (problem(400, "invalid_request"), "invalid_request"),
        (httpx.ReadTimeout("slow"), "unreachable"),
        (httpx.Response(200, html="<p>Sign in to the Wi-Fi</p>"), "unexpected_reply"),
        (httpx.Response(302, headers={"Location": "/elsewhere"}), "unexpected_reply"),
    ],
)
def test_what_asking_again_cannot_mend_is_asked_once(reply: httpx.Response, code: str) -> None:
    client, seen = scripted(reply)
    with pytest.raises(ApiError) as raised:
        client.me()
    assert (raised.value.code, len(seen)) == (code, 1)


def test_a_stream_is_never_sent_twice() -> None:
    client, seen = scripted(problem(503, "unavailable"))
    with pytest.raises(ApiError):
        client.request("POST", "/upload", content=iter([b"half ", b"a file"]))
    assert len(seen) == 1


def test_pages_are_fetched_as_they_are_needed() -> None:
    client, seen = scripted(
        httpx.Response(200, json={"alerts": [1, 2], "next_cursor": "c1"}),
        httpx.Response(200, json={"alerts": [], "next_cursor": "c2"}),
        httpx.Response(200, json={"alerts": [3], "next_cursor": None}),
    )
    alerts = client.alerts(matter="m")
    assert (next(alerts), len(seen)) == (1, 1)
    assert list(alerts) == [2, 3]
    assert [r.url.query for r in seen] == [
        b"matter=m",
        b"matter=m&cursor=c1",
        b"matter=m&cursor=c2",
    ]


@pytest.mark.parametrize(
    ("matter_id", "sent"),
    [("a/b?c#d", b"a%2Fb%3Fc%23d"), ("..", b"%2E%2E"), ("é 1", b"%C3%A9%201")],
)
def test_an_id_stays_one_segment_of_the_path(matter_id: str, sent: bytes) -> None:
    client, seen = scripted(httpx.Response(200, json={}))
    client.matter(matter_id)
    assert seen[0].url.raw_path == b"/api/v1/matters/" + sent


def test_acting_for_a_user_leaves_the_original_client_alone() -> None:
    client, seen = scripted(httpx.Response(200, json={}))
    client.acting_for("Zoë\r\n").me()
    client.me()
    assert [r.headers.get("Dispositive-User") for r in seen] == ["Zo%C3%AB%0D%0A", None]


@pytest.mark.parametrize("url", ["localhost:8642", "", "http://a:b", "ftp://server.test"])
def test_a_bad_address_is_named_as_such(url: str) -> None:
    with pytest.raises(ApiError, match="must start with http"):
        Client(url, "key")


def test_the_client_imports_none_of_the_servers_dependencies() -> None:
    code = "import sys, dispositive_client; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert {"dispositive", "pydantic", "flask", "numpy"}.isdisjoint(loaded.stdout.split())


def test_a_record_may_hold_a_date_and_an_empty_cell() -> None:
    client, seen = scripted(httpx.Response(202, json={"id": "job"}))
    client.ingest([{"text": "Affirmed.", "date": date(2020, 1, 2), "court": float("nan")}])
    assert json.loads(seen[0].content)["decisions"] == [{"text": "Affirmed.", "date": "2020-01-02"}]
