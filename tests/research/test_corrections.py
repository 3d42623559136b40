import json
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from dispositive.cli import main
from dispositive.core.case import Decision
from dispositive.core.scope import Scope
from dispositive.indexer.research.corrections.records import correct_winner
from dispositive.indexer.store.cases_index import CaseIndex
from dispositive.indexer.store.cluster import Cluster
from dispositive.indexer.store.generations import begin_generation, generations
from dispositive.models.analyzer import Analyzer
from dispositive.models.training.labelled import read_labelled
from dispositive.workers.deletion import delete_case
from dispositive.workers.pipeline import load, load_now, reanalyse_now
from dispositive.workers.rebuilding import advance, queue_again
from dispositive_client import Client
from tests.api.service import EMPLOYEE, EMPLOYER, Service, employment_case, refusal

CASE = employment_case("marlow", "petitioner")
ID = CASE.case_id


@pytest.fixture
def law(service: Service, request: pytest.FixtureRequest) -> str:
    """A collection of shared law for this test alone."""
    name = request.node.name[-40:].strip("_")
    service.load(CASE, collection=name)
    return name


def firm(service: Service, name: str, law: str) -> Client:
    return service.key(
        firm=name, scopes=["search", "ingest"], collections=[law], writable=[f"{name}-own"]
    )


def reasoning(client: Client, law: str) -> dict:
    """The longest sentence, and a side that it was not given."""
    sentence = max(client.case(ID, law)["sentences"], key=lambda found: len(found["text"]))
    return sentence | {"other": "respondent" if sentence["side"] == "petitioner" else "petitioner"}


def winners(client: Client, law: str) -> list[str]:
    results = client.search("retaliation", collection=law)["results"]
    return [result["case"]["winner"] for result in results]


def test_a_corrected_winner_shows_at_once_to_that_firm_alone(service: Service, law: str) -> None:
    hale, orr = firm(service, "hale", law), firm(service, "orr", law)
    original = orr.case(ID, law)
    correction = hale.correct(ID, winner="Respondent")
    assert (winners(hale, law), winners(orr, law)) == (["respondent"], ["petitioner"])
    assert hale.coverage()["cases"] == 1
    assert {s["label"] for s in hale.case(ID, law)["sentences"]} <= {
        "lose_negative",
        "lose_positive",
        None,
    }
    assert "Your firm recorded that" in " ".join(hale.explain(ID, 20, law)["reasons"])
    assert orr.case(ID, law) == original
    assert list(orr.list_corrections()) == []
    assert refusal(orr.undo_correction, correction["correction_id"]).code == "not_found"

    hale.undo_correction(correction["correction_id"])
    assert hale.case(ID, law) == original
    assert (winners(hale, law), list(hale.list_corrections())) == (["petitioner"], [])


def test_the_loading_firms_corrections_do_not_reach_those_it_shares_with(
    service: Service, law: str
) -> None:
    orr = firm(service, "orr", law)
    original, sentence = orr.case(ID, law), reasoning(orr, law)
    made = service.operator.correct(ID, law, sentence=sentence["index"], side=sentence["other"])
    reanalyse_now(service.cluster, service.analyzer, law, ID)
    assert orr.case(ID, law) == original
    service.operator.undo_correction(made["correction_id"])


