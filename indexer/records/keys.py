"""API keys. Only a hash of each secret is stored."""

import hashlib
import hmac
import re
import secrets
from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from dispositive.core.scope import DEFAULT_COLLECTION, DEFAULT_FIRM, Scope
from dispositive.indexer.records.shelf import Record, Shelf, new_id, now
from dispositive.indexer.store.cluster import Cluster

KeyScope = Literal["search", "ingest", "admin"]

DEFAULT_RATE = 60_000
_SECRET = re.compile(r"dsk_([0-9a-f]{16})_[\w-]{43}")


class KeySpec(BaseModel):
    """What a key may do."""

    name: str
    firm: str = DEFAULT_FIRM
    scopes: tuple[KeyScope, ...] = ("search",)
    collections: tuple[str, ...] = (DEFAULT_COLLECTION,)
    writable: tuple[str, ...] = ()
    matters: tuple[str, ...] | None = None
    requests_per_minute: int | None = DEFAULT_RATE

    @property
    def scope(self) -> Scope:
        return Scope(self.collections, self.firm, self.writable, self.matters)


class Key(KeySpec, Record):
    digest: str
    revoked_at: datetime | None = None


KEYS = Shelf("key", Key, ids_by_firm=False)


def _digest(secret: str) -> str:
    # A secret of 256 random bits needs neither salt nor a slow hash.
    return hashlib.sha256(secret.encode()).hexdigest()


def create_key(cluster: Cluster, spec: KeySpec) -> tuple[Key, str]:
    key_id = new_id()
    secret = f"dsk_{key_id}_{secrets.token_urlsafe(32)}"
    key = Key(id=key_id, digest=_digest(secret), **spec.model_dump())
    KEYS.put(cluster, [key])
    return key, secret


def key_with_id(cluster: Cluster, key_id: str) -> Key | None:
    return KEYS.find(cluster, "", key_id)


def key_with_secret(cluster: Cluster, secret: str) -> Key | None:
    match = _SECRET.fullmatch(secret)
    key = key_with_id(cluster, match[1]) if match else None
    return key if key and hmac.compare_digest(key.digest, _digest(secret)) else None


def revoke(cluster: Cluster, key: Key) -> None:
    KEYS.put(cluster, [key.model_copy(update={"revoked_at": key.revoked_at or now()})])
