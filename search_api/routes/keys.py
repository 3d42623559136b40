"""Keys, and what each may do."""

from datetime import datetime

import flask
from pydantic import Field

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.scope import Scope
from dispositive.indexer.records import keys
from dispositive.indexer.records.keys import DEFAULT_RATE, KEYS, KeyScope, KeySpec
from dispositive.search_api.context import caller, services
from dispositive.search_api.routing import Routes
from dispositive.search_api.schemas import CollectionName, FirmName, HostId, Paging, Schema

routes = Routes("Keys")


class KeyRequest(Schema):
    name: str = Field(min_length=1, max_length=200, examples=["Docket system"])
    firm: FirmName | None = None
    """Whose matters, corrections and jobs it sees. Only the operator can name another firm."""
    scopes: tuple[KeyScope, ...] = Field(("search",), min_length=1, max_length=3)
    """`admin` includes the other two."""
    collections: tuple[CollectionName, ...] | None = Field(None, min_length=1, max_length=200)
    """Those that it may read. The operator's default is `default`; an admin's is its own."""
    writable: tuple[CollectionName, ...] = Field((), max_length=200)
    """Those that it may load into and delete from. It may read them too."""
    matters: tuple[HostId, ...] | None = Field(None, max_length=10_000)
    """An ethical wall: the only matters that it may see. Null is all of the firm's."""
    requests_per_minute: int | None = Field(None, ge=1, le=10_000_000)
    """The operator's default is 60,000; an admin's is its own."""


class Rights(Schema):
    name: str
    firm: str
    scopes: tuple[KeyScope, ...]
    collections: tuple[str, ...]
    writable: tuple[str, ...]
    matters: tuple[str, ...] | None


class Me(Rights):
    user: str | None


class KeyView(Rights):
    id: str
    requests_per_minute: int | None
    created_at: datetime
    revoked_at: datetime | None


class NewKey(KeyView):
    secret: str = Field(description="Shown this once.")


class KeyList(Schema):
    keys: list[KeyView]
    next_cursor: str | None


class KeyPath(Schema):
    key_id: str = Field(max_length=64)


def _excess(spec: KeySpec) -> str | None:
    """What a key has that the caller lacks."""
    own = caller().key
    if caller().is_operator:
        return None
    beyond = {
        "firm": spec.firm != own.firm,
        "collections": not set(spec.collections) <= set(own.collections),
        "writable": not set(spec.writable) <= set(own.writable),
        "matters": own.matters is not None
        and (spec.matters is None or not set(spec.matters) <= set(own.matters)),
        "requests_per_minute": (spec.requests_per_minute or 0) > (own.requests_per_minute or 0),
    }
    return next((name for name, exceeds in beyond.items() if exceeds), None)


@routes.get("/me", needs="any", panel=True)
def me() -> Me:
    """What this key or token may do."""
    asking, scope = caller(), caller().scope
    return Me(
        name=asking.key.name,
        firm=scope.firm,
        scopes=tuple(name for name in ("search", "ingest", "admin") if asking.may(name)),
        collections=scope.collections,
        writable=scope.writable,
        matters=scope.matters,
        user=asking.user,
    )


@routes.post("/keys", needs="admin", status=201)
def create_key(body: KeyRequest) -> NewKey:
    """Make a key.

    A firm's admin can give only what its own key has.
    """
    usual = KeySpec(name="") if caller().is_operator else caller().key
    if "ingest" in body.scopes and not body.writable:
        raise DispositiveError(
            Problem.invalid_request,
            "A key with the scope 'ingest' needs `writable`: the collections it may load into.",
        )
    spec = KeySpec(
        name=body.name,
        firm=body.firm or usual.firm,
        scopes=body.scopes,
        collections=tuple(dict.fromkeys((body.collections or usual.collections) + body.writable)),
        writable=body.writable,
        matters=usual.matters if body.matters is None else body.matters,
        requests_per_minute=body.requests_per_minute or usual.requests_per_minute or DEFAULT_RATE,
    )
    if field := _excess(spec):
        raise DispositiveError(
            Problem.forbidden, f"{field}: A key cannot give more than it has. Ask the operator."
        )
    key, secret = keys.create_key(services().cluster, spec)
    flask.g.made = {"key_id": key.id}
    return NewKey(secret=secret, **KeyView.model_validate(key).model_dump())


@routes.get("/keys", needs="admin")
def list_keys(query: Paging) -> KeyList:
    """The keys that this one could have made, without their secrets."""
    firm = None if caller().is_operator else Scope((), caller().key.firm)
    found, cursor = KEYS.page(services().cluster, firm, query.limit, query.cursor)
    views = [KeyView.model_validate(key) for key in found if not _excess(key)]
    return KeyList(keys=views, next_cursor=cursor)


@routes.delete("/keys/<key_id>", needs="admin")
def revoke_key(path: KeyPath) -> None:
    """End a key and its tokens, at once."""
    key = keys.key_with_id(services().cluster, path.key_id)
    if key is None or _excess(key):
        raise KEYS.missing(path.key_id)
    keys.revoke(services().cluster, key)
