"""The cases most like some facts or another case."""

from typing import Self

from pydantic import Field, model_validator

from dispositive.core.vocabulary import LABELS, Label
from dispositive.indexer.research.given import given_case, given_text
from dispositive.indexer.research.precedents import Forecast, Precedent, find_precedents
from dispositive.indexer.research.standing import NOT_A_CITATOR
from dispositive.indexer.research.votes import Variant, Voting
from dispositive.models.dispute.perspective import read_party
from dispositive.models.neighbours import Floats
from dispositive.search_api.context import caller, services
from dispositive.search_api.research_views import (
    NeighbourView,
    found_cases,
    stored_case,
    vector_index,
)
from dispositive.search_api.routing import Routes
from dispositive.search_api.schemas import CollectionName, Schema
from dispositive.search_api.search_views import FoundCase, FoundSentence

routes = Routes("Precedents")

LONGEST_TEXT = 100_000
NOTICE = (
    "The distributions describe how like sentences fared in the loaded cases. They do not "
    f"forecast the result of yours. {NOT_A_CITATOR}"
)
_TUNED = Voting()


class VotingView(Schema):
    lam: float = Field(_TUNED.lam, alias="lambda", ge=0, le=1)
    """The model's share of the interpolation; the neighbours have the rest."""
    k: int = Field(_TUNED.k, ge=1, le=256)
    """How many of the nearest sentences vote, under `knn`."""
    variant: Variant = _TUNED.variant
    """Who votes: the nearest sentences, each label's mean, or several centroids of each label."""


class PrecedentsRequest(VotingView):
    text: str | None = Field(
        None,
        min_length=1,
        max_length=LONGEST_TEXT,
        examples=["Our client was dismissed nine days after she complained of harassment."],
    )
    """Facts or an argument. Give this or `id`."""
    id: str | None = Field(None, min_length=1, max_length=512, examples=[None])
    """A loaded case."""
    collection: CollectionName | None = None
    """That case's collection, where several have its id."""
    party: str | None = Field(None, max_length=200, examples=["employee"])
    """Whom you act for. Only cases with such a party are considered."""
    limit: int = Field(10, ge=1, le=50)
    """The most cases, over all results."""

    @model_validator(mode="after")
    def _one_subject(self) -> Self:
        if (self.text is None) == (self.id is None):
            raise ValueError("Give either `text` (facts or an argument) or the `id` of a case")
        return self


class Distribution(Schema):
    """Whether the party won, and whether the sentence is positive for it."""

    lose_negative: float
    lose_positive: float
    win_negative: float
    win_positive: float


class PairView(Schema):
    given: str
    given_index: int
    sentence: FoundSentence
    similarity: float = Field(description="The cosine of the two.")


class PrecedentView(Schema):
    case: FoundCase
    similarity: float
    pairs: list[PairView]


class GivenSentence(Schema):
    index: int
    text: str
    model: Distribution = Field(description="The model's side, times `prior`.")
    neighbours_distribution: Distribution | None = Field(description="Null with no neighbours.")
    interpolated: Distribution
    label: Label = Field(description="The likeliest class of the interpolation.")
    neighbours: list[NeighbourView]


class PrecedentsReply(Schema):
    perspective: str = Field(description="Whose wins and losses these are.")
    won: list[PrecedentView]
    lost: list[PrecedentView]
    mixed: list[PrecedentView]
    unknown: list[PrecedentView]
    sentences: list[GivenSentence]
    left_out: int = Field(description="Less salient given sentences that were not compared.")
    prior: float = Field(description="How often such a party won, in all the loaded cases.")
    settings: VotingView
    notice: str


@routes.post("/precedents", needs="search")
def precedents(body: PrecedentsRequest) -> PrecedentsReply:
    """Find the nearest cases, split by who won, and how like sentences fared in them.

    Wins and labels are those of `party`, or with none those of the petitioner.
    """
    party = read_party(body.party) if body.party else None
    index = vector_index()
    if body.id is None:
        given = given_text(services().analyzer, body.text or "", party)
    else:
        given = given_case(stored_case(body.collection, body.id, vectors=True), party)
    how = Voting(body.lam, body.k, body.variant)
    found = find_precedents(index, caller().scope, given, party, body.limit, how)
    groups: dict[str, list[PrecedentView]] = {"won": [], "lost": [], "mixed": [], "unknown": []}
    cases = found_cases([precedent.stored for precedent in found.cases])
    for precedent, case in zip(found.cases, cases, strict=True):
        groups[precedent.result].append(_precedent(precedent, case))
    return PrecedentsReply(
        perspective=party.name if party else "petitioner",
        **groups,
        sentences=list(map(_given, found.forecasts)),
        left_out=given.left_out,
        prior=round(found.prior, 6),
        settings=VotingView.model_validate(body.model_dump(include=set(VotingView.model_fields))),
        notice=NOTICE,
    )


def _precedent(precedent: Precedent, case: FoundCase) -> PrecedentView:
    pairs = [
        PairView(
            given=pair.given.text,
            given_index=pair.given.index,
            sentence=FoundSentence.of(precedent.stored.header, pair.found),
            similarity=round(pair.similarity, 4),
        )
        for pair in precedent.pairs
    ]
    return PrecedentView(case=case, similarity=round(precedent.similarity, 4), pairs=pairs)


def _given(forecast: Forecast) -> GivenSentence:
    voted = forecast.vote.distribution
    return GivenSentence(
        index=forecast.sentence.index,
        text=forecast.sentence.text,
        model=_distribution(forecast.model),
        neighbours_distribution=None if voted is None else _distribution(voted),
        interpolated=_distribution(forecast.interpolated),
        label=LABELS[forecast.interpolated.argmax()],
        neighbours=list(map(NeighbourView.of, forecast.vote.neighbours)),
    )


def _distribution(shares: Floats) -> Distribution:
    return Distribution(**dict(zip(LABELS, shares.astype(float).round(6).tolist(), strict=True)))
