"""What becomes of a newcomer that is a stored ruling under another id."""

import time
from collections.abc import Collection, Mapping
from dataclasses import replace

from dispositive.indexer.store.cluster import Cluster
from dispositive.indexer.store.dockets import Twin, enter_rulings, find_twin
from dispositive.indexer.store.originals import WITHDRAWN, Original, Outcome, pack, update_originals
from dispositive.workers.deletion import withdrawn
from dispositive.workers.hooks import Loaded

# What a revision inherits where it says nothing of its own.
_CAPTION = ("name", "court", "date", "citation", "docket", "judge")


class Twins:
    """Sorts out one batch.

    A newcomer that adds nothing is set aside. A revision with an id of its own retires the stored
    case. One without takes over the stored case's id, so that links to it still hold.
    """

    def __init__(self, cluster: Cluster, claimed: Mapping[str, Original]) -> None:
        self._cluster, self._claimed = cluster, claimed
        self._aside: dict[str, tuple[Outcome, str]] = {}
        self._replaces: dict[str, str] = {}
        self._earlier: dict[str, tuple[str, ...]] = {}
        self.revised: list[str] = []  # the keys of stored cases that took a newcomer's text

    def sift(self, cases: list[Loaded]) -> list[Loaded]:
        """Those to be indexed."""
        arriving = {case.key: case.analysis.case for case in cases if case.change != "rebuilt"}
        candidates = enter_rulings(self._cluster, arriving)
        kept = []
        for case in cases:
            possible = candidates.get(case.key, {}) if case.change == "new" else {}
            twin = find_twin(self._cluster, case.decision.text, possible)
            if survivor := self._meet(case, twin) if twin else case:
                kept.append(survivor)
        return kept

    def _meet(self, case: Loaded, twin: Twin) -> Loaded | None:
        other = twin.original
        if other.state == "deleted":
            if self._claimed[case.key].revive:
                return case
            self._aside[case.key] = "deleted", other.id
        elif twin.has_every_word or other.received > case.received:
            self._aside[case.key] = "duplicate", other.id
        elif case.decision.id:
            self._replaces[case.key] = other.key
            earlier = (other.id, *self._earlier.get(other.key, ()))
            self._earlier[case.key] = earlier
            return replace(case, change="revised" if other.loaded else "new", replaces=earlier)
        else:
            self._hand_over(case, other)
            self._aside[case.key] = "revised", other.id
        return None

    def _hand_over(self, case: Loaded, other: Original) -> None:
        old, new = other.decision, case.decision
        inherited = {name: getattr(new, name) or getattr(old, name) for name in _CAPTION}
        body = pack(replace(new, id=other.id, **inherited))
        due = time.time() + self._cluster.settings.lease_seconds

        def revise(stored: Original) -> Original | None:
            if stored.state in WITHDRAWN:
                return None
            # Its fingerprint stays, so that loading the old file again does not undo this.
            change = "revised" if stored.loaded else "new"
            return stored.queued(
                due, body=body, size=len(new.text), received=case.received, change=change
            )

        self.revised += [each.key for each in update_originals(self._cluster, [other.key], revise)]

    def retire_replaced(self, written: Collection[str]) -> list[Original]:
        successors = {old: new for new, old in self._replaces.items() if new in written}

        def retire(old: Original) -> Original | None:
            if old.state in WITHDRAWN:
                return None
            successor = self._claimed[successors[old.key]].id
            return withdrawn(self._cluster, old, "duplicate", duplicate_of=successor)

        return update_originals(self._cluster, successors, retire)

    def set_aside(self, original: Original) -> Original:
        outcome, twin = self._aside[original.key]
        if outcome == "deleted":
            return original.ended("deleted", outcome, duplicate_of=twin, body=None)
        return original.ended("duplicate", outcome, duplicate_of=twin)
