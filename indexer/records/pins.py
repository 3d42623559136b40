"""Sentences pinned to a matter. A pin keeps its own copy of the words, and is checked when read."""

from bisect import bisect_right
from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate
from typing import Any, Literal

from pydantic import BaseModel, Field

from dispositive.core.case import Case, Sentence
from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.scope import Scope
from dispositive.core.vocabulary import Side
from dispositive.indexer.records.matters import MATTERS, Matter
from dispositive.indexer.records.shelf import Record, Shelf, derived_id
from dispositive.indexer.research.standing import Standing, standings
from dispositive.indexer.search.cite import cite
from dispositive.indexer.search.results import Effect
from dispositive.indexer.search.voices import CAUTIONS, voice_of
from dispositive.indexer.store.cases import numeric_key
from dispositive.indexer.store.cases_index import CaseIndex
from dispositive.indexer.store.cases_packing import StoredCase
from dispositive.models.dispute.perspective import read_party

_CASES_AT_ONCE = 50


class Pin(Record):
    collection: str
    case_id: str
    sentence: int
    quotation: str  # empty once the case is deleted
    citation: str
    case_name: str | None
    side: Side
    caution: str | None
    note: str | None
    user: str | None


class CheckedPin(BaseModel):
    """A pin, set against the case as it stands now."""

    id: str
    created_at: datetime
    user: str | None = Field(description="Who pinned it.")
    note: str | None
    collection: str
    case_id: str
    case_name: str | None
    sentence: int | None = Field(description="Its index now; null if the words are gone.")
    quotation: str | None = Field(description="As it was pinned; null once the case is deleted.")
    citation: str
    status: Literal["current", "revised", "withdrawn"]
    result: str | None
    effect: Effect = Field(description="On the matter's party.")
    caution: str | None = Field(description="Set where these are not the court's own views.")
    warnings: list[str] = Field(description="From later cases, such as an overruling.")


PINS = Shelf("pin", Pin)


def add_pin(
    index: CaseIndex,
    matter: Matter,
    stored: StoredCase,
    number: int,
    note: str | None,
    user: str | None,
) -> Pin:
    """Pinning the same words again changes only the note, and that only if one is given."""
    case = stored.header
    if number >= len(stored.table):
        raise DispositiveError(
            Problem.not_found,
            f"The case has {len(stored.table)} sentences, counted from 0. Give a sentence's index.",
        )
    sentence = stored.sentence(number)
    pin = Pin(
        id=derived_id(matter.id, stored.collection, case.id, sentence.part, sentence.text),
        firm=matter.firm,
        matter=matter.id,
        collection=stored.collection,
        case_id=case.id,
        quotation=sentence.text,
        note=note,
        user=user,
        **_labels(case, sentence),
    )

    def renote(old: Pin | None, new: Pin) -> Pin:
        if old is None or not old.quotation:
            return new
        return old if note is None else old.model_copy(update={"note": note})

    (saved,) = PINS.change(index.cluster, [pin], renote)
    if not MATTERS.find(index.cluster, matter.firm, matter.id):  # purged meanwhile
        PINS.delete(index.cluster, saved)
        raise MATTERS.missing(matter.id)
    return saved


def _labels(case: Case, sentence: Sentence) -> dict[str, Any]:
    return {
        "sentence": sentence.index,
        "case_name": case.caption.cited_name,
        "citation": cite(case, sentence),
        "side": sentence.side,
        "caution": CAUTIONS.get(voice_of(sentence)),
    }


def check_pins(
    index: CaseIndex, scope: Scope, matter: Matter, pins: Sequence[Pin]
) -> list[CheckedPin]:
    checked = []
    for start in range(0, len(pins), _CASES_AT_ONCE):
        batch = [
            (numeric_key(p.collection, p.case_id), p) for p in pins[start : start + _CASES_AT_ONCE]
        ]
        cases = index.fetch(scope, {key for key, _ in batch})
        standing = dict(zip(cases, standings(index, scope, list(cases.values())), strict=True))
        checked += [
            _check(matter, pin, cases[key], standing[key])
            if key in cases and pin.quotation
            else _withdrawn(pin)
            for key, pin in batch
        ]
    return checked


def _check(matter: Matter, pin: Pin, stored: StoredCase, standing: Standing) -> CheckedPin:
    case, number = stored.header, locate(pin.quotation, pin.sentence, stored.texts)
    if number is not None:
        pin = pin.model_copy(update=_labels(case, stored.sentence(number)))
    ours = read_party(matter.party).side_in(case.dispute)
    effect = (
        "neutral"
        if ours is None or pin.side == "neutral"
        else "helps"
        if pin.side == ours
        else "hurts"
    )
    return CheckedPin.model_validate(
        pin.model_dump()
        | {
            "sentence": number,
            "status": "revised" if number is None else "current",
            "result": case.dispute.result,
            "effect": effect,
            "warnings": [warning.text for warning in standing.warnings],
        }
    )


def _withdrawn(pin: Pin) -> CheckedPin:
    gone = dict.fromkeys(("sentence", "quotation", "result"))
    return CheckedPin.model_validate(
        pin.model_dump() | gone | {"status": "withdrawn", "effect": "neutral", "warnings": []}
    )


def locate(words: str, near: int, texts: Sequence[str]) -> int | None:
    """The sentence in which these words now begin. A rebuild may cut sentences otherwise."""
    if same := [number for number, text in enumerate(texts) if text == words]:
        return min(same, key=lambda number: abs(number - near))
    squeezed = ["".join(text.split()) for text in texts]
    offset = "".join(squeezed).find("".join(words.split()))
    return bisect_right(list(accumulate(map(len, squeezed))), offset) if offset >= 0 else None
