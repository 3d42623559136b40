"""Every route is called by an outsider, and must answer as if the firm's things were not there."""

import io
import re
from dataclasses import replace
from datetime import timedelta
from typing import Any
from urllib.parse import quote

import pytest

from dispositive.indexer.records.shelf import now
from dispositive.workers.alerts import raise_alerts
from tests.api.service import RETALIATION, Service, employment_case

Replies = dict[str, tuple[int, str]]

IN_THE_CASE, IN_THE_MATTER = "Quokkaville", "Wombatgate"
# The firm's own document cites a public case, so a careless count of citations would betray it.
SEALED = employment_case("quill", "respondent", id="sealed", name=f"{IN_THE_CASE} v. Halberd")
NAMED = {
    "collection": "hale",
    "case_id": "sealed",
    "sentence": "12",
    "matter_id": "merger",
    "search_id": "watch",
    "name": "backup",
}
MADE = ("job_id", "key_id", "pin_id", "webhook_id", "correction_id")
PUBLIC_CASE = {"collection": "default", "case_id": "marlow"}
BODIES: dict[str, list[dict[str, Any]]] = {
    "search": [
        {"query": "retaliation", "counts": True},
        {"query": "retaliation", "party": "employer", "counts": True},
        {"query": "retaliation", "collection": "hale"},
        {"query": "9001 F.4th 101"},
        {"query": IN_THE_CASE.lower()},
    ],
    "precedents": [{"text": RETALIATION, "party": "employer"}, {"id": "marlow"}, {"id": "sealed"}],
    "similar_sentences": [{"id": "marlow", "sentence": 20}, {"id": "sealed", "sentence": 12}],
    "draft_check": [{"text": "Close timing alone proves retaliation.", "party": "employee"}],
    "matter_authority": [{}],
    "pin_sentence": [{"case_id": "sealed", "sentence": 12}, {"case_id": "marlow", "sentence": 12}],
    "correct": [{"id": "sealed", "winner": "petitioner"}],
    "create_job": [{"collection": "hale", "decisions": [{"id": "sealed", "text": "We affirm."}]}],
    "add_to_job": [{"decisions": [{"id": "sealed", "text": "We affirm."}]}],
    "create_key": [{"name": "Spy", "firm": "hale"}, {"name": "Spy", "collections": ["hale"]}],
    "create_token": [{"matter": "merger"}],
    "create_webhook": [{"url": "http://127.0.0.1/never-called"}],
    "create_backup": [{}],
    "save_matter": [{"party": "tenant", "issues": ["lockout"], "alerts": False}],
    "save_search": [{"query": "lockout", "matter": "merger"}, {"query": "lockout"}],
}
READING_POSTS = {"search", "precedents", "similar_sentences", "draft_check", "matter_authority"}
# Ids, times and secrets; and a precedent's score, since BM25 weighs words over the whole index.
_VARIES = re.compile(
    r'[0-9a-f]{16,}|\d{4}-\d\d-\d\dT[\d:.]+Z|dst_[^"]+|whsec_[^"]+|rival-\d|[\d.]+(?=,"pairs")'
)


def walk(service: Service, secret: str, ids: dict[str, str], writes: bool = True) -> Replies:
    """Reads first. A new route with a body or an id that is not listed above is a KeyError."""
    document = service.http.get("/api/v1/openapi.json").json
    operations = [
        (method != "get" and operation["operationId"] not in READING_POSTS, method, path, operation)
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
        if operation["security"]
    ]
    replies = {}
    for is_write, method, path, operation in sorted(operations, key=lambda found: found[:3]):
        name, content = (
            operation["operationId"],
            operation.get("requestBody", {}).get("content", {}),
        )
        if is_write and not writes:
            continue
        sends: list[dict[str, Any]] = [{}]
        if "application/json" in content:
            sends = [{"json": body} for body in BODIES[name]]
        elif content:
            query = {"upload": "collection=hale", "draft_check_file": "party=employee"}[name]
            file = io.BytesIO(b"Close timing alone proves retaliation."), "draft.txt"
            sends = [{"query_string": query, "data": {"file": file}}]
        for named in (ids, ids | PUBLIC_CASE) if "{case_id}" in path else (ids,):
            url = path.format(**{key: quote(value) for key, value in named.items()})
            for number, send in enumerate(sends):
                headers = {"Authorization": f"Bearer {secret}"}
                reply = service.http.open(url, method=method, headers=headers, **send)
                text = "a Word file" if reply.data[:2] == b"PK" else _VARIES.sub("*", reply.text)
                replies[f"{name} {named['case_id']} {number}"] = reply.status_code, text
    return replies


