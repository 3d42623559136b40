"""The example host and the integration guide, on a real stack and in a real browser."""

import os
import re
import runpy
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect
from werkzeug import Response

from dispositive.core.settings import Settings
from dispositive.demo import CASES
from dispositive.stack.processes import free_port
from dispositive_client import Client
from tests.browser import browser, page  # noqa: F401
from tests.matters.receiver import Receiver, serving
from tests.support.servers import eventually
from tests.support.stack import Stack, running_stack

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "integration.md").read_text()
ISSUE = "fired soon after complaining of discrimination, retaliation and pretext"
MARKUP = "<img src=x onerror=alert(1)> retaliation"

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def server(new_settings: Callable[..., Settings]) -> Iterator[Stack]:
    with running_stack(new_settings(webhook_allowed_hosts="127.0.0.1")) as running:
        cases = [
            path for name in ("marlow", "sandoval", "adeyemi") for path in CASES.glob(f"{name}*")
        ]
        assert running.run("ingest", *cases).returncode == 0
        yield running


def firms_key(server: Stack, firm: str) -> str:
    key = Client(server.url, server.api_key).create_key(
        firm, firm=firm, scopes=["admin"], writable=[firm]
    )
    return str(key["secret"])


def snippets(language: str) -> str:
    return "\n".join(re.findall(rf"^```{language}\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL))


def test_the_example_host_opens_a_matter_shows_authority_and_hears_of_a_ruling(
    server: Stack,
    page: Page,  # noqa: F811
) -> None:
    key, port = firms_key(server, "example"), free_port()
    client, sent = Client(server.url, key), []
    create_app = runpy.run_path(str(ROOT / "examples" / "host" / "app.py"), run_name="host")[
        "create_app"
    ]
    app = create_app(client, f"http://127.0.0.1:{port}")
    page.on("request", lambda request: sent.append(str(request.headers)))
    with serving(app, port) as url:
        page.goto(url)
        page.get_by_label("Name").fill("Ruiz v. Calder Freight")
        page.get_by_label("We act for").fill("employer")
        page.get_by_label("Issues").fill(f"{ISSUE}\n{MARKUP}")
        page.get_by_role("button", name="Open matter").click()

        expect(page.locator(".for").first).to_contain_text("Marlow v. Tern Harbor")
        expect(page.locator(".against").first).to_contain_text("Adeyemi v. Corvane")
        expect(page.get_by_role("heading", name=MARKUP)).to_be_visible()
        assert key not in page.content() + str(sent)
        quoted = page.locator(".for blockquote").first.inner_text()
        page.get_by_role("button", name="Pin").first.click()
        expect(page.get_by_role("button", name="Pinned").first).to_be_visible()
        (matter,) = client.matters()
        assert [(p["quotation"], p["user"]) for p in client.pins(matter["id"])] == [
            (quoted, "j.okafor")
        ]

        page.goto(url)
        page.get_by_label("Ruling").set_input_files(ROOT / "examples" / "ruling.txt")
        page.get_by_role("button", name="Load").click()
        inbox = page.locator("#inbox li")
        eventually(lambda: page.goto(url) and inbox.count())
        expect(inbox).to_have_text([re.compile(r"Farraday v\. Saltmarsh.* hurts M-")])

        # The first token has expired, so the panel must ask for another.
        page.route("**/token", lambda route: route.fulfill(json={"token": "dst_old"}), times=1)
        page.get_by_role("link", name="Ruiz v. Calder Freight").click()
        expect(page.locator(".news")).to_contain_text("Hurts us")


def test_the_panel_says_so_when_it_cannot_show_authority(server: Stack, page: Page) -> None:  # noqa: F811
    token = Client(server.url, server.api_key).create_token(matter="purged")["token"]
    html = f'<body><script src="{server.url}/panel.js" data-token="{token}"></script>'
    with serving(Response(html, mimetype="text/html")) as url:
        page.goto(url)
        expect(page.get_by_role("status")).to_contain_text("There is no matter 'purged'")


def test_the_apis_documentation_needs_no_other_site(server: Stack, page: Page) -> None:  # noqa: F811
    asked: list[str] = []
    page.on("request", lambda request: asked.append(request.url))
    page.route(lambda url: not url.startswith(server.url), lambda route: route.abort())
    page.goto(f"{server.url}/api/v1/docs")
    page.get_by_text("The best authority for and against").click()
    expect(page.get_by_text("With a forum, the courts above it come first.")).to_be_visible()
    assert [url for url in asked if not url.startswith((server.url, "data:"))] == []


def test_the_guides_python_runs(
    server: Stack, monkeypatch: pytest.MonkeyPatch, tmp_path: Path
) -> None:
    receiver, made = Receiver(), {}
    with serving(receiver) as url:
        monkeypatch.chdir(ROOT)
        monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
        monkeypatch.setenv("DISPOSITIVE_URL", server.url)
        monkeypatch.setenv("DISPOSITIVE_API_KEY", firms_key(server, "python"))
        monkeypatch.setenv("HOST_URL", url)
        steps, _, closing = snippets("python").rpartition("dispositive.purge_matter")
        exec(steps, made)
        eventually(lambda: receiver.heard)
        exec("dispositive.purge_matter" + closing, made)
    assert made["hear"](*receiver.heard[0]) == 204
    assert made["hear"](receiver.heard[0][0], b"{}") == 400
    assert [alert["effect"] for alert in made["inbox"].values()] == ["hurts"]
    assert (tmp_path / "memo.docx").read_bytes().startswith(b"PK")
    assert list(made["client"].matters()) == []


def test_the_guides_curl_runs(server: Stack) -> None:
    with serving(Receiver()) as url:
        given = {
            "DISPOSITIVE_URL": server.url,
            "DISPOSITIVE_API_KEY": firms_key(server, "curl"),
            "HOST_URL": url,
        }
        run = subprocess.run(
            ["bash", "-ec", snippets("sh")],
            cwd=ROOT,
            env=os.environ | given,
            capture_output=True,
            text=True,
        )
    assert (run.returncode, run.stderr) == (0, ""), run.stdout[-500:]
    assert "Marlow v. Tern Harbor" in run.stdout
