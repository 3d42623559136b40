"""Fetching from the services, played by a server on loopback."""

import json
import threading
from contextlib import closing
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest
from click.testing import CliRunner

from dispositive.cli.commands import follow as follow_command
from dispositive.core.errors import DispositiveError
from dispositive.core.settings import Settings
from dispositive.indexer.sources.services.feed import Feed
from dispositive.indexer.sources.services.ledger import Ledger
from dispositive.indexer.sources.services.volumes import downloaded_volume, volume_path
from tests.sources import published


class Service(ThreadingHTTPServer):
    """Both services. Time passes only when the follower waits."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.clusters: list[int] = []
        self.faults: dict[str, list[tuple[int, dict, bytes]]] = {}  # the next answers for a path
        self.requests: list[tuple[float, str]] = []
        self.texts: dict[int, str] = {}
        self.now = 0.0

    def opinion(self, number: int) -> dict:
        text = self.texts.get(number, f"No. {number}. Affirmed.")
        return published.opinion(number, number, text=text)

    def wait(self, seconds: float) -> None:
        self.now += seconds

    def answer(self, path: str, query: dict, token: str | None) -> tuple[int, dict, bytes]:
        self.requests.append((self.now, path))
        if self.faults.get(path):
            return self.faults[path].pop(0)
        if path == "/ill/901.zip":
            return 200, {}, published.volume()
        if not path.startswith("/api/rest/v4/"):
            return 404, {}, b""
        if token != "Token secret":
            return 401, {}, b""
        table, number, *_ = path.split("/")[4:]
        after = int(query.get("id__gt", 0))
        if table == "opinions" and number:
            record = self.opinion(int(number))
        elif table == "opinions":  # the service has touched them all
            assert query["cluster__docket__court"] == "ca9"
            record = {"results": [self.opinion(n) for n in self.clusters if n > after]}
        elif table == "clusters" and number:
            record = published.cluster(int(number), int(number))
        elif table == "dockets":
            record = published.docket(int(number) - 500)
        else:
            assert (query["docket__court"], query["order_by"]) == ("ca9", "id")
            filed = self.clusters if query["date_filed__gte"] <= "2022-03-15" else []
            later = [published.cluster(n, n) for n in filed if n > after]
            record = {"results": later[:20], "next": "more" if later[20:] else None}
        return 200, {}, json.dumps(record).encode()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        query, token = dict(parse_qsl(url.query)), self.headers["Authorization"]
        status, headers, body = self.server.answer(url.path, query, token)
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Service() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def follow(service, tmp_path):
    """Each call is a new run, with nothing but the ledger's file from the last."""

    def run(token: str | None = "secret") -> list[str]:
        settings = Settings(courtlistener_url=service.url, courtlistener_token=token)
        with (
            closing(Ledger(tmp_path / "ledger")) as ledger,
            closing(Feed(settings, ledger, service.wait, lambda: service.now)) as feed,
        ):
            found = [read for reads in feed.rulings("ours", "ca9", "2022-01-01") for read in reads]
        return [read.decision.id if read.decision else read.error.problem.name for read in found]

    return run


@pytest.fixture
def commands(stack, service):
    for file in stack.settings.home.glob("follow.sqlite*"):
        file.unlink()
    variables = {
        "DISPOSITIVE_CASELAW_URL": service.url,
        "DISPOSITIVE_COURTLISTENER_URL": service.url,
        "DISPOSITIVE_COURTLISTENER_TOKEN": "secret",
        "DISPOSITIVE_COURTLISTENER_PER_MINUTE": "50",
    }
    return replace(stack, variables=variables)


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("us/347", "us/347.zip"),
        ("347 U.S.", "us/347.zip"),
        ("F.3d 49", "f3d/49.zip"),
        ("12 Ill. App. 3d", "ill-app-3d/12.zip"),
        ("S. Ct./4-2", "s-ct/4-2.zip"),
        ("../?x=/1", "x/1.zip"),
    ],
)
def test_a_volume_is_named_as_it_is_cited(name, path):
    assert volume_path(name) == path


@pytest.mark.parametrize("name", ["U.S.", "347", "347 U.S. 483"])
def test_anything_else_is_not_a_volume(name):
    with pytest.raises(DispositiveError, match="is not a volume"):
        volume_path(name)


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        ((404, {}, b""), "not_found"),
        ((503, {}, b""), "source_unavailable"),
        ((200, {}, b"<html>Are you human?"), "source_unavailable"),
        ((200, {"Content-Length": 9999}, b"PK\x03\x04"), "source_unavailable"),
    ],
)
def test_a_failed_download_is_an_error_and_not_an_empty_volume(service, answer, code):
    service.faults["/ill/901.zip"] = [answer]
    with pytest.raises(DispositiveError, match=code), downloaded_volume(service.url, "ill/901.zip"):
        pass


