"""Text as the index sees it: words for exact searches, and stems for ranking.

The terms are made here and not by Elasticsearch, so that "29 U. S. C. § 216" and "29 USC 216" are
the same three words on any distribution.
"""

import re
import threading
import unicodedata
import zlib
from collections.abc import Callable, Iterator, Set
from itertools import accumulate, compress
from typing import TypeVar

import Stemmer

T = TypeVar("T")

# Initials are one word. Only capitals may be spaced, or "v. U. S." would be one word too.
TOKEN = re.compile(
    r"[A-Z](?:\. ?[A-Z](?=\.)|\.[A-Z]\b){1,7}|[a-z](?:\.[a-z]\b){1,7}"
    r"|[^\W_]+(?:['’\u00ad\u0300-\u036f][^\W_]+)*"
)
_AROUND_TOKENS = re.compile(f"({TOKEN.pattern})")
LONGEST_WORD = 64
_ACCENT = re.compile("[\u0300-\u036f]")
_REMEMBERED = 200_000

STOP_WORDS = frozenset(
    """a about after all also am an and any are as at be because been before being between both
    but by can could did do does doing each for from had has have having he her here hers him his
    how i if in into is it its itself just may me might more most must my no nor not of on or other
    our out own s same shall she should so some someone such than that the their them then there
    these they this those through to too up upon us v very vs was we were what when where whether
    which while who whom whose why will with would you your""".split()  # noqa: SIM905
)

_stemmer = Stemmer.Stemmer("english", 0)
_stemmer_lock = threading.Lock()


class _Memo(dict[str, T]):
    """A function's values by argument. Mapping `__getitem__` over a sentence runs no bytecode."""

    def __init__(self, function: Callable[[str], T]) -> None:
        super().__init__()
        self._function = function

    def __missing__(self, argument: str) -> T:
        if len(self) >= _REMEMBERED:
            self.clear()
        value = self[argument] = self._function(argument)
        return value


def fold(text: str) -> str:
    """Lower case, without accents or ligatures."""
    if text.isascii():
        return text.lower()
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold())


def _word(token: str) -> str:
    word = fold(token).removesuffix("'s").removesuffix("’s")
    return "".join(filter(str.isalnum, word))[:LONGEST_WORD] or "_"


def _stem(word: str) -> str:
    if word in STOP_WORDS:
        return ""
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))


word_of = _Memo(_word).__getitem__
stem_of = _Memo(_stem).__getitem__  # of a word; empty for a stop word
_token_stem = _Memo(lambda token: stem_of(word_of(token))).__getitem__
stem_id = _Memo(lambda stem: zlib.crc32(stem.encode())).__getitem__


def words(text: str) -> list[str]:
    """The words of a text, folded, and without a possessive ending."""
    return list(map(word_of, TOKEN.findall(text)))


def located_words(text: str) -> Iterator[tuple[str, int, int]]:
    """Each of `words`, with its offsets in the text."""
    return ((word_of(token[0]), *token.span()) for token in TOKEN.finditer(text))


def spans_of(stems: Set[str], text: str) -> Iterator[tuple[int, int]]:
    """Where the text has a word with one of these stems."""
    pieces = _AROUND_TOKENS.split(text)
    ends = list(accumulate(map(len, pieces)))
    wanted = map(stems.__contains__, map(_token_stem, pieces[1::2]))
    return compress(zip(ends[::2], ends[1::2], strict=False), wanted)


def stem_words(found: list[str]) -> list[str]:
    return list(filter(None, map(stem_of, found)))


def stems(text: str) -> list[str]:
    """The stems of the words that carry meaning."""
    return stem_words(words(text))
