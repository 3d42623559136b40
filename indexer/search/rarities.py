"""How rare a query's words are among the cases that the caller may see.

The index's own statistics would be cheaper, but they count other firms' private cases too, and a
cursor shows these numbers.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from dispositive.indexer.store.cases_index import Query


def rarity_searches(stems: Sequence[str]) -> list[Query]:
    holding = {"filters": {"filters": [{"term": {"stems": stem}} for stem in stems or [""]]}}
    return [
        {"size": 0, "track_total_hits": True},
        {"size": 0, "query": {"terms": {"stems": stems}}, "aggs": {"holding": holding}},
    ]


def read_rarities(stems: Sequence[str], replies: Sequence[Mapping[str, Any]]) -> list[float]:
    """Each stem's inverse document frequency, as BM25 has it."""
    cases = replies[0]["hits"]["total"]["value"]
    buckets = replies[1]["aggregations"]["holding"]["buckets"][: len(stems)]
    rarities = (math.log((cases + 1) / (bucket["doc_count"] + 0.5)) for bucket in buckets)
    return [max(round(rarity, 2), 0.01) for rarity in rarities]
