"""Count the listed cases under each value of each filter."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, get_args

from dispositive.core.case import Dispute, Party
from dispositive.core.vocabulary import LABELS, PARTS, ROLES
from dispositive.indexer.search.filters import PLAIN_FIELDS
from dispositive.indexer.search.plan import Plan
from dispositive.indexer.search.request import PartyResult
from dispositive.indexer.search.results import Count
from dispositive.indexer.search.viewpoint import OPPONENT, Viewpoint
from dispositive.indexer.store.cases import SEPARATE_PARTS
from dispositive.indexer.store.cases_index import Query
from dispositive.indexer.store.cases_packing import UNSEARCHED_ROLES
from dispositive.models.dispute.perspective import describe_party

_FIELDS = PLAIN_FIELDS | {"court": "court", "jurisdiction": "jurisdiction"}
_MOST_VALUES = 60
_YEAR = 10_000  # days are stored as YYYYMMDD


def aggregations(plan: Plan) -> Query:
    """The party's counts always, as a defendant may be criminal or civil; the rest on request."""
    viewpoint = plan.viewpoint
    aggs: Query = {}
    if viewpoint.party:
        everyone = Viewpoint(viewpoint.party)
        results = {r: replace(everyone, results=(r,)).cases() for r in get_args(PartyResult)}
        aggs["result"] = {"filters": {"filters": results}}
        for side in OPPONENT:
            by: Query = {}
            for field in (f"{side}.kind", f"{side}.trial_role", "case_type"):
                by = {"by": {"terms": {"field": field, "size": _MOST_VALUES}, "aggs": by}}
            aggs[side] = {"filter": viewpoint.placed(side), "aggs": by}
    if plan.request.counts:
        for name, field in _FIELDS.items():
            aggs[name] = {"terms": {"field": field, "size": _MOST_VALUES}}
        aggs["court"]["aggs"] = {"id": {"terms": {"field": "court_id", "size": 1}}}
        aggs["year"] = {"histogram": {"field": "first_day", "interval": _YEAR, "min_doc_count": 1}}
        for name, narrowings in _sentence_filters(viewpoint).items():
            filters = {value: _narrowed(plan, to) for value, to in narrowings.items()}
            aggs[name] = {"filters": {"filters": filters}}
    return aggs


def _sentence_filters(viewpoint: Viewpoint) -> dict[str, dict[str, Viewpoint]]:
    roles = viewpoint.roles or [role for role in ROLES if role not in UNSEARCHED_ROLES]
    parts = [p for p in PARTS if viewpoint.separate_opinions or p not in SEPARATE_PARTS]
    critical = (True, False) if viewpoint.critical is None else (viewpoint.critical,)
    return {
        "role": {role: replace(viewpoint, roles=(role,)) for role in roles},
        "part": {part: replace(viewpoint, parts=(part,)) for part in viewpoint.parts or parts},
        "label": {one: replace(viewpoint, labels=(one,)) for one in viewpoint.labels or LABELS},
        "critical": {str(one).lower(): replace(viewpoint, critical=one) for one in critical},
    }


def _narrowed(plan: Plan, viewpoint: Viewpoint) -> Query:
    return replace(plan, viewpoint=viewpoint).eligible_cases()


def read_counts(aggregated: Mapping[str, Any]) -> dict[str, list[Count]]:
    counts = {
        name: [count for count in _counts(name, found["buckets"]) if count.count]
        for name, found in aggregated.items()
        if "buckets" in found
    }
    if "result" in aggregated:
        counts["party"] = _parties(aggregated)
    return counts


def _counts(name: str, buckets: Any) -> Iterator[Count]:
    if isinstance(buckets, dict):
        pairs = sorted(buckets.items(), key=lambda pair: -pair[1]["doc_count"])
        buckets = [{"key": key, **bucket} for key, bucket in pairs]
    for bucket in buckets:
        value = str(int(bucket["key"]) // _YEAR) if name == "year" else bucket["key"]
        shown = value if name in ("court", "collection") else value.replace("_", " ")
        if name == "court" and bucket["id"]["buckets"]:
            value = bucket["id"]["buckets"][0]["key"]
        yield Count(value, shown, bucket["doc_count"])


def _parties(aggregated: Mapping[str, Any]) -> list[Count]:
    """What the user's party was in the listed cases, in the words that each result uses."""
    described: Counter[str] = Counter()
    for side in OPPONENT:
        for (case_type, trial_role, kind), count in _leaves(aggregated[side]):
            party = Party(trial_role=trial_role, kind=kind)
            dispute = Dispute(petitioner=party, respondent=party, case_type=case_type)
            described[describe_party(dispute, side)] += count
    return [Count(name, name, count) for name, count in described.most_common()]


def _leaves(bucket: Mapping[str, Any], *keys: Any) -> Iterator[tuple[tuple[Any, ...], int]]:
    if "by" not in bucket:
        yield keys, bucket["doc_count"]
        return
    for inner in bucket["by"]["buckets"]:
        yield from _leaves(inner, *keys, inner["key"])
