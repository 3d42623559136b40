from collections import Counter

import pytest
from click.testing import CliRunner

from dispositive.cli import main
from dispositive.core.vocabulary import LABELS
from dispositive.indexer.research.votes import PER_CASE
from dispositive_client import Client
from tests.api.service import Service, refusal
from tests.research.library import FACTS, PRIOR, TIMING, car_search, put, retaliation

RESULTS = ("won", "lost", "mixed", "unknown")


@pytest.fixture(scope="module")
def client(service: Service) -> Client:
    put(
        service,
        retaliation("she-appealed-and-won", "petitioner", citation="9001 F.4th 10"),
        retaliation("they-appealed-and-lost", "respondent", worker="respondent"),
        retaliation("she-lost", "respondent"),
        retaliation("split", "mixed"),
        retaliation("unread", "unknown"),
        car_search("trunk"),
    )
    put(service, retaliation("copy", "petitioner", citation="9001 F.4th 10"), collection="other")
    return service.key(collections=["default"])


def ids(reply: dict) -> dict[str, set[str]]:
    return {result: {found["case"]["id"] for found in reply[result]} for result in RESULTS}


def test_cases_are_split_by_how_the_party_fared_whoever_appealed(client: Client) -> None:
    assert ids(client.precedents(FACTS, party="employee")) == {
        "won": {"she-appealed-and-won", "they-appealed-and-lost"},
        "lost": {"she-lost"},
        "mixed": {"split"},
        "unknown": {"unread"},
    }
    assert ids(client.precedents(FACTS, party="Employers"))["won"] == {"she-lost"}


def test_the_nearest_case_comes_first_with_the_courts_own_words(client: Client) -> None:
    reply = client.precedents("A trooper smelled marijuana and searched the car's trunk.", limit=1)
    assert ids(reply)["lost"] == {"trunk"}
    for precedent in client.precedents("She argues that it was retaliation.", party="employee")[
        "won"
    ]:
        assert {pair["sentence"]["voice"] for pair in precedent["pairs"]} == {"court"}


def test_nonsense_has_no_precedents(client: Client) -> None:
    assert not any(ids(client.precedents("Zxqv blorp fnord wibble.")).values())


def test_neighbours_are_labelled_from_the_partys_side(client: Client) -> None:
    reply = client.precedents(case_id="split", party="employee", k=3)
    (sentence,) = [found for found in reply["sentences"] if found["text"] == TIMING]
    assert {n["id"]: (n["text"], n["label"]) for n in sentence["neighbours"]} == {
        "she-appealed-and-won": (TIMING, "win_positive"),
        "they-appealed-and-lost": (TIMING, "win_positive"),
        "she-lost": (TIMING, "lose_positive"),
    }
    assert sentence["neighbours_distribution"]["win_positive"] == pytest.approx(2 / 3, abs=0.01)
    assert sentence["model"]["win_positive"] > sentence["model"]["win_negative"]
    theirs = client.precedents(case_id="split", party="employer")["sentences"]
    (sentence,) = [found for found in theirs if found["text"] == TIMING]
    assert sentence["model"]["win_positive"] < sentence["model"]["win_negative"]


@pytest.mark.parametrize("variant", ["knn", "prototype", "prototypes"])
def test_the_distributions_follow_from_the_evidence_shown(client: Client, variant: str) -> None:
    reply = client.precedents(f"{TIMING} {PRIOR}", party="employee", lam=0.25, variant=variant)
    assert reply["settings"]["lambda"] == 0.25
    assert reply["prior"] == pytest.approx((2 + 1) / (3 + 2))
    assert len(reply["sentences"]) == 2
    for sentence in reply["sentences"]:
        neighbours, model = sentence["neighbours"], sentence["model"]
        assert [n["distance"] for n in neighbours] == sorted(n["distance"] for n in neighbours)
        assert sum(n["weight"] for n in neighbours) == pytest.approx(1, abs=1e-4)
        assert model["win_positive"] + model["win_negative"] == pytest.approx(0.6, abs=1e-4)
        for label in LABELS:
            voted = sum(n["weight"] for n in neighbours if n["label"] == label)
            assert sentence["neighbours_distribution"][label] == pytest.approx(voted, abs=1e-4)
            mixed = 0.25 * model[label] + 0.75 * voted
            assert sentence["interpolated"][label] == pytest.approx(mixed, abs=1e-4)
        if variant == "prototype":
            assert max(Counter(n["label"] for n in neighbours).values()) == 1


def test_one_case_cannot_supply_all_the_neighbours(client: Client) -> None:
    (sentence,) = client.precedents(TIMING, party="employee", k=256)["sentences"]
    assert list(Counter(n["id"] for n in sentence["neighbours"]).values()) == [PER_CASE] * 3


def test_a_case_is_not_its_own_precedent_even_from_another_collection(
    client: Client, service: Service
) -> None:
    reply = service.operator.precedents(case_id="she-appealed-and-won")
    seen = set().union(*ids(reply).values())
    seen |= {n["id"] for sentence in reply["sentences"] for n in sentence["neighbours"]}
    assert "she-lost" in seen
    assert seen.isdisjoint({"she-appealed-and-won", "copy"})


def test_with_nothing_to_read_the_model_stands_alone(service: Service, client: Client) -> None:
    reply = service.key(collections=["empty"]).precedents(TIMING)
    (sentence,) = reply["sentences"]
    assert not any(ids(reply).values())
    assert (sentence["neighbours"], sentence["neighbours_distribution"]) == ([], None)
    assert sentence["interpolated"] == sentence["model"]
    assert reply["prior"] == 0.5


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ({}, "invalid_request"),
        ({"text": FACTS, "case_id": "split"}, "invalid_request"),
        ({"text": " ... "}, "invalid_request"),
        ({"text": FACTS, "lam": 1.5}, "invalid_request"),
        ({"text": FACTS, "party": "astronaut"}, "unknown_party"),
        ({"case_id": "split", "party": "insurer"}, "unknown_party"),
        ({"case_id": "copy"}, "not_found"),
    ],
)
def test_a_request_that_cannot_be_answered_says_why(client: Client, asked: dict, code: str) -> None:
    assert refusal(client.precedents, **asked).code == code


def test_the_command_prints_cases_by_result(
    client: Client, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr("dispositive.cli.commands.precedents.connect", lambda: client)
    run = CliRunner().invoke(main, "precedents --file - -p employee --evidence", input=FACTS)
    assert run.exit_code == 0, run.output
    shown = run.stdout
    assert (
        shown.index("The employee won") < shown.index("The employee lost") < shown.index("she-lost")
    )
    assert "neighbours" in shown
