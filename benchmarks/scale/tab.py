"""Times what a user does in the page, from her last action until the answer is painted."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import Browser, sync_playwright

from benchmarks.scale.bench import seconds_of
from dispositive_client import Client

_SETTLED = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    do await frame(); while (document.querySelector(".waiting, [aria-busy]"));
    await frame();
    return document.querySelector(".failure")?.textContent;
}"""


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        program = shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


class Tab:
    def __init__(self, browser: Browser, client: Client) -> None:
        self.page = browser.new_page()
        self.page.set_default_timeout(120_000)
        self.page.goto(f"{client.url}/#token={client.create_token()['token']}")
        self.page.get_by_role("searchbox").wait_for()

    def visit(self, view: str, **values: object) -> float:
        """A view's state is in its address, so this is also how it searches."""
        address = f"#/{view}?{urlencode({k: v for k, v in values.items() if v is not None})}"
        self._go("#/matters")
        return seconds_of(lambda: self._go(address))

    def submit(self, view: str, label: str, text: str, party: str, button: str) -> float:
        self.visit(view)
        self.page.get_by_label(label).fill(text)
        self.page.get_by_label("I act for").select_option(party)
        return self._until_answered(self.page.get_by_role("button", name=button).click)

    def download(self, matter: str, button: str) -> float:
        self.visit("matter", id=matter)

        def press() -> None:
            with self.page.expect_download() as download:
                self.page.get_by_role("button", name=button).click()
            download.value.path()

        return seconds_of(press)

    def upload(self, file: Path) -> float:
        self.visit("library")

        def drop() -> None:
            self.page.get_by_label("Drop opinions here").set_input_files(file)
            self.page.locator(".job", has_text="Finished").wait_for()

        seconds = seconds_of(drop)
        if "1 loaded" not in (job := self.page.locator(".job").inner_text()):
            raise RuntimeError(f"The page says: {job}")
        return seconds

    def _until_answered(self, act: Callable[[], None]) -> float:
        def answered() -> None:
            with self.page.expect_response(lambda reply: reply.request.method == "POST"):
                act()
            self._settle()

        return seconds_of(answered)

    def _go(self, address: str) -> None:
        self.page.evaluate(
            """(address) => location.hash === address || new Promise((changed) => {
                addEventListener("hashchange", () => changed(), { once: true });
                location.hash = address;
            })""",
            address,
        )
        self._settle()

    def _settle(self) -> None:
        if failure := self.page.evaluate(_SETTLED):
            raise RuntimeError(f"The page says: {failure}")
