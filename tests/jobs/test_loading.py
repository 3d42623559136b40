"""Loading as users do it, through the command line and HTTP, on a real stack."""

import gzip
import json
import socket

import httpx
import pytest

from dispositive.indexer.store.cluster import Cluster
from dispositive_client import ApiError
from tests.support.opinions import indexed, opinion, record
from tests.support.servers import eventually


@pytest.fixture
def found(stack, collection):
    return lambda word=None: indexed(Cluster(stack.settings), collection, word)


def lines(*records):
    return "".join(json.dumps(each) + "\n" for each in records).encode()


def finish(client, job):
    counts = client.wait_for_job(job["id"], timeout=300)["counts"]
    return {outcome: count for outcome, count in counts.items() if count}


def test_ingest_names_a_bad_document_and_loads_the_rest(stack, collection, found, tmp_path):
    good = lines(record("a"), record("b"))
    (tmp_path / "rulings.jsonl.gz").write_bytes(gzip.compress(good + b"{broken\n"))
    first = stack.run("ingest", tmp_path, "--collection", collection)
    assert first.returncode == 1
    assert "rulings.jsonl.gz, line 3" in first.stderr
    assert "3 documents: 2 loaded, 1 failed" in first.stdout
    assert found() == ["a", "b"]

    (tmp_path / "rulings.jsonl.gz").write_bytes(gzip.compress(good))
    second = stack.run("ingest", tmp_path, "--collection", collection, "--json")
    job = json.loads(second.stdout)
    assert (second.returncode, job["counts"]["unchanged"], job["failures"]) == (0, 2, [])
    assert job["id"] in stack.run("jobs").stdout


def test_a_deleted_case_comes_back_only_when_revived(stack, collection, found):
    client = stack.client()
    finish(client, client.ingest([record("a/1")], collection=collection))
    assert stack.run("delete", "a/1", "--collection", collection).returncode == 0
    assert found() == []
    assert finish(client, client.ingest([record("a/1")], collection=collection)) == {"deleted": 1}
    revived = client.ingest([record("a/1")], collection=collection, revive=True)
    assert finish(client, revived) == {"loaded": 1}
    assert found() == ["a/1"]


def test_a_repeat_with_the_same_idempotency_key_is_the_same_job(stack, collection, found):
    client = stack.client()

    def send(**options):
        return client.ingest([record("a"), {"id": "b"}], idempotency_key=collection, **options)

    job = send(collection=collection)
    finish(client, job)
    finish(client, client.ingest([record("a", text="The narwhal won.")], collection=collection))
    assert send(collection=collection)["id"] == job["id"]
    assert client.wait_for_job(job["id"])["total"] == 2
    assert found("narwhal") == ["a"]
    with pytest.raises(ApiError, match="conflict"):
        send(collection="another")


def test_files_arrive_as_a_form_a_body_or_a_stream(stack, collection, found, tmp_path):
    client, where = stack.client(), {"collection": collection}
    files = [("file", ("a.jsonl", lines(record("a")))), ("file", ("empty.txt", b""))]
    form = client.request("POST", "/uploads", params=where, files=files).json()
    assert finish(client, form) == {"loaded": 1, "failed": 1}
    assert [each["origin"] for each in client.job_documents(form["id"], "failed")] == ["empty.txt"]

    (tmp_path / "b.jsonl.gz").write_bytes(gzip.compress(lines(record("b"))))
    finish(client, client.upload(tmp_path / "b.jsonl.gz", collection=collection))
    chunks = (lines(record(id)) for id in "cd")
    finish(client, client.request("POST", "/uploads", params=where, content=chunks).json())
    assert found() == ["a", "b", "c", "d"]


def test_half_an_uploaded_opinion_is_never_loaded(stack, collection):
    text, address = opinion(1, 60).encode(), httpx.URL(stack.url)
    with socket.create_connection((address.host, address.port)) as connection:
        connection.sendall(
            f"POST /api/v1/uploads?name=a.txt&collection={collection} HTTP/1.1\r\nHost: test\r\n"
            f"Authorization: Bearer {stack.api_key}\r\nContent-Length: {len(text)}\r\n\r\n".encode()
            + text[:1500]
        )
        connection.shutdown(socket.SHUT_WR)
        assert b"cut short" in connection.makefile("rb").read()
    assert [job["total"] for job in stack.client().jobs() if job["collection"] == collection] == [0]


def test_every_document_of_a_job_is_listed_once_across_pages(stack, collection):
    client = stack.client()
    job = client.ingest([*map(record, "abc"), {}, {}, {}, record("a")], collection=collection)
    finish(client, job)
    listed = list(client.pages("GET", f"/jobs/{job['id']}/documents", "documents", {"limit": 2}))
    assert [each["origin"] for each in listed] == [f"decision {n}" for n in range(1, 8)]
    assert [each["outcome"] for each in listed] == [*["loaded"] * 3, *["failed"] * 3, "unchanged"]


def test_jobs_belong_to_one_firm_and_its_writable_collections(stack, collection):
    def client(firm, writable):
        key = stack.client().create_key(
            "loader", firm=firm, scopes=["ingest"], collections=[collection], writable=[writable]
        )
        return stack.client(key["secret"])

    owner, rival = client("north", collection), client("south", collection)
    reader = client("north", f"{collection}-other")
    job = owner.ingest([record("a")], idempotency_key="nightly")
    assert job["collection"] == collection
    assert [each["id"] for each in owner.jobs()] == [job["id"]]
    for outsider in (rival, reader):
        assert list(outsider.jobs()) == []
        for call in (outsider.job, outsider.cancel_job, outsider.resume_job, outsider.retry_job):
            with pytest.raises(ApiError, match="not_found"):
                call(job["id"])
        with pytest.raises(ApiError, match="not_found"):
            outsider.post(f"/jobs/{job['id']}/decisions", {"decisions": [record("b")]})
    assert rival.ingest([], idempotency_key="nightly")["id"] != job["id"]
    for call in (
        lambda: reader.ingest([record("b")], collection=collection),
        lambda: reader.delete_case(collection, "a"),
        owner.reindex,
        owner.backup,
    ):
        with pytest.raises(ApiError, match="forbidden"):
            call()
    assert eventually(lambda: owner.job(job["id"])["state"] == "done")


def test_a_case_of_30000_sentences_goes_in(stack, collection, found):
    client = stack.client()
    text = "\n\n".join(f"Juror {n} agreed." for n in range(30_000)) + "\n\nThe narwhal won."
    job = client.ingest([record("long", text=text)], collection=collection)
    assert finish(client, job) == {"loaded": 1}
    assert found("narwhal") == ["long"]
    stored = Cluster(stack.settings).es.get(
        index=f"{stack.settings.index_prefix}.cases", id=f"{collection}/long"
    )
    assert stored["_source"]["sentence_count"] > 30_000
    client.delete_case(collection, "long")
