"""Kill a node and a worker during a load, with searches running.

    python -m benchmarks.drill ../shared

It starts three Elasticsearch nodes and two workers of its own. It exits with 1 unless every case
is there exactly once, and no search failed.
"""

import signal
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import httpx

from benchmarks.corpus import labelled_queries, shuffled_cases
from benchmarks.drill.machines import WORKERS, Machines, running_machines, wait_until
from benchmarks.traffic import callers
from dispositive.core.scope import DEFAULT_COLLECTION
from dispositive.indexer.store.cases import cases_index
from dispositive.indexer.store.originals import find_originals
from dispositive.models.info import read_info
from dispositive.models.training.records import Record
from dispositive.workers.queues import Queues
from dispositive_client import ApiError, Client, Json

_RETRIES = 9  # as `dispositive ingest` has


def _say(words: str) -> None:
    click.echo(f"{time.strftime('%H:%M:%S')}  {words}")


def _searchable(machines: Machines) -> Counter[str]:
    hits = machines.cluster.scan(cases_index(read_info()), {"match_all": {}}, ["id"])
    return Counter(hit["_source"]["id"] for hit in hits)


def _in_state(machines: Machines, state: str) -> list[str | None]:
    """The lease of each such original."""
    machines.cluster.refresh()
    found = find_originals(machines.cluster, {"term": {"state": state}}, 10_000)
    return [original.lease for original in found]


def _kill_if_busy(machines: Machines) -> bool:
    """Both workers are frozen while we look, so that two leases prove that each is in a task."""
    for name in WORKERS:
        machines.signal(name, signal.SIGSTOP)
    busy = False
    try:
        time.sleep(0.5)  # for a write that is already on its way
        busy = len(set(_in_state(machines, "running"))) == len(WORKERS)
    finally:
        machines.signal(WORKERS[0], signal.SIGKILL if busy else signal.SIGCONT)
        machines.signal(WORKERS[1], signal.SIGCONT)
    return busy


def _strike(machines: Machines, loaded_first: int) -> str:
    """Kills the elected master, and a worker in the middle of a task. Returns the node's name."""
    queues = Queues(machines.settings)
    wait_until("part is loaded", lambda: len(_in_state(machines, "done")) >= loaded_first)
    node = str(machines.cluster.es.cat.master(h="node")).strip()
    held = machines.cluster.es.cat.shards(format="json", h="node,prirep").body
    primaries = sum(shard == {"node": node, "prirep": "p"} for shard in held)
    wait_until("both workers hold cases", lambda: _kill_if_busy(machines))
    machines.kill(node)
    _say(
        f"Killed {WORKERS[0]}, and {node}, the master, with {primaries} primary shards; "
        f"{queues.depth('bulk')} tasks were waiting"
    )
    return node


def _load_and_strike(
    machines: Machines, client: Client, cases: Sequence[Record]
) -> tuple[Json, str]:
    struck = threading.Event()

    def last_waits() -> Iterator[Record]:
        """So that the sender too meets a cluster that has no master."""
        yield from cases[:-1]
        struck.wait()
        yield cases[-1]

    said: set[int] = set()

    def report(job: Json) -> None:
        if (pending := job["counts"]["pending"]) // 10 not in said:
            said.add(pending // 10)
            _say(f"{pending} cases to go")

    with ThreadPoolExecutor(1) as pool:
        sending = pool.submit(client.ingest, last_waits())
        try:
            node = _strike(machines, len(cases) // 8)
        finally:
            struck.set()
        job = sending.result()
    return client.wait_for_job(job["id"], timeout=1800, on_progress=report), node


def _readiness(client: Client, _: int) -> None:
    reply = httpx.get(f"{client.url}/readyz", timeout=60, trust_env=False, verify=False)
    if not reply.is_success:
        raise ApiError.of(reply)


def _is_complete(machines: Machines, cases: Sequence[Record], when: str) -> bool:
    found, sent = _searchable(machines), Counter(case["id"] for case in cases)
    missing, extra = (sent - found).total(), (found - sent).total()
    _say(f"{when}: {found.total()} of {len(cases)} cases, {missing} missing, {extra} too many")
    return found == sent


@click.command(help=__doc__)
@click.argument("shared", type=click.Path(exists=True, path_type=Path))
@click.option("--cases", "count", type=click.IntRange(100), default=150, show_default=True)
def main(shared: Path, count: int) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are ended too
    cases = shuffled_cases(shared)[:count]
    queries = [query for query, _ in labelled_queries(shared, "dev")]

    def search(client: Client, number: int) -> None:
        """Every other one must find something, so that an empty answer cannot pass."""
        if number % 2:
            client.search(queries[number // 2 % len(queries)])
        elif not client.search("the court", mode="meaning")["results"]:
            raise ApiError("empty", "A search found nothing, though cases are loaded.")

    with running_machines() as machines:
        client = Client(machines.url, machines.key, retries=_RETRIES)
        client.wait_for_job(client.ingest(cases[:5])["id"], timeout=600)
        key = client.create_key("Drill", collections=[DEFAULT_COLLECTION])["secret"]
        search(client, 0)
        wait_until("every shard has its replica", machines.is_whole)
        _say("Three nodes and two workers are up")
        with (
            callers(machines.url, key, search, count=2, pause=0.2) as searches,
            callers(machines.url, key, _readiness, pause=1) as probes,
        ):
            job, node = _load_and_strike(machines, client, cases[5:])
            _say(f"The job is {job['state']}: { {k: n for k, n in job['counts'].items() if n} }")
            complete = [_is_complete(machines, cases, "On two nodes")]
            machines.start(node)
            wait_until(f"{node} has caught up", machines.is_whole)
            complete.append(_is_complete(machines, cases, f"With {node} back"))
        _say(f"Searches, none retried by the caller: {searches}")
        _say(f"Readiness checks: {probes}")
        for name in (WORKERS[1], "api"):
            if "Traceback" in (log := machines.log(name).read_text()):
                _say(f"The log of {name} has a traceback:\n{log[log.index('Traceback') :][:4000]}")
    if not all(complete) or searches.errors or job["counts"]["loaded"] != count - 5:
        raise click.ClickException("The drill failed.")
    _say("Nothing was lost, and no search failed.")


if __name__ == "__main__":
    main()
