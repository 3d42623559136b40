"""A firm that uses the page, and what its tests look for there."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

import httpx
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Locator, Page, expect

from tests.support.stack import Stack

DEMO = "page-demo"
WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
PHONE = {"width": 360, "height": 740}


@dataclass(frozen=True)
class Firm:
    """It reads the demo cases, and has a collection of its own name to load into."""

    name: str
    url: str
    key: str

    @classmethod
    def create(cls, stack: Stack, **rights: Any) -> "Firm":
        name = f"firm-{uuid4().hex[:8]}"
        usual = {"scopes": ["search", "ingest"], "collections": [DEMO], "writable": [name]}
        operator = cls("default", stack.url, stack.api_key)
        key = operator.post("/keys", {"name": name, "firm": name, **usual, **rights})
        return cls(name, stack.url, key["secret"])

    def post(self, path: str, body: dict[str, Any]) -> Any:
        headers = {"Authorization": f"Bearer {self.key}"}
        reply = httpx.post(f"{self.url}/api/v1{path}", json=body, headers=headers, timeout=120)
        return reply.raise_for_status().json()

    def sign_in_link(self) -> str:
        return f"{self.url}/#token={self.post('/tokens', {})['token']}"


def visit(page: Page, view: str, **values: str | int) -> None:
    page.goto(f"{page.url.partition('#')[0]}#/{view}?{urlencode(values)}")


def column(page: Page, heading: str) -> Locator:
    return page.locator(".column", has=page.get_by_role("heading", name=heading, exact=True))


def result(within: Page | Locator, name: str) -> Locator:
    """Those whose citation has the name: another case's quotation may have it too."""
    return within.locator(f"article.result:has(.source:has-text('{name}'))")


def press(within: Page | Locator, name: str) -> None:
    within.get_by_role("button", name=name, exact=True).first.click()


def load_files(page: Page, *files: tuple[str, bytes]) -> None:
    visit(page, "library")
    page.get_by_label("Drop opinions here").set_input_files(
        [{"name": name, "mimeType": "", "buffer": content} for name, content in files]
    )
    expect(page.locator(".job h2").first).to_have_text("Finished")


def assert_accessible(page: Page) -> None:
    """It passes axe at WCAG AA, and nothing makes the page scroll sideways."""
    expect(page.locator(".waiting, [aria-busy]")).to_have_count(0)
    found = Axe().run(page, options={"runOnly": WCAG_AA, "resultTypes": ["violations"]})
    assert found.violations_count == 0, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
