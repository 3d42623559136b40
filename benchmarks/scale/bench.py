"""What every step works with: a stack of its own, the inputs, and the record of what it found."""

import itertools
import json
import os
import secrets
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import click

from benchmarks.corpus import labelled_queries, shuffled_cases
from dispositive.core.scope import DEFAULT_COLLECTION
from dispositive.core.settings import Settings
from dispositive.indexer.store.cluster import Cluster
from dispositive.models.training.records import Record
from dispositive.stack.state import State
from dispositive_client import Client

PARTIES = ("defendant", "plaintiff", "employer", "accused", "government", "appellant")
_RESERVED = 800  # queries for the searches that are timed alone, each asked once


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


@dataclass
class Finding:
    lines: list[str] = field(default_factory=list)
    figures: dict[str, float] = field(default_factory=dict)


class Bench:
    def __init__(self, shared: Path, home: Path, count: int | None) -> None:
        self.shared, self.home = shared, home
        self.cases = shuffled_cases(shared)[:count]
        self.queries = [*labelled_queries(shared, "dev"), *labelled_queries(shared, "train")]
        texts = [query for query, _ in self.queries]
        self.reserved, self._others = texts[:_RESERVED], itertools.cycle(texts[_RESERVED:])
        self._journal = home / "benchmark.json"
        saved = json.loads(self._journal.read_text()) if self._journal.exists() else {}
        self.findings = {step: Finding(**finding) for step, finding in saved.items()}
        self.finding = Finding()  # of the step that is running

    def say(self, line: str) -> None:
        self.finding.lines.append(line)
        click.echo(f"  {line}")

    def keep(self, step: str) -> None:
        self.findings[step] = self.finding
        self._journal.write_text(json.dumps({s: vars(f) for s, f in self.findings.items()}))

    def query(self) -> str:
        """The next of those that are not reserved. In the end they come round again."""
        return next(self._others)

    def search(self, client: Client, number: int, query: str | None = None) -> None:
        """Every other one is for a party."""
        party = PARTIES[number // 2 % len(PARTIES)] if number % 2 else None
        client.search(query or self.query(), party=party)

    def run(self, *arguments: str | Path, variables: Mapping[str, str] | None = None) -> str:
        """The `dispositive` command."""
        command = [Path(sys.executable).with_name("dispositive"), *arguments]
        environment = {**os.environ, "DISPOSITIVE_HOME": str(self.home), **(variables or {})}
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"`dispositive {arguments[0]}` failed: {done.stderr[-1000:]}")
        return done.stdout

    def write(self, name: str, text: str) -> Path:
        path = self.home / "inputs" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def write_cases(self, cases: Iterable[Record]) -> Path:
        return self.write("cases.jsonl", "".join(json.dumps(case) + "\n" for case in cases))

    @property
    def url(self) -> str:
        return State.read(self.home).url

    def new_key(self, collection: str = DEFAULT_COLLECTION) -> str:
        """Unlike the operator's, it has the default rate limit. Its firm is new too."""
        with Client(self.url, State.read(self.home).api_key) as operator:
            key = operator.create_key(
                "Benchmark",
                firm=f"firm-{secrets.token_hex(4)}",
                scopes=["search", "ingest"],
                collections=[collection],
                writable=[collection],
            )
        return str(key["secret"])

    @cached_property
    def cluster(self) -> Cluster:
        state = State.read(self.home)
        address = f"elastic:{state.elasticsearch_password}@127.0.0.1:{state.ports['elasticsearch']}"
        return Cluster(Settings(elasticsearch_url=f"http://{address}"))
