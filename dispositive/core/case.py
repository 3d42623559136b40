"""A decision as it is received, and the case that analysis makes of it."""

import hashlib
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from dispositive.core.vocabulary import (
    CaseType,
    Caution,
    CourtLevel,
    Disposition,
    Kind,
    Label,
    Part,
    Posture,
    Publication,
    Role,
    Side,
    Stage,
    TrialRole,
    Winner,
)


@dataclass(frozen=True, slots=True)
class Party:
    name: str | None = None
    trial_role: TrialRole = "unknown"
    kind: Kind = "unknown"


@dataclass(frozen=True, slots=True)
class Page:
    """A page of the source, and the offset in the text at which it begins."""

    start: int
    number: str


@dataclass(frozen=True, slots=True)
class Decision:
    """A decision's text with what its sender knows of it. What is given wins over our reading."""

    text: str
    id: str | None = None
    name: str | None = None
    court: str | None = None
    date: str | None = None  # YYYY, YYYY-MM or YYYY-MM-DD
    citation: str | None = None  # parallel citations are separated by "; "
    docket: str | None = None
    judge: str | None = None
    url: str | None = None
    pages: tuple[Page, ...] = ()  # the file's own pages; star pages are read from the text
    last_page: str | None = None  # in the reporter
    petitioner: Party | None = None
    respondent: Party | None = None
    winner: Winner | None = None
    case_type: CaseType | None = None
    posture: Posture | None = None
    disposition: Disposition | None = None
    merits: bool | None = None
    publication: Publication | None = None

    @property
    def case_id(self) -> str:
        """The given id, or else one that the same words always get."""
        return self.id or hashlib.sha256(" ".join(self.text.split()).encode()).hexdigest()[:20]


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence before it is labelled.

    `text` is the words at `start:end` of the decision, verbatim, less hard wraps, page furniture
    and footnote marks.
    """

    start: int
    end: int
    text: str
    paragraph: int  # counts from 0 through the decision
    page: str | None = None  # in the reporter, where the text has star pages
    slip_page: str | None = None  # in the court's own file
    paragraph_number: str | None = None  # as the court printed it
    footnote: str | None = None  # the note's number, or "" for an unnumbered note
    footnote_mark: int | None = None  # for a note, the offset of the mark that calls it


@dataclass(frozen=True, slots=True, kw_only=True)
class Sentence(Passage):
    index: int
    part: Part
    role: Role
    side: Side
    side_probabilities: dict[Side, float]
    label: Label | None
    critical: bool
    salience: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Caption:
    """What identifies a decision, and how much it weighs."""

    name: str | None = None
    court: str | None = None  # the resolved court's name, or else as written
    court_id: str | None = None
    court_level: CourtLevel = "unknown"
    jurisdiction: str | None = None
    date: str | None = None
    citation: str | None = None
    docket: str | None = None
    judge: str | None = None
    publication: Publication = "unknown"
    cautions: tuple[Caution, ...] = ()
    short_name: str | None = None  # as it is cited

    @property
    def cited_name(self) -> str | None:
        return self.short_name or self.name


@dataclass(frozen=True, slots=True, kw_only=True)
class Dispute:
    """Who fought over what, and how it ended."""

    stage: Stage = "unknown"
    petitioner: Party = field(default_factory=Party)
    respondent: Party = field(default_factory=Party)
    winner: Winner = "unknown"
    winner_confidence: float = 0.0
    winner_sentence: str | None = None  # the court's order, verbatim
    winner_sentence_index: int | None = None
    case_type: CaseType = "unknown"
    posture: Posture = "unknown"
    disposition: Disposition = "unknown"
    merits: bool | None = None
    result: str = "Result unknown"  # one plain line

    @property
    def parties(self) -> dict[Literal["petitioner", "respondent"], Party]:
        return {"petitioner": self.petitioner, "respondent": self.respondent}


@dataclass(frozen=True, kw_only=True)
class Case:
    """An analysed decision. The fields of its caption and dispute can be read as its own."""

    id: str
    caption: Caption
    dispute: Dispute
    sentences: tuple[Sentence, ...]
    url: str | None = None
    last_page: str | None = None

    def __getattr__(self, name: str) -> Any:
        if name in Caption.__dataclass_fields__:
            return getattr(self.caption, name)
        if name in Dispute.__dataclass_fields__:
            return getattr(self.dispute, name)
        raise AttributeError(f"A case has no field {name!r}")

    def as_json(self) -> dict[str, Any]:
        names = Sentence.__dataclass_fields__
        return {
            "id": self.id,
            **asdict(self.caption),
            **asdict(self.dispute),
            "url": self.url,
            "last_page": self.last_page,
            "sentences": [{name: getattr(s, name) for name in names} for s in self.sentences],
        }
