"""Which cases, and which of their sentences, a search may show from the user's point of view.

That depends on just two things in a case, the side that the user's party is on and the winner. Each
such situation allows some kinds of sentence. Elasticsearch and the ranking read the same table, so
a case that is counted always has a sentence to show.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from dispositive.core.case import Dispute
from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.vocabulary import (
    WINNERS,
    Label,
    Part,
    Role,
    Side,
    Winner,
    compose_label,
    is_critical,
)
from dispositive.indexer.search.request import PartyResult, SearchRequest, Stance
from dispositive.indexer.store.cases import SEPARATE_PARTS, SURE_POINT, vector_field
from dispositive.indexer.store.cases_index import Query, any_of
from dispositive.indexer.store.cases_packing import KINDS, UNSEARCHED_ROLES
from dispositive.models.dispute.perspective import PartySide, Perspective, read_party

# Where the party is in a case. "unplaced": we could not read who the parties are.
Place = Literal["petitioner", "respondent", "unplaced", "absent"]
PLACES: tuple[Place, ...] = ("petitioner", "respondent", "unplaced", "absent")
OPPONENT: dict[PartySide, PartySide] = {"petitioner": "respondent", "respondent": "petitioner"}


class Situation(NamedTuple):
    place: Place
    winner: Winner

    @property
    def side(self) -> PartySide | None:
        return self.place if self.place == "petitioner" or self.place == "respondent" else None

    @property
    def result(self) -> PartyResult:
        if self.side is None or self.winner == "unknown":
            return "unknown"
        if self.winner == "mixed":
            return "mixed"
        return "won" if self.winner == self.side else "lost"


_SITUATIONS = tuple(Situation(place, winner) for place in PLACES for winner in WINNERS)


@dataclass(frozen=True)
class Viewpoint:
    party: Perspective | None = None
    stance: Stance = "any"
    separate_opinions: bool = False
    results: tuple[PartyResult, ...] = ()
    labels: tuple[Label, ...] = ()
    critical: bool | None = None
    roles: tuple[Role, ...] = ()
    parts: tuple[Part, ...] = ()
    any_outcome: bool = False  # the user chose the outcomes herself
    any_parties: bool = False  # her party need not be in the case

    @classmethod
    def of(cls, request: SearchRequest) -> Self:
        party = read_party(request.party) if request.party and request.party.strip() else None
        if party is None and (request.stance == "against" or request.result):
            asked = "result" if request.result else 'stance "against"'
            raise DispositiveError(
                Problem.invalid_request, f"{asked} needs a party. Say whom you act for."
            )
        return cls(
            party=party,
            stance=request.stance if party or request.stance == "rule" else "any",
            separate_opinions=request.separate_opinions
            or not set(request.part).isdisjoint(SEPARATE_PARTS),
            results=request.result,
            labels=request.label,
            critical=request.critical,
            roles=request.role,
            parts=request.part,
            any_outcome=bool(request.result or request.winner or request.label),
            any_parties=request.stance == "rule",
        )

    @property
    def takes_sides(self) -> bool:
        return self.stance in ("for", "against")

    @property
    def narrows_sentences(self) -> bool:
        chosen = self.labels or self.roles or self.parts or self.critical is not None
        return self.stance != "any" or bool(chosen)

    def fields(self, name: str) -> list[str]:
        """The text fields to search: `words` or `stems`, and their like for separate opinions."""
        return [name, f"separate_{name}"] if self.separate_opinions else [name]

    def situation(self, dispute: Dispute) -> Situation:
        return Situation(self._place(dispute), dispute.winner)

    def favoured(self, situation: Situation) -> PartySide | None:
        """The side whose language is sought."""
        if not (self.takes_sides and situation.side):
            return None
        return situation.side if self.stance == "for" else OPPONENT[situation.side]

    def is_set_aside(self, situation: Situation) -> bool:
        """Whether a case is counted but not shown, since we cannot say how the party fared."""
        return self.takes_sides and not self.any_outcome and situation.result == "unknown"

    def is_point_only(self, situation: Situation) -> bool:
        """Whether only a holding can count, since the side sought did not win the whole case."""
        if not self.takes_sides or self.any_outcome or situation.result == "unknown":
            return False
        return situation.winner != self.favoured(situation)

    def eligible(
        self,
        situations: Sequence[Situation],
        case_of: NDArray[np.int64],
        kind: NDArray[np.uint8],
        sureness: NDArray[np.float32],
    ) -> NDArray[np.bool_]:
        """Which sentences may be shown, by their case, their kind and how sure their side is."""
        least = _least_sureness(self)
        table = np.array([least[situation] for situation in situations], np.float32)
        return np.asarray(sureness >= table.take(case_of * len(KINDS) + kind))

    def cases(
        self,
        having: Callable[[frozenset[int]], Query] | None = None,
        where: Callable[[Situation], bool] = lambda _: True,
    ) -> Query:
        """The cases, in some situations, with an eligible sentence or else what `having` asks."""
        groups: dict[tuple[Place, frozenset[int], PartySide | None], list[Winner]]
        groups = defaultdict(list)
        for situation, kinds in _kinds(self).items():
            if kinds and where(situation):
                point = self.favoured(situation) if self.is_point_only(situation) else None
                groups[situation.place, kinds, point].append(situation.winner)
        choices = []
        for (place, kinds, point), winners in groups.items():
            filters = [self.placed(place), {"terms": {"winner": winners}}]
            if point:
                filters.append({"term": {"points": point}})
            if self.narrows_sentences:
                filters.append((having or _has_kind)(kinds))
            choices.append({"bool": {"filter": filters}})
        return any_of(choices)

    def vector_fields(self) -> dict[str, list[Situation]]:
        """The vector fields to search, and in which situations each holds eligible sentences."""
        found: dict[str, list[Situation]] = defaultdict(list)
        for situation, kinds in _kinds(self).items():
            for field in _vector_fields(kinds):
                found[field].append(situation)
        if len(found) > 1:  # the court's own words lead, so the rest need not be searched
            found.pop("recital", None)
        return found

    def placed(self, place: Place) -> Query:
        """The cases in which the party has this place, as `situation` would find it."""
        party = self.party
        if party is None or party.side:
            wanted = party.side if party else "absent"
            return {"match_all": {}} if place == wanted else {"match_none": {}}
        name, values = ("kind", party.kinds) if party.kinds else ("trial_role", party.trial_roles)
        fits = {side: {"terms": {f"{side}.{name}": values}} for side in OPPONENT}
        types = [{"terms": {"case_type": party.case_types}}] if party.case_types else []
        if place == "petitioner" or place == "respondent":
            return {"bool": {"filter": [fits[place], *types], "must_not": fits[OPPONENT[place]]}}
        if place == "absent":
            return {"bool": {"must_not": [self.placed(other) for other in PLACES[:-1]]}}
        unread = [{"term": {f"{side}.{name}": "unknown"}} for side in OPPONENT]
        return {"bool": {"filter": [*unread, *types]}}

    def _place(self, dispute: Dispute) -> Place:
        party = self.party
        if party is None or (party.case_types and dispute.case_type not in party.case_types):
            return "absent"
        both = (dispute.petitioner, dispute.respondent)
        unread = all((one.kind if party.kinds else one.trial_role) == "unknown" for one in both)
        return party.side_in(dispute) or ("unplaced" if unread else "absent")

    def admits(self, situation: Situation) -> bool:
        if self.party is None:
            return situation.place == "absent"
        if self.party.side and situation.place != self.party.side:
            return False
        if situation.place == "absent":
            return self.any_parties and not self.results
        return not self.results or situation.result in self.results

    def allows(self, situation: Situation, part: Part, role: Role, side: Side) -> bool:
        favoured = self.favoured(situation)
        checks = (
            self.separate_opinions or part not in SEPARATE_PARTS,
            not self.parts or part in self.parts,
            not self.roles or role in self.roles,
            not self.labels or compose_label(situation.winner, side) in self.labels,
            self.critical in (None, is_critical(situation.winner, side, role)),
            self.stance != "rule" or (role == "law" and part != "head"),
            not self.takes_sides or (side == favoured if favoured else side != "neutral"),
            not self.is_point_only(situation) or (part, role) == ("majority", "holding"),
        )
        return all(checks)


@lru_cache(maxsize=1024)
def _kinds(viewpoint: Viewpoint) -> dict[Situation, frozenset[int]]:
    return {
        situation: frozenset(
            number for number, kind in enumerate(KINDS) if viewpoint.allows(situation, *kind)
        )
        if viewpoint.admits(situation)
        else frozenset()
        for situation in _SITUATIONS
    }


@lru_cache(maxsize=1024)
def _least_sureness(viewpoint: Viewpoint) -> dict[Situation, NDArray[np.float32]]:
    """How sure its side must be for a sentence of each kind to be shown."""
    found = {}
    for situation, kinds in _kinds(viewpoint).items():
        found[situation] = least = np.full(len(KINDS), np.inf, np.float32)
        least[list(kinds)] = np.float16(SURE_POINT * viewpoint.is_point_only(situation))
    return found


@lru_cache(maxsize=1024)
def _vector_fields(kinds: frozenset[int]) -> list[str]:
    searched = (KINDS[kind] for kind in kinds if KINDS[kind][1] not in UNSEARCHED_ROLES)
    return sorted({vector_field(*kind) for kind in searched})


def _has_kind(kinds: Iterable[int]) -> Query:
    return {"terms": {"kinds": sorted(map(str, kinds))}}
