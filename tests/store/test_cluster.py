import json
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.settings import Settings
from dispositive.indexer.store.cluster import FORMAT_VERSION, Cluster, Index, whole
from dispositive.stack.processes import free_port

NOTES = Index("notes", {"topic": {"type": "keyword"}})


def test_a_document_comes_back_whatever_its_id(module_cluster):
    ids = ["a/b c", "..", "é?#%2F", "_all"]
    module_cluster.put_many(NOTES, {id: {"topic": id} for id in ids})
    assert module_cluster.mget(NOTES, [*ids, "absent"]) == {id: {"topic": id} for id in ids}


def test_changes_made_at_once_lose_no_update(module_cluster):
    def add_one(_):
        module_cluster.change(NOTES, ["n"], lambda _, stored: {"n": (stored or {"n": 0})["n"] + 1})

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add_one, range(20)))
    assert module_cluster.get(NOTES, "n") == {"n": 20}


def test_scanning_and_deleting_go_past_one_page(module_cluster):
    many = {"term": {"topic": "many"}}
    module_cluster.put_many(NOTES, {f"m{n}": {"topic": "many"} for n in range(2100)}, refresh=True)
    assert len({hit["_id"] for hit in module_cluster.scan(NOTES, many)}) == 2100
    module_cluster.delete_matching(NOTES, many)
    assert module_cluster.count(NOTES, many) == 0


def test_data_in_a_newer_format_is_refused(module_cluster, module_settings):
    future = Index("future", {}, meta={"format": FORMAT_VERSION + 1})
    module_cluster.alias(future)
    with pytest.raises(DispositiveError, match=r"format_mismatch.*Upgrade"):
        Cluster(module_settings).get(future, "any")


def test_a_server_that_is_down_is_named_without_its_password():
    cluster = Cluster(Settings(elasticsearch_url=f"http://elastic:hush@127.0.0.1:{free_port()}"))
    with pytest.raises(DispositiveError) as raised:
        cluster.search(NOTES, {})
    assert raised.value.problem is Problem.unavailable
    assert raised.value.extra == {"dependency": "elasticsearch"}
    assert "hush" not in str(raised.value)


@pytest.mark.parametrize(
    ("status", "kind", "said"),
    [
        (401, "security_exception", "credentials"),
        (429, "es_rejected_execution_exception", "overloaded"),
        (429, "cluster_block_exception", "disk"),
        (503, "search_phase_execution_exception", "not ready"),
    ],
)
def test_a_refusal_is_an_outage_that_quotes_nothing(status, kind, said):
    class Refusing(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"error": {"type": kind, "reason": "privileged"}}).encode())

    with HTTPServer(("127.0.0.1", 0), Refusing) as server:
        threading.Thread(target=server.handle_request).start()
        cluster = Cluster(Settings(elasticsearch_url=f"http://127.0.0.1:{server.server_port}"))
        with pytest.raises(DispositiveError, match=f"unavailable.*{said}") as raised:
            cluster.check()
    assert "privileged" not in str(raised.value)


@pytest.mark.parametrize(
    "reply",
    [{"timed_out": True, "_shards": {"failed": 0}}, {"timed_out": False, "_shards": {"failed": 1}}],
)
def test_a_partial_answer_is_never_a_short_result(reply):
    with pytest.raises(DispositiveError, match="unavailable"):
        whole(reply | {"hits": {"hits": []}})


def test_a_dead_node_among_several_is_passed_over(module_settings):
    nodes = f"http://127.0.0.1:{free_port()},{module_settings.elasticsearch_url.get_secret_value()}"
    settings = Settings(**dict(module_settings) | {"elasticsearch_url": nodes})
    for _ in range(8):  # a client starts at a node of its own choice
        cluster = Cluster(settings)
        cluster.check()
        cluster.check()
    cluster.put(NOTES, "survivor", {"topic": "kept"})
    assert Cluster(settings).get(NOTES, "survivor") == {"topic": "kept"}


@pytest.mark.parametrize(
    "cut",
    [{"_shards": {"failed": 1}}, {"status": 503, "error": {"type": "no_shard_available"}}],
)
def test_a_search_that_lost_a_shard_is_asked_once_more(cut):
    complete = {"_shards": {"failed": 0}}
    script = [cut, complete, cut, cut]

    class Node(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("X-Elastic-Product", "Elasticsearch")
            self.end_headers()
            self.wfile.write(json.dumps({"responses": [script.pop(0)]}).encode())

    with HTTPServer(("127.0.0.1", 0), Node) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        cluster = Cluster(Settings(elasticsearch_url=f"http://127.0.0.1:{server.server_port}"))
        assert cluster.replies([{}, {}]) == [complete]
        assert cluster.replies([{}, {}]) == [cut]
        server.shutdown()
    assert script == []
