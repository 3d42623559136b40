"""How well decisions are read: sentence boundaries, parts and courts."""

import re
import zlib
from bisect import bisect_right
from collections import Counter
from pathlib import Path
from typing import Any

from dispositive.core.case import Passage
from dispositive.models.reading.courts import resolve_court
from dispositive.models.reading.parts import read_parts
from dispositive.models.reading.sentences import read_sentences
from dispositive.models.training.records import records

# "1.", "IV.", "(a)", "[3]" or "*484", which the annotators count as sentences and we do not.
_BARE_MARKER = re.compile(r"[\W\d]*(?:[IVX]+|[A-Za-z])?[\W\d]*")


def measure_reading(shared: Path) -> dict[str, float]:
    """The measures of docs/reading.md, as shares from 0 to 1."""
    dev = {case["id"]: case["sentences"] for case in records(shared / "labels" / "dev.jsonl.xz")}
    parts: Counter[tuple[str, str]] = Counter()
    courts: Counter[str] = Counter()
    for case in records(shared / "corpus"):
        if case["court"]:
            courts[case["court"]] += 1
        if case["id"] in dev:
            parts += count_parts(case["text"], dev[case["id"]])
    right = sum(count for (labelled, read), count in parts.items() if labelled == read)
    dissenting = sum(count for (labelled, _), count in parts.items() if labelled == "dissent")
    resolved = sum(count for name, count in courts.items() if resolve_court(name))
    documents = records(shared / "public" / "sentences_us.jsonl.xz")
    return {
        **boundary_f1([row for row in documents if zlib.crc32(row["doc"].encode()) % 2]),
        "part_accuracy": right / parts.total(),
        "dissent_read_as_majority": parts["dissent", "majority"] / max(dissenting, 1),
        "courts_resolved": resolved / courts.total(),
    }


def boundary_f1(documents: list[dict[str, Any]]) -> dict[str, float]:
    """F1 of the exact offsets at which sentences end, with and without the bare markers."""
    counts = {"sentence_boundary_f1": [0, 0], "sentence_boundary_f1_without_markers": [0, 0]}
    for document in documents:
        text = document["text"]
        found = {passage.end for passage in read_sentences(text)}
        marked = {end for _, end in document["spans"]}
        markers = {end for start, end in document["spans"] if _is_marker(text[start:end])}
        for count, ignored in zip(counts.values(), (set(), markers), strict=True):
            count[0] += 2 * len(found & marked - ignored)
            count[1] += len(found - ignored) + len(marked - ignored)
    return {name: agreed / total for name, (agreed, total) in counts.items()}


def count_parts(text: str, labelled: list[dict[str, Any]]) -> Counter[tuple[str, str]]:
    """Our sentences by (labelled part, part read), each taking the label that it overlaps most."""
    passages = read_sentences(text)
    ends = [sentence["end"] for sentence in labelled]
    return Counter(
        (label, part)
        for passage, part in zip(passages, read_parts(passages), strict=True)
        if (label := _labelled_part(passage, labelled, ends))
    )


def _labelled_part(passage: Passage, labelled: list[dict[str, Any]], ends: list[int]) -> str | None:
    overlaps: Counter[str] = Counter()
    first, last = bisect_right(ends, passage.start), bisect_right(ends, passage.end)
    for sentence in labelled[first : last + 1]:
        overlap = min(passage.end, sentence["end"]) - max(passage.start, sentence["start"])
        overlaps[sentence["part"]] += max(overlap, 0)
    return overlaps.most_common(1)[0][0] if overlaps.total() else None


def _is_marker(span: str) -> bool:
    return len(span) < 12 and bool(_BARE_MARKER.fullmatch(span))
