"""Times every feature through HTTP, the client, the command line and the page."""

import statistics
import time
from collections.abc import Callable
from functools import cache

import httpx
from playwright.sync_api import Browser

from benchmarks.scale.bench import Bench, seconds_of
from benchmarks.scale.tab import Tab, chromium
from benchmarks.scale.tasks import Task, Tasks
from benchmarks.scale.usage import watching
from dispositive_client import Client

_SECONDS_A_CELL, _MOST_TIMINGS = 1.5, 20

Way = Callable[[Task], float | None]


def _ways(bench: Bench, browser: Browser) -> dict[str, Way]:
    """Connecting and signing in are not timed, except on the command line, where they recur."""

    @cache
    def client(key: str) -> Client:
        return Client(bench.url, key)

    @cache
    def http(key: str) -> httpx.Client:
        headers, url = {"Authorization": f"Bearer {key}"}, f"{bench.url}/api/v1"
        return httpx.Client(base_url=url, headers=headers, timeout=120, trust_env=False)

    def by_http(task: Task) -> float:
        connection = http(task.key)
        return seconds_of(lambda: task.http(connection).raise_for_status())

    def by_client(task: Task) -> float:
        connection = client(task.key)
        return seconds_of(lambda: task.client(connection))

    def by_command(task: Task) -> float | None:
        variables, arguments = {"DISPOSITIVE_API_KEY": task.key}, task.command
        return seconds_of(lambda: bench.run(*arguments, variables=variables)) if arguments else None

    tabs: dict[str, Tab] = {}

    def by_page(task: Task) -> float | None:
        if task.key not in tabs:
            while tabs:
                tabs.popitem()[1].page.close()
            tabs[task.key] = Tab(browser, client(task.key))
        return task.page(tabs[task.key]) if task.page else None

    return {"HTTP": by_http, "client": by_client, "command": by_command, "page": by_page}


def _cell(way: Way, new_task: Callable[[], Task], seconds: float) -> str:
    times: list[float] = []
    task, deadline = new_task(), time.monotonic() + seconds
    while (took := way(task)) is not None:
        times.append(took)
        if time.monotonic() > deadline or len(times) == _MOST_TIMINGS:
            return f"{1000 * statistics.median(times):,.0f} ({len(times)})"
        task = new_task()
    return "-"


def features(bench: Bench) -> None:
    seconds, failures = _SECONDS_A_CELL * min(len(bench.cases) / 1000, 1), []
    with chromium() as browser, watching(bench.home) as usage:
        ways = _ways(bench, browser)
        bench.say(f"{'median ms (timings)':32}" + "".join(f"{way:>13}" for way in ways))
        for name, new_task in Tasks(bench).all().items():
            row = f"{name:32}"
            for way, measure in ways.items():
                try:
                    row += f"{_cell(measure, new_task, seconds):>13}"
                except Exception as error:  # the other cells are still worth having
                    row += f"{'FAILED':>13}"
                    failures.append(f"{name}, {way}: {error}")
            bench.say(row)
    bench.say(usage.memory())
    if failures:
        raise RuntimeError("\n".join(failures))
