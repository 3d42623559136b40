"""What a case's words and vectors say of a query, as features for the ranker."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dispositive.core.vocabulary import PARTS, ROLES, SIDES
from dispositive.indexer.search.rarities import Rarities
from dispositive.indexer.search.thesaurus import thesaurus
from dispositive.indexer.store import terms
from dispositive.indexer.store.cases_index import UNIT
from dispositive.indexer.store.cases_packing import StoredCase

Floats = NDArray[np.float32]

MOST_STEMS = 48
_USUAL_STEMS = 2500  # in a case, for BM25's allowance for length
_NEARBY = 2  # sentences on either side
_MAJORITY, _HEAD = PARTS.index("majority"), PARTS.index("head")


def query_stems(text: str) -> list[str]:
    """The distinct stems of a query, in order."""
    return list(dict.fromkeys(terms.stems(text)))[:MOST_STEMS]


class Probe:
    """A query made ready to be held against cases."""

    def __init__(self, text: str, rarities: Rarities, vector: NDArray[np.int8] | None) -> None:
        self.stems = query_stems(text)
        self.vector = vector
        self.direction = None if vector is None else vector.astype(np.float32) / UNIT
        self.ids = np.array([terms.stem_id(stem) for stem in self.stems], np.uint32)
        self.rarities = rarities
        self.weights = rarities.weights()
        words = terms.words(text)
        # The share of small words tells a question, where meaning counts for more, from keywords.
        self.is_prose = sum(word in terms.STOP_WORDS for word in words) >= max(2, len(words) / 5)
        related, worth = thesaurus().related_to(self.ids)
        # The stems to look for, and what each is worth as a match of each stem of the query.
        self.sought = np.unique(np.concatenate([self.ids, related.ravel()]))
        self.worth = np.zeros((len(self.sought), len(self.ids)), np.float32)
        columns = np.arange(len(self.ids))
        self.worth[np.searchsorted(self.sought, related), columns[:, None]] = worth
        self.worth[np.searchsorted(self.sought, self.ids), columns] = 1
        self.own = np.full(len(self.sought), -1)  # which stem of the query each is, if any
        self.own[np.searchsorted(self.sought, self.ids)] = columns
        self.maybe = np.zeros(1 << 16, bool)  # by a stem's low bits: might it be sought?
        self.maybe[self.sought & 0xFFFF] = True

    @cached_property
    def unknown(self) -> NDArray[np.bool_]:
        """The stems that are no word that we know of."""
        return ~thesaurus().knows(self.ids)


class Evidence:
    """One case against one query. Arrays have an entry for each sentence."""

    def __init__(self, probe: Probe, stored: StoredCase, searched: NDArray[np.bool_]) -> None:
        """`searched` marks the sentences whose words count: a dissent's mostly do not."""
        self.probe = probe
        self.stored = stored
        self.table = table = stored.table
        self.searched = searched
        ids = table.stem_ids
        places = np.flatnonzero(probe.maybe[ids.view("<u2")[::2]])
        sought = np.searchsorted(probe.sought[:-1], ids[places])
        sentences = np.searchsorted(np.cumsum(table.stem_counts), places, "right")
        kept = (probe.sought[sought] == ids[places]) & searched[sentences]
        # Each occurrence of a stem that is sought: its place in the case, which, and its sentence.
        self._places, self._sought, self._sentences = places[kept], sought[kept], sentences[kept]
        self._stems = probe.own[self._sought]
        own = self._stems >= 0
        self.present = np.zeros((len(table), len(probe.stems)), np.float32)
        self.present[self._sentences[own], self._stems[own]] = 1
        self.counts = np.bincount(self._stems[own], minlength=len(probe.stems))
        self.cover: Floats = self.present @ probe.weights
        self.cosines: Floats = np.zeros(len(table), np.float32)
        if probe.direction is not None and len(table.rows):
            self.cosines[table.rows] = self._vectors @ probe.direction
            self.cosines *= searched

    @cached_property
    def _vectors(self) -> Floats:
        return self.table.vectors.astype(np.float32)

    @property
    def coverage(self) -> float:
        """The share of the query's words, weighed by rarity, that the case has anywhere."""
        return float(self.probe.weights @ (self.counts > 0))

    @property
    def has_every_word(self) -> bool:
        return bool(self.counts.all())

    @cached_property
    def pairs(self) -> Floats:
        """For each two stems in a row in the query, whether a sentence has them side by side."""
        pairs = np.zeros((len(self.table), max(len(self.probe.stems) - 1, 1)), np.float32)
        together = (np.diff(self._places) == 1) & (np.diff(self._stems) == 1)
        together &= self._stems[:-1] >= 0
        at = np.flatnonzero(together & (np.diff(self._sentences) == 0))
        pairs[self._sentences[at], self._stems[at]] = 1
        return pairs

    @cached_property
    def _running_worth(self) -> Floats:
        """What the words up to each sentence are worth to each stem, with room at either end."""
        worth = np.zeros((len(self._sought) + 1, len(self.probe.stems)), np.float32)
        np.cumsum(self.probe.worth[self._sought], axis=0, out=worth[1:])
        ends = np.arange(-_NEARBY - 1, len(self.table) + _NEARBY)
        return worth[np.searchsorted(self._sentences, ends, "right")]

    def _loose_cover(self, reach: int) -> Floats:
        """`cover`, counting related words too, and those of the sentences within reach."""
        running, size = self._running_worth, len(self.table)
        last, first = _NEARBY + 1 + reach, _NEARBY - reach
        found = running[last : last + size] - running[first : first + size]
        cover: Floats = np.minimum(found, 1) @ self.probe.weights
        return cover

    @cached_property
    def nearby_cover(self) -> Floats:
        return self._loose_cover(_NEARBY)

    def _likeness(self, weights: Floats) -> Floats:
        """The cosine of each sentence, then of the query, to a weighted mean of the sentences."""
        likeness = np.zeros(len(self.table) + 1, np.float32)
        if self.probe.direction is not None and len(rows := self.table.rows):
            centre = weights[rows] @ self._vectors
            centre /= np.linalg.norm(centre) * 127 + 1e-6
            likeness[rows] = self._vectors @ centre
            likeness[-1] = self.probe.direction @ centre * UNIT
        return likeness

    def case_features(self, eligible: NDArray[np.bool_]) -> dict[str, float]:
        """Those of the best sentences count only the `eligible`, of which there must be one."""
        table, weights = self.table, self.probe.weights
        length = float(table.stem_counts @ self.searched)
        damping = 0.25 + 0.75 * length / _USUAL_STEMS
        loose = self._running_worth[-1]
        features = {
            "bm25": weights @ (self.counts / (self.counts + 1.2 * damping)),
            "loose_bm25": weights @ (loose / (loose + 2 * damping)),
            "nearby_cover": self.nearby_cover[eligible].max(),
            "pairs": self.pairs.any(axis=0).sum() / self.pairs.shape[1],
            "cosine": self.cosines[eligible].max(),
            "theme": self._likeness((table.salience + 0.05) * self.searched)[-1],
            "length": np.log(length + 10) / 10,
        }
        prose = {f"{name}_in_prose": features[name] for name in ("loose_bm25", "theme")}
        features |= {name: value * self.probe.is_prose for name, value in prose.items()}
        return {name: float(value) for name, value in features.items()}

    def sentence_features(self) -> dict[str, Floats]:
        table, cosines, size = self.table, self.cosines, len(self.table)
        # A word that is all through the case says little about which sentence is meant.
        local = self.probe.weights * np.log((size + 1) / (self.present.sum(axis=0) + 0.5))
        local_cover = self.present @ (local / (local.sum() + 1e-6))
        has_vector = np.zeros(size, np.float32)
        has_vector[table.rows] = 1
        focus = np.exp(12 * (cosines - cosines.max()) + 3 * local_cover) * self.searched
        winner = self.stored.header.dispute.winner
        features: dict[str, Any] = {
            "cosine": cosines,
            "cosine_before": np.r_[0, cosines[:-1]],
            "cosine_after": np.r_[cosines[1:], 0],
            "cosine_near": _around(cosines, has_vector, 3),
            "cosine_region": _around(cosines, has_vector, 12),
            "like_the_best": self._likeness(focus)[:-1],
            "loose_cover": self._loose_cover(0),
            "local_cover": local_cover,
            "local_cover_in_prose": local_cover * self.probe.is_prose,
            "nearby_cover": self.nearby_cover,
            "cover_region": _around(local_cover, has_vector, 6),
            "pairs": self.pairs.mean(axis=1),
            "salience": table.salience,
            "log_salience": np.log(table.salience + 0.01) / 4,
            "salience_near": _around(table.salience, has_vector, 3),
            "length": np.log1p(np.minimum(table.word_counts, 60)) / 4,
            "place": np.arange(size) / size,
            "footnote": table.footnote,
            "head": table.part == _HEAD,
            "separate": table.part > _MAJORITY,
            "neutral": table.side_probabilities[:, SIDES.index("neutral")],
            "for_the_winner": table.side_probabilities[:, SIDES.index(winner)]
            if winner == "petitioner" or winner == "respondent"
            else np.full(size, 0.3),
            **{str(role): table.role == number for number, role in enumerate(ROLES)},
        }
        return {name: np.asarray(values, np.float32) for name, values in features.items()}


def _around(values: Floats, counted: Floats, reach: int) -> Floats:
    """The mean of the values about each sentence, the nearer weighing more."""
    kernel = reach + 1 - np.abs(np.arange(-reach, reach + 1, dtype=np.float32))
    total, weight = (np.convolve(a, kernel)[reach:-reach] for a in (values * counted, counted))
    return np.asarray(total / (weight + 1e-3), np.float32)
