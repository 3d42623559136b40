"""Find where a case matches a terms-and-connectors query, to choose its sentences and mark them."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from dispositive.indexer.search.connectors.tree import (
    Near,
    Node,
    Phrase,
    phrases,
    sentence_units,
    wanted,
)
from dispositive.indexer.store import terms
from dispositive.indexer.store.cases import MARKS_A_SENTENCE
from dispositive.indexer.store.cases_packing import StoredCase

Span = tuple[int, int]


class _Place(NamedTuple):
    """A match: its first and last word, counted as the index counts, and what to mark."""

    first: int
    last: int
    marks: frozenset[tuple[int, Span]]  # by sentence


class Matches:
    def __init__(self, tree: Node, stored: StoredCase) -> None:
        self._tree = tree
        self._paragraphs: list[int] = stored.table.paragraph.tolist()
        lengths = (count + MARKS_A_SENTENCE for count in stored.table.word_counts.tolist())
        self._starts = list(accumulate(lengths, initial=1))
        self._found = dict(_find_phrases(set(phrases(tree)), stored.texts, self._starts))

    def whole(self) -> dict[int, set[Span]]:
        """The spans to mark in each sentence that takes part in a match."""
        return _by_sentence(self._places(self._tree))

    def in_one_sentence(self) -> dict[int, set[Span]]:
        """The same, for each part of the query that a sentence can match alone."""
        return _by_sentence([p for unit in sentence_units(self._tree) for p in self._places(unit)])

    def _places(self, node: Node) -> list[_Place]:
        if isinstance(node, Phrase):
            return self._found[node]
        if not isinstance(node, Near):
            return sorted(place for child in wanted(node) for place in self._places(child))
        left, right = self._places(node.left), self._places(node.right)
        pairs = [*_neighbours(left, right), *((a, b) for b, a in _neighbours(right, left))]
        joined = {
            _Place(min(a.first, b.first), max(a.last, b.last), a.marks | b.marks)
            for a, b in pairs
            if self._are_near(node, a, b)
        }
        # One match for each first word keeps a chain of connectors linear.
        return sorted({p.first: p for p in sorted(joined, reverse=True)}.values())

    def _are_near(self, node: Near, left: _Place, right: _Place) -> bool:
        if left.last >= right.first if node.ordered else left == right and node.left == node.right:
            return False
        if isinstance(node.within, int):
            return max(right.first - left.last, left.first - right.last) <= node.within
        sentences = {sentence for sentence, _ in left.marks | right.marks}
        return (
            len(sentences if node.within == "s" else {self._paragraphs[s] for s in sentences}) < 2
        )


def _neighbours(these: list[_Place], those: list[_Place]) -> Iterator[tuple[_Place, _Place]]:
    """Each of these, with those that come just before, at and just after it."""
    firsts = [place.first for place in those]
    for place in these:
        at, after = bisect_left(firsts, place.first), bisect_left(firsts, place.last + 1)
        for index in {at - 1, at, after}:
            if 0 <= index < len(those):
                yield place, those[index]


def _find_phrases(
    sought: set[Phrase], texts: Sequence[str], starts: Sequence[int]
) -> Iterator[tuple[Phrase, list[_Place]]]:
    # Cutting every sentence into words is slow, and few of them hold even the right letters.
    letters = list(map(_letters, texts))
    for phrase in sought:
        root = max((word.root for word in phrase.words), key=len)
        tests = [re.compile(word.pattern).fullmatch for word in phrase.words]
        places = []
        for sentence in (index for index, found in enumerate(letters) if root in found):
            words = list(terms.located_words(texts[sentence]))
            for at in range(len(words) - len(tests) + 1):
                if all(test(words[at + step][0]) for step, test in enumerate(tests)):
                    first, span = (
                        starts[sentence] + at,
                        (words[at][1], words[at + len(tests) - 1][2]),
                    )
                    places.append(
                        _Place(first, first + len(tests) - 1, frozenset({(sentence, span)}))
                    )
        yield phrase, places


def _letters(text: str) -> str:
    """The text less whatever may stand within a word, so that it holds each of its words."""
    letters = terms.fold(text)
    for mark in " .'’\u00ad":
        letters = letters.replace(mark, "")
    return letters


def _by_sentence(places: list[_Place]) -> dict[int, set[Span]]:
    marks: dict[int, set[Span]] = defaultdict(set)
    for place in places:
        for sentence, span in place.marks:
            marks[sentence].add(span)
    return marks
