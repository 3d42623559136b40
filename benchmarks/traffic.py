"""Callers that ask again as soon as they are answered, and what they met."""

import itertools
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np

from dispositive_client import ApiError, Client


def percentiles(seconds: Sequence[float]) -> str:
    if not seconds:
        return "nothing answered"
    median, slow, slowest = 1000 * np.percentile(seconds, [50, 95, 100])
    return f"p50 {median:,.0f} ms, p95 {slow:,.0f} ms, slowest {slowest:,.0f} ms"


@dataclass
class Traffic:
    seconds: list[float] = field(default_factory=list)  # of each call that was answered
    errors: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        summary = f"{len(self.seconds):,} answered, {len(self.errors):,} errors"
        kinds = "".join(f"\n    {n:,} x {kind}" for kind, n in Counter(self.errors).most_common(5))
        return f"{summary}; {percentiles(self.seconds)}{kinds}"


@contextmanager
def callers(
    url: str, key: str, call: Callable[[Client, int], object], count: int = 1, pause: float = 0
) -> Iterator[Traffic]:
    """They run while the block does, and never retry. `call` gets a number that comes only once."""
    traffic, numbers, over = Traffic(), itertools.count(), threading.Event()

    def ask() -> None:
        with Client(url, key, retries=0) as client:
            while not over.wait(pause):
                start = time.perf_counter()
                try:
                    call(client, next(numbers))
                    traffic.seconds.append(time.perf_counter() - start)
                except ApiError as error:
                    traffic.errors.append(str(error))

    with ThreadPoolExecutor(count) as pool:
        running = [pool.submit(ask) for _ in range(count)]
        try:
            yield traffic
        finally:
            over.set()
    for each in running:
        each.result()
