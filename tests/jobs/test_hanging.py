from dispositive.indexer.store.cluster import Cluster
from dispositive.stack import control
from tests.support.opinions import indexed, record
from tests.support.stack import SABOTAGE, Stack


def test_a_document_that_hangs_its_worker_fails_alone(new_settings):
    stack = Stack(new_settings(analysis_seconds=2, lease_seconds=2, attempts=2), SABOTAGE)
    try:
        assert stack.run("up").returncode == 0
        client = stack.client()
        # Its size earns the other a task of its own, and a time limit that a busy machine can meet.
        other = record("a", text="We affirm." + " " * 1_000_000)
        job = client.ingest([record("poison", text="HANG now."), other])
        client.wait_for_job(job["id"], timeout=300)
        assert [each["id"] for each in client.job_documents(job["id"], "failed")] == ["poison"]
        assert indexed(Cluster(stack.settings), "default") == ["a"]
    finally:
        control.down(stack.settings.home)
