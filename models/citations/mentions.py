"""Reduce a sentence to its own words, with one sign for each case that it mentions."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from dispositive.models.citations.names import is_public, party_words
from dispositive.models.citations.references import OPENERS, Reference, find_references

_FIRST_SIGN = 0xE000
CASE = "[\ue000-\uefff]"
_SIGN = re.compile(CASE)
_SHORT_NAME = re.compile(r"\b[A-Z][\w'’-]*+(?:\.? (?:& |of )?[A-Z][\w'’-]*+){0,5}")
_SHORT_CITATION = re.compile(
    rf"(?<={CASE})(?:\.?,? (?:supra|ante)\b|"
    r"\.?,? \d+ [A-Z][\w. ]{1,20}?,? at [\d–-]+|, at [\d–-]+)+"
)
_CITED_AFTER_SHORT_NAME = re.compile(
    rf"\b(?:In re |Ex parte )?{_SHORT_NAME.pattern}\.?, (?={CASE})"
)
_PARENTHESIS = re.compile(r" ?\([^()]*\)")
_QUOTATION = re.compile(r"“[^”]*(?:”|$)|^[^“”]*”|\"[^\"]*(?:\"|$)")
_COMMON = frozenset({
    "court", "city", "county", "board", "district", "department", "national", "american",
    "general", "new", "first", "school", "bank", "town", "estate", "judge", "justice",
    "congress", "act",
})  # fmt: skip


@dataclass(frozen=True, slots=True)
class Masked:
    """A sentence less its quotations and parentheses, and the keys behind each sign in it."""

    text: str
    keys: tuple[tuple[str, ...], ...]

    def keys_in(self, words: str) -> list[tuple[str, ...]]:
        return [self.keys[ord(sign) - _FIRST_SIGN] for sign in _SIGN.findall(words)]


class Mentions:
    """Knows which case an opinion means by "Orlo" or "Orlo v. Finch", from its full citations."""

    def __init__(
        self, references: Sequence[Reference], own_parties: set[str], supreme: bool
    ) -> None:
        self._own_parties = own_parties
        self._by_name: dict[tuple[str, ...], list[Reference]] = defaultdict(list)
        self._supreme = supreme  # the Supreme Court of the United States is speaking
        for reference in references:
            if reference.short_name:
                self._by_name[tuple(party_words(reference.short_name))].append(reference)
            if reference.parties and reference.keys:
                first, second = map(party_words, reference.parties)
                self._by_name[(*first[-1:], "v", *second[:1])].append(reference)
                for words in (first, second):
                    if not is_public(words):
                        starts = {tuple(words[:count]) for count in range(1, len(words) + 1)}
                        for short in starts | {(words[-1],)}:
                            self._by_name[short].append(reference)

    def mask(self, sentence: str) -> Masked:
        keys: list[tuple[str, ...]] = []

        def sign(found: tuple[str, ...]) -> str:
            keys.append(found)
            return chr(_FIRST_SIGN + len(keys) - 1)

        def short(match: re.Match[str]) -> str:
            opener, _, rest = match[0].partition(" ")
            lead, name = (f"{opener} ", rest) if opener in OPENERS else ("", match[0])
            stem = re.sub(r"['’]s$", "", name)
            words = tuple(party_words(stem))
            if set(words) <= _COMMON | self._own_parties or re.search(r" I+$", stem):
                return match[0]
            found = self._resolve(words)
            return lead + sign(found) + name[len(stem) :] if found else match[0]

        sentence = _SIGN.sub(" ", sentence)
        pieces, done = [], 0
        for reference in find_references(sentence):
            pieces += [sentence[done : reference.start], sign(self._keys(reference))]
            done = reference.end
        text = _CITED_AFTER_SHORT_NAME.sub(_keep_opener, "".join([*pieces, sentence[done:]]))
        text = _SHORT_CITATION.sub("", _SHORT_NAME.sub(short, text))
        text = _PARENTHESIS.sub("", _PARENTHESIS.sub("", text))
        return Masked(_QUOTATION.sub("…", text), tuple(keys))

    def _keys(self, reference: Reference) -> tuple[str, ...]:
        if reference.keys or not reference.parties:
            return reference.keys
        first, second = map(party_words, reference.parties)
        name = (*first[-1:], "v", *second[:1])
        if name in self._by_name:
            return self._resolve(name)
        return (reference.name,) if reference.name else ()

    def _resolve(self, name: tuple[str, ...]) -> tuple[str, ...]:
        """The keys of the one case that goes by `name`. Of two such cases, neither is chosen."""
        references = self._by_name.get(name, [])
        if self._supreme:  # it overrules its own decisions, not their namesakes below
            own = [found for found in references if any(" U.S. " in key for key in found.keys)]
            references = own or references
        cited = [set(reference.citations) for reference in references if reference.citations]
        if cited and not all(citations & max(cited, key=len) for citations in cited):
            return ()
        return tuple(dict.fromkeys(key for reference in references for key in reference.keys))


def _keep_opener(match: re.Match[str]) -> str:
    opener = match[0].partition(" ")[0].rstrip(",")
    return f"{opener} " if opener in OPENERS and not match[0].startswith("In re") else ""
