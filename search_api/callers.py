"""Who is asking, and what they may do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.scope import DEFAULT_COLLECTION, Scope
from dispositive.indexer.records.keys import KeyScope, KeySpec
from dispositive.search_api.tokens import OPERATOR, Token

# "any" is any valid key. "operator" is the key in the settings, which alone spans firms.
Permission = KeyScope | Literal["any", "operator"]


@dataclass(frozen=True)
class Caller:
    key_id: str
    key: KeySpec
    user: str | None = None
    token: Token | None = None

    @property
    def scope(self) -> Scope:
        if self.token and self.token.matter:
            return replace(self.key.scope, writable=(), matters=(self.token.matter,))
        return self.key.scope

    @property
    def is_operator(self) -> bool:
        return self.key_id == OPERATOR

    @property
    def lasting_collections(self) -> tuple[str, ...] | None:
        """Those that it will be able to read later. None is all, even those yet to be made."""
        return None if self.is_operator else self.key.collections

    def may(self, permission: Permission) -> bool:
        if permission == "operator":
            # Not through a token: what lives in a browser must not outlast itself.
            return self.is_operator and not self.token
        if self.token and permission == "admin":
            return False
        if self.token and self.token.matter and permission == "ingest":
            return False
        return permission in ("any", *self.key.scopes) or "admin" in self.key.scopes

    def readable(self, collections: Sequence[str] | None = None) -> Scope:
        """The scope, narrowed to these collections if any are given."""
        scope = self.scope
        for name in collections or ():
            if name not in scope.collections and not self.is_operator:
                raise _refusal("read", name, scope.collections)
        return replace(scope, collections=tuple(collections)) if collections else scope

    def writable(self, collection: str | None = None) -> str:
        """The collection to write to: the one asked for, or else the key's first."""
        if self.is_operator:
            return collection or DEFAULT_COLLECTION
        allowed = self.scope.writable
        name = collection or next(iter(allowed), DEFAULT_COLLECTION)
        if name not in allowed:
            raise _refusal("write to", name, allowed)
        return name


def _refusal(verb: str, collection: str, allowed: Sequence[str]) -> DispositiveError:
    # The same words whether or not the collection exists.
    return DispositiveError(
        Problem.forbidden,
        f"This key may not {verb} the collection {collection[:64]!r}. "
        f"It may {verb}: {', '.join(allowed) or 'none'}.",
    )
