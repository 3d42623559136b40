"""How time and memory grow with a case, and with a job, ten times the usual size.

    python -m benchmarks.loading_growth CASES... [--cases 100]

It loads into new collections of the running local stack, so give that a home of its own.
"""

import contextlib
import itertools
import secrets
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

import click
import psutil

from dispositive.cli.connection import connect
from dispositive.core.folders import home
from dispositive.indexer.sources import read_paths, record_from_decision
from dispositive.stack.control import status
from dispositive.stack.processes import members
from dispositive_client import Json


def _records(paths: Iterable[str], count: int) -> Iterable[Json]:
    decisions = (read.decision for read in read_paths(paths) if read.decision)
    return map(record_from_decision, itertools.islice(decisions, count))


def _megabytes(processes: list[psutil.Process]) -> int:
    """Of the largest."""
    sizes = [0]
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            sizes.append(process.memory_info().rss)
    return max(sizes) // 1_000_000


def _measure(title: str, records: Iterable[Json]) -> None:
    client, pids = connect(), status(home()).processes
    watched = {name: members(pids[name] or 0, home()) for name in ("api", "worker")}
    watched["sender"] = [psutil.Process()]
    peaks = dict.fromkeys(watched, 0)
    characters: list[int] = []

    def counted(record: Json) -> Json:
        characters.append(len(record["text"]))
        return record

    def load() -> Json:
        job = client.ingest(map(counted, records), collection=f"growth-{secrets.token_hex(4)}")
        return client.wait_for_job(job["id"])

    started = time.monotonic()
    with ThreadPoolExecutor(1) as pool:
        loading = pool.submit(load)
        while not loading.done():
            peaks = {name: max(peaks[name], _megabytes(watched[name])) for name in watched}
            time.sleep(0.1)
    seconds, millions = time.monotonic() - started, sum(characters) / 1e6
    memory = ", ".join(f"{name} {peak} MB" for name, peak in peaks.items())
    click.echo(
        f"{title}: {millions:.2f} M characters, {seconds:.1f} s ({seconds / millions:.1f} s a "
        f"million), {loading.result()['counts']['failed']} failed; peak {memory}"
    )


@click.command(help=__doc__)
@click.argument("paths", nargs=-1, required=True)
@click.option("--cases", default=100, show_default=True, help="In the smaller job.")
def main(paths: tuple[str, ...], cases: int) -> None:
    _measure("warm-up", _records(paths, cases))
    for count in (cases, 10 * cases):
        _measure(f"a job of {count} cases", _records(paths, count))
    for count in (1, 10, min(cases, 100)):
        text = "\n\n".join(record["text"] for record in _records(paths, count))
        _measure(f"one case as long as {count}", [{"text": text}])


if __name__ == "__main__":
    main()