def test_no_window_holds_more_requests_than_allowed_even_across_runs(service, follow):
    service.clusters = list(range(1, 4))
    first = follow()
    service.clusters += range(4, 71)
    assert first + follow() == [f"cl-{number}" for number in range(1, 71)]
    times = [time for time, _ in service.requests]
    for window, most in [(60, 5), (3600, 50), (86400, 125)]:
        assert min(b - a for a, b in zip(times, times[most:], strict=False)) >= window
    assert service.now < 90_000


def test_the_service_is_left_alone_for_as_long_as_it_asks(service, follow):
    service.clusters = [1]
    path = "/api/rest/v4/opinions/1/"
    service.faults[path] = [(429, {"Retry-After": 7200}, b"{}"), (502, {}, b"")]
    assert follow() == ["cl-1"]
    assert [time for time, asked in service.requests if asked == path] == [0, 7200, 7202]


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ([(429, {"Retry-After": 9}, b'{"detail": "Your account is blocked."}')], "will not help"),
        ([(503, {}, b"")] * 4, "source_unavailable"),
        ([(200, {}, b"<html>")], "source_unavailable"),
        ([(404, {}, b"")], "source_unavailable"),
        ([(400, {}, b'{"docket__court": ["Select a valid choice."]}')], "Check the court's id"),
    ],
)
def test_a_refusal_or_an_outage_never_looks_like_no_new_rulings(service, follow, answers, message):
    service.faults["/api/rest/v4/clusters/"] = list(answers)
    with pytest.raises(DispositiveError, match=message):
        follow()
    assert len(service.requests) == len(answers)


@pytest.mark.parametrize("token", [None, "wrong"])
def test_a_missing_or_wrong_token_names_the_setting(follow, token):
    with pytest.raises(DispositiveError, match="DISPOSITIVE_COURTLISTENER_TOKEN"):
        follow(token=token)


def test_a_withdrawn_opinion_is_listed_and_does_not_hold_up_the_rest(service, follow):
    service.clusters = [1, 2]
    service.faults["/api/rest/v4/opinions/1/"] = [(404, {}, b"")]
    assert follow() == ["not_a_decision", "cl-2"]


def test_an_opinion_comes_again_once_when_its_words_change_and_not_when_it_is_touched(
    service, follow
):
    service.clusters = [1, 2]
    assert follow() == ["cl-1", "cl-2"]
    service.texts = {1: "No. 1.  Affirmed. ", 2: "No. 2. Affirmed in part."}
    assert follow() == []
    service.wait(13 * 3600)
    service.faults["/api/rest/v4/clusters/2/"] = [(200, {}, b"<html>Back soon")]
    with pytest.raises(DispositiveError, match="source_unavailable"):
        follow()
    assert follow() == ["cl-2"]
    service.wait(13 * 3600)
    assert follow() == []


def test_fetch_loads_a_volume_and_a_second_fetch_changes_nothing(commands):
    for outcome in ("loaded", "unchanged"):
        run = commands.run("fetch", "901", "Ill.", "--collection", "fetched", "--json")
        assert run.returncode == 0, run.stderr
        job = json.loads(run.stdout)
        assert job["total"] == job["counts"][outcome] == 2


def test_follow_looks_again_on_schedule_and_outlasts_an_outage(commands, service, monkeypatch):
    waits = []

    def sleep(seconds: float) -> None:
        waits.append(seconds)
        service.clusters = [4]
        if len(waits) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(follow_command, "time", SimpleNamespace(sleep=sleep))
    service.faults["/api/rest/v4/clusters/"] = [(200, {}, b"<html>Back soon")]
    arguments = ["ca9", "--since", "2022", "--every", "5", "--collection", "scheduled", "--json"]
    run = CliRunner().invoke(follow_command.command, arguments, env=commands.environment)
    assert waits == [300, 300]
    assert json.loads(run.stdout)["counts"]["loaded"] == 1


def test_follow_goes_on_from_where_it_was_stopped(commands, service):
    def follow(*options: str):
        run = commands.run(
            "follow", "9th Cir.", "--once", "--collection", "followed", "--json", *options
        )
        return run, [json.loads(line)["counts"]["loaded"] for line in run.stdout.splitlines()]

    service.clusters = [1, 2, 3]
    service.faults["/api/rest/v4/opinions/2/"] = [(200, {}, b"<html>Back soon")]
    run, loaded = follow("--since", "March 2022")
    assert (run.returncode, loaded) == (1, [1]), run.stderr
    run, loaded = follow()
    assert (run.returncode, loaded) == (0, [1, 1]), run.stderr
    service.faults["/api/rest/v4/clusters/"] = [(429, {"Retry-After": 3600}, b"{}")]
    run, loaded = follow()
    assert (run.returncode, loaded) == (1, []) and "next request in 60 min" in run.stderr
    assert [path for _, path in service.requests].count("/api/rest/v4/opinions/1/") == 1
