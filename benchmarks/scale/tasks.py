"""Each feature, on a small and a large input, as each of the four ways in would ask for it."""

import itertools
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import httpx

from benchmarks.scale.bench import Bench
from benchmarks.scale.tab import Tab
from dispositive.core.scope import DEFAULT_COLLECTION
from dispositive.models.training.records import Record
from dispositive_client import Client

PARTY = "defendant"


@dataclass(frozen=True)
class Task:
    """One input, for one timing. None where that way in lacks the feature."""

    key: str
    http: Callable[[httpx.Client], httpx.Response]
    client: Callable[[Client], object]
    command: Sequence[str | Path] | None
    page: Callable[[Tab], float] | None


def connectors(query: str) -> str:
    first, second, third = sorted(_words(f"{query} court held judgment"), key=len)[-3:]
    return f"{first} /p {second} & {third[:5]}!"


def _words(text: str) -> list[str]:
    return list(dict.fromkeys(w for w in text.lower().split() if w.isalpha() and len(w) > 3))


class Tasks:
    """Each call takes the next query or case, so that a timing is not of a repeat."""

    def __init__(self, bench: Bench) -> None:
        self.bench, self.key = bench, bench.new_key()
        by_length = sorted(bench.cases, key=lambda case: len(case["text"]))
        self._usual = itertools.cycle(by_length[len(by_length) // 2 :][:200])
        self._long = itertools.cycle(by_length[::-1][:40])
        self._matter = cache(self._new_matter)

    def all(self) -> dict[str, Callable[[], Task]]:
        query, pdfs = self.bench.query, self.bench.shared / "formats"
        usual, long = partial(next, self._usual), partial(next, self._long)
        return {
            "search, a question": lambda: self.search(query()),
            "search, for a party": lambda: self.search(query(), PARTY),
            "search, 2,000 characters": lambda: self.search(self._passage(2000), mode="meaning"),
            "connectors, 3 terms": lambda: self.search(connectors(query())),
            "connectors, 24 terms": lambda: self.search(self._many_terms()),
            "precedents, 3 sentences": lambda: self.precedents(self.sentences()),
            "precedents, 50,000 characters": lambda: self.precedents(self._passage(50_000)),
            "precedents of a case": lambda: self.precedents_of(usual()),
            "draft check, 3 sentences": lambda: self.draft(self.sentences()),
            "draft check, 60,000 characters": lambda: self.draft(self._passage(60_000)),
            "digest, a usual case": lambda: self.digest(usual()),
            "digest, a longest case": lambda: self.digest(long()),
            "read a usual case": lambda: self.read(usual()),
            "read a longest case": lambda: self.read(long()),
            "Word memo, 5 pins": lambda: self.export(5, "memo.docx"),
            "Word memo, 100 pins": lambda: self.export(100, "memo.docx"),
            "CSV, 100 pins": lambda: self.export(100, "pins.csv"),
            "load a PDF of 5 pages": lambda: self.load(pdfs / "pdf_text/moctapp_jagels.pdf"),
            "load a PDF of 30 pages": lambda: self.load(pdfs / "pdf_text/scotus_slip_2013.pdf"),
            "load two scanned pages": lambda: self.load(pdfs / "pdf_scanned/image_two_pages.pdf"),
            "load a longest case": lambda: self.load(self.bench.write("long.txt", long()["text"])),
        }

    def sentences(self) -> str:
        questions = (query for query in iter(self.bench.query, None) if len(query.split()) > 8)
        return " ".join(f"{q.capitalize().rstrip('?.')}." for q in itertools.islice(questions, 3))

    def _passage(self, characters: int) -> str:
        text: str = next(self._long)["text"]
        return text[max(len(text) - characters, 0) // 2 :][:characters]

    def _many_terms(self) -> str:
        words = _words(" ".join(self.bench.query() for _ in range(10)))
        return " /p ".join(f"({' or '.join(words[n : n + 8])})" for n in (0, 8, 16))

    def search(self, query: str, party: str | None = None, mode: str = "auto") -> Task:
        body = {"query": query, "party": party, "mode": mode}
        return Task(
            self.key,
            lambda http: http.post("/search", json=body),
            lambda client: client.search(query, party=party, mode=mode),
            ["search", "--mode", mode, *(["--party", party] if party else []), "--", query],
            lambda tab: tab.visit("search", q=query, party=party, mode=mode),
        )

    def precedents(self, text: str) -> Task:
        return Task(
            self.key,
            lambda http: http.post("/precedents", json={"text": text, "party": PARTY}),
            lambda client: client.precedents(text, party=PARTY),
            ["precedents", "--party", PARTY, "--file", self.bench.write("facts.txt", text)],
            lambda tab: tab.submit("precedents", "Your facts", text, PARTY, "Find precedents"),
        )

    def precedents_of(self, case: Record) -> Task:
        return Task(
            self.key,
            lambda http: http.post("/precedents", json={"id": case["id"]}),
            lambda client: client.precedents(case_id=case["id"]),
            ["precedents", "--case", case["id"]],
            lambda tab: tab.visit("precedents", collection=DEFAULT_COLLECTION, id=case["id"]),
        )

    def draft(self, text: str) -> Task:
        return Task(
            self.key,
            lambda http: http.post("/draft-check", json={"text": text, "party": PARTY}),
            lambda client: client.check_draft(text, PARTY),
            ["check", "--party", PARTY, self.bench.write("draft.txt", text)],
            lambda tab: tab.submit("draft", "Your draft", text, PARTY, "Check the draft"),
        )

    def digest(self, case: Record) -> Task:
        """The page shows it only above the opinion, and `read` times the two together."""
        return Task(
            self.key,
            lambda http: http.get(f"{Client.case_path(DEFAULT_COLLECTION, case['id'])}/digest"),
            lambda client: client.digest(case["id"]),
            ["digest", case["id"]],
            None,
        )

    def read(self, case: Record) -> Task:
        return Task(
            self.key,
            lambda http: http.get(Client.case_path(DEFAULT_COLLECTION, case["id"])),
            lambda client: client.case(case["id"]),
            ["show", case["id"]],
            lambda tab: tab.visit("case", collection=DEFAULT_COLLECTION, id=case["id"]),
        )

    def export(self, pins: int, name: str) -> Task:
        matter, is_memo = self._matter(pins), name == "memo.docx"
        return Task(
            self.key,
            lambda http: http.get(f"/matters/{matter}/{name}"),
            lambda client: client.memo(matter) if is_memo else client.pins_csv(matter),
            None,
            lambda tab: tab.download(matter, "Memo (Word)" if is_memo else "Pins (CSV)"),
        )

    def _new_matter(self, pins: int) -> str:
        matter = f"pins-{pins}"
        with Client(self.bench.url, self.key) as client:
            client.save_matter(matter, party=PARTY, issues=[self.bench.query()], alerts=False)
            for number in range(pins):
                client.pin(matter, next(self._usual)["id"], number % 10)
        return matter

    def load(self, file: Path) -> Task:
        """Until it can be found. Each goes into a new collection, where it is no repeat."""
        collection = f"upload-{secrets.token_hex(4)}"

        def by_http(http: httpx.Client) -> httpx.Response:
            params = {"name": file.name, "collection": collection}
            headers = {"Content-Type": "application/octet-stream"}
            reply = http.post("/uploads", params=params, headers=headers, content=file.read_bytes())
            while reply.raise_for_status().json()["state"] != "done":
                time.sleep(0.1)
                reply = http.get(f"/jobs/{reply.json()['id']}")
            _check_loaded(reply.json())
            return reply

        def by_client(client: Client) -> None:
            _check_loaded(client.wait_for_job(client.upload(file, collection=collection)["id"]))

        key = self.bench.new_key(collection)
        return Task(key, by_http, by_client, ["ingest", file], lambda tab: tab.upload(file))


def _check_loaded(job: Record) -> None:
    if job["counts"]["loaded"] != 1:
        raise RuntimeError(f"The file was not loaded: {job['counts']}")
