"""A firm's corrections of who won and of sentences' labels."""

import json
from datetime import datetime
from typing import Self

import flask
from pydantic import Field, model_validator

from dispositive.core import vocabulary as words
from dispositive.indexer.research.corrections import records
from dispositive.indexer.research.corrections.export import training_records
from dispositive.indexer.research.corrections.records import CORRECTIONS, Correction, firm_wide
from dispositive.indexer.research.similar import sentence_of
from dispositive.indexer.search.request import Choice
from dispositive.search_api.context import caller, services
from dispositive.search_api.research_views import NamedCase, case_index, stored_case, vector_index
from dispositive.search_api.routing import Routes
from dispositive.search_api.schemas import CollectionName, Paging, Schema
from dispositive.workers.pipeline import reanalyse_now

routes = Routes("Corrections")

_JSON_LINES = "application/x-ndjson"


class CorrectionRequest(NamedCase):
    winner: Choice[words.Winner] | None = Field(None, examples=["respondent"])
    sentence: int | None = Field(None, ge=0, le=1_000_000, examples=[None])
    """The `index` of the sentence whose `side` or `role` is corrected."""
    side: Choice[words.Side] | None = Field(None, examples=[None])
    role: Choice[words.Role] | None = Field(None, examples=[None])

    @model_validator(mode="after")
    def _one_target(self) -> Self:
        of_sentence = self.sentence is not None
        if of_sentence == bool(self.winner) or of_sentence != bool(self.side or self.role):
            raise ValueError("Give either `winner`, or `sentence` with its `side` or `role`")
        return self


class CorrectionView(Schema):
    correction_id: str
    collection: str
    id: str = Field(description="The case's.")
    winner: words.Winner | None
    sentence: int | None
    text: str | None
    side: words.Side | None
    role: words.Role | None
    lapsed: bool = Field(description="The court has revised those words, so it has no effect.")
    user: str | None
    created_at: datetime

    @classmethod
    def of(cls, correction: Correction) -> Self:
        fields = correction.model_dump(include=set(cls.model_fields) - {"id"})
        return cls(correction_id=correction.id, id=correction.case_id, **fields)


class CorrectionFilter(Paging):
    id: str | None = Field(None, max_length=512, description="Only those of this case.")
    collection: CollectionName | None = None


class CorrectionList(Schema):
    corrections: list[CorrectionView]
    next_cursor: str | None


class CorrectionPath(Schema):
    correction_id: str = Field(max_length=64)


@routes.post("/corrections", needs="ingest", status=201)
def correct(body: CorrectionRequest) -> CorrectionView:
    """Correct who won a case, or a sentence's side or role.

    Searches show it when this returns, to your firm alone. The case may be in any collection that
    you can read.
    """
    cluster, asking = vector_index().cluster, caller()
    stored = stored_case(body.collection, body.id)
    if body.winner:
        correction = records.correct_winner(cluster, asking.scope, stored, body.winner, asking.user)
    else:
        sentence = sentence_of(stored, body.sentence or 0)
        correction = records.correct_sentence(
            cluster, asking.scope, stored, sentence, body.role, body.side, asking.user
        )
    reanalyse_now(cluster, services().analyzer, stored.collection, body.id)
    return CorrectionView.of(correction)


@routes.get("/corrections", needs="search")
def list_corrections(query: CorrectionFilter) -> CorrectionList:
    """Your firm's corrections, oldest first."""
    found, cursor = CORRECTIONS.page(
        services().cluster,
        firm_wide(caller().scope),
        query.limit,
        query.cursor,
        case_id=query.id,
        collection=query.collection,
    )
    return CorrectionList(corrections=list(map(CorrectionView.of, found)), next_cursor=cursor)


@routes.delete("/corrections/<correction_id>", needs="ingest")
def undo_correction(path: CorrectionPath) -> None:
    """Undo a correction."""
    cluster = vector_index().cluster
    correction = CORRECTIONS.get(cluster, firm_wide(caller().scope), path.correction_id)
    # It is removed last, so that an undo that fails half way can be asked for again.
    CORRECTIONS.put(cluster, [correction.model_copy(update={"undone": True})])
    reanalyse_now(cluster, services().analyzer, correction.collection, correction.case_id)
    CORRECTIONS.delete(cluster, correction)


@routes.get("/corrections/export", needs="search", produces=(_JSON_LINES,))
def export_corrections() -> flask.Response:
    """Your firm's corrected cases, one a line, in the form that `dispositive train` reads."""
    found = training_records(case_index(), caller().scope)
    return flask.Response([json.dumps(record) + "\n" for record in found], mimetype=_JSON_LINES)
