"""What the research routes share: finding a case, and showing cases and neighbours."""

from collections.abc import Sequence

from pydantic import Field

from dispositive.core.vocabulary import Label, Role
from dispositive.indexer.research.standing import standings
from dispositive.indexer.research.votes import Neighbour
from dispositive.indexer.search.voices import CAUTIONS, voice_of
from dispositive.indexer.store.cases_index import CaseIndex
from dispositive.indexer.store.cases_packing import StoredCase
from dispositive.indexer.store.generations import require_encoder
from dispositive.search_api.context import caller, services
from dispositive.search_api.schemas import CollectionName, Schema
from dispositive.search_api.search_views import FoundCase


class NamedCase(Schema):
    id: str = Field(min_length=1, max_length=512, examples=["cl-1"])
    collection: CollectionName | None = None
    """Needed only where several collections have that id."""


class NeighbourView(Schema):
    """A labelled sentence of another case."""

    collection: str
    id: str
    name: str | None
    sentence_index: int
    text: str
    role: Role
    caution: str | None = Field(description="Set where the words are not the court's own view.")
    label: Label
    distance: float = Field(description="Euclidean, over meaning and role; 0 is the same.")
    weight: float = Field(description="Its share of the vote.")

    @classmethod
    def of(cls, neighbour: Neighbour) -> "NeighbourView":
        stored = neighbour.stored
        sentence = stored.sentence(neighbour.sentence)
        return cls(
            collection=stored.collection,
            id=stored.source["id"],
            name=stored.header.caption.cited_name,
            sentence_index=neighbour.sentence,
            text=sentence.text,
            role=sentence.role,
            caution=CAUTIONS.get(voice_of(sentence)),
            label=neighbour.label,
            distance=round(neighbour.distance, 6),
            weight=round(neighbour.weight, 6),
        )


def case_index() -> CaseIndex:
    return CaseIndex(services().cluster)


def vector_index() -> CaseIndex:
    """The index, once it is known to hold this model's vectors."""
    index = case_index()
    require_encoder(index.cluster, index.info)
    return index


def stored_case(collection: str | None, case_id: str, vectors: bool = False) -> StoredCase:
    return case_index().get(caller().scope, collection, case_id, vectors=vectors)


def found_cases(cases: Sequence[StoredCase]) -> list[FoundCase]:
    """Each case with its warnings, so that no route shows one without them."""
    found = standings(case_index(), caller().scope, cases)
    return [
        FoundCase.found(stored, standing) for stored, standing in zip(cases, found, strict=True)
    ]
