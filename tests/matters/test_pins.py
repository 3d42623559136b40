import csv
import io
from dataclasses import replace

import docx
import pytest

from dispositive.core.case import Decision
from dispositive.core.scope import Scope
from dispositive.indexer.records.shelf import RECORDS
from dispositive.indexer.store.cases_index import CaseIndex
from dispositive.workers.pipeline import reanalyse_now
from dispositive_client import Client, Json
from tests.api.service import RETALIATION, Service, demo_case, employment_case, refusal

WORDS = "Pretext means a lie, not a mistake."


class Desk:
    """A firm with one matter, and a collection of its own that holds one case."""

    def __init__(self, service: Service, name: str) -> None:
        self.service, self.collection = service, name
        self.host: Client = service.key(firm=name, scopes=["admin"], writable=[name])
        self.host.save_matter(
            "m", name="Ruiz", party="employer", issues=[RETALIATION], alerts=False
        )
        self.marlow = employment_case("marlow", "respondent", citation="999 F.4th 101")
        self.load(self.marlow)

    def load(self, *decisions: Decision) -> None:
        self.service.load(*decisions, collection=self.collection)

    def pin(self, words: str = WORDS, case_id: str = "marlow", note: str | None = None) -> Json:
        stored = CaseIndex(self.service.cluster).get(Scope((self.collection,)), None, case_id)
        number = next(number for number, text in enumerate(stored.texts) if words in text)
        return self.host.acting_for("ada").pin("m", case_id, number, note=note)

    @property
    def pins(self) -> list[Json]:
        return list(self.host.pins("m"))

    @property
    def memo(self) -> list[str]:
        return [line.text for line in docx.Document(io.BytesIO(self.host.memo("m"))).paragraphs]


@pytest.fixture
def desk(service: Service, request: pytest.FixtureRequest) -> Desk:
    return Desk(service, request.node.name[5:60])


def test_a_pin_holds_the_courts_words_with_their_pin_cite(desk: Desk) -> None:
    pin = desk.pin(note="For the reply")
    assert (pin["quotation"], pin["status"], pin["user"]) == (WORDS, "current", "ada")
    assert "999 F.4th 101, 104 (7th Cir. 2021)" in pin["citation"]
    assert desk.pin() == pin
    assert desk.pin(note="Second thoughts")["id"] == pin["id"]
    assert [pin["note"] for pin in desk.pins] == ["Second thoughts"]
    assert refusal(desk.host.pin, "m", "marlow", 10**9).code == "not_found"
    desk.host.unpin("m", pin["id"])
    assert desk.pins == []


def test_a_pin_outlives_a_rebuild_and_a_revision_of_other_words(desk: Desk) -> None:
    pin = desk.pin()
    reanalyse_now(desk.service.cluster, desk.service.analyzer, desk.collection, "marlow")
    assert desk.pins == [pin]
    longer = desk.marlow.text.replace(
        "I. Background\n\n", "I. Background\n\nFew facts are disputed. "
    )
    desk.load(replace(desk.marlow, text=longer))
    assert desk.pins == [pin | {"sentence": pin["sentence"] + 1}]
    assert desk.host.pin("m", "marlow", pin["sentence"], text=WORDS)["id"] == pin["id"]


def test_a_pin_is_marked_when_the_court_revises_its_words(desk: Desk) -> None:
    desk.pin()
    desk.load(replace(desk.marlow, text=desk.marlow.text.replace("a lie, not", "more than")))
    (pin,) = desk.pins
    assert (pin["status"], pin["quotation"], pin["sentence"]) == ("revised", WORDS, None)
    assert refusal(desk.host.pin, "m", "marlow", 0, text=WORDS).code == "conflict"
    assert any("has since revised" in line for line in desk.memo)


def test_a_pin_follows_a_revision_that_came_under_another_id(desk: Desk) -> None:
    desk.pin()
    desk.load(replace(desk.marlow, id="amended", text=desk.marlow.text.replace("Joliet", "Aurora")))
    assert [(pin["case_id"], pin["status"]) for pin in desk.pins] == [("amended", "current")]


def test_a_deleted_case_takes_its_words_out_of_the_pin(desk: Desk) -> None:
    desk.pin(note="Sealed later")
    desk.host.delete_case(desk.collection, "marlow")
    (pin,) = desk.pins
    assert (pin["status"], pin["quotation"], pin["note"]) == ("withdrawn", None, "Sealed later")
    ours = {"term": {"firm": desk.collection}}
    assert WORDS not in str(list(desk.service.cluster.scan(RECORDS, ours)))


def test_the_memo_passes_off_neither_a_dissent_nor_an_overruled_case_as_law(desk: Desk) -> None:
    desk.load(demo_case("state-v-kessandro"), demo_case("state-v-thibodeaux"))
    desk.pin(note="Tab\there, bell\x07 there")
    desk.pin("We hold", "state-v-kessandro")
    desk.pin("I would affirm", "state-v-thibodeaux")
    memo = desk.memo
    assert memo[0] == "Authority: Ruiz"
    assert "999 F.4th 101, 104" in memo[memo.index(f"“{WORDS}”") + 1]
    assert "Note: Tab\there, bell  there" in memo
    assert "From a dissent, not the court's opinion" in memo
    assert any(line.startswith("Overruled by") and "Thibodeaux" in line for line in memo)


def test_a_standard_reader_gets_the_csv_back_and_no_cell_is_a_formula(desk: Desk) -> None:
    name, note = 'Re "Blue Heron", Inc.', "C:\\files\nsecond line, § 5"
    desk.load(replace(desk.marlow, name=name))
    desk.pin(note=note)
    desk.pin("We disagree", note='=HYPERLINK("x")')
    text = desk.host.pins_csv("m").decode("utf-8-sig")
    first, second = csv.DictReader(io.StringIO(text, newline=""))
    assert (first["quotation"], first["case_name"], first["note"]) == (WORDS, name, note)
    assert second["note"] == '\'=HYPERLINK("x")'


def test_a_colleague_who_cannot_read_the_case_cannot_read_its_pin(desk: Desk) -> None:
    desk.pin()
    colleague = desk.service.key(firm=desk.collection)
    assert list(colleague.pins("m")) == []
    assert WORDS.encode() not in colleague.pins_csv("m")
