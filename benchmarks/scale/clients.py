"""Holds many clients at once. They share one key with the default rate limit, and never retry."""

import time

from benchmarks.scale.bench import Bench
from benchmarks.scale.tasks import PARTY, Tasks, connectors
from benchmarks.scale.usage import watching
from benchmarks.traffic import callers
from dispositive_client import Client

CLIENTS = 32


def hold(bench: Bench, seconds: float) -> None:
    tasks = Tasks(bench)

    def ask(client: Client, number: int) -> None:
        case = bench.cases[number % len(bench.cases)]["id"]
        match number % 25:
            case 0:
                client.check_draft(tasks.sentences(), PARTY)
            case 5:
                client.precedents(tasks.sentences(), party=PARTY)
            case 10:
                client.case(case)
            case 15 | 20:
                client.digest(case)
            case 3 | 13:
                client.search(connectors(bench.query()))
            case _:
                bench.search(client, number)

    bench.say("of 25 calls: 18 searches, 2 with connectors, 2 digests, a case, precedents, a draft")
    with watching(bench.home) as usage, callers(bench.url, tasks.key, ask, CLIENTS) as traffic:
        time.sleep(seconds)
    rate = len(traffic.seconds) / seconds
    bench.say(
        f"{CLIENTS} clients with no pause for {seconds:.0f} s, {rate:.0f} a second: {traffic}"
    )
    bench.say(usage.memory())
