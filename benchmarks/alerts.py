"""What 1,000 standing searches add to a load, and how often they fire.

    python -m benchmarks.alerts ../shared

It needs DISPOSITIVE_ELASTICSEARCH_URL, and works in indices of its own, which it then deletes.
"""

import secrets
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import click

from dispositive.core.case import Decision
from dispositive.core.scope import DEFAULT_FIRM
from dispositive.core.settings import Settings
from dispositive.indexer.records.alerts import ALERTS, ARRIVALS
from dispositive.indexer.records.matters import SEARCHES, SavedSearch
from dispositive.indexer.records.shelf import now
from dispositive.indexer.store.cluster import Cluster
from dispositive.models.analyzer import Analyzer
from dispositive.models.training.labelled import LabelledCase, read_labelled
from dispositive.workers.alerts import LULL, raise_alerts
from dispositive.workers.pipeline import load_now


def standing_searches(cases: list[LabelledCase]) -> Iterator[SavedSearch]:
    """The labelled queries, each named for its case. Every fifth becomes terms and connectors."""
    queries = ((case.id, query.text) for case in cases for query in case.queries)
    for number, (case_id, query) in enumerate(queries):
        name: str | None = case_id
        if number % 5 == 0:
            words = sorted(filter(str.isalpha, query.split()), key=len)[-2:]
            name, query = None, " /p ".join(words) or query
        yield SavedSearch(firm=DEFAULT_FIRM, name=name, collections=None, request={"query": query})


def timed(label: str, work: Callable[[], object]) -> None:
    cpu, wall = time.process_time(), time.perf_counter()
    work()
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    click.echo(f"{label}: {cpu:.1f} s of this process's CPU, {wall:.1f} s in all")


def sweep(cluster: Cluster) -> None:
    cluster.refresh()
    while ARRIVALS.count(cluster):
        raise_alerts(cluster, now() + LULL)


@click.command(help=__doc__)
@click.argument("shared", type=click.Path(exists=True, path_type=Path))
@click.option("--cases", "case_count", default=160, help="Of `dev`, loaded in two halves.")
@click.option("--searches", "search_count", default=1000)
def main(shared: Path, case_count: int, search_count: int) -> None:
    dev, train = (
        read_labelled(shared / "labels" / f"{split}.jsonl.xz", shared / "corpus")
        for split in ("dev", "train")
    )
    searches = {s.id: s for s in list(standing_searches([*dev, *train]))[:search_count]}
    decisions = [Decision(case.text, id=case.id) for case in dev[:case_count]]
    cluster, analyzer = Cluster(Settings(index_prefix=f"alerts-{secrets.token_hex(4)}")), Analyzer()
    try:
        SEARCHES.put(cluster, searches.values())
        # The first half also pays for preparing each search, which a worker does once.
        for half, some in (("first", decisions[::2]), ("second", decisions[1::2])):
            timed(
                f"loading the {half} {len(some)} cases", partial(load_now, cluster, analyzer, some)
            )
            timed(f"  testing them against {len(searches):,} searches", partial(sweep, cluster))
        raised = [(searches[alert.search or ""], alert.case_id) for alert in ALERTS.scan(cluster)]
    finally:
        cluster.es.indices.delete(index=list(cluster.es.indices.get_alias(index=cluster.name("*"))))
    loaded = {decision.id for decision in decisions}
    plain = [search for search in searches.values() if search.name]
    expected = sum(search.name in loaded for search in plain)
    own = sum(search.name == case_id for search, case_id in raised)
    others = sum(search.name not in (None, case_id) for search, case_id in raised)
    click.echo(f"{len(raised):,} alerts. Of the searches that are not connectors:")
    click.echo(f"  {own} of {expected} fired on the case that they were written for")
    click.echo(
        f"  each fired on {1000 * others / len(plain) / len(loaded):.1f} in 1,000 other cases"
    )


if __name__ == "__main__":
    main()
