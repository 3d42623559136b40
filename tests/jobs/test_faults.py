"""Faults on real processes. Each ends with every accepted document present exactly once."""

import contextlib
import json
import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from dispositive.core.errors import DispositiveError
from dispositive.core.settings import Settings
from dispositive.indexer.store.cluster import Cluster
from dispositive.indexer.store.identity import case_key
from dispositive.indexer.store.originals import read_originals
from dispositive.stack import control
from dispositive.stack.processes import members
from dispositive.stack.state import Running, State, log_file
from dispositive.workers.queues import TASK_CASES, Queues
from dispositive_client import ApiError
from tests.support.opinions import indexed, opinion, record
from tests.support.servers import eventually, temporary_home
from tests.support.stack import COMMAND, SABOTAGE, Stack

QUEUE_LIMIT = 4


@pytest.fixture(scope="module")
def own():
    """A whole stack, with its own Elasticsearch and Redis, that is quick to give up a lease."""
    with temporary_home() as home:
        settings = Settings(
            home=home,
            heap="512m",
            workers=1,
            api_workers=1,
            lease_seconds=2,
            attempts=2,
            queue_limit=QUEUE_LIMIT,
        )
        stack = Stack(settings, SABOTAGE)
        try:
            started = stack.run("up")
            assert started.returncode == 0, started.stderr
            yield stack
        finally:
            control.down(home)


@pytest.fixture
def client(own):
    return own.client(retries=10)


@pytest.fixture
def cluster(own):
    state = State.read(own.settings.home)
    url = f"http://elastic:{state.elasticsearch_password}@127.0.0.1:{state.ports['elasticsearch']}"
    return Cluster(Settings(elasticsearch_url=url))


@pytest.fixture
def held(own, client, collection):
    """Sends cases, and holds the worker in the middle of them while the block runs."""
    gate, waiting = own.settings.home / "gate", own.settings.home / "waiting"

    @contextlib.contextmanager
    def held(records):
        gate.touch()
        waiting.unlink(missing_ok=True)
        try:
            first = record("held", text=f"WAIT {opinion(0)}")
            job = client.ingest([first, *records], collection=collection)
            yield job, int(eventually(lambda: waiting.exists() and waiting.read_text()))
        finally:
            gate.unlink()

    return held


@pytest.fixture
def ends_whole(client, cluster, collection):
    def check(job, records):
        ids = sorted(["held", *(each["id"] for each in records)])
        done = client.wait_for_job(job["id"], timeout=300)
        assert (done["counts"]["loaded"], done["total"]) == (len(ids), len(ids))
        assert indexed(cluster, collection) == ids

    return check


def cases(count, prefix="case"):
    return [record(f"{prefix}-{n}", text=f"Juror {n} agreed. We affirm.") for n in range(count)]


def kill(own, service):
    """Kills all of a service, and waits until the supervisor has started it again."""
    home = own.settings.home
    running = Running.read(home, service)
    for process in members(running.pid, home):
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()
    eventually(lambda: Running.read(home, service).pid != running.pid)


@contextlib.contextmanager
def cluster_settings(cluster, values):
    cluster.es.cluster.put_settings(persistent=values)
    try:
        yield
    finally:
        cluster.es.cluster.put_settings(persistent=dict.fromkeys(values))


def logged(own, words):
    return words in log_file(own.settings.home, "worker").read_text()


def test_reindex_backup_and_restore_from_the_command_line(own, client, cluster, collection):
    client.wait_for_job(client.ingest(cases(2), collection=collection)["id"])
    before = set(cluster.es.indices.get_alias(name=cluster.name("cases")))
    assert own.run("reindex").returncode == 0
    assert set(cluster.es.indices.get_alias(name=cluster.name("cases"))) != before
    assert own.run("backup", "monday").returncode == 0
    client.delete_case(collection, "case-0")
    assert own.run("restore", "monday", "--yes").returncode == 0
    assert indexed(cluster, collection) == ["case-0", "case-1"]


