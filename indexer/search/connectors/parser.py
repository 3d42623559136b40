"""Read a terms-and-connectors query, with Westlaw's order of precedence."""

from typing import Literal

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.search.connectors.lexer import Token, syntax_error, tokens
from dispositive.indexer.search.connectors.tree import And, ButNot, Near, Node, Or, has_place

MOST_WORDS = 200
MOST_WILDCARDS = 16
MOST_CONNECTORS = 24  # other than or
DEEPEST = 10
FARTHEST = 255

Binding = tuple[int, int]  # the smaller binds tighter
_LOOSEST: Binding = (9, 0)


def parse(query: str, start: int = 0) -> Node:
    """The tree of `query[start:]`. An error names its position in the whole query."""
    found = list(tokens(query, start))
    _check_limits(found)
    parser = _Parser(found, len(query))
    tree = parser.expression(_LOOSEST)
    if stray := parser.peek():
        raise syntax_error("Unopened bracket )", stray.position, "Open it or remove it.")
    return tree


def _check_limits(found: list[Token]) -> None:
    words = wildcards = connectors = depth = 0
    for token in found:
        if token.phrase:
            words += len(token.phrase.words)
            wildcards += sum(word.is_wild for word in token.phrase.words)
        connectors += token.kind in ("near", "and", "not")
        depth += (token.kind == "open") - (token.kind == "close")
        for count, limit, what in (
            (words, MOST_WORDS, "words"),
            (wildcards, MOST_WILDCARDS, "wildcard terms"),
            (connectors, MOST_CONNECTORS, "connectors"),
            (depth, DEEPEST, "levels of brackets"),
        ):
            if count > limit:
                raise syntax_error(
                    f"More than {limit} {what}",
                    token.position,
                    "Split the search into smaller ones.",
                    Problem.query_too_complex,
                )


def _proximity(token: Token) -> tuple[int | Literal["s", "p"], bool]:
    """How near, and whether in order."""
    text = token.text.lower()
    ordered = text.startswith(("+", "pre/"))
    reach = text.rpartition("/")[2].lstrip("+")
    if reach in ("s", "p"):
        return "s" if reach == "s" else "p", ordered
    if not (reach.isascii() and reach.isdigit() and len(reach) < 5 and 1 <= int(reach) <= FARTHEST):
        raise syntax_error(
            f"Unknown connector {token.text[:20]}",
            token.position,
            f"Use /s, /p, +s, +p, or /n or +n with n from 1 to {FARTHEST}.",
        )
    return int(reach), ordered


def _binding(token: Token) -> Binding:
    if token.kind != "near":
        return (7 if token.kind == "and" else 8), 0
    within, ordered = _proximity(token)
    if isinstance(within, int):
        return 2 - ordered, within
    return (4 if within == "s" else 6) - ordered, 0


class _Parser:
    def __init__(self, found: list[Token], end: int) -> None:
        self._ahead = found[::-1]
        self._end = end
        self._last: Token | None = None

    def peek(self) -> Token | None:
        return self._ahead[-1] if self._ahead else None

    def _take(self) -> Token:
        self._last = self._ahead.pop()
        return self._last

    def expression(self, limit: Binding) -> Node:
        """Operands joined, left to right, by connectors that bind tighter than `limit`."""
        left = self._choices()
        while (token := self.peek()) and token.kind != "close" and _binding(token) < limit:
            if token.kind == "near" and self._last and self._last.text.lower() == "not":
                raise syntax_error(
                    f"Unsupported connector not {token.text}",
                    self._last.position,
                    f'Write a % (a {token.text} b), or put "not" in quotes if it is a word.',
                )
            self._take()
            left = _join(token, left, self.expression(_binding(token)))
        return left

    def _choices(self) -> Node:
        """Terms joined by `or` or by a space, which means the same."""
        choices = [self._operand()]
        while (token := self.peek()) and token.kind in ("or", "term", "open"):
            if token.kind == "or":
                self._take()
            choices.append(self._operand())
        return choices[0] if len(choices) == 1 else Or(tuple(choices))

    def _operand(self) -> Node:
        token = self.peek()
        if token is None or token.kind not in ("term", "open"):
            raise self._missing_term(token)
        self._take()
        if token.phrase:
            return token.phrase
        inner = self.expression(_LOOSEST)
        if not self.peek():
            raise syntax_error("Unclosed bracket (", token.position, "Close it or remove it.")
        self._take()
        return inner

    def _missing_term(self, token: Token | None) -> DispositiveError:
        remedy = "Add one, or put the connector in quotes if it is a word."
        if token:
            return syntax_error(f"No term before {token.text[:20]}", token.position, remedy)
        if self._last:
            return syntax_error(f"No term after {self._last.text}", self._last.position, remedy)
        return syntax_error("No term to search for", self._end, "Type a word.")


def _join(token: Token, left: Node, right: Node) -> Node:
    if token.kind == "and":
        return And(left, right)
    if token.kind == "not":
        return ButNot(left, right)
    if not (has_place(left) and has_place(right)):
        raise syntax_error(
            f"& or % is used inside {token.text}",
            token.position,
            f"They hold of a whole opinion: write (a {token.text} b) & (a {token.text} c).",
        )
    return Near(left, right, *_proximity(token))
