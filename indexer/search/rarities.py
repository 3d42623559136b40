"""How rare a query's words are among the cases that the caller may see.

The index's own statistics would be cheaper, but they count other firms' private cases too, and a
cursor shows these numbers.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from dispositive.indexer.store.cases_index import Query

Tally = Annotated[int, Field(ge=0, lt=1 << 40)]


class Rarities(BaseModel):
    cases: Tally
    holding: list[Tally]  # how many of them have each stem

    def weights(self) -> NDArray[np.float32]:
        """Each stem's share of the query, by BM25's inverse document frequency."""
        rarity = np.log((self.cases + 1) / (np.array(self.holding) + 0.5)).clip(0.01)
        return np.asarray(rarity / rarity.sum(), np.float32)


def rarity_searches(stems: Sequence[str]) -> list[Query]:
    holding = {"filters": {"filters": [{"term": {"stems": stem}} for stem in stems or [""]]}}
    return [
        {"size": 0, "track_total_hits": True},
        {"size": 0, "query": {"terms": {"stems": stems}}, "aggs": {"holding": holding}},
    ]


def read_rarities(stems: Sequence[str], replies: Sequence[Mapping[str, Any]]) -> Rarities:
    buckets = replies[1]["aggregations"]["holding"]["buckets"][: len(stems)]
    holding = [bucket["doc_count"] for bucket in buckets]
    return Rarities(cases=replies[0]["hits"]["total"]["value"], holding=holding)
