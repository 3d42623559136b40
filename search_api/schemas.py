"""The shapes that several routes share."""

from dataclasses import fields
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field

from dispositive.core import vocabulary as words
from dispositive.core.case import Case, Party
from dispositive.indexer.store.identity import NAME_PATTERN

CollectionName = Annotated[str, Field(pattern=NAME_PATTERN, examples=["default"])]
FirmName = Annotated[str, Field(pattern=NAME_PATTERN, examples=["hale-and-orr"])]
# An id of the host application's choosing. Its length keeps a stored id within 512 bytes.
HostId = Annotated[str, Field(min_length=1, max_length=100, examples=["2024-0117"])]


class Schema(BaseModel):
    """A request or a reply. A field that we do not know is refused, never ignored."""

    model_config = ConfigDict(
        extra="forbid",
        from_attributes=True,
        allow_inf_nan=False,
        use_attribute_docstrings=True,
        serialize_by_alias=True,
        json_schema_serialization_defaults_required=True,
    )


class CasePath(Schema):
    collection: CollectionName
    case_id: str = Field(min_length=1, max_length=512, examples=["cl-1"])


class MatterPath(Schema):
    matter_id: HostId


class Paging(Schema):
    limit: int = Field(100, ge=1, le=500)
    cursor: str | None = Field(None, max_length=2000, description="The last page's `next_cursor`.")


class SentenceView(Schema):
    """A sentence, verbatim, with what it is and whom it helps."""

    index: int = Field(description="Its place in the case, from 0.")
    text: str = Field(examples=["We hold that the officers are entitled to qualified immunity."])
    start: int = Field(description="Its offset in the stored text.")
    end: int
    paragraph: int
    page: str | None = Field(None, description="In the reporter, where the text has star pages.")
    slip_page: str | None = Field(None, description="In the court's own file.")
    paragraph_number: str | None = Field(None, description="As the court printed it.")
    footnote: str | None = Field(None, description="The note's number, if it is in one.")
    footnote_mark: int | None = Field(
        None, description="The offset of the mark that calls its note."
    )
    part: words.Part
    role: words.Role
    side: words.Side = Field(description="Whom it helps.")
    side_probabilities: dict[words.Side, float]
    label: words.Label | None = Field(description="Null without a side or a single winner.")
    critical: bool = Field(description="It helps the side that won.")
    salience: float = Field(description="0 to 1: how likely a lawyer is to quote it.")


class CaseView(Schema):
    """A decision: what identifies it, who fought over what, and how it ended."""

    collection: str = Field(examples=["default"])
    id: str
    name: str | None = Field(examples=["Ida MARSH, Appellant, v. Tom TOLLIVER et al."])
    short_name: str | None = Field(description="As it is cited.", examples=["Marsh v. Tolliver"])
    court: str | None
    court_id: str | None = Field(examples=["ca9"])
    court_level: words.CourtLevel
    jurisdiction: str | None = Field(examples=["federal"])
    date: str | None = Field(description="YYYY, YYYY-MM or YYYY-MM-DD.", examples=["2021-03-01"])
    citation: str | None
    docket: str | None
    judge: str | None
    publication: words.Publication
    cautions: tuple[words.Caution, ...]
    url: str | None = None
    stage: words.Stage
    petitioner: Party
    respondent: Party
    winner: words.Winner
    winner_confidence: float
    winner_sentence: str | None = Field(description="The court's order, verbatim.")
    winner_sentence_index: int | None
    case_type: words.CaseType
    posture: words.Posture
    disposition: words.Disposition
    merits: bool | None
    result: str = Field(examples=["Summary judgment for the employer affirmed"])

    @classmethod
    def of(cls, case: Case, collection: str, **more: Any) -> Self:
        flat = {
            field.name: getattr(half, field.name)
            for half in (case.caption, case.dispute)
            for field in fields(half)
        }
        return cls(collection=collection, id=case.id, url=case.url, **flat, **more)