def test_a_label_survives_a_new_analysis_and_a_revision_that_moves_it(
    service: Service, law: str
) -> None:
    hale = firm(service, "moves", law)
    sentence = reasoning(hale, law)
    hale.correct(ID, sentence=sentence["index"], side="petitioner")
    hale.correct(ID, sentence=sentence["index"], role="holding")

    def labels() -> tuple:
        now = reasoning(hale, law)
        return now["role"], now["side"], now["label"], now["critical"]

    corrected = ("holding", "petitioner", "win_positive", True)
    assert labels() == corrected
    reanalyse_now(service.cluster, service.analyzer, law, ID)
    assert labels() == corrected
    opening = CASE.text.index("\n\n", len(CASE.text) // 8)
    moved = f"{CASE.text[:opening]}\n\nThe opinion is amended.{CASE.text[opening:]}"
    service.load(replace(CASE, text=moved), collection=law)
    assert labels() == corrected
    (listed,) = hale.list_corrections(ID)
    assert (listed["sentence"], listed["lapsed"]) == (reasoning(hale, law)["index"], False)
    assert listed["sentence"] != sentence["index"]

    cut = CASE.text[: sentence["start"]] + CASE.text[sentence["end"] :]
    service.load(replace(CASE, text=cut), collection=law)
    assert [found["lapsed"] for found in hale.list_corrections(ID)] == [True]


def test_a_revision_under_a_new_id_keeps_the_corrections(service: Service) -> None:
    first = replace(CASE, court="ca9", docket="21-77")
    service.load(first, collection="renamed")
    hale = firm(service, "follows", "renamed")
    hale.correct(ID, winner="respondent")
    revision = replace(first, id="amended", text=f"As amended.\n\n{CASE.text}")
    service.load(revision, collection="renamed")
    assert [found["id"] for found in hale.list_corrections()] == ["amended"]
    assert winners(hale, "renamed") == ["respondent"]
    hale.correct("amended", winner="mixed")
    assert winners(hale, "renamed") == ["mixed"]
    (only,) = hale.list_corrections()
    hale.undo_correction(only["correction_id"])
    assert winners(hale, "renamed") == ["petitioner"]


def test_corrections_are_carried_into_a_new_index(cluster: Cluster, analyzer: Analyzer) -> None:
    index, hale = CaseIndex(cluster), Scope(("default",), "hale")
    load_now(cluster, analyzer, [CASE])
    correct_winner(cluster, hale, index.get(hale, None, ID), "respondent", None)
    begin_generation(cluster, analyzer.info)
    for _ in range(2):  # the second round finds nothing left, and puts the new index in place
        behind = [original.key for original in advance(cluster, analyzer.info, 10)]
        load(cluster, analyzer, [original.key for original in queue_again(cluster, behind)])
    cluster.refresh()
    assert len(generations(cluster, analyzer.info)) == 1
    assert index.get(hale, None, ID).header.dispute.winner == "respondent"
    assert index.get(Scope(("default",)), None, ID).header.dispute.winner == "petitioner"


def test_a_correction_relabels_a_like_sentence_in_the_firms_next_case(
    service: Service, law: str
) -> None:
    hale = firm(service, "learns", law)
    sentence = reasoning(hale, law)
    hale.correct(ID, sentence=sentence["index"], side="petitioner", role="issue")
    # In the next case it is the employer that appeals, and one word differs.
    text = f"The employer appeals.\n\nHere {sentence['text']}\n\nThe judgment is affirmed."
    later = Decision(text, id=ID, petitioner=EMPLOYER, respondent=EMPLOYEE)
    load_now(service.cluster, service.analyzer, [later], "learns-own", firm="learns")
    taught = reasoning(hale, "learns-own")
    assert (taught["role"], taught["side_probabilities"]["respondent"]) == ("issue", 1)
    assert reasoning(service.operator, "learns-own")["role"] != "issue"
    assert (
        hale.case(ID, "learns-own")["sentences"][0]
        == (service.operator.case(ID, "learns-own")["sentences"][0])
    )


def test_deleting_a_case_removes_its_copies_and_corrections(service: Service, law: str) -> None:
    hale = firm(service, "loses", law)
    hale.correct(ID, winner="mixed")
    delete_case(service.cluster, service.analyzer.info, law, ID)
    assert (winners(hale, law), list(hale.list_corrections())) == ([], [])


def test_the_export_can_be_trained_on(
    service: Service, law: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    hale = firm(service, "exports", law)
    sentence = reasoning(hale, law)
    monkeypatch.setattr("dispositive.cli.commands.corrections.connect", lambda: hale)
    path, run = tmp_path / "corrected.jsonl", CliRunner().invoke
    run(main, f"corrections add {ID} --sentence {sentence['index']} --side respondent --role law")
    assert "side: respondent" in " ".join(run(main, "corrections list").stdout.split())
    run(main, ["corrections", "export", str(path)])
    record = json.loads(path.read_text())
    (row,) = [row for row in record["sentences"] if row["corrected"]]
    assert (row["role"], row["side"]) == ("L", "-")
    assert record["text"][row["start"] : row["end"]].split() == sentence["text"].split()
    assert len(read_labelled(path)) == 1
    assert firm(service, "orr", law).export_corrections() == b""


def test_what_cannot_be_corrected_is_refused(service: Service, law: str) -> None:
    hale = firm(service, "errs", law)
    for change in ({}, {"sentence": 3}, {"side": "neutral"}, {"winner": "mixed", "sentence": 3}):
        assert refusal(hale.correct, ID, **change).code == "invalid_request"
    heading = {"sentence": 0, "role": "boilerplate", "side": "petitioner"}
    assert "helps neither side" in refusal(hale.correct, ID, **heading).detail
    assert refusal(hale.correct, ID, sentence=9999, side="neutral").code == "not_found"
    assert refusal(service.key(collections=[law]).correct, ID, winner="mixed").code == "forbidden"
    assert list(hale.list_corrections()) == []
