"""Whether a hyphen belongs to a word or only to the end of a printed line."""

import re
from functools import cached_property

_PUNCTUATION = str.maketrans(dict.fromkeys(".,;:?!()[]\"“”'‘’—/\0", " "))
_BROKEN = re.compile(r"-[ \t]*[\r\n]+\s*([a-z]+)")
_INSIDE = re.compile(r"-(?<=[A-Za-z][a-z]-)[a-z]{2,20}\b(?!-)")
_LAST_WORD = re.compile(r"[A-Za-z-]{1,40}$")
_FIRST_WORD = re.compile(r"[A-Za-z]{1,40}")
_COMPOUNDING = {
    "all", "cross", "half", "non", "quasi", "self", "well", "third", "first", "second", "two",
    "three", "four", "five", "six", "year", "long",
}  # fmt: skip
_PREFIXES = {
    "anti", "co", "de", "ex", "inter", "multi", "non", "post", "pre", "re", "semi", "sub", "un",
}  # fmt: skip


class Spelling:
    """A decision's own spelling, which is the best dictionary for its broken words."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _words(self) -> frozenset[str]:
        whole = _BROKEN.sub("-|", self._text)
        tokens = " ".join(set(whole.lower().split()))
        return frozenset(tokens.translate(_PUNCTUATION).split())

    def is_word_break(self, before: str, after: str) -> bool:
        """Whether the hyphen between the end of one line and the start of the next should go."""
        left, right = _LAST_WORD.search(before[-40:]), _FIRST_WORD.match(after)
        if not left or not right:
            return False
        stem, rest = left[0].rpartition("-")[2].lower(), right[0].lower()
        if f"{left[0].lower()}-{rest}" in self._words:
            return False
        if stem + rest in self._words:
            return True
        if right[0][0].isupper() and not (left[0].isupper() and right[0].isupper()):
            return False
        both_words = stem in self._words and rest in self._words and min(len(stem), len(rest)) > 2
        return not (both_words or stem in _COMPOUNDING or ("-" in left[0] and stem in self._words))

    def stray_hyphens(self) -> list[tuple[int, int]]:
        """Line-end hyphens that outlived their lines, as in a scanned reporter's "appel-lee"."""
        spans = []
        for match in _INSIDE.finditer(self._text):
            start, rest = match.start(), match[0][1:]
            if rest not in self._words:
                left = _LAST_WORD.search(self._text[max(start - 24, 0) : start])
                stem = left[0].lower() if left else ""
                if stem + rest in self._words and stem not in _PREFIXES and stem not in self._words:
                    spans.append((start, start + 1))
        return spans
