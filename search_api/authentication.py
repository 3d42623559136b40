"""From a bearer key or token to a caller, and from a caller's request to the audit trail."""

import hmac
from urllib.parse import unquote

import flask

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.scope import DEFAULT_COLLECTION
from dispositive.indexer.records.audit import Event
from dispositive.indexer.records.keys import Key, KeySpec, key_with_id, key_with_secret
from dispositive.indexer.store.originals import collections
from dispositive.search_api.callers import Caller, Permission
from dispositive.search_api.context import caller, services
from dispositive.search_api.monitoring import operation_name
from dispositive.search_api.tokens import OPERATOR, TOKEN_PREFIX, read_token

USER_HEADER = "Dispositive-User"
LONGEST_NAME = 200


def admit(needs: Permission, panel: bool) -> None:
    """Let the request go on only if its key is valid, within its rate, and allows this."""
    flask.g.caller = asking = _identify()
    if asking.key.requests_per_minute:
        services().rates.spend(asking.key_id, asking.key.requests_per_minute)
    if asking.token and asking.token.matter and not panel:
        raise DispositiveError(
            Problem.forbidden, "A matter's token works only on that matter. Use a key."
        )
    if not asking.may(needs):
        wanted = "the operator's key" if needs == "operator" else f"a key with the scope {needs!r}"
        raise DispositiveError(
            Problem.forbidden, f"This call needs {wanted}{', not a token' if asking.token else ''}."
        )


def _identify() -> Caller:
    headers, cluster = flask.request.headers, services().cluster
    scheme, _, secret = headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not (secret := secret.strip()):
        raise DispositiveError(
            Problem.unauthorized,
            "Send a key as `Authorization: Bearer KEY`. `dispositive status` shows the local one.",
        )
    user = unquote(headers.get(USER_HEADER, ""))[:LONGEST_NAME] or None
    if hmac.compare_digest(secret.encode(), services().admin_key.encode()):
        return Caller(OPERATOR, _operator(), user)
    if not secret.startswith(TOKEN_PREFIX):
        key = _in_force(key_with_secret(cluster, secret))
        return Caller(key.id, key, user)
    # A token's user was named by the host, and the browser cannot name another.
    token = read_token(secret, services().admin_key)
    spec = (
        _operator() if token.key_id == OPERATOR else _in_force(key_with_id(cluster, token.key_id))
    )
    return Caller(token.key_id, spec, token.user, token)


def _operator() -> KeySpec:
    everything = tuple(dict.fromkeys((DEFAULT_COLLECTION, *collections(services().cluster))))
    return KeySpec(
        name=OPERATOR,
        scopes=("search", "ingest", "admin"),
        collections=everything,
        writable=everything,
        requests_per_minute=None,
    )


def _in_force(key: Key | None) -> Key:
    if key is None:
        raise DispositiveError(
            Problem.unauthorized, "This server does not know the key. Check that it is whole."
        )
    if key.revoked_at:
        raise DispositiveError(Problem.unauthorized, "The key was revoked. Ask for a new one.")
    return key


def audit(response: flask.Response) -> flask.Response:
    if "caller" in flask.g and response.status_code != Problem.rate_limited.status:
        request = flask.request
        named = {name: request.args[name] for name in ("collection", "id") if name in request.args}
        named |= (request.view_args or {}) | flask.g.get("made", {})
        target = {name: value[:LONGEST_NAME] for name, value in named.items() if value}
        services().audit.record(
            Event(
                firm=caller().key.firm,
                matter=target.pop("matter_id", None),
                key_id=caller().key_id,
                user=caller().user,
                action=operation_name(),
                target=target,
                status=response.status_code,
                request_id=flask.g.request_id,
            )
        )
    return response
