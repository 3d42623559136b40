"""How well decisions are read: sentence boundaries, parts and courts."""

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dispositive.models.reading.courts import resolve_court
from dispositive.models.reading.parts import read_parts
from dispositive.models.reading.sentences import read_sentences
from dispositive.models.training.labelled import LabelledCase, LabelledSentence, align
from dispositive.models.training.records import Record, records

# "1.", "IV.", "(a)", "[3]" or "*484", which the annotators count as sentences and we do not.
_BARE_MARKER = re.compile(r"[\W\d]*(?:[IVX]+|[A-Za-z])?[\W\d]*")


def measure_reading(
    labelled: Sequence[LabelledCase], corpus: Sequence[Record], boundaries: Path
) -> dict[str, float]:
    """The measures of docs/reading.md, as shares from 0 to 1."""
    parts = sum((count_parts(case.text, case.sentences) for case in labelled), Counter())
    right = sum(count for (label, read), count in parts.items() if label == read)
    dissenting = sum(count for (label, _), count in parts.items() if label == "dissent")
    courts = [case["court"] for case in corpus if case["court"]]
    return {
        **boundary_f1([row for row in records(boundaries) if zlib.crc32(row["doc"].encode()) % 2]),
        "part_accuracy": right / parts.total(),
        "dissent_read_as_majority": parts["dissent", "majority"] / max(dissenting, 1),
        "courts_resolved": sum(bool(resolve_court(name)) for name in courts) / len(courts),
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


def count_parts(text: str, labelled: Sequence[LabelledSentence]) -> Counter[tuple[str, str]]:
    """Our sentences by (labelled part, part read), each taking the label that it overlaps most."""
    passages = read_sentences(text)
    rows = zip(align(passages, labelled), read_parts(passages), strict=True)
    return Counter((labelled[row].part, part) for row, part in rows if row >= 0)


def _is_marker(span: str) -> bool:
    return len(span) < 12 and bool(_BARE_MARKER.fullmatch(span))
