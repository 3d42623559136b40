"""Find where an opinion speaks of each side, by name, short form or title."""

import re
from collections.abc import Iterable, Mapping, Sequence

from dispositive.core.case import Party
from dispositive.models.dispute.kinds import NOUNS, pair_of
from dispositive.models.dispute.names import COMMON_WORDS, TITLES, Litigant

PETITIONER, RESPONDENT = MARKS = "PET", "RES"
OPPOSITE = {PETITIONER: RESPONDENT, RESPONDENT: PETITIONER}
SOVEREIGN_WORDS = ("state", "commonwealth", "people", "government", "prosecution", "prosecutor")

# After one of these, "State" or "United States" is part of the name of a court or a law.
_COURT_WORDS = frozenset(
    ["Court", "District", "Supreme", "Code", "Constitution", "Rules", "Statutes", "Bankruptcy",
     "Magistrate", "Circuit", "Superior", "Act", "Tax", "v"]
)  # fmt: skip
_SHORT_FORM_FILLERS = ("the", "collectively", "hereinafter", "together", ",")


def sign(mark: str) -> int:
    return {PETITIONER: 1, RESPONDENT: -1}.get(mark, 0)


def titled(titles: Iterable[str], mark: str) -> dict[str, str]:
    return {title + plural: mark for title in titles for plural in ("", "s")}


APPELLATE_TITLES = titled(["appellant", "petitioner"], PETITIONER) | titled(
    ["appellee", "respondent"], RESPONDENT
)
_TITLE_WORDS = frozenset(titled(TITLES, ""))
# These point at a party even in lower case.
_OPPOSED_NOUNS = {
    noun: others
    for pair in NOUNS.values()
    for nouns, others in (pair, pair[::-1])
    for noun in nouns
}
COMMON_NOUNS = _TITLE_WORDS | {"government", "prosecution", "prosecutor", *_OPPOSED_NOUNS}
# A word of running text that means a party if it is among the aliases.
MENTION = re.compile(
    rf"\b(?:[A-Z][^\W\d_]++|{'|'.join(sorted(COMMON_NOUNS))})\b"
    rf"(?! (?:States )?(?:{'|'.join(sorted(_COURT_WORDS))})\b)"
)
_NOUN = "|".join(_OPPOSED_NOUNS)
_TITLE = f"(?:(?:{'|'.join(TITLES)})s? )*"
_NOUN_FIRST = re.compile(rf"\b({_NOUN})s? (?:, )?{_TITLE}(?:, )?(PET|RES)")
_NOUN_SECOND = re.compile(
    r"(PET|RES) (?:, |is |was |are )(?:(?:an?|the|its|his|her|their) )?(?:(?!PET"
    rf"|RES)\w+ ){{0,2}}?({_NOUN})s? (?:[,.]|(?:of|at|in|under|who|for|with)\b)"
)


def _own_words(litigant: Litigant) -> set[str]:
    if litigant.nature == "sovereign":
        return litigant.words | set(SOVEREIGN_WORDS[:4])
    if litigant.nature == "person":  # "the Vosses", "the Dunns"
        plurals = {word + end for word in litigant.words for end in ("s", "es") if len(word) > 3}
        return litigant.words | plurals - COMMON_WORDS | _initials(litigant)
    return litigant.words | _initials(litigant)


def _initials(litigant: Litigant) -> set[str]:
    initials = "".join(re.findall(r"\b[A-Z]", litigant.name or "")).lower()
    return {initials} - COMMON_WORDS if len(initials) > 2 else set()