def admin(service: Service, firm: str, **rights: Any) -> dict[str, Any]:
    return service.operator.create_key("Admin", firm=firm, scopes=["admin"], **rights)


class Firm:
    """Has one of everything. `before` is what an outsider was told while it had nothing."""

    def __init__(self, service: Service) -> None:
        service.load(
            employment_case("marlow", "respondent"), employment_case("adeyemi", "petitioner")
        )
        nothing = NAMED | dict.fromkeys(MADE, "0" * 16)
        self.before = walk(service, admin(service, "rival-1")["secret"], nothing)

        key = admin(service, "hale", writable=["hale"])
        self.secret, host = key["secret"], service.client(key["secret"])
        host.save_matter("merger", name=IN_THE_MATTER, party="employer", issues=["retaliation"])
        host.save_search("watch", "retaliation", name=IN_THE_MATTER)
        webhook = host.create_webhook("http://127.0.0.1/hale")
        service.load(replace(SEALED, text=f"{SEALED.text}\n{IN_THE_CASE}."), collection="hale")
        service.cluster.refresh()
        raise_alerts(service.cluster, now() + timedelta(minutes=1))
        job = host.post("/jobs", {"decisions": [{"origin": IN_THE_CASE}], "more": True})
        correction = host.post("/corrections", {"id": "marlow", "winner": "petitioner"})
        pin = host.pin("merger", "sealed", 12, note=IN_THE_MATTER)
        made = job["id"], key["id"], pin["id"], webhook["id"], correction["correction_id"]
        self.ids = NAMED | dict(zip(MADE, made, strict=True))
        self.own = self.look(service)

    def look(self, service: Service) -> Replies:
        replies = walk(service, self.secret, self.ids, writes=False)
        changing = ("audit_trail", "list_keys", "get_job", "list_jobs")
        return {name: reply for name, reply in replies.items() if not name.startswith(changing)}


@pytest.fixture(scope="module")
def firm(service: Service) -> Firm:
    return Firm(service)


def test_the_firm_itself_sees_what_the_others_must_not(firm: Firm) -> None:
    refused = {name.split()[0] for name, (status, _) in firm.own.items() if status != 200}
    assert refused == {"list_backups", "reindex_status"}
    for word, names in (
        (
            IN_THE_CASE,
            [
                "search sealed 0",
                "case_digest marlow 0",
                "precedents sealed 1",
                "list_alerts sealed 0",
            ],
        ),
        (
            IN_THE_MATTER,
            ["list_matters sealed 0", "list_searches sealed 0", "export_pins sealed 0"],
        ),
    ):
        assert [name for name in names if word not in firm.own[name][1]] == []


def test_another_firm_cannot_tell_that_it_exists_or_change_anything(
    service: Service, firm: Firm
) -> None:
    after = walk(service, admin(service, "rival-2")["secret"], firm.ids)
    assert after == firm.before
    assert [name for name, (status, _) in after.items() if status >= 500] == []
    assert firm.look(service) == firm.own


@pytest.mark.parametrize("walled", ["key", "token"])
def test_nothing_of_a_matter_passes_an_ethical_wall(
    service: Service, firm: Firm, walled: str
) -> None:
    secret = admin(service, "hale", matters=["another"])["secret"]
    if walled == "token":
        secret = service.client(firm.secret).create_token(matter="another")["token"]
    # Corrections are the whole firm's, so this colleague may undo one; here she is not asked to.
    replies = walk(service, secret, firm.ids | {"correction_id": "0" * 16})
    for name, (status, text) in replies.items():
        assert IN_THE_MATTER not in text, name
        assert "merger" not in text or status >= 400, name
    assert firm.look(service) == firm.own


def test_no_route_but_the_operators_checks_answers_without_a_key(
    service: Service, firm: Firm
) -> None:
    assert {status for status, _ in walk(service, "dsk_none", firm.ids).values()} == {401}
    paths = service.http.get("/api/v1/openapi.json").json["paths"]
    public = {
        path for path, methods in paths.items() for m in methods.values() if not m["security"]
    }
    assert public == {"/healthz", "/readyz", "/metrics"}
