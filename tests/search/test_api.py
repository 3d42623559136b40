"""Search through HTTP, the client and the command, with the shipped model."""

import json

import pytest
from click.testing import CliRunner

from dispositive.cli.commands import search as search_command
from dispositive.core.case import Decision
from tests.api.service import RETALIATION, demo_case, employment_case, refusal, service  # noqa: F401

SHUT_OUT = "The tenant was shut out of her apartment without any notice."


@pytest.fixture(scope="module")
def client(service):  # noqa: F811
    lease = f"OPINION\n\nThe hearing was held in May. {SHUT_OUT}\n\nThe judgment is reversed."
    service.load(employment_case("marlow", "respondent"), Decision(lease, id="lease"))
    service.load(Decision("OPINION\n\nThe gondola was seaworthy.", id="own"), collection="private")
    return service.key(collections=["default"])


def test_a_result_is_ready_for_a_brief(client):
    reply = client.search(RETALIATION, party="employer", sentences=5)
    result = reply["results"][0]
    assert (result["case"]["id"], result["party"]["result"]) == ("marlow", "won")
    text = " ".join(demo_case("marlow").text.split())
    for sentence in result["sentences"]:
        assert sentence["text"][:30] in text
        assert sentence["effect"] == "helps"
        assert (sentence["caution"] is None) == (sentence["voice"] == "court")
        assert "Marlow v. Tern Harbor" in sentence["citation"]


def test_other_words_for_the_same_thing_find_the_sentence(client):
    result = client.search("landlord evicted a renter without warning")["results"][0]
    assert result["sentences"][0]["text"] == SHUT_OUT


@pytest.mark.parametrize("query", ["qwfp zxcv blorft", "mango sorbet recipe", "gondola"])
def test_nonsense_and_other_collections_give_an_empty_page(client, query):
    reply = client.search(query)
    assert (reply["results"], reply["total"]) == ([], 0)


def test_errors_name_their_cause(client):
    error = refusal(client.search, "lease & (tenant /s notice")
    assert (error.status, error.code, error.problem["position"]) == (400, "invalid_query", 8)
    assert refusal(client.search, "gondola", collection="private").status == 403
    assert "role" in refusal(client.search, "lease", role="musing").detail


def test_the_client_follows_cursors(client):
    found = client.search_all("judgment or hearing or retaliation", limit=1)
    assert sorted(result["case"]["id"] for result in found) == ["lease", "marlow"]


def test_the_command_prints_for_people_and_for_programs(client, monkeypatch):
    monkeypatch.setattr(search_command, "connect", lambda: client)
    words = ["tenant", "/s", "notice"]
    shown = CliRunner().invoke(search_command.command, [*words, "--counts", "--context"])
    assert "The tenant was shut out" in shown.output
    assert "1 matching case." in shown.output
    printed = CliRunner().invoke(search_command.command, [*words, "--json"])
    assert json.loads(printed.output)["results"][0]["sentences"][0]["text"] == SHUT_OUT
