"""What a search asks for. It is also the body of the HTTP request."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from dispositive.core import vocabulary as words

T = TypeVar("T")

LONGEST_QUERY = 4000

Stance = Literal["for", "against", "rule", "any"]
Mode = Literal["auto", "meaning", "keywords", "connectors"]
Sort = Literal["relevance", "newest", "oldest", "cited"]
PartyResult = Literal["won", "lost", "mixed", "unknown"]


def _as_typed(value: Any) -> Any:
    """A word of the vocabulary, from "Summary judgment" as well as from "summary_judgment"."""
    return "_".join(value.lower().replace("-", " ").split()) if isinstance(value, str) else value


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else [] if value is None else value


class _OrOne:
    """Says in a list's JSON schema that one value, or null, will do too."""

    def __get_pydantic_json_schema__(self, core: Any, handler: Any) -> Any:
        many = handler(core)
        return {"anyOf": [many, many["items"], {"type": "null"}]}


Text = Annotated[str, Field(max_length=200)]
Choice = Annotated[T, BeforeValidator(_as_typed)]
OneOrMore = Annotated[tuple[T, ...], Field(max_length=100), BeforeValidator(_as_list), _OrOne()]


class SearchRequest(BaseModel):
    """A search. Filters narrow one another; the values of one filter are alternatives."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    query: str = Field(min_length=1, max_length=LONGEST_QUERY, examples=["duty to defend"])
    """A question, keywords, a sentence, a case name, a citation, a docket number, or terms and
    connectors."""
    party: Text | None = Field(None, examples=["insurer"])
    """Whom you act for: a side, a trial role or a kind of party."""
    stance: Choice[Stance] = "for"
    """With a party: language that helps it from cases that it won (`for`), that hurts it from
    cases that it lost (`against`), or either (`any`). `rule` is statements of law, whoever won."""
    forum: Text | None = Field(None, examples=["N.D. Cal."])
    """Your court. Those above it come first, then its own decisions."""
    separate_opinions: bool = False
    """Search dissents and concurrences too."""
    mode: Choice[Mode] = "auto"
    """How to read the query. `keywords` needs every word, and `meaning` ignores connectors."""
    sort: Choice[Sort] = "relevance"
    limit: int = Field(10, ge=1, le=100)
    """Cases on a page."""
    sentences: int = Field(3, ge=1, le=20)
    """The most sentences to show of one case."""
    cursor: str | None = Field(None, max_length=10_000, examples=[None])
    """The last page's `next_cursor`, sent with the same search."""
    counts: bool = False
    """Count the cases under each value of each filter."""

    result: OneOrMore[Choice[PartyResult]] = ()
    """How the party fared."""
    winner: OneOrMore[Choice[words.Winner]] = ()
    label: OneOrMore[Choice[words.Label]] = ()
    critical: bool | None = None
    role: OneOrMore[Choice[words.Role]] = ()
    part: OneOrMore[Choice[words.Part]] = ()
    case_type: OneOrMore[Choice[words.CaseType]] = ()
    posture: OneOrMore[Choice[words.Posture]] = ()
    disposition: OneOrMore[Choice[words.Disposition]] = ()
    publication: OneOrMore[Choice[words.Publication]] = ()
    court: OneOrMore[Text] = ()
    """By id, name or abbreviation."""
    level: OneOrMore[Choice[words.CourtLevel]] = ()
    jurisdiction: OneOrMore[Text] = ()
    """`federal`, or a state's name or abbreviation."""
    collection: OneOrMore[Text] = ()
    date_from: Text | None = Field(None, examples=["1990"])
    """A year, a month or a day. Both ends of the range are included."""
    date_to: Text | None = Field(None, examples=[None])
    judge: Text | None = Field(None, examples=[None])
    party_name: Text | None = Field(None, examples=[None])
    docket: Text | None = Field(None, examples=[None])
