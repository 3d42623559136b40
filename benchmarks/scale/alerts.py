"""What 1,000 standing searches add to a load, and how often they fire."""

import secrets
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.scale.bench import Bench, seconds_of
from benchmarks.scale.usage import watching
from dispositive.indexer.records.alerts import ALERTS, ARRIVALS
from dispositive.indexer.records.matters import SEARCHES, SavedSearch
from dispositive.models.training.records import records

STANDING = 1000
_PATIENCE_SECONDS = 900


def _standing_searches(bench: Bench, firm: str) -> Iterator[SavedSearch]:
    """The labelled queries, each named for its case. Every fifth becomes terms and connectors."""
    for number, (query, case_id) in enumerate(bench.queries[:STANDING]):
        name: str | None = case_id
        if number % 5 == 0:
            words = sorted(filter(str.isalpha, query.split()), key=len)[-2:]
            name, query = None, " /p ".join(words) or query
        yield SavedSearch(firm=firm, name=name, collections=None, request={"query": query})


def _wait_for_alerts(bench: Bench) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while ARRIVALS.count(bench.cluster):
        if time.monotonic() > deadline:
            raise TimeoutError("Some cases have still not been tested against the searches.")
        time.sleep(0.5)


def _load(bench: Bench, path: Path, title: str) -> None:
    collection = f"alerts-{secrets.token_hex(4)}"
    with watching(bench.home) as usage:
        loading = seconds_of(lambda: bench.run("ingest", path, "--collection", collection))
        waiting = seconds_of(lambda: _wait_for_alerts(bench))
    bench.say(
        f"{title}: searchable in {loading:.1f} s, alerts raised {waiting:.1f} s later; "
        f"{sum(usage.cpu_seconds.values()):.0f} s of CPU in all"
    )


def alerts(bench: Bench) -> None:
    dev = {case["id"] for case in records(bench.shared / "labels" / "dev.jsonl.xz")}
    cases = [case for case in bench.cases if case["id"] in dev] or bench.cases[:5]
    path, firm = bench.write_cases(cases), f"firm-{secrets.token_hex(4)}"
    searches = {search.id: search for search in _standing_searches(bench, firm)}
    _load(bench, path, f"{len(cases)} cases, nobody watching")
    SEARCHES.put(bench.cluster, searches.values())
    try:
        _load(bench, path, f"the same, with {len(searches):,} searches just saved")
        found = ALERTS.scan(bench.cluster, firm=firm)
        raised = [(searches[alert.search or ""].name, alert.case_id) for alert in found]
    finally:
        SEARCHES.delete(bench.cluster, *searches.values())
    loaded, plain = {case["id"] for case in cases}, [s.name for s in searches.values() if s.name]
    own = sum(name == case_id for name, case_id in raised)
    others = sum(name not in (None, case_id) for name, case_id in raised)
    bench.say(
        f"{len(raised):,} alerts. Of the searches in plain words, {own} of "
        f"{sum(name in loaded for name in plain)} fired on the case that they were written for, "
        f"and each on {1000 * others / len(plain) / len(loaded):.1f} in 1,000 other cases"
    )
