"""How long the commands take that start from nothing."""

import statistics
from pathlib import Path

from benchmarks.scale.bench import Bench, seconds_of


def starting(bench: Bench) -> None:
    def median(title: str, *arguments: str | Path) -> None:
        times = [seconds_of(lambda: bench.run(*arguments)) for _ in range(3)]
        bench.say(f"{title}: {statistics.median(times):.2f} s (median of 3)")

    texts = sorted((case["text"] for case in bench.cases), key=len)
    median("--help", "--help")
    for title, text in (("the median opinion", texts[len(texts) // 2]), ("the longest", texts[-1])):
        path = bench.write("opinion.txt", text)
        median(f"analyze {title}, {len(text):,} characters", "analyze", path)
    median(
        "analyze a PDF of 30 pages",
        "analyze",
        bench.shared / "formats/pdf_text/scotus_slip_2013.pdf",
    )
    for command in (["down"], ["up"], ["search", bench.query()]):
        seconds = seconds_of(lambda: bench.run(*command))  # noqa: B023
        bench.say(f"{command[0]}, next, with that index: {seconds:.1f} s")
