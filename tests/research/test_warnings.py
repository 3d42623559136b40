import json
import lzma
from dataclasses import replace
from pathlib import Path

import pytest

from dispositive.core.case import Decision
from dispositive.workers.deletion import delete_case
from tests.api.service import Service, demo_case

OLD, NEW = demo_case("state-v-kessandro"), demo_case("state-v-thibodeaux")


def warnings(service: Service, collection: str, *also: str) -> list[dict]:
    client = service.key(collections=[collection, *also])
    return client.case(OLD.id, collection)["case"]["warnings"]


@pytest.mark.parametrize(("collection", "order"), [("forward", (OLD, NEW)), ("back", (NEW, OLD))])
def test_an_overruled_case_carries_the_warning_whichever_was_loaded_first(
    service: Service, collection: str, order: tuple[Decision, ...]
) -> None:
    for decision in order:
        service.load(decision, collection=collection)
    (warning,) = warnings(service, collection)
    assert (warning["kind"], warning["by"]["id"]) == ("overruled", NEW.id)
    assert warning["sentence"].startswith("We therefore overrule State v. Kessandro")
    found = service.key(collections=[collection]).search("9001 P.3d 330")["results"]
    assert found[0]["case"]["warnings"] == [warning]


def test_a_warning_stays_within_the_callers_collections(service: Service) -> None:
    service.load(OLD, collection="public")
    service.load(NEW, collection="theirs")
    assert warnings(service, "public") == []
    assert len(warnings(service, "public", "theirs")) == 1


def test_a_revised_or_deleted_case_takes_its_warning_with_it(service: Service) -> None:
    softened = replace(NEW, text=NEW.text.replace("We therefore overrule", "We leave in place"))
    service.load(OLD, softened, collection="changing")
    assert warnings(service, "changing") == []
    service.load(NEW, collection="changing")
    assert len(warnings(service, "changing")) == 1
    service.load(softened, collection="changing")
    assert warnings(service, "changing") == []
    service.load(NEW, collection="changing")
    delete_case(service.cluster, service.analyzer.info, "changing", NEW.id)
    assert warnings(service, "changing") == []


def test_a_reversed_case_carries_the_order_that_reversed_it(service: Service) -> None:
    below = Decision(
        "The lease did not allow the tenant to withhold rent. The judgment is affirmed.",
        id=OLD.id,
        name="Wexcombe v. Tarrant",
        court="ca9",
        date="2018-05-01",
        citation="9003 F.4th 40",
    )
    above = Decision(
        "Justice Orr delivered the opinion of the Court.\n\nTarrant withheld her rent, and "
        "Wexcombe sued. The Court of Appeals affirmed a judgment for him. 9003 F. 4th 40 (2018). "
        "We granted certiorari.\n\nThe judgment of the Court of Appeals is reversed.",
        id="above",
        name="Tarrant v. Wexcombe",
        court="scotus",
        date="2019-06-03",
        disposition="reversed",
    )
    service.load(above, below, collection="appeal")
    (warning,) = warnings(service, "appeal")
    assert warning["text"] == "Reversed by Tarrant v. Wexcombe (2019)"
    assert warning["sentence"] == "The judgment of the Court of Appeals is reversed."


def test_barnette_overrules_gobitis(shared: Path, service: Service) -> None:
    wanted = ("us-310-586", "us-319-624")
    with lzma.open(shared / "corpus" / "courtlistener-1922-44.jsonl.xz", "rt") as lines:
        records = [json.loads(line) for line in lines if any(id in line[:40] for id in wanted)]
    fields = ("text", "id", "name", "court", "date", "citation")
    service.load(*(Decision(*map(record.get, fields)) for record in records), collection="flag")
    (warning,) = service.operator.case(wanted[0], "flag")["case"]["warnings"]
    assert (warning["kind"], warning["by"]["id"]) == ("overruled", wanted[1])
    assert service.operator.case(wanted[1], "flag")["case"]["warnings"] == []
