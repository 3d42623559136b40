from pathlib import Path

import docx
import pytest
from click.testing import CliRunner

from dispositive.cli import main
from dispositive.indexer.research.draft import MOST_PROPOSITIONS
from dispositive_client import Client
from tests.api.service import Service, refusal
from tests.research.library import PRIOR, TIMING, put, retaliation
from tests.research.made_up import make_case

POINT = "A dismissal soon after a complaint of harassment is retaliation by the employer."
DRAFT = (
    f"ARGUMENT\n\n{POINT} Ferrow v. Gantry Mills, 9001 F. 4th 10, 12 (9th Cir. 2019). "
    "See also Lune v. Abara, 9009 F.4th 3 (9th Cir. 2020).\n\n"
    "For the foregoing reasons, the Court should deny the motion."
)


@pytest.fixture(scope="module")
def client(service: Service) -> Client:
    put(
        service,
        retaliation("won", "petitioner", name="Ferrow v. Gantry Mills", citation="9001 F.4th 10"),
        retaliation("lost", "respondent", name="Ferrow v. Gantry Mills", citation="9002 F.4th 77"),
        make_case("later", ["We overrule Ferrow v. Gantry Mills, 9001 F.4th 10."], name="A v. B"),
    )
    return service.key(collections=["default"])


def test_adverse_authority_that_the_draft_omits_is_marked(client: Client) -> None:
    (proposition,) = client.check_draft(DRAFT, "employee")["propositions"]
    assert proposition["text"].startswith(POINT)
    supporting, point = sorted(proposition["supporting"], key=lambda found: not found["cited"])
    (adverse,) = proposition["adverse"]
    assert (point["case"]["id"], point["note"]) == ("lost", "Won the point, lost the case")
    assert (supporting["case"]["id"], supporting["cited"]) == ("won", True)
    assert supporting["sentence"]["text"] == TIMING
    assert (adverse["case"]["id"], adverse["cited"]) == ("lost", False)
    assert adverse["sentence"]["text"] == PRIOR


def test_the_drafts_own_citations_carry_warnings_or_are_said_not_to_be_loaded(
    client: Client,
) -> None:
    ferrow, lune = client.check_draft(DRAFT, "employee")["cited"]
    assert [warning["text"] for warning in ferrow["case"]["warnings"]] == ["Overruled by A v. B"]
    assert lune == {"citation": "Lune v. Abara, 9009 F.4th 3 (9th Cir. 2020)", "case": None}


def test_a_long_draft_says_how_much_went_unchecked(service: Service) -> None:
    draft = " ".join(
        f"The law forbids a dismissal within {n} days of a complaint, 9001 F.4th 10."
        for n in range(23)
    )
    report = service.key(collections=["empty"]).check_draft(draft, "employee")
    assert len(report["propositions"]) == MOST_PROPOSITIONS
    assert report["unchecked"] == 23 - MOST_PROPOSITIONS


def test_a_word_file_is_checked_like_its_text(
    client: Client, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    brief = docx.Document()
    for paragraph in DRAFT.split("\n\n"):
        brief.add_paragraph(paragraph)
    brief.save(path := tmp_path / "brief.docx")
    assert client.check_draft(path, "employee") == client.check_draft(DRAFT, "employee")
    monkeypatch.setattr("dispositive.cli.commands.check.connect", lambda: client)
    shown = CliRunner().invoke(main, ["check", str(path), "-p", "employee"]).stdout
    assert "Not cited in the draft" in shown
    assert "Warning: Overruled by A v. B" in shown


def test_a_file_that_cannot_be_read_is_refused(client: Client, tmp_path: Path) -> None:
    (picture := tmp_path / "brief.png").write_bytes(b"\x89PNG\r\n")
    assert refusal(client.check_draft, picture, "employee").code == "unsupported_format"
    assert refusal(client.post, "/draft-check/file?party=employee").code == "invalid_request"
