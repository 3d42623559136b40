from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from typing import Any

import pytest

from dispositive.core.case import Decision
from dispositive.indexer.records.alerts import ARRIVALS
from dispositive.indexer.records.matters import SEARCHES, SavedSearch
from dispositive.indexer.records.shelf import RECORDS, now
from dispositive.stack.processes import free_port
from dispositive.workers import addresses, alerts
from dispositive.workers.pipeline import reanalyse_now
from dispositive.workers.webhooks import RETRIES, deliver_due
from dispositive_client import Json, verify_webhook
from tests.api.service import Service, demo_case, employment_case, refusal
from tests.matters.receiver import Receiver, serving

ISSUE = "retaliation pretext"
MARLOW = employment_case("marlow", "respondent", date="2021-03-01")


class Firm:
    """A firm with a collection of its own. The test plays the sweeper, and moves its clock."""

    def __init__(self, service: Service, name: str) -> None:
        self.service, self.name = service, name
        self.key = service.operator.create_key(name, firm=name, scopes=["admin"], writable=[name])
        self.host = service.client(self.key["secret"])

    def load(self, *decisions: Decision) -> None:
        self.service.load(*decisions, collection=self.name)
        self.sweep()

    def sweep(self, seconds_later: float = 0) -> None:
        alerts.raise_alerts(self.service.cluster, now() + alerts.LULL)
        deliver_due(self.service.cluster, now() + timedelta(seconds=seconds_later))

    def alerts(self, *fields: str) -> list[Any]:
        return [tuple(alert[field] for field in fields) for alert in self.host.alerts()]

    def delivery(self, webhook: Json) -> Json:
        (delivery,) = self.host.deliveries(webhook["id"])
        return delivery


@pytest.fixture
def firm(service: Service, request: pytest.FixtureRequest) -> Iterator[Firm]:
    made = Firm(service, request.node.name[5:60])
    yield made
    service.cluster.delete_matching(RECORDS, {"match_all": {}})


def test_a_new_ruling_helps_one_matter_and_hurts_another(firm: Firm) -> None:
    firm.host.save_matter("ours", party="employer", issues=["riparian easement", ISSUE, "pretext"])
    firm.host.save_matter("theirs", party="employee", issues=[ISSUE])
    firm.host.save_matter("muted", party="employer", issues=[ISSUE], alerts=False)
    firm.host.save_matter("unrelated", party="employer", issues=["asbestos pension withdrawal"])
    firm.load(MARLOW, demo_case("luminara"))
    assert sorted(firm.alerts("matter", "effect", "issue")) == [
        ("ours", "helps", 1),
        ("theirs", "hurts", 0),
    ]
    (alert,) = firm.host.alerts(matter="ours")
    assert (alert["case"]["id"], alert["case"]["date"]) == ("marlow", "2021-03-01")
    assert alert["sentences"][0]["text"] in " ".join(MARLOW.text.replace("*104 ", "").split())


def test_a_ruling_whose_result_is_unknown_is_told_of_but_not_guessed(firm: Firm) -> None:
    firm.host.save_matter("m", party="employer", issues=[ISSUE])
    unfinished = MARLOW.text.partition("We disagree")[0] + (
        "In a retaliation case, pretext means that the employer's stated reason is a lie."
    )
    firm.load(replace(MARLOW, winner=None, text=unfinished))
    assert firm.alerts("effect") == [("matches",)]


def test_the_host_hears_once_whatever_happens_to_the_case_afterwards(firm: Firm) -> None:
    firm.host.save_search("s", "dispatcher /s harass!")
    firm.load(MARLOW, employment_case("sandoval", "respondent"))
    first = list(firm.host.alerts())
    assert [(alert["search"], alert["case"]["id"]) for alert in first] == [("s", "marlow")]
    firm.load(MARLOW)
    firm.load(replace(MARLOW, judge="Savarese"))
    reanalyse_now(firm.service.cluster, firm.service.analyzer, firm.name, "marlow")
    alerts.note_arrivals(firm.service.cluster, [(firm.name, "marlow")])  # as after a crash
    firm.service.cluster.refresh()
    firm.sweep()
    assert list(firm.host.alerts()) == first


def test_a_case_that_was_there_first_raises_none_when_it_is_touched(firm: Firm) -> None:
    firm.host.save_search("earlier", "riparian")
    firm.service.load(MARLOW, collection=firm.name)
    firm.host.save_search("s", "dispatcher")
    firm.load(replace(MARLOW, judge="Savarese"))
    firm.load(replace(MARLOW, id="amended", text=MARLOW.text.replace("Joliet", "Aurora")))
    assert firm.alerts("id") == []


def test_a_poller_gets_only_what_came_after_its_cursor(firm: Firm) -> None:
    firm.host.save_search("s", "retaliation")
    firm.load(MARLOW)
    (first,) = firm.host.alerts()
    assert list(firm.host.alerts(after=first["cursor"])) == []
    firm.load(employment_case("sandoval", "respondent"))
    assert [a["case"]["id"] for a in firm.host.alerts(after=first["cursor"])] == ["sandoval"]


def test_a_search_that_cannot_run_cannot_be_saved(firm: Firm) -> None:
    assert refusal(firm.host.save_search, "s", "(lease /s").code == "invalid_query"
    assert (
        refusal(firm.host.save_search, "s", "lease", court="Court of Owls").code == "unknown_court"
    )
    assert refusal(firm.host.save_search, "s", "lease", collection="theirs").code == "forbidden"
    assert refusal(firm.host.save_search, "s", "lease", matter="none").code == "not_found"


