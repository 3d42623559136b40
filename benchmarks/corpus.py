"""The corpus and the labelled queries, each in a fixed random order."""

import random
from pathlib import Path

from dispositive.models.training.records import Record, records

_GIVEN = ("id", "name", "court", "date", "citation", "docket", "text")


def shuffled_cases(shared: Path) -> list[Record]:
    """Without their answers. Any first few are a fair sample of all."""
    cases = [{name: case[name] for name in _GIVEN} for case in records(shared / "corpus")]
    random.Random(0).shuffle(cases)
    return cases


def labelled_queries(shared: Path, split: str) -> list[tuple[str, str]]:
    """Each with the id of the case that it was written for."""
    cases = records(shared / "labels" / f"{split}.jsonl.xz")
    queries = [(query["text"], case["id"]) for case in cases for query in case["queries"]]
    random.Random(0).shuffle(queries)
    return queries
