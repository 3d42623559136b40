"""Whether two texts on one docket are one ruling. In doubt they are two."""

import heapq
import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

_WORD = re.compile(r"[^\W_]+")
_STAMP = re.compile(
    r"^(?=.{0,160}$)(?=.*\d)[^\w\n]*(?:\w+ ){0,3}"
    r"(?:downloaded|printed|retrieved|accessed|generated)\b.*",
    re.IGNORECASE | re.MULTILINE,
)
_DECREES = re.compile(
    r"\b(?:granted|denied|ordered|admitted|appointed|dismissed|awarded|sentenced|shall)\b",
    re.IGNORECASE,
)
_NAME_WORD = re.compile(r"\b([^\W\d_]{3})[^\W\d_]*\b(?!['’])")
_SKETCH_SIZE = 512

# Orders are written on forms, so two short ones may differ by a single word.
_SHORTEST_REVISABLE = 70
_OPINION_WORDS = 500


@dataclass(frozen=True)
class Ruling:
    """What a docket remembers of each of its decisions."""

    id: str
    words: int
    date: str | None
    result: str
    parties: Sequence[int]
    orders: int


def parties(name: str | None) -> list[int]:
    """Hashes of how the name's words begin, which abbreviating it does not change."""
    starts = set(_NAME_WORD.findall((name or "").casefold()))
    return sorted(zlib.crc32(start.encode()) for start in starts)


def orders(sentences: Iterable[str]) -> int:
    """A hash of the words that grant, deny or command."""
    decrees = " ".join(filter(_DECREES.search, sentences))
    return zlib.crc32("".join(_WORD.findall(decrees.casefold())).encode())


def phrases(text: str) -> set[int]:
    """A hash of each run of three words, leaving out download stamps."""
    words = _WORD.findall(_STAMP.sub("", text).casefold())
    return {
        zlib.crc32(" ".join(words[at : at + 3]).encode()) for at in range(max(len(words) - 2, 1))
    }


def sketch(hashes: set[int]) -> list[int]:
    """A sample from which overlap can be estimated, and the text cannot be rebuilt."""
    return heapq.nsmallest(_SKETCH_SIZE, hashes)


def overlap(one: list[int], other: list[int]) -> float:
    """The share of their phrases that two sketched texts have in common."""
    sample = sketch({*one, *other})
    return len(set(sample).intersection(one, other)) / len(sample)


def overlap_needed(one: Ruling, other: Ruling) -> float | None:
    """How alike their texts must be for them to be one ruling; None if they cannot be."""
    shorter, longer = sorted((one.words, other.words))
    ours, theirs = set(one.parties), set(other.parties)
    # Defendants who share a docket may each get much the same opinion.
    if shorter < 0.7 * longer - 30 or (ours - theirs and theirs - ours):
        return None
    dates = sorted(filter(None, (one.date, other.date)), key=len)
    same_day = len(dates) == 2 and dates[1].startswith(dates[0])
    other_day = len(dates) == 2 and not same_day
    same_result = one.result == other.result
    if shorter < _OPINION_WORDS:
        if other_day or not same_result:
            return None
        return 0.9 if shorter >= _SHORTEST_REVISABLE and one.orders == other.orders else 1.0
    if same_day:
        return 0.8 if same_result else 0.95
    return 0.95 if same_result else None
