import json
import socket

import httpx
import pytest

from dispositive.core.errors import DispositiveError
from dispositive.stack import control
from dispositive.stack.downloads import Programs, check_digest
from dispositive.stack.processes import Service, end, members
from dispositive.stack.state import connection
from tests.support.stack import Stack, running_stack


def test_status_gives_an_address_and_a_key_that_work(stack):
    status = json.loads(stack.run("status", "--json").stdout)
    headers = {"Authorization": f"Bearer {status['api_key']}"}
    assert httpx.get(f"{status['url']}/api/v1/jobs", headers=headers, trust_env=False).is_success
    assert status["page_url"].startswith(status["url"])
    assert set(status["processes"]) == {"worker", "api", "supervisor"}  # the servers were named


def test_up_leaves_a_running_stack_as_it_is(stack):
    before = control.status(stack.settings.home)
    assert control.up(stack.settings) == before


def test_two_homes_run_at_once_and_stop_apart(stack, settings):
    with running_stack(settings) as second:
        assert second.url != stack.url
        assert list(second.client().jobs()) == []
    assert not control.status(settings.home).running
    assert control.status(stack.settings.home).ready


def test_a_port_in_use_is_named(settings):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(DispositiveError, match=f"Port {port} is in use"):
            control.up(settings.model_copy(update={"port": port}))


def test_a_start_that_fails_says_why_and_leaves_nothing_running(settings, tmp_path):
    failed = Stack(settings.model_copy(update={"model": tmp_path})).run("up")
    assert failed.returncode == 1
    assert "invalid_model" in failed.stderr
    assert not control.status(settings.home).running


def test_a_process_id_from_another_home_is_left_alone(tmp_path):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    theirs.mkdir()
    process = Service("sleeper", ["sleep", "600"], theirs).start(tmp_path / "log")
    end(process.pid, ours, patience=0)
    assert process.poll() is None
    end(process.pid, theirs, patience=5)
    assert process.wait() != 0
    assert members(process.pid, theirs) == []


def test_a_download_with_the_wrong_checksum_is_not_kept(tmp_path):
    def fetch(target):
        target.mkdir()
        (target / "server.zip").write_bytes(b"tampered")
        check_digest(target / "server.zip", "0" * 64)

    for _ in range(2):
        with pytest.raises(DispositiveError, match=r"stack_failed.*SHA-256"):
            Programs(tmp_path)._once("server", fetch)


def test_a_command_without_a_stack_says_how_to_start_one(tmp_path, monkeypatch):
    monkeypatch.setenv("DISPOSITIVE_HOME", str(tmp_path))
    with pytest.raises(DispositiveError, match="dispositive up"):
        connection()


def test_the_local_key_is_never_sent_to_another_server(stack, monkeypatch):
    monkeypatch.setenv("DISPOSITIVE_HOME", str(stack.settings.home))
    assert connection() == (stack.url, stack.api_key)
    monkeypatch.setenv("DISPOSITIVE_URL", "http://127.0.0.1:1")
    with pytest.raises(DispositiveError, match="DISPOSITIVE_API_KEY"):
        connection()
