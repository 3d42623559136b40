"""The rulings on each docket, through which a case is recognised under another id."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from dispositive.core.case import Case
from dispositive.indexer.store.cluster import Cluster, Index, Json
from dispositive.indexer.store.identity import case_key, split_key
from dispositive.indexer.store.likeness import (
    Ruling,
    orders,
    overlap,
    overlap_needed,
    parties,
    phrases,
    sketch,
)
from dispositive.indexer.store.originals import Original, read_originals
from dispositive.indexer.store.terms import fold
from dispositive.indexer.store.terms_dockets import docket_keys

# Read by id and changed atomically, so that two workers see each other's rulings at once.
DOCKETS = Index("dockets", {}, settings={"refresh_interval": "30s"})

_REMEMBERED = 1000
_COMPARED = 20
_DOCKETS_A_CASE = 10


@dataclass(frozen=True)
class Twin:
    """The same ruling, stored under another id."""

    original: Original
    has_every_word: bool  # so that the newcomer adds nothing


def _docket_ids(collection: str, case: Case) -> list[str]:
    court = case.caption.court_id or " ".join(fold(case.caption.court or "").split())
    dockets = docket_keys(case.caption.docket)[:_DOCKETS_A_CASE] if court else []
    return [
        hashlib.sha256(f"{collection}\n{court}\n{docket}".encode()).hexdigest()[:32]
        for docket in dockets
    ]


def _ruling(case: Case) -> Ruling:
    words = sum(sentence.text.count(" ") + 1 for sentence in case.sentences)
    result = f"{case.dispute.winner} {case.dispute.disposition}"
    decreed = orders(sentence.text for sentence in case.sentences)
    return Ruling(case.id, words, case.caption.date, result, parties(case.caption.name), decreed)


def enter_rulings(cluster: Cluster, cases: Mapping[str, Case]) -> dict[str, dict[str, float]]:
    """Enters each case, by key, on its dockets.

    Returns the keys of the earlier rulings that it might be, each with the overlap needed.
    """
    arriving: dict[str, dict[str, Ruling]] = defaultdict(dict)
    for key, case in cases.items():
        for docket in _docket_ids(split_key(key)[0], case):
            arriving[docket][key] = _ruling(case)

    def enter(docket: str, stored: Json | None) -> Json:
        rulings = {ruling["id"]: ruling for ruling in (stored["rulings"] if stored else ())}
        rulings |= {ruling.id: vars(ruling) for ruling in arriving[docket].values()}
        return {"rulings": list(rulings.values())[-_REMEMBERED:]}

    candidates: dict[str, dict[str, float]] = defaultdict(dict)
    for docket, stored in cluster.change(DOCKETS, arriving, enter).items():
        for key, ruling in arriving[docket].items():
            candidates[key] |= _candidates(split_key(key)[0], ruling, stored["rulings"])
    return candidates


def _candidates(collection: str, ruling: Ruling, entered: list[Json]) -> dict[str, float]:
    found = []
    for earlier in (Ruling(**fields) for fields in entered):
        if earlier.id == ruling.id:
            break
        if needed := overlap_needed(ruling, earlier):
            found.append((abs(ruling.words - earlier.words), earlier.id, needed))
    return {case_key(collection, id): needed for _, id, needed in sorted(found)[:_COMPARED]}


def find_twin(cluster: Cluster, text: str, candidates: Mapping[str, float]) -> Twin | None:
    if not candidates:
        return None
    ours = phrases(text)
    our_sketch = sketch(ours)
    best, most = None, 0.0
    for key, other in read_originals(cluster, candidates).items():
        if other.state in ("duplicate", "failed", "cancelled"):
            continue
        theirs = phrases(other.decision.text) if other.body else set(other.sketch or ())
        alike = overlap(our_sketch, sketch(theirs))
        if alike >= candidates[key] and alike > most:
            best, most = Twin(other, ours <= theirs), alike
    return best