def test_with_nobody_watching_a_load_leaves_no_work(firm: Firm) -> None:
    firm.service.load(MARLOW, collection=firm.name)
    assert ARRIVALS.count(firm.service.cluster) == 0


def test_of_many_standing_searches_only_the_likely_are_run(
    firm: Firm, monkeypatch: pytest.MonkeyPatch
) -> None:
    queries = [f"zeugma{n}" if n % 2 else f"zeugma{n} /s lease" for n in range(300)] + [
        "dispatcher"
    ]
    saved = [
        SavedSearch(firm=firm.name, name=None, collections=(firm.name,), request={"query": query})
        for query in queries
    ]
    SEARCHES.put(firm.service.cluster, saved)
    run, answers = [], alerts.answers
    monkeypatch.setattr(
        alerts, "answers", lambda *args: run.append(args[3].query) or answers(*args)
    )
    firm.load(MARLOW)
    assert run == ["dispatcher"]
    assert firm.alerts("search") == [(saved[-1].id,)]


def test_a_saved_search_too_complex_to_run_holds_up_no_other(firm: Firm) -> None:
    choices = " or ".join(f'"the {number}"' for number in range(12))
    firm.host.save_search("vast", " /9 ".join([f"({choices})"] * 6))
    firm.host.save_search("modest", "retaliat! or pretext")
    firm.load(MARLOW)
    assert firm.alerts("search") == [("modest",)]


def test_a_refused_delivery_is_tried_again_at_intervals_under_one_id(firm: Firm) -> None:
    receiver = Receiver(503, 302)
    with serving(receiver) as url:
        webhook = firm.host.create_webhook(url)
        assert firm.host.create_webhook(url) == webhook
        firm.host.save_search("s", "dispatcher")
        firm.load(MARLOW)
        firm.sweep(seconds_later=-60)
        assert (len(receiver.heard), firm.delivery(webhook)["state"]) == (1, "pending")
        for day in (1, 2, 3):
            firm.sweep(seconds_later=day * 86400)
    (alert,) = firm.host.alerts()
    del alert["cursor"]
    assert [verify_webhook(webhook["secret"], *sent)["data"] for sent in receiver.heard] == [
        alert
    ] * 3
    assert {headers["Webhook-Id"] for headers, _ in receiver.heard} == {alert["id"]}
    delivery = firm.delivery(webhook)
    assert [attempt["status"] for attempt in delivery["attempts"]] == [503, 302, 200]
    assert (delivery["state"], delivery["due"]) == ("delivered", None)


def test_a_receiver_that_never_answers_is_given_up_on(firm: Firm) -> None:
    webhook = firm.host.create_webhook(f"http://127.0.0.1:{free_port()}/")
    firm.host.save_search("s", "dispatcher")
    firm.load(MARLOW)
    for day in range(1, len(RETRIES) + 3):
        deliver_due(firm.service.cluster, now() + timedelta(days=day))
    delivery = firm.delivery(webhook)
    assert (delivery["state"], len(delivery["attempts"])) == ("failed", len(RETRIES) + 1)


def test_a_name_that_turns_out_to_be_internal_is_not_connected_to(
    firm: Firm, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(addresses, "resolve", lambda _: ["127.0.0.1"])
    receiver = Receiver()
    with serving(receiver) as url:
        assert (
            refusal(firm.host.create_webhook, url.replace("127.0.0.1", "localhost")).status == 400
        )
        webhook = firm.host.create_webhook(url.replace("http://127.0.0.1", "https://cases.example"))
        firm.host.save_search("s", "dispatcher")
        firm.load(MARLOW)
    assert "leads to an internal address" in firm.delivery(webhook)["attempts"][0]["error"]
    assert receiver.heard == []


def test_a_webhook_carries_only_what_its_key_can_see_and_while_it_lasts(firm: Firm) -> None:
    receiver, operator = Receiver(), firm.service.operator
    with serving(receiver) as url:
        firm.host.create_webhook(url)
        firm.service.key(firm=firm.name, scopes=["admin"]).create_webhook(url)
        firm.service.key(firm="rival", scopes=["admin"], collections=[firm.name]).create_webhook(
            url
        )
        firm.host.save_search("s", "retaliation")
        firm.load(MARLOW)
        assert len(receiver.heard) == 1
        operator.revoke_key(firm.key["id"])
        firm.load(employment_case("sandoval", "respondent"))
    assert len(receiver.heard) == 1


def test_a_purged_matter_is_gone_with_all_that_hung_on_it(firm: Firm) -> None:
    host, receiver = firm.host, Receiver(503, 503)
    with serving(receiver) as url:
        host.create_webhook(url)
        host.save_matter("doomed", party="employer", issues=[ISSUE])
        host.save_search("s", "dispatcher", matter="doomed")
        firm.load(MARLOW)
        host.pin("doomed", "marlow", 9)
        host.purge_matter("doomed")
        firm.sweep(seconds_later=86400)
    assert len(receiver.heard) == 2
    for call in (
        host.matter,
        host.authority,
        host.pins,
        host.memo,
        host.pins_csv,
        host.purge_matter,
    ):
        assert refusal(call, "doomed").code == "not_found"
    assert "doomed" not in str(list(firm.service.cluster.scan(RECORDS, {"match_all": {}})))


def test_a_deleted_case_takes_its_alerts_with_it(firm: Firm) -> None:
    firm.host.save_search("s", "dispatcher")
    firm.load(MARLOW)
    assert firm.alerts("search") == [("s",)]
    firm.host.delete_case(firm.name, "marlow")
    assert firm.alerts("search") == []
