"""How long a 300-page opinion takes to open in the page, at a sentence near its end.

Run `python -m benchmarks.page_reader` with the local stack up. It loads one case and deletes it.
"""

import itertools
import shutil
import statistics
import uuid

from playwright.sync_api import sync_playwright

from dispositive.cli.connection import connect
from dispositive.demo import CASES
from dispositive.stack.state import connection

WORDS = 300 * 350  # a slip opinion has about 350 words a page
RUNS = 7
COLLECTION = "benchmark"

# From the change of address to the first frame in which the sentence has been painted.
OPEN = """async (address) => {
    const frame = () => new Promise(requestAnimationFrame);
    location.hash = "#/matters";
    while (document.querySelector(".opinion")) await frame();
    const started = performance.now();
    location.hash = address;
    while (!document.querySelector(".sentence[aria-current]")) await frame();
    await frame();
    await frame();
    return performance.now() - started;
}"""


def long_opinion() -> str:
    texts = [path.read_text(encoding="utf-8") for path in sorted(CASES.iterdir())]
    paragraphs = [part for text in texts for part in text.split("\n\n") if len(part) > 300]
    average = statistics.mean(len(paragraph.split()) for paragraph in paragraphs)
    return "\n\n".join(itertools.islice(itertools.cycle(paragraphs), round(WORDS / average)))


def main() -> None:
    client, case_id = connect(), uuid.uuid4().hex
    record = {"id": case_id, "name": "Long v. Winded (Fictional)", "text": long_opinion()}
    client.wait_for_job(client.ingest([record], collection=COLLECTION)["id"])
    path = client.case_path(COLLECTION, case_id)
    try:
        sentences = len(client.get(path)["sentences"])
        address = f"#/case?collection={COLLECTION}&id={case_id}&sentence={sentences - 100}"
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(f"{connection()[0]}/#token={client.post('/tokens', {})['token']}")
            page.get_by_role("searchbox").wait_for()
            times = [page.evaluate(OPEN, address) for _ in range(RUNS)]
    finally:
        client.delete(path)
    print(
        f"{sentences:,} sentences open in {statistics.median(times):.0f} ms "
        f"(median of {RUNS}; the first took {times[0]:.0f} ms)"
    )


if __name__ == "__main__":
    main()
