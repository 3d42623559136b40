"""Labelled cases: read them, check them, and carry their labels over to our own sentences."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import BaseModel, BeforeValidator, ValidationError, model_validator

from dispositive.core.case import Dispute, Party, Passage
from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.vocabulary import (
    ROLE_CODES,
    SIDE_CODES,
    Kind,
    Part,
    Role,
    Side,
    Stage,
    TrialRole,
    Winner,
)
from dispositive.models.neighbours import Integers
from dispositive.models.training.records import Record, numbered_records, records


def _spelled(short: Mapping[str | None, str]) -> BeforeValidator:
    """Accept a value's short code, and its name in any letter case."""

    def spell(value: object) -> object:
        value = value.strip().lower() if isinstance(value, str) else value
        return short.get(value, value) if isinstance(value, str | None) else value

    return BeforeValidator(spell)


_UNKNOWN = _spelled({None: "unknown", "none": "unknown"})


class LabelledSentence(BaseModel):
    start: int
    end: int
    part: Annotated[Part, _spelled({})] = "majority"
    role: Annotated[Role, _spelled({code.lower(): role for role, code in ROLE_CODES.items()})]
    side: Annotated[Side, _spelled({code: side for side, code in SIDE_CODES.items()})]
    key: bool = False


class LabelledParty(BaseModel):
    name: str | None = None
    trial_role: Annotated[TrialRole, _UNKNOWN] = "unknown"
    kind: Annotated[Kind, _UNKNOWN] = "unknown"


class Query(BaseModel):
    text: str
    answers: list[int]


class LabelledCase(BaseModel):
    id: Annotated[str, BeforeValidator(str)]
    text: str
    court: str | None = None
    stage: Annotated[Stage, _UNKNOWN] = "unknown"
    petitioner: LabelledParty | None = None
    respondent: LabelledParty | None = None
    winner: Annotated[Winner, _UNKNOWN] = "unknown"
    sentences: list[LabelledSentence]
    queries: list[Query] = []

    @model_validator(mode="after")
    def _offsets_fit(self) -> "LabelledCase":
        if not self.sentences:
            raise ValueError("no sentence is labelled")
        reached = 0
        for number, sentence in enumerate(self.sentences):
            if not reached <= sentence.start < sentence.end <= len(self.text):
                raise ValueError(
                    f"sentence {number} overlaps the one before or is outside the text"
                )
            reached = sentence.end
        if any(not 0 <= a < len(self.sentences) for query in self.queries for a in query.answers):
            raise ValueError("a query's answer is not the number of a sentence")
        return self

    @property
    def dispute(self) -> Dispute:
        petitioner, respondent = (
            Party(**party.model_dump()) if party else Party()
            for party in (self.petitioner, self.respondent)
        )
        return Dispute(
            stage=self.stage, petitioner=petitioner, respondent=respondent, winner=self.winner
        )

    @property
    def held_out(self) -> bool:
        """A tenth of the cases are kept from the weights, to tune what sits on top of them."""
        return zlib.crc32(self.id.encode()) % 10 == 0


def read_labelled(
    path: Path, corpus: Iterable[Record] = (), disputes: Path | None = None
) -> list[LabelledCase]:
    """The cases of a labelled file. Text and party kinds that it lacks are joined in by id."""
    rows = list(numbered_records(path))
    wanted = {row.get("id") for _, row in rows if "text" not in row}
    found = corpus if wanted else ()
    texts = {
        r["id"]: {"text": r["text"], "court": r.get("court")} for r in found if r["id"] in wanted
    }
    kinds = {record["id"]: record for record in records(disputes)} if disputes else {}
    cases = []
    for number, row in rows:
        for side in ("petitioner", "respondent"):
            if row.get(side) and (party := kinds.get(row.get("id"), {}).get(side)):
                row[side].setdefault("kind", party.get("kind"))
        try:
            cases.append(LabelledCase.model_validate(texts.get(row.get("id"), {}) | row))
        except ValidationError as error:
            first = error.errors()[0]
            field = ".".join(map(str, first["loc"])) or "the case"
            hint = " Put it in the line, or name a --corpus that has it." if field == "text" else ""
            raise DispositiveError(
                Problem.invalid_labels, f"{path}, line {number}: {field}: {first['msg']}.{hint}"
            ) from error
    if not cases:
        raise DispositiveError(Problem.invalid_labels, f"{path} holds no labelled case.")
    return cases


def align(
    spans: Sequence[Passage | LabelledSentence], others: Sequence[Passage | LabelledSentence]
) -> Integers:
    """For each span, the row of the other that overlaps it most, or -1 where none does."""
    starts, ends = np.array([(other.start, other.end) for other in others]).T
    rows = np.full(len(spans), -1)
    for row, span in enumerate(spans):
        overlap = np.minimum(ends, span.end) - np.maximum(starts, span.start)
        # A sentence that is broken by a footnote spans the note too: prefer the closer fit.
        fit = overlap - 1e-3 * (ends - starts) / (ends[-1] + 1)
        if overlap.max() > 0:
            rows[row] = fit.argmax()
    return rows
