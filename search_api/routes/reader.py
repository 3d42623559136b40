"""One case: its whole text, its digest, and what can be asked of any of its sentences."""

from collections.abc import Iterable

from pydantic import Field

from dispositive.core.case import Sentence
from dispositive.indexer.research import similar
from dispositive.indexer.research.citing import cited_by
from dispositive.indexer.research.corrections.amending import corrected_fields
from dispositive.indexer.research.corrections.records import of_cases
from dispositive.indexer.research.digest import digest
from dispositive.indexer.research.explanation import reasons
from dispositive.indexer.research.standing import NOT_A_CITATOR
from dispositive.indexer.store.cases_packing import StoredCase
from dispositive.models.citations.quotations import Quotation
from dispositive.search_api.context import caller, services
from dispositive.search_api.research_views import (
    NamedCase,
    NeighbourView,
    case_index,
    found_cases,
    stored_case,
)
from dispositive.search_api.routing import Routes
from dispositive.search_api.schemas import CasePath, Schema
from dispositive.search_api.search_views import FoundCase, FoundSentence

routes = Routes("Cases")

_CASE = "/collections/<collection>/cases/<case_id>"


class WholeCase(Schema):
    case: FoundCase
    sentences: list[FoundSentence]


class CitingPage(Schema):
    limit: int = Field(10, ge=0, le=100, description="The most citing cases, newest first.")
    offset: int = Field(0, ge=0, le=9900, description="How many of them to pass over.")


class CitingView(Schema):
    case: FoundCase
    sentence: FoundSentence | None = Field(description="Where it first cites this case.")
    quotes: list[Quotation] = Field(description="Each has the number of a sentence in this case.")


class DigestReply(Schema):
    case: FoundCase
    order: FoundSentence | None
    holdings: list[FoundSentence]
    for_petitioner: list[FoundSentence]
    for_respondent: list[FoundSentence]
    dissent: list[FoundSentence]
    cited_by: list[CitingView] = Field(description="A page of the case's `times_cited`.")
    notice: str


class SentencePath(CasePath):
    sentence: int = Field(ge=0, le=1_000_000, examples=[0])


class Explanation(Schema):
    sentence: FoundSentence
    reasons: list[str]
    neighbours: list[NeighbourView] = Field(description="For comparison: they did not decide it.")


class SimilarRequest(NamedCase):
    sentence: int = Field(ge=0, le=1_000_000, examples=[0])
    limit: int = Field(10, ge=1, le=50)


class LikeView(Schema):
    case: FoundCase
    sentence: FoundSentence
    similarity: float


class SimilarReply(Schema):
    results: list[LikeView]


def _shown(stored: StoredCase, sentences: Iterable[Sentence]) -> list[FoundSentence]:
    return [FoundSentence.of(stored.header, sentence) for sentence in sentences]


def _one(stored: StoredCase, sentence: Sentence | None) -> FoundSentence | None:
    return FoundSentence.of(stored.header, sentence) if sentence else None


@routes.get(_CASE, needs="search")
def read_case(path: CasePath) -> WholeCase:
    """The whole analysed case."""
    stored = stored_case(path.collection, path.case_id)
    return WholeCase(case=found_cases([stored])[0], sentences=_shown(stored, stored.case.sentences))


@routes.get(f"{_CASE}/digest", needs="search")
def case_digest(path: CasePath, query: CitingPage) -> DigestReply:
    """The order, the holdings, each side's best sentences, the dissent, and who cites the case."""
    stored = stored_case(path.collection, path.case_id)
    found = digest(stored.case)
    later = cited_by(case_index(), caller().scope, stored, query.limit, query.offset)
    case, *citing_cases = found_cases([stored, *(citing.stored for citing in later)])
    return DigestReply(
        case=case,
        order=_one(stored, found.order),
        holdings=_shown(stored, found.holdings),
        for_petitioner=_shown(stored, found.for_petitioner),
        for_respondent=_shown(stored, found.for_respondent),
        dissent=_shown(stored, found.dissent),
        cited_by=[
            CitingView(
                case=view,
                sentence=_one(citing.stored, citing.sentence),
                quotes=citing.quotes,
            )
            for citing, view in zip(later, citing_cases, strict=True)
        ],
        notice=NOT_A_CITATOR,
    )


@routes.get(f"{_CASE}/sentences/<sentence>/explanation", needs="search")
def explain_label(path: SentencePath) -> Explanation:
    """Why a sentence has its label, and how the nearest labelled sentences elsewhere fared."""
    scope = caller().scope
    stored = stored_case(path.collection, path.case_id, vectors=True)
    sentence = similar.sentence_of(stored, path.sentence)
    corrections = of_cases(services().cluster, [path.case_id], path.collection, scope.firm)
    neighbours = similar.labelled_neighbours(case_index(), scope, stored, path.sentence)
    return Explanation(
        sentence=FoundSentence.of(stored.header, sentence),
        reasons=reasons(
            stored.header, sentence, corrected_fields(stored.case, corrections, path.sentence)
        ),
        neighbours=list(map(NeighbourView.of, neighbours)),
    )


@routes.post("/similar", needs="search")
def similar_sentences(body: SimilarRequest) -> SimilarReply:
    """The sentences most like one of a case, each in another court's own words, one to a case."""
    stored = stored_case(body.collection, body.id, vectors=True)
    found = similar.find_its_like(case_index(), caller().scope, stored, body.sentence, body.limit)
    return SimilarReply(
        results=[
            LikeView(
                case=case,
                sentence=FoundSentence.of(like.stored.header, like.sentence),
                similarity=round(like.similarity, 4),
            )
            for like, case in zip(found, found_cases([like.stored for like in found]), strict=True)
        ]
    )
