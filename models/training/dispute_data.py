"""Decisions and their case-level labels, as training and measuring need them."""

import json
import lzma
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dispositive.core.case import Caption, Decision, Passage
from dispositive.core.vocabulary import Part
from dispositive.models.reading.caption import read_caption
from dispositive.models.reading.parts import read_parts
from dispositive.models.reading.sentences import read_sentences

Row = dict[str, Any]
Parsed = tuple[Decision, Caption, list[Passage], list[Part]]


def _rows(path: Path) -> Iterator[Row]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def cases(shared: Path, split: str) -> Iterator[tuple[Row, Row | None]]:
    """Each case of a split, with its label if it has one. `source` names the case's file."""
    labels = {row["id"]: row for row in _rows(shared / "labels" / f"disputes_{split}.jsonl.xz")}
    for path in sorted((shared / "corpus").glob("*.jsonl.xz")):
        for row in _rows(path):
            if row["split"] == split:
                yield row | {"source": path.name.split(".")[0]}, labels.get(row["id"])


def parse(row: Row) -> tuple[Parsed, Parsed]:
    """A case from its text alone, and from its text with its name and court."""
    passages = read_sentences(row["text"])
    parts = read_parts(passages)
    bare = Decision(row["text"])
    described = Decision(row["text"], name=row["name"], court=row["court"])
    return (
        (bare, read_caption(bare, passages, parts), passages, parts),
        (described, read_caption(described, passages, parts), passages, parts),
    )
