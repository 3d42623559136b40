"""Rewrite sentences for the encoder: parties become two marks, and citations a third.

A model that sees names learns cases by heart. One that sees marks learns who did what to whom,
and reads a quarter fewer tokens.
"""

import re
from collections.abc import Mapping, Sequence

from dispositive.models.dispute.mentions import APPELLATE_TITLES, COMMON_NOUNS, MARKS, MENTION

# Single tokens of the encoder's vocabulary that opinions do not use.
PETITIONER, RESPONDENT, CITATION = "♠", "♣", "♦"

_NAME = r"[A-Z][\w.'’&-]{0,30}+"
_CASE_NAME = re.compile(
    rf"\b(?!See |In |Cf\. ){_NAME}(?: {_NAME}){{0,4}},? v\. (?:{_NAME},? ?){{1,5}}"
)
_CITATION = re.compile(
    r"\b\d{1,4} (?:[A-Z][A-Za-z]{0,6}\.(?:App'x|App’x|\d(?:d|th|nd|rd))? ?){1,4}(?:\d(?:d|th),? ?)?"
    r"(?:,? ?at )?(?<!C\. )(?<!R\. )\d{1,5}(?:[,–-] ?\d{1,5}\b(?! [A-Z])){0,4}"
    r"(?: \([^()]{0,40}\d{4}\))?"
)
_CITATIONS = re.compile(rf"{CITATION}(?:[,; ]{{0,3}}{CITATION})+")
_REPEATED = re.compile(rf"([{PETITIONER}{RESPONDENT}])(?:[ -](?:[A-Z]\. )?\1)+")
_SUBSECTIONS = re.compile(r"(?<=\w)(?:\(\w{1,4}\))+")
_SIGNS = dict(zip(MARKS, (PETITIONER, RESPONDENT), strict=True))
# Words of a name that also say what the party is, which the search vector needs.
_COMMON = frozenset({
    "state", "commonwealth", "people", "government", "city", "county", "town", "board", "bank",
    "department", "commission", "commissioner", "secretary", "company", "corporation", "union",
    "insurance", "hospital", "university", "school", "railroad", "railway", "estate", "trust",
    "association", "authority", "agency", "director", "warden", "service", "services", "office",
})  # fmt: skip
_KEPT = (_COMMON | COMMON_NOUNS) - APPELLATE_TITLES.keys()


def mark(sentences: Sequence[str], aliases: Mapping[str, str]) -> list[str]:
    """The sentences with their citations and the parties' mentions replaced by marks."""
    written = {
        word: f"{_SIGNS[side]} {word}" if word in _KEPT else _SIGNS[side]
        for word, side in aliases.items()
    }
    text = "\n".join(_without_citations(s.replace("\n", " ")) for s in sentences)
    text = MENTION.sub(lambda found: written.get(found[0].lower(), found[0]), text)
    return _REPEATED.sub(r"\1", text).split("\n") if sentences else []


def _without_citations(sentence: str) -> str:
    if " v. " in sentence:
        sentence = _CASE_NAME.sub(f"{CITATION} ", sentence)
    sentence = _CITATIONS.sub(CITATION, _CITATION.sub(CITATION, sentence))
    return _SUBSECTIONS.sub("", sentence) if "(" in sentence else sentence
