import subprocess
import sys

import pytest
from click.testing import CliRunner

from dispositive.cli import COMMANDS, main
from dispositive.cli.terminal import case_heading, console, sentence_block, table
from tests.api.service import Service

HOSTILE = "[bold red]sic[/] :smile: \x1b]0;title\x07\x9b2J\u202e"


def test_help_lists_every_command_without_importing_anything_heavy() -> None:
    code = (
        "import sys; from dispositive.cli import main; main(['--help'], standalone_mode=False);"
        "print(*sys.modules, file=sys.stderr)"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert {"pydantic", "numpy", "httpx", "rich"}.isdisjoint(run.stderr.split())
    for module in COMMANDS.glob("[!_]*.py"):
        assert f"\n  {module.stem.replace('_', '-')}  " in run.stdout


def test_what_a_court_or_a_user_wrote_cannot_drive_the_terminal() -> None:
    sentence = {"text": HOSTILE, "part": "dissent", "role": "law", "side": "neutral", "critical": 0}
    with console.capture() as shown:
        console.print(case_heading({"id": "a", "short_name": HOSTILE}))
        console.print(sentence_block(sentence))
        console.print(table(["name"], [[HOSTILE]]))
    assert shown.get().count("[bold red]sic[/] :smile:") == 3
    assert "dissent" in shown.get()
    assert set("\x07\x9b\u202e").isdisjoint(shown.get())


def test_keys_are_made_listed_and_revoked(
    service: Service, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr("dispositive.cli.commands.keys.connect", lambda: service.operator)
    run = CliRunner().invoke
    made = run(main, "keys create Host --firm hale --scope ingest --write hale")
    assert service.client(made.stdout).me()["collections"] == ["default", "hale"]
    key_id = made.stdout.split("_")[1]
    assert run(main, ["keys", "revoke", key_id]).exit_code == 0
    assert "revoked" in run(main, "keys list").stdout

    failed = run(main, "keys revoke nothing")
    assert (failed.exit_code, failed.stdout) == (1, "")
    assert failed.stderr == "error: not_found: There is no key 'nothing'. Check the id.\n"
