"""A terms-and-connectors query as a tree. `str` gives a query that reads back the same."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from dispositive.indexer.store.terms import STOP_WORDS

_IRREGULAR = {"child": "children", "man": "men", "woman": "women", "datum": "data"}
_CONNECTOR_WORDS = ("and", "or", "not", "but")


@dataclass(frozen=True, slots=True)
class Word:
    """A folded word, in which `*` is one character and a final `!` is any ending."""

    text: str
    exact: bool = False  # no plural

    @property
    def is_wild(self) -> bool:
        return "*" in self.text or self.text.endswith("!")

    @property
    def root(self) -> str:
        """What every form of the word begins with."""
        root = re.split(r"[*!]", self.text)[0]
        while not (self.is_wild or self.forms[-1].startswith(root)):
            root = root[:-1]
        return root

    @property
    def forms(self) -> tuple[str, ...]:
        """A plain word and its plural."""
        word = self.text
        if self.exact or word in STOP_WORDS or len(word) < 3 or not word.isalpha():
            return (word,)
        if word in _IRREGULAR:
            return word, _IRREGULAR[word]
        if re.search(r"[^aeiou]y$", word):
            return word, word[:-1] + "ies"
        if word.endswith("o"):
            return word, word + "s", word + "es"
        return word, word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")

    @property
    def pattern(self) -> str:
        """A regular expression for the word, which Lucene and Python read alike."""
        if not self.is_wild:
            return "|".join(self.forms)
        body = self.text.rstrip("*")
        optional = len(self.text) - len(body)
        ending = f".{{0,{optional}}}" if optional else ""
        return body.replace("*", ".").replace("!", ".*") + ending

    def __str__(self) -> str:
        return f"#{self.text}" if self.exact else self.text


@dataclass(frozen=True, slots=True)
class Phrase:
    """One word, or several in a row."""

    words: tuple[Word, ...]

    def __str__(self) -> str:
        text = " ".join(map(str, self.words))
        return text if len(self.words) == 1 and text not in _CONNECTOR_WORDS else f'"{text}"'


@dataclass(frozen=True, slots=True)
class Or:
    choices: tuple["Node", ...]

    def __str__(self) -> str:
        return " or ".join(map(_bracketed, self.choices))


@dataclass(frozen=True, slots=True)
class Near:
    left: "Node"
    right: "Node"
    within: int | Literal["s", "p"]  # so many words, a sentence or a paragraph
    ordered: bool = False

    def __str__(self) -> str:
        connector = f"{'+' if self.ordered else '/'}{self.within}"
        return f"{_bracketed(self.left)} {connector} {_bracketed(self.right)}"


@dataclass(frozen=True, slots=True)
class And:
    left: "Node"
    right: "Node"

    def __str__(self) -> str:
        return f"{_bracketed(self.left)} & {_bracketed(self.right)}"


@dataclass(frozen=True, slots=True)
class ButNot:
    left: "Node"
    right: "Node"

    def __str__(self) -> str:
        return f"{_bracketed(self.left)} % {_bracketed(self.right)}"


Node = Phrase | Or | Near | And | ButNot


def _bracketed(node: Node) -> str:
    return str(node) if isinstance(node, Phrase) else f"({node})"


def literal(words: list[str]) -> Phrase:
    """These very words, in a row."""
    return Phrase(tuple(Word(word, exact=True) for word in words))


def wanted(node: Node) -> tuple[Node, ...]:
    """A node's children, less what it excludes."""
    match node:
        case Phrase():
            return ()
        case Or(choices):
            return choices
        case ButNot(left, _):
            return (left,)
    return node.left, node.right


def phrases(node: Node) -> Iterator[Phrase]:
    """The terms that a matching case may contain."""
    if isinstance(node, Phrase):
        yield node
    for child in wanted(node):
        yield from phrases(child)


def has_place(node: Node) -> bool:
    """Whether a match lies at some place in the text. `&` and `%` hold of a whole opinion."""
    return not isinstance(node, And | ButNot) and all(map(has_place, wanted(node)))


def sentence_units(node: Node) -> Iterator[Node]:
    """The largest parts of a query that one sentence can be asked to match."""
    if isinstance(node, Phrase) or (isinstance(node, Near) and not _crosses_sentences(node)):
        yield node
    else:
        for child in wanted(node):
            yield from sentence_units(child)


def _crosses_sentences(node: Node) -> bool:
    here = isinstance(node, Near) and node.within == "p"
    return here or any(map(_crosses_sentences, wanted(node)))
