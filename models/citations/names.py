"""Keys by which a case's name, as a caption gives it, meets the short name that courts cite."""

import re

from dispositive.models.reading.case_name import CAPTION_VERSUS

VERSUS = re.compile(r" vs?\.? ")
_WORD = re.compile(r"[^\W\d_][\w'’-]+")
_FORMS = frozenset({
    "the", "et", "al", "ux", "inc", "co", "corp", "llc", "llp", "ltd", "lp", "company",
    "corporation", "incorporated", "limited", "jr", "sr", "ii", "iii", "of", "and",
})  # fmt: skip
# Thousands of cases share these parties, so such a name identifies none of them.
_PUBLIC = frozenset({
    "united", "states", "state", "people", "commonwealth", "commissioner", "america",
    "government",
})  # fmt: skip


def party_words(party: str) -> list[str]:
    """The words of a party's name in lower case, less titles after a comma and company forms."""
    words = _WORD.findall(party.partition(",")[0].partition("(")[0].lower().replace("’", "'"))
    return [word for word in words if word not in _FORMS]


def is_public(words: list[str]) -> bool:
    return not words or words[0] in _PUBLIC or words[-1] in _PUBLIC


def name_key(first: str, second: str) -> str | None:
    """The key of "first v. second" as cited: the two words that stand nearest to the "v."."""
    left, right = party_words(first), party_words(second)
    return None if is_public(left) or is_public(right) else f"{left[-1]} v {right[0]}"


def caption_names(name: str | None) -> list[str]:
    """The keys under which a caption may be cited, since "Ann Pell" is cited as "Pell"."""
    parties = CAPTION_VERSUS.split(name or "", maxsplit=2)
    if len(parties) < 2:
        return []
    surname = party_words(parties[1])[-1:]
    keys = (name_key(parties[0], second) for second in (parties[1], *surname))
    return [key for key in dict.fromkeys(keys) if key]


def distinctive_words(name: str | None) -> set[str]:
    """The words of a caption that tell its litigation from another."""
    words = set(_WORD.findall(re.sub(r"\([^()]*\)", "", name or "").lower().replace("’", "'")))
    roles = ("plaintiff", "defendant", "appell", "petitioner", "respondent")
    return {word for word in words - _FORMS - _PUBLIC if not word.startswith(roles)}
