"""Keys, tokens and the audit trail."""

from collections.abc import Iterator, Sequence

from dispositive_client.transport import Json, Transport, segment


class KeyCalls(Transport):
    def me(self) -> Json:
        """What this key or token may do."""
        return self.get("/me")

    def create_key(
        self,
        name: str,
        *,
        firm: str | None = None,
        scopes: Sequence[str] | None = None,
        collections: Sequence[str] | None = None,
        writable: Sequence[str] | None = None,
        matters: Sequence[str] | None = None,
        requests_per_minute: int | None = None,
    ) -> Json:
        """A new key. Its `secret` is shown this once."""
        return self.post(
            "/keys",
            {
                "name": name,
                "firm": firm,
                "scopes": scopes,
                "collections": collections,
                "writable": writable,
                "matters": matters,
                "requests_per_minute": requests_per_minute,
            },
        )

    def list_keys(self) -> Iterator[Json]:
        return self.pages("GET", "/keys", "keys")

    def revoke_key(self, key_id: str) -> None:
        """End a key, and the tokens that were made from it."""
        self.delete(f"/keys/{segment(key_id)}")

    def create_token(
        self, *, matter: str | None = None, user: str | None = None, expires_in: int | None = None
    ) -> Json:
        """A short-lived stand-in for this key. With a matter, it can only work on that matter."""
        return self.post("/tokens", {"matter": matter, "user": user, "expires_in": expires_in})

    def audit(self, *, matter: str | None = None, user: str | None = None) -> Iterator[Json]:
        """The firm's audit trail, newest first."""
        return self.pages("GET", "/audit", "events", {"matter": matter, "user": user})
