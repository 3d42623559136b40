"""How long each call takes through HTTP, on whatever the running stack has loaded."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

import click
import numpy as np

from dispositive.cli.connection import connect
from dispositive.models.training.records import records

PARTIES = ("defendant", "plaintiff", "employer", "accused", "government", "appellant")


def _time(name: str, call: Callable[[int, str], object], inputs: Sequence[str]) -> None:
    """Each input is sent once, and the first tenth only warms the caches."""
    times = []
    for number, text in enumerate(inputs):
        start = time.perf_counter()
        call(number, text)
        times.append(1000 * (time.perf_counter() - start))
    median, slow = np.percentile(times[len(times) // 10 :], [50, 95])
    print(f"{name:24} median {median:5.0f} ms   p95 {slow:5.0f} ms", flush=True)


@click.command()
@click.argument("shared", type=click.Path(exists=True, path_type=Path), default="../shared")
def main(shared: Path) -> None:
    client = connect()
    cases = list(records(shared / "labels" / "dev.jsonl.xz"))
    queries = [query["text"] for case in cases for query in case["queries"]]
    questions = [query for query in queries if len(query.split()) > 8]
    words = [[word for word in query.split() if word.isalpha()] for query in queries[1::2]]
    connectors = [
        f"{w[0]} /p {w[1]} & {w[-1][:5]}!" for w in words if len(w) > 2 and len(w[-1]) > 4
    ]
    facts = [". ".join(map(str.capitalize, questions[n : n + 3])) for n in range(0, 150, 3)]

    def party(number: int) -> str:
        return PARTIES[number % len(PARTIES)]

    _time("search", lambda n, text: client.search(text), queries[: len(queries) // 2])
    _time(
        "search, with a party",
        lambda n, text: client.search(text, party=party(n)),
        queries[len(queries) // 2 :],
    )
    _time("terms and connectors", lambda n, text: client.search(text), connectors[:60])
    _time("precedents, 3 sentences", lambda n, text: client.precedents(text, party=party(n)), facts)
    _time("draft, 3 sentences", lambda n, text: client.check_draft(text, party(n)), facts[:20])
    found = [result["case"]["id"] for q in queries[:4] for result in client.search(q)["results"]]
    _time("precedents of a case", lambda n, case: client.precedents(case_id=case), found[:20])
    _time("digest", lambda n, case: client.digest(case), found)


if __name__ == "__main__":
    main()
