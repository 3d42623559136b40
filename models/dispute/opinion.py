"""The parts of a decision that tell of the dispute: its head, and the court's own words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from dispositive.core.case import Passage
from dispositive.core.vocabulary import Part

_TOKEN = re.compile(r"[^\W\d_]+|\d+|[.,;:()]")
_INITIALS = re.compile(r"(?<![\w.])(?:[A-Z]\.){2,4}")
_SPACED_CAPITALS = re.compile(r"\b[A-Z](?: [A-Z]\b){4,}")
_POSSESSIVE = re.compile(r"['’]\s?[sS]\b")
# Line-end hyphens that survive in reporters' text, in the words that matter most here.
_BROKEN = re.compile(
    r"-(?<=[a-zA-Z]-) ?(?=(?i:firm|vers[ei]|mand|cate|miss|nied|pell[ae]|lants?\b|lees?\b|fendant"
    r"|dants?\b|tiffs?\b|tioner|spondent|tion\b|ment\b|ed\b))"
)
# The last line of a syllabus, which serves where the opinion's own order is lost.
_REPORTERS_LINE = re.compile(r".{0,80}\d\)?, (?:affirmed|reversed|vacated)[a-z ,]{0,80}\.")
LONGEST_SENTENCE = 2000


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def mend(text: str) -> str:
    return _BROKEN.sub("", text.replace("\xad", ""))


def tokenise(text: str) -> list[str]:
    """Words and the punctuation that divides clauses, with possessives dropped."""
    text = _SPACED_CAPITALS.sub(lambda match: match[0].replace(" ", ""), mend(text))
    text = _INITIALS.sub(lambda match: match[0].replace(".", "") + " ", text)
    return _TOKEN.findall(_POSSESSIVE.sub("", text))


def _take(texts: Iterable[str], characters: int) -> list[str]:
    taken = []
    for text in texts:
        if characters <= 0:
            break
        taken.append(text[:LONGEST_SENTENCE])
        characters -= len(text)
    return taken


@dataclass(frozen=True)
class Opinion:
    """`sentences` are the majority's, without footnotes; `indexes` are their places in the case."""

    head: tuple[str, ...]
    sentences: tuple[str, ...]
    indexes: tuple[int, ...]
    start: int  # the offset in the text at which the head ends

    @classmethod
    def of(cls, passages: Sequence[Passage], parts: Sequence[Part]) -> "Opinion":
        body = [i for i, passage in enumerate(passages) if passage.footnote is None]
        head = [i for i in body if parts[i] == "head"]
        court = [i for i in body if parts[i] == "majority"]
        if len(court) < 3:
            court = sorted(head + court)  # a short order can look like more caption
        else:
            court = [i for i in head if _REPORTERS_LINE.fullmatch(passages[i].text)][-1:] + court
        return cls(
            tuple(passages[i].text for i in head),
            tuple(passages[i].text for i in court),
            tuple(court),
            passages[head[-1]].end if head else 0,
        )

    def beginning(self, characters: int) -> str:
        return "\n".join(_take(self.sentences, characters))

    @cached_property
    def opening(self) -> list[str]:
        return tokenise(self.beginning(5500))

    @cached_property
    def opening_words(self) -> list[str]:
        return [token.lower() for token in self.opening]

    @cached_property
    def head_words(self) -> list[str]:
        return tokenise(" ".join(_take(self.head, 1500)).lower())

    @cached_property
    def closing_words(self) -> list[str]:
        return tokenise(" ".join(reversed(_take(reversed(self.sentences), 900))).lower())
