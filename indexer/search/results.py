"""What a search answers."""

from dataclasses import dataclass
from typing import Literal

from dispositive.core.case import Case, Sentence
from dispositive.indexer.research.standing import Standing
from dispositive.indexer.search.request import PartyResult

QueryKind = Literal["question", "keywords", "sentence", "name", "citation", "docket", "connectors"]
Effect = Literal["helps", "hurts", "neutral"]
Authority = Literal["above", "same", "elsewhere"]


@dataclass(frozen=True, slots=True)
class Reading:
    """How the query was read."""

    kind: QueryKind
    normalized: str
    explanation: str


@dataclass(frozen=True, slots=True)
class Quote:
    sentence: Sentence
    marks: tuple[tuple[int, int], ...]  # offsets of the matches in the sentence's text
    effect: Effect | None  # on the user's party
    before: str | None
    after: str | None


@dataclass(frozen=True, slots=True)
class PartyInCase:
    """Where the user's party stood in a case, and how it fared."""

    side: Literal["petitioner", "respondent"]
    description: str
    result: PartyResult


@dataclass(frozen=True, slots=True)
class Result:
    collection: str
    case: Case  # without its sentences
    standing: Standing
    quotes: tuple[Quote, ...]
    party: PartyInCase | None
    authority: Authority | None
    note: str | None


@dataclass(frozen=True, slots=True)
class Count:
    value: str  # as the filter takes it
    name: str
    count: int


@dataclass(frozen=True, slots=True)
class Page:
    results: tuple[Result, ...]
    reading: Reading
    total: int
    total_is: Literal["exact", "best"]
    unknown_outcomes: int
    counts: dict[str, list[Count]]
    notices: tuple[str, ...]
    next_cursor: str | None
