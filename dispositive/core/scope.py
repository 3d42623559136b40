"""What a caller may see. No read or write of the index can be built without one."""

from dataclasses import dataclass

DEFAULT_FIRM = "default"
DEFAULT_COLLECTION = "default"


@dataclass(frozen=True, slots=True)
class Scope:
    collections: tuple[str, ...]  # those that it may read
    firm: str = DEFAULT_FIRM  # the owner of its matters, corrections and jobs
    writable: tuple[str, ...] = ()  # those that it may load into and delete from
    matters: tuple[str, ...] | None = None  # an ethical wall; None is all of the firm's
