"""Find the passages of one case that another quotes."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

LEAST_WORDS = 6

_QUOTED = re.compile(r"“([^“”]{20,})|\"([^\"]{20,})\"")
_OMISSION = re.compile(r"(?:\. ?){3,}|…|\* \* \*")
_ALTERED_LETTER = re.compile(r"[\[\]’']")
_WORD = re.compile(r"\w+")


@dataclass(frozen=True, slots=True)
class Quotation:
    text: str  # as the later court gave it
    sentence_index: int  # where it begins in the quoted case


class Quotable:
    """A case's words, ready to be matched despite changed capitals, brackets and punctuation."""

    def __init__(self, sentences: Sequence[str]) -> None:
        plain = [f" {' '.join(_words(sentence))}" for sentence in sentences]
        self._text = "".join(plain) + " "
        self._ends = list(accumulate(map(len, plain)))

    def quoted_in(self, sentences: Iterable[str]) -> list[Quotation]:
        """What these sentences put in quotation marks that is found here."""
        found: dict[int, Quotation] = {}
        for sentence in sentences:
            for match in _QUOTED.finditer(sentence):
                quoted = match[1] or match[2]
                words = max(map(_words, _OMISSION.split(quoted)), key=len)
                place = self._text.find(f" {' '.join(words)} ") if len(words) >= LEAST_WORDS else -1
                if place >= 0:
                    index = bisect_right(self._ends, place)
                    found.setdefault(index, Quotation(quoted.strip(), index))
        return list(found.values())


def _words(text: str) -> list[str]:
    return _WORD.findall(_ALTERED_LETTER.sub("", text).lower())
