"""The one form that every formatted document takes: paragraphs, marks like [3], then notes."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from dispositive.models.reading.bylines import opens_opinion

LABEL = r"\d{1,3}|[*†‡]{1,3}"

_BYLINE = 120  # characters; the opinion may run on in the same paragraph
_TYPESETTING = re.compile("[\x00-\x08\x0e-\x1f\xad\u200b\ufeff\ufffe\uffff\ufb00-\ufb06]")
_DOCKET = re.compile(r"\b\w{1,12}(?:[:-]\w{1,12}){0,3}-\d{3,}")


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    notes: tuple[str, ...] = ()  # those that it calls, each as "[3] text"


def tidy(words: str) -> str:
    """One line, with whole letters for ligatures and without invisible characters."""
    words = _TYPESETTING.sub(
        lambda match: unicodedata.normalize("NFKC", match[0]) if match[0].isalpha() else "", words
    )
    return " ".join(words.replace("\uf0b7", "•").split())  # the Symbol font's bullet


def as_note(label: str, words: str) -> str:
    """A note under its label, whether or not its own words begin with it."""
    sign = re.escape(label)
    own_label = rf"^\[{sign}\]\.?|^\({sign}\)|^{sign}\.?(?= [^\sa-z][^.]{{2}}|$)"
    return tidy(f"[{label}] {re.sub(own_label, '', tidy(words))}")


def compose(paragraphs: Iterable[Paragraph]) -> str:
    """The text, with each opinion's notes after it: a majority's must not fall in a dissent."""
    return "\n\n".join(filter(None, _in_order(paragraphs)))


def _in_order(paragraphs: Iterable[Paragraph]) -> Iterator[str]:
    notes: list[str] = []
    for paragraph in paragraphs:
        if notes and opens_opinion(paragraph.text[:_BYLINE].lstrip()):
            yield from notes
            notes = []
        yield paragraph.text
        notes += paragraph.notes
    yield from notes


def docket_heads(heads: Iterable[str], text: str) -> list[str]:
    """The running heads worth keeping once: those with a docket number that the text lacks."""
    for head in heads:
        if (docket := _DOCKET.search(head)) and not _DOCKET.search(text, 0, 3000):
            return [head] if docket[0] not in text else []
    return []
