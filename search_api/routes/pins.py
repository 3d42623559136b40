"""A matter's pins, and their export."""

import flask
from pydantic import Field

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.records.matters import MATTERS, Matter
from dispositive.indexer.records.pins import PINS, CheckedPin, add_pin, check_pins, locate
from dispositive.indexer.records.shelf import may_see
from dispositive.indexer.store.cases_index import CaseIndex
from dispositive.search_api import exports
from dispositive.search_api.context import caller, services
from dispositive.search_api.routing import Routes
from dispositive.search_api.schemas import CollectionName, MatterPath, Paging, Schema

routes = Routes("Matters")

WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


class PinRequest(Schema):
    case_id: str = Field(min_length=1, max_length=512, examples=["cl-1"])
    collection: CollectionName | None = None
    """Needed only where two collections have that id."""
    sentence: int = Field(ge=0, examples=[12], description="The sentence's `index`.")
    text: str | None = Field(None, pattern=r"\S", max_length=100_000, examples=[None])
    """The words that you showed. If the case has changed since, they are pinned wherever they now
    stand, or else the reply is a 409."""
    note: str | None = Field(None, max_length=20_000, examples=["Use in the reply brief."])


class PinList(Schema):
    pins: list[CheckedPin]
    next_cursor: str | None


class PinPath(MatterPath):
    pin_id: str = Field(max_length=64)


def _open(path: MatterPath) -> tuple[CaseIndex, Matter]:
    cluster = services().cluster
    return CaseIndex(cluster), MATTERS.get(cluster, caller().scope, path.matter_id)


def _all_pins(path: MatterPath) -> tuple[Matter, list[CheckedPin]]:
    (index, matter), scope = _open(path), caller().scope
    pins = PINS.scan(index.cluster, firm=matter.firm, matter=matter.id)
    visible = sorted((pin for pin in pins if may_see(scope, pin)), key=lambda pin: pin.place)
    return matter, check_pins(index, scope, matter, visible)


def _download(content: bytes, media_type: str, name: str) -> flask.Response:
    response = flask.Response(content, mimetype=media_type)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@routes.post("/matters/<matter_id>/pins", needs="search", status=201, panel=True)
def pin_sentence(path: MatterPath, body: PinRequest) -> CheckedPin:
    """Pin a sentence to a matter.

    Pinning it again replaces the note, if one is given.
    """
    (index, matter), scope = _open(path), caller().scope
    stored = index.get(scope, body.collection, body.case_id)
    number = locate(body.text, body.sentence, stored.texts) if body.text else body.sentence
    if number is None:
        raise DispositiveError(
            Problem.conflict, "The court has revised those words. Open the case and choose again."
        )
    pin = add_pin(index, matter, stored, number, body.note, caller().user)
    flask.g.made = {"pin_id": pin.id}
    return check_pins(index, scope, matter, [pin])[0]


@routes.get("/matters/<matter_id>/pins", needs="search", panel=True)
def list_pins(path: MatterPath, query: Paging) -> PinList:
    """A matter's pins, oldest first, each checked against its case as it stands now."""
    (index, matter), scope = _open(path), caller().scope
    pins, cursor = PINS.page(index.cluster, scope, query.limit, query.cursor, matter=matter.id)
    return PinList(pins=check_pins(index, scope, matter, pins), next_cursor=cursor)


@routes.delete("/matters/<matter_id>/pins/<pin_id>", needs="search")
def unpin(path: PinPath) -> None:
    """Remove a pin."""
    index, matter = _open(path)
    pin = PINS.get(index.cluster, caller().scope, path.pin_id)
    if pin.matter != matter.id:
        raise PINS.missing(path.pin_id)
    PINS.delete(index.cluster, pin)


@routes.get("/matters/<matter_id>/memo.docx", needs="search", produces=(WORD,))
def export_memo(path: MatterPath) -> flask.Response:
    """The pins as a Word memo: for, against and other, with citations, cautions and notes."""
    return _download(exports.memo(*_all_pins(path)), WORD, "memo.docx")


@routes.get("/matters/<matter_id>/pins.csv", needs="search", produces=("text/csv",))
def export_pins(path: MatterPath) -> flask.Response:
    """The pins as CSV."""
    return _download(exports.pins_csv(_all_pins(path)[1]), "text/csv", "pins.csv")