def test_a_worker_process_killed_mid_case(held, ends_whole):
    with held(records := cases(6)) as (job, pid):
        os.kill(pid, signal.SIGKILL)
    ends_whole(job, records)


def test_the_whole_worker_killed_with_tasks_in_hand(own, held, ends_whole):
    with held(records := cases(2 * TASK_CASES)) as (job, _):
        kill(own, "worker")
    ends_whole(job, records)


def test_redis_killed_and_emptied(own, held, ends_whole):
    with held(records := cases(4 * TASK_CASES)) as (job, _):
        kill(own, "redis")
    ends_whole(job, records)


def test_elasticsearch_killed_and_restarted(own, held, ends_whole):
    with held(records := cases(2 * TASK_CASES)) as (job, _):
        kill(own, "elasticsearch")
        with pytest.raises(ApiError, match=r"unavailable.*Elasticsearch"):
            own.client(retries=0).job(job["id"])
    ends_whole(job, records)


def test_elasticsearch_answering_429(own, cluster, held, ends_whole):
    with contextlib.ExitStack() as fault:
        with held(records := cases(20)) as (job, _):
            breaker = {"network.breaker.inflight_requests.limit": "2kb"}
            fault.enter_context(cluster_settings(cluster, breaker))
        eventually(lambda: logged(own, "is overloaded"))
    ends_whole(job, records)


def test_elasticsearch_out_of_disk(own, cluster, held, ends_whole):
    name = "cluster.routing.allocation.disk.watermark.{}".format
    full = {name(mark): "1000tb" for mark in ("low", "high", "flood_stage")}

    def blocked():
        indices = cluster.es.indices.get_settings(index=cluster.name("originals"))
        return "read_only_allow_delete" in json.dumps(indices.body)

    with contextlib.ExitStack() as fault:
        with held(records := cases(6)) as (job, _):
            fault.enter_context(cluster_settings(cluster, full))
            eventually(blocked)
        eventually(lambda: logged(own, "disk is nearly full"))
        with pytest.raises(ApiError, match="disk"):
            own.client(retries=0).ingest(cases(1, "refused"))
    ends_whole(job, records)


@pytest.mark.parametrize("victim", ["api", "command"])
def test_killed_mid_upload(own, client, cluster, collection, victim):
    records = cases(24)
    # Padding makes several requests of few sentences.
    lines = [json.dumps(each | {"text": each["text"] + " " * 100_000}) + "\n" for each in records]
    command = [COMMAND, "ingest", "-", "--collection", collection, "--idempotency-key", collection]

    def start():
        return subprocess.Popen(command, env=own.environment, stdin=subprocess.PIPE, text=True)

    ingest = start()
    ingest.stdin.writelines(lines[:20])
    ingest.stdin.flush()
    job = eventually(
        lambda: next(
            (j for j in client.jobs() if j["collection"] == collection and j["total"]), None
        )
    )
    if victim == "api":
        kill(own, "api")
        ingest.communicate("".join(lines[20:]))
    else:
        ingest.kill()
        ingest.communicate()
        ingest = start()
        ingest.communicate("".join(lines))
    assert ingest.returncode == 0
    assert client.job(job["id"])["counts"]["loaded"] == client.job(job["id"])["total"] == 24
    assert indexed(cluster, collection) == sorted(each["id"] for each in records)


def test_two_jobs_writing_one_case(client, cluster, collection, held):
    with held([record("shared", text="The walrus won.")]) as (first, _):
        second = client.ingest([record("shared", text="The narwhal won.")], collection=collection)
    for job in (first, second):
        assert client.wait_for_job(job["id"], timeout=300)["counts"]["failed"] == 0
        assert indexed(cluster, collection, "narwhal") == ["shared"]
    assert indexed(cluster, collection) == ["held", "shared"]


