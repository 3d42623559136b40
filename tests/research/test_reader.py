import pytest
from click.testing import CliRunner

from dispositive.cli import main
from dispositive_client import Client
from tests.api.service import Service, refusal
from tests.research.library import PRIOR, TIMING, car_search, put, retaliation
from tests.research.made_up import make_case

ODD_ID = "/2021/../No. 7?a=1#é%2F/digest"
FERROW = {"name": "Ferrow v. Gantry Mills", "citation": "9001 F.4th 10", "date": "2019-04-02"}
QUOTED = "[a] dismissal nine days after a complaint of harassment . . . supports an inference"


@pytest.fixture(scope="module")
def client(service: Service) -> Client:
    quoting = [
        "The claim was timely.",
        f"We have said that “{QUOTED}.”",
        {"text": "Ferrow v. Gantry Mills, 9001 F.4th 10, 12 (9th Cir. 2019).", "role": "citation"},
        "The contract said that “the buyer shall pay on the first day of the month.”",
    ]
    put(
        service,
        retaliation("ferrow", "petitioner", court="Ninth Circuit", court_id="ca9", **FERROW),
        retaliation(ODD_ID, "respondent", court="Ninth Circuit", court_id="ca9", date="2021"),
        car_search("trunk", name="Pell v. Dray", date="1999-12-31"),
        make_case("quoting", quoting, date="2023-01-05"),
        make_case("citing", ["See 9001 F. 4th 10; Pell v. Dray, 9002 P.3d 4 (Mont. 1999)."]),
    )
    put(service, make_case("private", ["See 9001 F.4th 10."], date="1950"), collection="other")
    return service.key(collections=["default"])


def texts(sentences: list[dict]) -> list[str]:
    return [sentence["text"] for sentence in sentences]


def test_a_case_is_read_whole_whatever_its_id_holds(client: Client) -> None:
    whole = client.case(ODD_ID)
    assert whole["case"]["id"] == client.digest(ODD_ID)["case"]["id"] == ODD_ID
    assert [sentence["index"] for sentence in whole["sentences"]] == list(range(8))
    assert whole["sentences"][7]["caution"] == "From a dissent, not the court's opinion"


def test_a_digest_keeps_the_court_apart_from_arguments_and_the_dissent(client: Client) -> None:
    digest = client.digest("ferrow")
    assert digest["order"]["text"] == "The judgment is entered accordingly."
    assert texts(digest["holdings"]) == [TIMING]
    assert texts(digest["for_petitioner"]) == ["The timing of this dismissal suggests retaliation."]
    assert texts(digest["for_respondent"]) == [PRIOR]
    assert texts(digest["dissent"]) == ["Timing alone can never show any retaliation."]
    assert "no warning may still be bad law" in digest["notice"]


def test_a_digest_says_which_visible_cases_cite_it_and_what_they_quote(client: Client) -> None:
    digest = client.digest("ferrow")
    quoting, citing = digest["cited_by"]
    assert digest["case"]["times_cited"] == 2
    assert quoting["quotes"] == [{"text": f"{QUOTED}.", "sentence_index": 3}]
    assert quoting["sentence"]["index"] == 1
    assert (citing["case"]["id"], citing["quotes"]) == ("citing", [])
    assert client.digest("ferrow", limit=1, offset=1)["cited_by"] == [citing]


def test_a_case_with_no_citation_is_cited_by_its_name_and_year(client: Client) -> None:
    assert [found["case"]["id"] for found in client.digest("trunk")["cited_by"]] == ["citing"]


def test_a_label_is_explained_step_by_step(client: Client) -> None:
    explanation = client.explain("ferrow", 5)
    said = " ".join(explanation["reasons"])
    assert "helps the respondent (Gantry Mills): 10% for the petitioner, 80% for" in said
    assert "The petitioner (Dana Ferrow) won." in said
    assert said.endswith("So it is not critical: it helps the side that lost.")
    assert (explanation["neighbours"][0]["id"], explanation["neighbours"][0]["text"]) == (
        ODD_ID,
        PRIOR,
    )
    assert client.explain("ferrow", 0)["neighbours"] == []


def test_a_sentences_like_is_found_in_other_cases(client: Client) -> None:
    results = client.similar("ferrow", 3)["results"]
    assert (results[0]["case"]["id"], results[0]["sentence"]["text"]) == (ODD_ID, TIMING)
    assert "ferrow" not in [like["case"]["id"] for like in results]
    assert refusal(client.similar, "ferrow", 0).code == "invalid_request"
    assert "0 to 7" in refusal(client.similar, "ferrow", 8).detail


def test_coverage_counts_only_what_the_key_may_read(client: Client, service: Service) -> None:
    loaded = client.coverage()
    assert (loaded["cases"], loaded["undated"], loaded["unknown_winner"]) == (5, 1, 2)
    assert (loaded["earliest"], loaded["latest"]) == ("1999-12-31", "2023-01-05")
    assert loaded["collections"] == [{"collection": "default", "cases": 5}]
    assert [tuple(court.values()) for court in loaded["courts"]] == [
        (None, None, 3, "1999-12-31", "2023-01-05"),
        ("Ninth Circuit", "ca9", 2, "2019-04-02", "2021"),
    ]
    assert service.key(collections=["empty"]).coverage()["cases"] == 0


def test_a_case_out_of_scope_answers_as_one_that_is_not_there(client: Client) -> None:
    for call in (client.case, client.digest):
        assert refusal(call, "private", "other").code == "not_found"
    for call in (client.explain, client.similar):
        assert refusal(call, "private", 0, "other").code == "not_found"


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("digest ferrow", "Cited by 2 loaded cases"),
        ("show ferrow --critical", "[4] The timing of this dismissal"),
        ("show ferrow --why 3", "So it is critical"),
        ("show ferrow --like 3", "A dismissal nine days after"),
        ("coverage", "Cases: 5, in default (5)."),
    ],
)
def test_the_commands(
    client: Client, monkeypatch: pytest.MonkeyPatch, command: str, expected: str
) -> None:
    monkeypatch.setattr(f"dispositive.cli.commands.{command.split()[0]}.connect", lambda: client)
    assert expected in CliRunner().invoke(main, command, catch_exceptions=False).stdout
