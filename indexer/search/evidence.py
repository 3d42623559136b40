"""What some cases' words and vectors say of a query, as features for the ranker.

The cases are laid end to end, so that each feature is a few array operations for them all.
"""

from collections.abc import Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dispositive.indexer.search.probe import Probe
from dispositive.indexer.search.profiles import GAP, REACHES, Profile, around
from dispositive.indexer.search.viewpoint import Viewpoint
from dispositive.models.neighbours import Floats, Integers

Flags = NDArray[np.bool_]

_USUAL_STEMS = 2500  # in a case, for BM25's allowance for length
_NEARBY = 2  # sentences on either side


class Evidence:
    """An array has an entry for each case, or for each sentence of them all."""

    def __init__(self, probe: Probe, viewpoint: Viewpoint, cases: Sequence[Profile]) -> None:
        self.probe, self.viewpoint, self.cases = probe, viewpoint, cases
        self.situations = [viewpoint.situation(case.stored.header.dispute) for case in cases]
        self.point_only = np.zeros(len(cases), bool)
        if viewpoint.takes_sides:
            self.point_only[:] = list(map(viewpoint.is_point_only, self.situations))
        self._sizes = np.array([case.size for case in cases], np.int64)
        self._starts = self._sizes.cumsum() - self._sizes
        self._case_of = np.arange(len(cases)).repeat(self._sizes)
        self.kind: NDArray[np.uint8] = self._joined("kind", np.uint8)
        self.sureness: Floats = self._joined("sureness", np.float32)
        self.eligible = viewpoint.eligible(self.situations, self._case_of, self.kind, self.sureness)
        # Those whose words count: a dissent's mostly do not.
        self._searched: Flags = viewpoint.separate_opinions | ~self._joined("separate", np.bool_)
        self._has_vector: Flags = self._joined("has_vector", np.bool_)
        self.cosines: Floats = np.zeros(len(self.kind), np.float32)
        if probe.direction is not None and cases:
            products = [case.vectors.dot(probe.direction) for case in cases]
            self.cosines[self._has_vector] = np.concatenate(products)
            self.cosines *= self._searched
        self._match_words()

    def _joined(self, name: str, dtype: type) -> NDArray[Any]:
        return np.concatenate(list(map(attrgetter(name), self.cases)) or [np.zeros(0, dtype)])

    def _match_words(self) -> None:
        probe, stem_counts = self.probe, self._joined("stem_counts", np.int32)
        self._lengths = np.add.reduceat(stem_counts * self._searched, self._starts)
        places, entries = probe.find(self._joined("stem_ids", np.uint32))
        sentences = np.arange(len(stem_counts)).repeat(stem_counts)[places]
        stems = probe.stands_for[entries]
        searched = self._searched[sentences]
        worth = probe.worth[entries] * searched
        # A row for each stem of the query: what each sentence's words, and their like, are worth.
        self._loose = np.zeros((len(probe.stems), len(stem_counts)), np.float32)
        np.add.at(self._loose.ravel(), stems * len(stem_counts) + sentences, worth)
        self._loose_counts = self._tally(sentences, stems, worth)
        # Each occurrence of one of the query's own stems.
        (own,) = (probe.is_own[entries] & searched).nonzero()
        places, self._stems, self._sentences = places[own], stems[own], sentences[own]
        self.counts = self._tally(self._sentences, self._stems)
        together = (places[1:] == places[:-1] + 1) & (self._stems[1:] == self._stems[:-1] + 1)
        same_sentence = self._sentences[1:] == self._sentences[:-1]
        (self._pairs,) = (together & same_sentence).nonzero()
        (self._company,) = (same_sentence & (self._stems[1:] != self._stems[:-1])).nonzero()

    def _tally(
        self, sentences: Integers, stems: Integers, worth: Floats | None = None
    ) -> NDArray[Any]:
        """Sums over these occurrences: a row for each case, and a column for each stem."""
        shape = len(self.cases), len(self.probe.stems)
        cells = self._case_of[sentences] * shape[1] + stems
        return np.bincount(cells, worth, shape[0] * shape[1]).reshape(shape)

    def _once_each(self, among: Integers | slice) -> tuple[Integers, Integers]:
        """The sentences and stems of these occurrences, counting a stem once in a sentence."""
        width = max(len(self.probe.stems), 1)
        cells = np.sort(self._sentences[among] * width + self._stems[among])
        first = np.ones(len(cells), bool)
        first[1:] = cells[1:] != cells[:-1]
        return np.divmod(cells[first], width)

    def part(self, number: int) -> slice:
        """Where a case's sentences lie."""
        start = int(self._starts[number])
        return slice(start, start + self.cases[number].size - GAP)

    def spread(self, values: NDArray[Any]) -> NDArray[Any]:
        """Each case's value, for each of its sentences."""
        return values.repeat(self._sizes)

    def best(self, values: NDArray[Any]) -> NDArray[Any]:
        """The greatest value, if above 0, among each case's eligible sentences."""
        return np.maximum.reduceat(values * self.eligible, self._starts)

    @cached_property
    def has_word(self) -> Flags:
        found = np.zeros(len(self.kind), bool)
        found[self._sentences] = True
        return found

    @cached_property
    def coverage(self) -> Floats:
        """The share of the query's words, weighed by rarity, that each case has anywhere."""
        return (self.counts > 0) @ self.probe.weights

    @cached_property
    def has_every_word(self) -> Flags:
        return np.asarray(self.counts.all(axis=1))

    @cached_property
    def case_pairs(self) -> NDArray[Any]:
        """The share of the stems in a row in the query that each case has side by side."""
        found = self._tally(self._sentences[self._pairs], self._stems[self._pairs])
        return np.asarray((found > 0).sum(axis=1) / max(len(self.probe.stems) - 1, 1))

    @cached_property
    def pairs(self) -> Floats:
        """The same of each sentence."""
        found = np.bincount(self._once_each(self._pairs)[0], minlength=len(self.kind))
        return np.asarray(found / max(len(self.probe.stems) - 1, 1), np.float32)

    @cached_property
    def nearby_cover(self) -> Floats:
        """The share of the query, counting related words, that stands in or near each sentence."""
        loose = self._loose.ravel()
        found = loose.copy()
        for step in range(1, _NEARBY + 1):
            found[step:] += loose[:-step]
            found[:-step] += loose[step:]
        return np.asarray(self.probe.weights @ found.clip(0, 1, found).reshape(self._loose.shape))

    @cached_property
    def best_cover(self) -> Floats:
        return self.best(self.nearby_cover)

    @cached_property
    def best_cosine(self) -> Floats:
        return self.best(self.cosines)

    def word_features(self) -> dict[str, NDArray[Any]]:
        """Of each case. They do not depend on the model."""
        weights = self.probe.weights
        damping = (0.25 + 0.75 / _USUAL_STEMS * self._lengths)[:, None]
        loose = self._loose_counts / (self._loose_counts + 2 * damping)
        loose_bm25 = loose @ weights
        both = np.concatenate([self._company, self._company + 1])
        company = self._tally(self._sentences[both], self._stems[both])
        return {
            "bm25": self.counts / (self.counts + 1.2 * damping) @ weights,
            "loose_bm25": loose_bm25,
            "loose_bm25_in_prose": loose_bm25 * self.probe.is_prose,
            "even_bm25": loose.sum(axis=1) / max(len(weights), 1),
            "in_company": company / (company + 2) @ weights,  # of another of the query's words
            "nearby_cover": self.best_cover,
            "pairs": self.case_pairs,
            "length": np.log(self._lengths + 10) / 10,
        }

    def case_features(self) -> dict[str, NDArray[Any]]:
        theme, direction = np.zeros(len(self.cases)), self.probe.direction
        if direction is not None:
            theme = self._joined("theme", np.float32).reshape(-1, len(direction)) @ direction
        return self.word_features() | {
            "cosine": self.best_cosine,
            "cosine_with_cover": self.best(self.cosines + 0.5 * self.nearby_cover),
            "theme": theme,
        }

    def sentence_features(self, numbers: Sequence[int]) -> dict[str, Floats]:
        """Those that depend on the query. They hold only for the cases of these numbers."""
        cosines, local_cover = self.cosines, self._local_cover()
        focus = np.exp(12 * cosines + 3 * local_cover) * self._searched
        like_the_best = np.zeros(len(cosines), np.float32)
        neighbours = np.ones((len(REACHES), len(cosines)), np.float32)
        for number in numbers:
            case, part = self.cases[number], self.part(number)
            neighbours[:, part] = case.neighbours[:, :-GAP]
            if self.probe.direction is not None:
                rows = case.stored.table.rows + part.start
                centre = focus[rows].dot(case.vectors)
                like_the_best[rows] = case.vectors.dot(centre / (centre.dot(centre) ** 0.5 + 1e-6))
        near, region, wide = REACHES
        return {
            "cosine": cosines,
            "cosine_near": around(cosines, near) / neighbours[0],
            "cover_region": around(local_cover * self._has_vector, region) / neighbours[1],
            "cosine_region": around(cosines, wide) / neighbours[2],
            "like_the_best": like_the_best,
            "loose_cover": self.probe.weights.dot(self._loose.clip(0, 1)),
            "local_cover": local_cover,
            "local_cover_in_prose": local_cover * self.probe.is_prose,
            "nearby_cover": self.nearby_cover,
            "pairs": self.pairs,
        }

    def _local_cover(self) -> Floats:
        """Each sentence's share of the query, where a word all through its case counts little."""
        sentences, stems = self._once_each(slice(None))
        holding = self._tally(sentences, stems)
        local = self.probe.weights * np.log((self._sizes[:, None] - GAP + 1) / (holding + 0.5))
        local /= local.sum(axis=1, keepdims=True) + 1e-6
        cover = np.bincount(sentences, local[self._case_of[sentences], stems], len(self.kind))
        return cover.astype(np.float32)
