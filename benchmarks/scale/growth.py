"""Loads the corpus in stages, and measures the load, the memory, the disk and search at each."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from benchmarks.scale.bench import Bench, seconds_of
from benchmarks.scale.usage import watching
from benchmarks.traffic import callers, percentiles
from dispositive.indexer.store.cases import cases_index
from dispositive.models.info import read_info
from dispositive_client import Client

_STAGES = (1000, 4000)
_LAST_CASES = 600  # loaded with a search always running
_WARM_UP = 300  # searches. After fewer, Java is still compiling


def stages(bench: Bench) -> dict[str, Callable[[Bench], None]]:
    """A smaller corpus has stages in the same proportions."""
    total = len(bench.cases)
    scale = min(total / (3 * _STAGES[-1] - _LAST_CASES), 1)
    ends = [*(round(end * scale) for end in _STAGES), total - max(round(_LAST_CASES * scale), 1)]
    spans = list(zip([0, *ends], [*ends, total], strict=True))
    return {
        f"growth to {end:,} cases": partial(
            _stage, start=start, end=end, queries=bench.reserved[number :: len(spans)]
        )
        for number, (start, end) in enumerate(spans)
    }


def _indexed(bench: Bench) -> tuple[int, int]:
    """Cases and sentences."""
    hits = bench.cluster.scan(cases_index(read_info()), {"match_all": {}}, ["sentence_count"])
    counts = [hit["_source"]["sentence_count"] for hit in hits]
    return len(counts), sum(counts)


def _stage(bench: Bench, start: int, end: int, queries: list[str]) -> None:
    last, key = end == len(bench.cases), bench.new_key()
    path, (cases_before, before) = bench.write_cases(bench.cases[start:end]), _indexed(bench)
    searching = callers(bench.url, key, bench.search) if last else nullcontext()
    with watching(bench.home) as usage, searching as searches:
        seconds = seconds_of(lambda: _ingest(bench, path))
    cases, sentences = _indexed(bench)
    added = sentences - before
    if cases < 0.99 * end:
        raise RuntimeError(f"Only {cases:,} of {end:,} cases are in the index.")
    bench.say(
        f"load: {cases - cases_before:,} cases, {added:,} sentences in {seconds:,.0f} s: "
        f"{added / seconds:,.0f} sentences a second"
    )
    if last:
        bench.say(f"search during that load, by one caller with no pause: {searches}")
    elif added:
        costs = (f"{name} {1000 * used / added:.3f}" for name, used in usage.cpu_seconds.items())
        bench.say(f"CPU ms a sentence: {', '.join(costs)}")
        bench.finding.figures |= {"added": added, "cpu": sum(usage.cpu_seconds.values())}
    bench.say(usage.memory())
    disk = _disk_bytes(bench)
    bench.say(f"index: {cases:,} cases, {sentences:,} sentences, {disk / 1e6:,.0f} MB on disk")
    bench.finding.figures |= {"cases": cases, "sentences": sentences, "disk": disk}
    with Client(bench.url, key) as client:
        for number in range(min(_WARM_UP, len(bench.cases))):
            bench.search(client, number)
        asked = enumerate(queries[: len(bench.cases)])
        times = [seconds_of(partial(bench.search, client, *each)) for each in asked]
    bench.say(f"search alone, {len(times)} new queries: {percentiles(times)}")


def _ingest(bench: Bench, path: Path) -> None:
    """A document that fails is reported, and does not cost the stage its figures."""
    try:
        bench.run("ingest", path)
    except RuntimeError as error:
        bench.say(str(error))


def _disk_bytes(bench: Bench) -> int:
    """Of the cases, the originals and all else. Flushing empties the write-ahead log first."""
    indices, names = bench.cluster.es.indices, bench.cluster.name("*")
    indices.flush(index=names)
    return int(indices.stats(index=names)["_all"]["primaries"]["store"]["size_in_bytes"])
