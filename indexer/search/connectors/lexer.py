"""Cut a terms-and-connectors query into terms, connectors and brackets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from dispositive.core.errors import DispositiveError, Problem
from dispositive.indexer.search.connectors.tree import Phrase, Word
from dispositive.indexer.store import terms

SHORTEST_ROOT = 3

QUOTES = '"“”„‟'
PROXIMITY = r"(?:[/+]|(?:w|pre|near)/(?=\d|[sp]\b))\w+"
_END = rf"(?![^\s(){QUOTES}])"
_TOKEN = re.compile(
    rf"""(?P<open>\() | (?P<close>\))
    | [{QUOTES}](?P<quoted>[^{QUOTES}]*)[{QUOTES}] | (?P<unclosed>[{QUOTES}])
    | (?P<near>(?i:{PROXIMITY})){_END}
    | (?P<not>%|NOT|(?i:(?:and|but|&)\s+not)){_END}
    | (?P<and>&|(?i:and)){_END}
    | (?P<or>(?i:or)){_END}
    | (?P<term>(?:\d[^\W\d]?(?:\(\w{{1,4}}\))+|[^\s(){QUOTES}])+)  # 216(b) is one term""",
    re.VERBOSE,
)
# Letters that stand in for the marks while a term is cut into words as an opinion would be.
_HIDE_MARKS = str.maketrans("*!#", "ǂǃǁ")
_SHOW_MARKS = str.maketrans("ǂǃǁ", "*!#")


@dataclass(frozen=True, slots=True)
class Token:
    kind: str  # term, open, close, near, not, and, or
    text: str
    position: int
    phrase: Phrase | None = None


def syntax_error(
    cause: str, position: int, remedy: str, problem: Problem = Problem.invalid_query
) -> DispositiveError:
    return DispositiveError(problem, f"{cause} at position {position}. {remedy}", position=position)


def tokens(query: str, start: int = 0) -> Iterator[Token]:
    """The tokens from `start` on. Punctuation that holds no word, such as §, is passed over."""
    for match in _TOKEN.finditer(query, start):
        kind, position = str(match.lastgroup), match.start()
        if kind == "unclosed":
            raise syntax_error("Unclosed quotation mark", position, "Close it or remove it.")
        if kind not in ("term", "quoted"):
            yield Token(kind, match[0], position)
        elif words := tuple(_words(match[kind], match.start(kind))):
            yield Token("term", match[0], position, Phrase(words))
        elif kind == "quoted":
            raise syntax_error("Empty quotation", position, "Put words in it or remove it.")
        elif match[0] in ("/", "+"):
            raise syntax_error(f"Unfinished connector {match[0]}", position, "Write /s, /p or /5.")


def _words(text: str, offset: int) -> Iterator[Word]:
    for hidden, start, _ in terms.located_words(text.translate(_HIDE_MARKS)):
        written, position = hidden.translate(_SHOW_MARKS), offset + start
        word = Word(written.replace("#", ""), exact=written.startswith("#"))
        if not word.text.strip("_"):
            continue
        if not word.root:
            raise syntax_error(
                "A term starts with a wildcard",
                position,
                "Start it with letters, as in sw*re or indemni!, or list the words with or.",
            )
        if "!" in word.text[:-1]:
            raise syntax_error("! within a word", position, "Put it last, or use * for a letter.")
        if word.text.endswith("!") and len(word.root) < SHORTEST_ROOT:
            raise syntax_error(
                f"Too short a root, {word.text},",
                position,
                f"Give at least {SHORTEST_ROOT} letters before the first wildcard.",
                Problem.query_too_complex,
            )
        yield word
