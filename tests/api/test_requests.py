import io
import json
import logging
import queue
from collections.abc import Callable
from typing import Any

import pytest
from werkzeug.test import TestResponse

from dispositive.core.settings import Settings
from dispositive.search_api.routing import MAX_BODY
from dispositive.stack.processes import free_port
from tests.api.service import Service, refusal

PRIVILEGED = "xylophonic"


def send(service: Service, method: str, path: str, **options: Any) -> TestResponse:
    headers = {"Authorization": f"Bearer {service.admin_key}", **options.pop("headers", {})}
    return service.http.open(path, method=method, headers=headers, **options)


@pytest.mark.parametrize(
    ("method", "path", "body", "code", "cause"),
    [
        ("POST", "/keys", b'{"name": ', "invalid_request", "Invalid JSON"),
        ("POST", "/keys", b"[" * 100_000, "invalid_request", "Invalid JSON"),
        ("POST", "/keys", b'{"name": "\\ud800"}', "invalid_request", "Invalid JSON"),
        ("POST", "/keys", b"[]", "invalid_request", "should be an object"),
        ("POST", "/keys", b"", "invalid_request", "name: Field required"),
        ("POST", "/keys", b'{"name": "a", "scope": []}', "invalid_request", "use scopes"),
        ("POST", "/jobs", b'{"collection": "My Cases"}', "invalid_request", "lower-case letters"),
        ("POST", "/tokens", b'{"expires_in": true}', "invalid_request", "a valid integer"),
        ("GET", "/keys?limit=0", b"", "invalid_request", "limit: "),
        ("GET", "/keys?cursor=stale", b"", "invalid_cursor", "start again"),
        ("POST", "/keys", b" " * (MAX_BODY + 1), "too_large", "2,097,152 bytes"),
        ("GET", "/nowhere", b"", "not_found", "/api/v1/docs"),
        ("PATCH", "/keys", b"", "method_not_allowed", "POST"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_failure_has_one_shape_and_names_its_cause(
    service: Service, method: str, path: str, body: bytes, code: str, cause: str
) -> None:
    reply = send(service, method, f"/api/v1{path}", data=body)
    assert reply.mimetype == "application/problem+json"
    assert (reply.json["code"], reply.json["status"]) == (code, reply.status_code)
    assert cause in reply.json["detail"]
    assert reply.json["request_id"] == reply.headers["X-Request-Id"]


def test_an_upload_never_goes_to_another_collection_than_it_names(service: Service) -> None:
    file = {"file": ("sealed.txt", b"Roe v. Doe (fictional). The court grants the motion.")}
    post, named = service.operator.request, {"collection": "sealed"}
    job = service.operator.ingest([])["id"]
    assert "in the URL" in refusal(post, "POST", "/uploads", files=file, data=named).detail
    into_job = named | {"job": job}
    assert refusal(post, "POST", "/uploads", files=file, params=into_job).code == "conflict"
    assert [each["total"] for each in service.operator.jobs()] == [0]


def test_a_body_as_windows_or_a_form_makes_it_is_read(service: Service) -> None:
    body = '{"name": "a", "requests_per_minute": "10"}'.encode("utf-8-sig")
    assert send(service, "POST", "/api/v1/keys", data=body).json["requests_per_minute"] == 10


def test_a_chunked_body_over_the_limit_is_refused_and_not_cut_short(service: Service) -> None:
    reply = send(
        service,
        "POST",
        "/api/v1/keys",
        input_stream=io.BytesIO(b'{"name": "a"}' + b" " * MAX_BODY),
        headers={"Transfer-Encoding": "chunked"},
        environ_overrides={"wsgi.input_terminated": True},
    )
    assert reply.json["code"] == "too_large"


@pytest.mark.parametrize("matter_id", ["2024/17/pins", "a b+c%2F", "..", "№ 5?#", "😀" * 100])
def test_the_hosts_own_id_can_be_any_text(service: Service, matter_id: str) -> None:
    service.operator.save_matter(matter_id, party="tenant", issues=["lockout"])
    assert service.operator.matter(matter_id)["id"] == matter_id


def test_the_log_has_a_json_line_a_request_and_no_query_text(
    service: Service, caplog: pytest.LogCaptureFixture, monkeypatch: pytest.MonkeyPatch
) -> None:
    def crash(*_: object) -> None:
        raise ValueError(PRIVILEGED)

    caplog.set_level(logging.INFO)
    query = {"query": PRIVILEGED}
    send(service, "POST", "/api/v1/search", json=query, headers={"X-Request-Id": "host-0001"})
    send(
        service, "POST", "/api/v1/search", json={"query": f"({PRIVILEGED} /s", "mode": "connectors"}
    )
    send(service, "GET", f"/api/v1/{PRIVILEGED}?query={PRIVILEGED}")
    monkeypatch.setattr("dispositive.indexer.records.matters.save", crash)
    matter = {"party": "tenant", "issues": [PRIVILEGED]}
    crashed = send(service, "PUT", "/api/v1/matters/m", json=matter)

    lines = [json.loads(r.message) for r in caplog.records if r.name == "dispositive.api"]
    assert [line.get("status") for line in lines] == [200, 400, 404, None, 500]
    assert (lines[0]["request_id"], lines[0]["key_id"]) == ("host-0001", "operator")
    assert lines[3]["exception"] == "ValueError"
    assert PRIVILEGED not in caplog.text + crashed.text + service.http.get("/metrics").text


def test_metrics_count_requests_by_operation(service: Service) -> None:
    def count() -> float:
        lines = service.http.get("/metrics").text.splitlines()
        name = 'dispositive_requests_total{operation="me",status="200"}'
        return sum(float(line.split()[1]) for line in lines if line.startswith(name))

    before = count()
    service.operator.me()
    assert count() == before + 1
    assert 'dispositive_queued_tasks{queue="bulk"} 0.0' in service.http.get("/metrics").text


def test_a_healthy_service_is_ready(service: Service) -> None:
    assert [service.http.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 200]


def test_the_first_readiness_probe_has_the_model_loaded_once(
    service: Service, new_settings: Callable[..., Settings], monkeypatch: pytest.MonkeyPatch
) -> None:
    loads: queue.Queue[object] = queue.Queue()
    monkeypatch.setattr(
        "dispositive.models.analyzer.Analyzer", lambda model: loads.put(model) or service.analyzer
    )
    fresh = Service(new_settings(), service.analyzer)
    assert [fresh.http.get("/readyz").status_code for _ in range(2)] == [200, 200]
    assert loads.get(timeout=60) is None
    assert fresh.services.analyzer is service.analyzer and loads.empty()


def test_without_elasticsearch_a_503_names_it(
    service: Service, new_settings: Callable[..., Settings]
) -> None:
    cut_off = Service(
        new_settings(elasticsearch_url=f"http://127.0.0.1:{free_port()}"), service.analyzer
    )
    assert cut_off.http.get("/healthz").status_code == 200
    assert cut_off.http.get("/readyz").json["dependency"] == "elasticsearch"
    error = refusal(cut_off.operator.post, "/search", {"query": "anything"})
    assert (error.status, error.problem["dependency"]) == (503, "elasticsearch")


def test_without_redis_a_503_names_it_and_keys_still_work_within_their_rate(
    service: Service, new_settings: Callable[..., Settings]
) -> None:
    cut_off = Service(new_settings(redis_url=f"redis://127.0.0.1:{free_port()}"), service.analyzer)
    ready = cut_off.http.get("/readyz")
    assert (ready.status_code, ready.json["dependency"]) == (503, "redis")
    key = cut_off.key(requests_per_minute=1)
    assert key.me()["firm"] == "default"
    assert refusal(key.me).code == "rate_limited"
    cut_off.services.audit.flush()


def test_only_the_panels_routes_answer_other_sites(service: Service) -> None:
    def is_open(path: str) -> bool:
        return "Access-Control-Allow-Origin" in service.http.options(f"/api/v1{path}").headers

    assert is_open("/matters/m/authority")
    assert not is_open("/keys")
    assert not is_open("/search")
