"""Which courts and dates are loaded."""

from pydantic import Field

from dispositive.indexer.research.coverage import (
    CollectionCoverage,
    CourtCoverage,
    coverage,
)
from dispositive.search_api.context import caller
from dispositive.search_api.research_views import (
    case_index,
)
from dispositive.search_api.routing import Routes
from dispositive.search_api.schemas import Schema

routes = Routes("Cases")


class CoverageReply(Schema):
    cases: int
    earliest: str | None
    latest: str | None
    undated: int
    unknown_winner: int
    courts: list[CourtCoverage] = Field(description="A null court stands for those not known.")
    collections: list[CollectionCoverage]


@routes.get("/coverage", needs="search")
def read_coverage() -> CoverageReply:
    """Which courts and dates are loaded, among the collections that this key may read."""
    return CoverageReply.model_validate(coverage(case_index(), caller().scope))
