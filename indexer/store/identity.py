"""A case's identity: its collection and its id."""

import re

from dispositive.core.errors import DispositiveError, Problem

NAME_PATTERN = r"^[a-z0-9][a-z0-9._-]{0,63}$"
NAME_RULE = "Use up to 64 lower-case letters, digits, dots, hyphens and underscores"


def check_collection(name: str) -> str:
    if not re.fullmatch(NAME_PATTERN, name):
        raise DispositiveError(
            Problem.invalid_request,
            f"{name[:80]!r} cannot name a collection. {NAME_RULE}.",
        )
    return name


def case_key(collection: str, case_id: str) -> str:
    """The id of the case's document, and of its original's."""
    return f"{collection}/{case_id}"


def split_key(key: str) -> tuple[str, str]:
    collection, _, case_id = key.partition("/")
    return collection, case_id


def copy_key(key: str, firm: str) -> str:
    """The id of a firm's corrected copy. No collection's name holds a colon."""
    return f"{firm}:{key}"
