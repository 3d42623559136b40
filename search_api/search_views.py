"""A search's results as the API shows them. Other features show cases and sentences alike."""

from dataclasses import fields
from typing import Any, Literal, Self

from pydantic import Field

from dispositive.core.case import Case, Sentence
from dispositive.indexer.research.standing import CaseWarning, Standing
from dispositive.indexer.search.cite import cite
from dispositive.indexer.search.results import (
    Authority,
    Count,
    Effect,
    Page,
    PartyInCase,
    Reading,
    Result,
)
from dispositive.indexer.search.voices import CAUTIONS, Voice, voice_of
from dispositive.indexer.store.cases_packing import StoredCase
from dispositive.search_api.schemas import CaseView, Schema, SentenceView

_SENTENCE_FIELDS = fields(Sentence)


class FoundCase(CaseView):
    """A case, with how it is cited and how it stands among the loaded cases."""

    full_citation: str = Field(examples=["Marsh v. Tolliver, 712 F.3d 455 (9th Cir. 2013)"])
    times_cited: int
    """By loaded cases."""
    warnings: tuple[CaseWarning, ...]
    """From loaded cases only. That there is none does not mean that this is good law."""

    @classmethod
    def found(cls, stored: StoredCase, standing: Standing) -> Self:
        return cls.standing(stored.header, stored.collection, standing)

    @classmethod
    def standing(cls, case: Case, collection: str, standing: Standing) -> Self:
        return cls.of(
            case,
            collection,
            full_citation=cite(case),
            times_cited=standing.times_cited,
            warnings=standing.warnings,
        )


class FoundSentence(SentenceView):
    """A sentence, with how to cite it and who speaks in it."""

    citation: str = Field(examples=["Marsh v. Tolliver, 712 F.3d 455, 460 (9th Cir. 2013)"])
    """With a pin where the source has one."""
    voice: Voice
    caution: str | None
    """What to show beside a sentence that is not the court's own view."""

    @classmethod
    def of(cls, case: Case, sentence: Sentence, **more: Any) -> Self:
        voice = voice_of(sentence)
        return cls(
            **{field.name: getattr(sentence, field.name) for field in _SENTENCE_FIELDS},
            citation=cite(case, sentence),
            voice=voice,
            caution=CAUTIONS.get(voice),
            **more,
        )


class QuoteView(FoundSentence):
    """A sentence that answers a search."""

    effect: Effect | None
    """On your party."""
    marks: tuple[tuple[int, int], ...]
    """The start and end of each match in `text`, counted in Unicode code points."""
    before: str | None
    after: str | None


class ResultView(Schema):
    case: FoundCase
    sentences: list[QuoteView]
    party: PartyInCase | None
    """Where your party stood in this case, and how it fared."""
    authority: Authority | None
    """Where the court stands to your forum."""
    note: str | None = Field(examples=["Won the point, lost the case"])

    @classmethod
    def of(cls, result: Result) -> Self:
        return cls(
            case=FoundCase.standing(result.case, result.collection, result.standing),
            sentences=[
                QuoteView.of(
                    result.case,
                    quote.sentence,
                    effect=quote.effect,
                    marks=quote.marks,
                    before=quote.before,
                    after=quote.after,
                )
                for quote in result.quotes
            ],
            party=result.party,
            authority=result.authority,
            note=result.note,
        )


class SearchReply(Schema):
    results: list[ResultView]
    reading: Reading
    """How the query was read."""
    total: int
    total_is: Literal["exact", "best"]
    """`exact`: every case that matches. `best`: the best by words and meaning, and every case that
    has all of the words, some side by side. The counts are of the same cases."""
    unknown_outcomes: int
    """Cases left out because we cannot say how your party fared. `result: unknown` shows them."""
    counts: dict[str, list[Count]]
    notices: tuple[str, ...]
    next_cursor: str | None

    @classmethod
    def of(cls, page: Page) -> Self:
        values = {field.name: getattr(page, field.name) for field in fields(page)}
        values["results"] = [ResultView.of(result) for result in page.results]
        return cls(**values)
