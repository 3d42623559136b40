"""What comes of reading one document."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from dispositive.core.case import Decision, Page
from dispositive.core.errors import DispositiveError, Problem


@dataclass(frozen=True, slots=True)
class Read:
    """A decision or an error, never both. `origin` names the file, member and line."""

    origin: str
    decision: Decision | None = None
    error: DispositiveError | None = None


PieceKind = Literal[
    "opinion", "cluster", "docket", "citation", "court", "cap_case", "cap_html", "cap_list"
]


@dataclass(frozen=True, slots=True)
class Piece:
    """Part of a case whose other parts come in other records or files."""

    file: str
    origin: str
    kind: PieceKind
    key: str
    fields: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Words:
    """The text of a file that has yet to show itself a decision."""

    origin: str
    text: str
    pages: tuple[Page, ...] = ()


Found = Read | Piece


def refused(origin: str, problem: Problem, detail: str) -> Read:
    return Read(origin, error=DispositiveError(problem, detail))


def failed(origin: str, error: Exception) -> Read:
    """The report of an error. Parsers meet damage with exceptions of any type."""
    if isinstance(error, DispositiveError):
        return Read(origin, error=error)
    cause = str(error).rstrip(".")[:200] or type(error).__name__
    return refused(
        origin,
        Problem.unreadable_document,
        f"It is damaged or cut short ({cause}). Download or export it again.",
    )


def attempt(origin: str, read: Callable[..., Decision], *arguments: object) -> Read:
    try:
        return Read(origin, read(*arguments))
    except Exception as error:
        return failed(origin, error)
