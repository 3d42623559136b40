import json
import time
from datetime import datetime

import pytest

from dispositive.indexer.records.keys import KEYS
from dispositive.search_api.tokens import Token, page_url, sign_token
from tests.api.service import Service, refusal


@pytest.mark.parametrize("header", ["", "Bearer", "Basic abc", "Bearer nonsense", "Bearer dst_é.x"])
def test_a_call_without_a_valid_key_is_refused(service: Service, header: str) -> None:
    reply = service.http.get("/api/v1/me", headers={"Authorization": header})
    assert (reply.status_code, reply.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_a_secret_is_shown_once_and_never_stored(service: Service) -> None:
    made = service.operator.create_key("Docket system")
    random_part = made["secret"][-43:]
    assert service.client(made["secret"]).me()["name"] == "Docket system"
    assert random_part not in json.dumps(list(service.operator.list_keys()))
    stored = [hit["_source"] for hit in service.cluster.scan(KEYS.index, {"match_all": {}})]
    assert made["id"] in json.dumps(stored)
    assert random_part not in json.dumps(stored)
    assert refusal(service.client(made["secret"][:-43] + "x" * 43).me).status == 401


def test_a_new_key_can_only_search_the_default_collection(service: Service) -> None:
    me = service.key().me()
    assert (me["scopes"], me["collections"], me["writable"]) == (["search"], ["default"], [])


def test_a_key_does_only_what_its_scopes_allow(service: Service) -> None:
    assert refusal(service.key().list_keys).code == "forbidden"
    loader = service.key(scopes=["ingest"], writable=["own"])
    assert "'search'" in refusal(loader.matters).detail
    assert "writable" in refusal(service.key, scopes=["ingest"]).detail


def test_revoking_a_key_ends_it_and_its_tokens_at_once(service: Service) -> None:
    made = service.operator.create_key("Leaked")
    key = service.client(made["secret"])
    token = service.client(key.create_token()["token"])
    assert token.me()["name"] == "Leaked"
    service.operator.revoke_key(made["id"])
    assert "revoked" in refusal(key.me).detail
    assert "revoked" in refusal(token.me).detail


@pytest.mark.parametrize(
    "more",
    [
        {"firm": "other"},
        {"collections": ["secret"]},
        {"writable": ["default"]},
        {"matters": ["m1", "m2"]},
        {"requests_per_minute": 501},
    ],
)
def test_an_admin_cannot_give_more_than_it_has(service: Service, more: dict[str, object]) -> None:
    admin = service.key(firm="a", scopes=["admin"], matters=["m1"], requests_per_minute=500)
    error = refusal(admin.create_key, "More", **more)
    assert (error.code, error.detail.split(":")[0]) == ("forbidden", *more)


def test_a_walled_admin_passes_on_its_wall_and_cannot_touch_wider_keys(service: Service) -> None:
    wider = service.operator.create_key("Wider", firm="b", matters=["m1", "m2"])
    admin = service.key(firm="b", scopes=["admin"], matters=["m1"])
    assert admin.create_key("Junior")["matters"] == ["m1"]
    assert wider["id"] not in {key["id"] for key in admin.list_keys()}
    assert refusal(admin.revoke_key, wider["id"]).code == "not_found"


def test_a_key_over_its_rate_is_told_when_to_come_back(service: Service) -> None:
    secret = service.operator.create_key("Slow", requests_per_minute=2)["secret"]
    key = service.client(secret)
    token = service.client(key.create_token()["token"])
    token.me()
    reply = service.http.get("/api/v1/me", headers={"Authorization": f"Bearer {secret}"})
    assert (reply.status_code, reply.json["code"]) == (429, "rate_limited")
    assert 1 <= int(reply.headers["Retry-After"]) <= 60
    assert service.key().me()["firm"] == "default"


def test_a_matters_token_does_only_what_the_panel_does(service: Service) -> None:
    host = service.key(firm="c", scopes=["admin"], writable=["c"])
    for matter in ("ours", "walled"):
        host.save_matter(matter, party="employer", issues=["retaliation"])
    panel = service.client(host.create_token(matter="ours", user="ada")["token"])
    assert panel.matter("ours")["id"] == "ours"
    assert panel.acting_for("somebody else").me()["user"] == "ada"
    assert refusal(panel.matter, "walled").code == "not_found"
    assert refusal(panel.purge_matter, "ours").code == "forbidden"
    assert refusal(panel.create_token).code == "forbidden"
    assert refusal(panel.post, "/search", {"query": "anything"}).code == "forbidden"


def test_a_token_cannot_outlast_itself(service: Service) -> None:
    first = service.operator.create_token(user="ada", expires_in=600)
    session = service.client(first["token"])
    second = session.create_token(user="bob", expires_in=40_000)
    assert datetime.fromisoformat(second["expires_at"]) == datetime.fromisoformat(
        first["expires_at"]
    )
    assert service.client(second["token"]).me()["user"] == "ada"
    assert refusal(session.create_key, "For ever").code == "forbidden"


def test_an_expired_or_foreign_token_is_refused(service: Service) -> None:
    expired = sign_token(Token("operator", int(time.time()) - 1), service.admin_key)
    foreign = sign_token(Token("operator", int(time.time()) + 600), "another server's key")
    assert "expired" in refusal(service.client(expired).me).detail
    assert "did not issue" in refusal(service.client(foreign).me).detail


def test_the_sign_in_link_holds_a_token_and_not_the_key(service: Service) -> None:
    link = page_url("http://127.0.0.1:1", service.admin_key)
    assert service.admin_key not in link
    assert service.client(link.partition("#token=")[2]).me()["scopes"] == ["search", "ingest"]


def test_the_audit_trail_says_which_key_did_what_for_whom(service: Service) -> None:
    made = service.operator.create_key("Host", firm="audited", scopes=["admin"])
    host = service.client(made["secret"])
    host.acting_for("Zoë").save_matter("m/1", party="tenant", issues=["privileged words"])
    refusal(host.acting_for("Bob").matter, "m/2")
    events = list(host.audit())
    assert [(e["key_id"], e["user"], e["action"], e["matter"], e["status"]) for e in events] == [
        (made["id"], "Bob", "get_matter", "m/2", 404),
        (made["id"], "Zoë", "save_matter", "m/1", 200),
    ]
    assert "privileged" not in json.dumps(events)
    assert [event["action"] for event in host.audit(user="Zoë")] == ["save_matter"]
