"""A request, worked out into what to rank and what to count."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.scope import Scope
from dispositive.indexer.search.connectors.intervals import matching, matching_in
from dispositive.indexer.search.connectors.tree import Node, literal
from dispositive.indexer.search.filters import case_filters, forum_id, unknown_court
from dispositive.indexer.search.interpret import Interpretation, exactly, in_plain_words, interpret
from dispositive.indexer.search.lookups import Catalogue, Lookup
from dispositive.indexer.search.probe import query_stems
from dispositive.indexer.search.request import SearchRequest
from dispositive.indexer.search.viewpoint import Situation, Viewpoint
from dispositive.indexer.store import terms
from dispositive.indexer.store.cases_index import CaseIndex, Query, any_of
from dispositive.indexer.store.generations import require_encoder
from dispositive.models.reading.courts import resolve_court
from dispositive.models.reading.hierarchy import courts_above

Embed = Callable[[Sequence[str]], NDArray[np.int8]]

REFERENCES = ("name", "citation", "docket")
_MOST_PAIRS = 8


@dataclass(frozen=True)
class Plan:
    request: SearchRequest
    query: Interpretation
    viewpoint: Viewpoint
    filters: list[Query]
    forum: str | None
    lookup: Lookup
    has_vectors: bool = True  # the index holds the vectors of the model that we run
    notices: tuple[str, ...] = ()

    @cached_property
    def stems(self) -> list[str]:
        return query_stems(self.query.text)

    @cached_property
    def pairs(self) -> list[list[str]]:
        """Words in a row in the query, of which a case needs one pair to match by words alone.

        A long opinion has "qualified", "immunity", "excess" and "force" somewhere, whatever it is
        about. A search for one or two words, or for keywords as such, needs no pair.
        """
        if not self.query.by_meaning or len(self.stems) < 3:
            return []
        in_a_row = map(list, pairwise(terms.words(self.query.text)))
        return [pair for pair in in_a_row if len(terms.stem_words(pair)) == 2][:_MOST_PAIRS]

    @property
    def is_reference(self) -> bool:
        return self.query.reading.kind in REFERENCES

    @property
    def tree(self) -> Node | None:
        """What a sentence must match to be shown."""
        return self.lookup.mention if self.is_reference else self.query.tree

    def vector(self, embed: Embed) -> NDArray[np.int8] | None:
        return embed([self.query.text])[0] if self.has_vectors else None

    def forum_tiers(self) -> list[Query]:
        """Clauses that score the courts above the forum, then its own, past any other score."""
        if not self.forum:
            return []
        return [
            {"constant_score": {"filter": {"terms": {"court_id": courts}}, "boost": boost}}
            for boost, courts in ((2000, courts_above(self.forum)), (1000, (self.forum,)))
        ]

    def eligible_cases(self, where: Callable[[Situation], bool] = lambda _: True) -> Query:
        """The cases with a sentence that may be shown, and that matches the terms if any."""
        tree, fields = self.query.tree, self.viewpoint.fields("words")
        if tree is None:
            return self.viewpoint.cases(where=where)
        return self.viewpoint.cases(lambda kinds: matching_in(tree, kinds, fields), where)

    def candidates(self, where: Callable[[Situation], bool] = lambda _: True) -> list[Query]:
        """The filters that every result passes, however it was found."""
        tree, fields = self.query.tree, self.viewpoint.fields("words")
        required = [matching(tree, fields)] if tree else []
        if self.viewpoint.party or self.viewpoint.narrows_sentences:
            required.append(self.eligible_cases(where))
        return [*self.filters, *required]

    def every_word(self) -> Query:
        words = {"query": " ".join(self.stems), "fields": self.viewpoint.fields("stems")}
        return {"multi_match": words | {"type": "cross_fields", "operator": "and"}}

    def literal_matches(self) -> Query:
        """The cases that match by their words alone, which can be counted and listed in full."""
        if self.is_reference:
            return self.lookup.citing or {"match_none": {}}
        if self.query.reading.kind == "connectors":
            return {"match_all": {}}
        every = [self.every_word()]
        if self.pairs:
            words = self.viewpoint.fields("words")
            every.append(any_of(matching(literal(pair), words) for pair in self.pairs))
        # A lost case counts for its holding, and only the ranking sees if that is on the subject.
        whole = self.viewpoint.cases(where=lambda found: not self.viewpoint.is_point_only(found))
        return {"bool": {"filter": [*every, whole]}}

    def listed(self, keys: Sequence[int], *, set_aside: bool = False) -> list[Query]:
        """The filters for the whole list: the ranked cases and every literal match."""
        return [
            *self.candidates(lambda found: self.viewpoint.is_set_aside(found) == set_aside),
            any_of([{"terms": {"key": list(keys)}}, self.literal_matches()]),
        ]


def read_request(request: SearchRequest) -> Plan:
    """The plan as far as it can be made without the index. Raises if the request is not valid."""
    query = interpret(request.query, request.mode)
    forum = forum_id(request.forum) if request.forum else None
    return Plan(request, query, Viewpoint.of(request), case_filters(request), forum, Lookup())


def make_plan(index: CaseIndex, scope: Scope, request: SearchRequest) -> Plan:
    plan = read_request(request)
    _check_courts(index, scope, request.court)
    catalogue = Catalogue(index, scope, plan.filters, plan.viewpoint.fields("words"))
    plan = replace(plan, lookup=catalogue.look_up(plan.query))
    if plan.is_reference:
        plan = _as_reference(plan, index, scope)
    try:
        require_encoder(index.cluster, index.info)
    except DispositiveError as error:
        if error.problem is not Problem.model_mismatch:
            raise
        notice = f"Searched by words alone, not by meaning. {error.detail}"
        return replace(plan, has_vectors=False, notices=(*plan.notices, notice))
    return plan


def _as_reference(plan: Plan, index: CaseIndex, scope: Scope) -> Plan:
    """A case that is asked for by name is shown whoever won it."""
    query, viewpoint = plan.query, plan.viewpoint
    if not plan.lookup.notes:
        if query.reading.kind == "docket":  # or it is a rule's number, such as 10b-5
            return replace(plan, query=exactly(literal(terms.words(query.text))))
        if query.parties and not _exists(index, scope, plan.literal_matches()):
            plan = replace(plan, query=in_plain_words(query.text), lookup=Lookup())
        notice = f"No loaded case that passes the filters is known as {query.reading.normalized}."
        plan = replace(plan, notices=(notice,))
    anyone = replace(viewpoint, stance="any", any_parties=True)
    return replace(plan, viewpoint=anyone) if plan.is_reference else plan


def _check_courts(index: CaseIndex, scope: Scope, courts: Sequence[str]) -> None:
    for court in courts:
        if not (resolve_court(court) or _exists(index, scope, {"term": {"court": court}})):
            raise unknown_court(court)


def _exists(index: CaseIndex, scope: Scope, query: Query) -> bool:
    body = {"query": query, "size": 0, "track_total_hits": 1}
    return bool(index.search(scope, body)["hits"]["total"]["value"])
