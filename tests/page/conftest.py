from collections.abc import Iterator

import pytest
from playwright.sync_api import Page, expect

from dispositive.demo import CASES
from tests.browser import browser, page  # noqa: F401
from tests.page.firm import DEMO, Firm
from tests.support.stack import Stack

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def demo_stack(stack: Stack) -> Stack:
    loaded = stack.run("ingest", CASES, "--collection", DEMO)
    assert loaded.returncode == 0, loaded.stdout + loaded.stderr
    return stack


@pytest.fixture
def firm(demo_stack: Stack) -> Firm:
    return Firm.create(demo_stack)


@pytest.fixture
def tab(page: Page, firm: Firm) -> Iterator[Page]:  # noqa: F811
    """Signed in. It fails the test if it reaches for another site or breaks its own policy."""
    addresses: list[str] = []
    messages: list[str] = []
    page.on("request", lambda request: addresses.append(request.url))
    page.on("console", lambda message: messages.append(message.text))
    page.goto(firm.sign_in_link())
    expect(page.get_by_role("searchbox")).to_be_focused()
    yield page
    assert [address for address in addresses if firm.url not in address] == []
    assert [message for message in messages if "Content Security Policy" in message] == []
