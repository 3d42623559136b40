import pytest
from pydantic import SecretStr

from dispositive.indexer.sources import Read
from dispositive.indexer.store import jobs
from dispositive.indexer.store.progress import progress
from dispositive.stack.processes import free_port
from dispositive.workers import steering
from dispositive.workers.intake import receive
from dispositive.workers.queues import Queues
from tests.support.opinions import decision


@pytest.fixture
def send(module_cluster, module_settings, collection):
    """Sends a job while Redis is down."""
    absent = SecretStr(f"redis://127.0.0.1:{free_port()}")
    queues = Queues(module_settings.model_copy(update={"redis_url": absent}))

    def send(ids, more=False):
        job = jobs.open_job(module_cluster, "default", collection)
        return receive(module_cluster, queues, job, (Read(id, decision(id)) for id in ids), more)

    return send


@pytest.mark.parametrize("ids", ["a", "abcdefgh"], ids=["urgent", "bulk"])
def test_documents_are_accepted_while_redis_is_down(send, module_cluster, ids):
    accepted = progress(module_cluster, send(ids))
    assert (accepted.state, accepted.counts["pending"]) == ("running", len(ids))


def test_cancelling_leaves_a_case_that_another_job_wants(send, module_cluster):
    first, second = send("ab"), send("b")
    counts = progress(module_cluster, steering.cancel(module_cluster, first)).counts
    assert (counts["cancelled"], counts["pending"], counts["loaded"]) == (1, 1, 0)
    assert progress(module_cluster, second).counts["pending"] == 1


def test_a_job_whose_sender_fell_silent_is_interrupted(send, module_cluster, monkeypatch):
    job = send("", more=True)
    assert progress(module_cluster, job).state == "receiving"
    monkeypatch.setattr("time.time", lambda: job.touched + 3600)
    assert progress(module_cluster, job).state == "interrupted"
    assert progress(module_cluster, steering.resume(module_cluster, job)).state == "done"


def test_an_old_job_is_forgotten_and_a_recent_one_kept(cluster, monkeypatch):
    recent = jobs.open_job(cluster, "default", "default")
    with monkeypatch.context() as patch:
        patch.setattr("time.time", lambda: recent.created - (jobs.KEPT_DAYS + 1) * 24 * 3600)
        jobs.open_job(cluster, "default", "default")
    for _ in range(2):
        jobs.forget_an_old_job(cluster)
    assert jobs.list_jobs(cluster, None, 10, None) == [recent]