def find_aliases(first: Litigant, second: Litigant, opening: Sequence[str]) -> dict[str, str]:
    """Lower-case words that mean the first side (PETITIONER) or the second (RESPONDENT)."""
    ours, theirs = (
        _own_words(side) - _TITLE_WORDS - _OPPOSED_NOUNS.keys() for side in (first, second)
    )
    aliases = dict.fromkeys(ours - theirs, PETITIONER) | dict.fromkeys(theirs - ours, RESPONDENT)
    # A short form is defined in brackets straight after the name: Acme Mills, Inc. ("Employer").
    for i in [i for i, token in enumerate(opening[:600]) if token == "("]:
        inside = [
            token.lower() for token in opening[i + 1 : i + 6] if token not in _SHORT_FORM_FILLERS
        ]
        before = [token.lower() for token in opening[max(i - 5, 0) : i] if token.isalpha()]
        named = [word for word in before if word not in COMMON_WORDS and len(word) > 1][-1:]
        if named and named[0] in aliases and inside[1:2] == [")"]:
            short = inside[0]
            if len(short) > 1 and short.isalpha() and short not in COMMON_WORDS:
                aliases.setdefault(short, aliases[named[0]])
    return aliases | _nouns(aliases, opening)


def role_aliases(accuser: str, *, criminal: bool) -> dict[str, str]:
    aliases = titled(["plaintiff", "complainant", "claimant", "relator", "libelant"], accuser)
    aliases |= titled(["defendant"], OPPOSITE[accuser])
    return aliases | dict.fromkeys(SOVEREIGN_WORDS if criminal else (), accuser)


def party_aliases(petitioner: Party, respondent: Party) -> dict[str, str]:
    """The words that follow from what the parties are, whatever a text says of them."""
    first, second = (Litigant(party.name, party.name or "") for party in (petitioner, respondent))
    aliases = find_aliases(first, second, ())
    pair, direction = pair_of(petitioner.kind, respondent.kind)
    marks = MARKS if direction == "first" else MARKS[::-1]
    for nouns, mark in zip(NOUNS.get(pair or "", ()), marks, strict=False):
        aliases |= dict.fromkeys(nouns, mark)
    for party, mark in zip((petitioner, respondent), MARKS, strict=True):
        if party.trial_role in ("plaintiff", "prosecution"):
            aliases |= role_aliases(mark, criminal=party.trial_role == "prosecution")
        if party.kind == "government":
            aliases["government"] = mark
    return aliases


def _nouns(aliases: Mapping[str, str], opening: Sequence[str]) -> dict[str, str]:
    """From "Ann Lee, a tenant," and "her landlord, Acme": either tells who both of them are."""
    called = [(noun, mark) for noun, mark in aliases.items() if noun in _OPPOSED_NOUNS]
    if not called and not _OPPOSED_NOUNS.keys().isdisjoint(
        word.removesuffix("s") for word in opening[:400]
    ):
        text = " ".join(without_asides(mask(opening[:400], aliases)))
        called = [(noun, mark) for mark, noun in _NOUN_SECOND.findall(text)] + _NOUN_FIRST.findall(
            text
        )
    if not called:
        return {}
    noun, mark = called[0]
    return dict.fromkeys(_OPPOSED_NOUNS[noun], OPPOSITE[mark]) | {noun: mark}


def mask(tokens: Sequence[str], aliases: Mapping[str, str]) -> list[str]:
    """Lower-case tokens, with one mark in place of each mention of a party."""
    masked: list[str] = []
    for i, token in enumerate(tokens):
        word = token.lower()
        mark = aliases.get(word)
        if (
            not mark
            or (word == token and word not in COMMON_NOUNS)
            or not _COURT_WORDS.isdisjoint(tokens[i + 1 : i + 2 + (word == "united")])
        ):
            masked.append(word)
        elif masked[-3:-2] == [mark] and masked[-1] == "." and len(masked[-2]) == 1:
            del masked[-2:]  # a middle initial
        elif masked[-1:] != [mark]:
            masked.append(mark)
    return masked


def without_asides(words: Sequence[str]) -> list[str]:
    """Masked words less what is in brackets and the "Inc." after a name."""
    text = re.sub(r" \((?: [^ ()]+){0,14} \)", "", " ".join(words))
    return re.sub(
        r"(PET|RES)(?: (?:[,.] )?(?:\1|inc|llc|co|corp|ltd|jr|states)\b(?: \.(?= ,))?)+",
        r"\1",
        text,
    ).split()