def test_a_document_that_crashes_its_worker_fails_alone_and_can_be_retried(
    own, client, cluster, collection
):
    records = [record("a"), record("poison", text="CRASH now."), record("b")]
    job = client.wait_for_job(client.ingest(records, collection=collection)["id"], timeout=300)
    (failure,) = client.job_documents(job["id"], "failed")
    assert (failure["id"], failure["error"]["code"]) == ("poison", "analysis_failed")
    assert indexed(cluster, collection) == ["a", "b"]
    (own.settings.home / "cured").touch()
    assert own.run("jobs", "retry", job["id"]).returncode == 0
    assert indexed(cluster, collection) == ["a", "b", "poison"]


def test_an_urgent_ruling_passes_a_bulk_load_which_is_held_back(client, cluster, collection, held):
    bulk = cases(TASK_CASES * (QUEUE_LIMIT + 2))
    with ThreadPoolExecutor(1) as pool:
        with held(bulk) as (job, _):
            urgent = client.ingest([record("urgent")], collection=collection)
            late = pool.submit(client.ingest, cases(6, "late"), collection=collection)
            waiting = eventually(lambda: [j for j in client.jobs() if j["state"] == "receiving"])
            assert [each["total"] for each in waiting] == [0]
        for each in (job, urgent, late.result()):
            client.wait_for_job(each["id"], timeout=300)
    keys = [case_key(collection, id) for id in ("urgent", f"case-{2 * TASK_CASES}")]
    ruling, third_task = map(read_originals(cluster, keys).get, keys)
    assert ruling.received > third_task.received
    assert ruling.loaded < third_task.loaded


def test_a_cancelled_job_stops_and_can_be_resumed(
    own, client, cluster, collection, held, ends_whole
):
    with held(records := cases(2 * TASK_CASES)) as (job, _):
        cancelled = client.cancel_job(job["id"])
    assert (cancelled["state"], cancelled["counts"]["cancelled"]) == ("cancelled", TASK_CASES + 1)
    with pytest.raises(ApiError, match="cancelled"):
        client.post(f"/jobs/{job['id']}/decisions", {"decisions": cases(1, "more")})
    eventually(lambda: client.job(job["id"])["finished_at"])
    assert len(indexed(cluster, collection)) == TASK_CASES
    assert own.run("jobs", "resume", job["id"]).returncode == 0
    ends_whole(job, records)


def test_the_stack_listens_on_loopback_and_asks_for_passwords(own):
    home = own.settings.home
    pids = control.status(home).processes.values()
    listening = {
        connection.laddr.ip.removeprefix("::ffff:")
        for pid in pids
        for process in members(pid, home)
        for connection in process.net_connections()
        if connection.status == "LISTEN"
    }
    assert listening == {"127.0.0.1"}
    ports = State.read(home).ports
    anonymous = Settings(
        elasticsearch_url=f"http://127.0.0.1:{ports['elasticsearch']}",
        redis_url=f"redis://127.0.0.1:{ports['redis']}",
    )
    with pytest.raises(DispositiveError, match="credentials"):
        Cluster(anonymous).check()
    with pytest.raises(DispositiveError, match="Authentication"):
        Queues(anonymous).check()
    assert (home / "stack.json").stat().st_mode & 0o077 == 0


def test_down_leaves_no_process_and_up_goes_on_from_there(own, client, held, ends_whole):
    home, key = own.settings.home, own.api_key
    with held(records := cases(2 * TASK_CASES)) as (job, _):
        pids = control.status(home).processes
        processes = [each for pid in pids.values() for each in members(pid, home)]
        os.kill(pids["supervisor"], signal.SIGKILL)
    assert own.run("down").returncode == 0
    assert [p for p in processes if p.is_running() and p.status() != psutil.STATUS_ZOMBIE] == []
    assert own.run("status").returncode == 1
    assert own.run("up").returncode == 0
    assert own.api_key == key
    ends_whole(job, records)
