"""Short-lived signed stand-ins for a key, for use in a browser."""

import hashlib
import time
from dataclasses import asdict, dataclass

from itsdangerous import BadData, URLSafeSerializer

from dispositive.core.errors import DispositiveError, Problem

TOKEN_PREFIX = "dst_"
OPERATOR = "operator"  # the id of the key that the settings hold
SESSION_SECONDS = 12 * 3600


@dataclass(frozen=True, slots=True)
class Token:
    """It holds no rights of its own: they are its key's, looked up at each use."""

    key_id: str
    expires: int
    user: str | None = None
    matter: str | None = None


def _signer(secret: str) -> URLSafeSerializer:
    return URLSafeSerializer(secret, "token", signer_kwargs={"digest_method": hashlib.sha256})


def sign_token(token: Token, secret: str) -> str:
    return f"{TOKEN_PREFIX}{_signer(secret).dumps(asdict(token))}"


def read_token(text: str, secret: str) -> Token:
    try:
        token = Token(**_signer(secret).loads(text.removeprefix(TOKEN_PREFIX)))
    except BadData:
        raise DispositiveError(
            Problem.unauthorized, "This server did not issue the token. Get a new one."
        ) from None
    if token.expires <= time.time():
        raise DispositiveError(Problem.unauthorized, "The token has expired. Get a new one.")
    return token


def page_url(url: str, admin_key: str) -> str:
    """A link that signs the operator in. A fragment is never sent, so it reaches no log."""
    token = Token(OPERATOR, int(time.time()) + SESSION_SECONDS)
    return f"{url}/#token={sign_token(token, admin_key)}"
