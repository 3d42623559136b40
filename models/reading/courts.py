"""From a court's name, however it is written, to one court."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from dispositive.models.reading.court_list import DIRECTIONS, FEDERAL, Court, known_courts
from dispositive.models.reading.states import STATES

_LONGEST = 200
_US = "us"

_ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth", "thirteenth", "fourteenth",
)  # fmt: skip
_EXPANSIONS = {
    "app": "appeal", "appeals": "appeal", "bankr": "bankruptcy", "cir": "circuit", "civ": "civil",
    "courts": "court", "crim": "criminal", "ct": "court", "d": "district", "dist": "district",
    "div": "division", "fed": "federal", "sup": "supreme", "super": "superior",
    "dept": "department", "commw": "commonwealth", "cmwlth": "commonwealth",
    "bap": "bankruptcy appellate panel",
    **{letter.lower(): word.lower() for letter, word in DIRECTIONS.items()},
    **{f"{letter.lower()}d": f"{word.lower()} district" for letter, word in DIRECTIONS.items()},
}  # fmt: skip
_FILLER = frozenset({"of", "the", "for", "in", "and", "state", "at", "on"})
_ORDINAL = re.compile(r"(\d\d?)(?:st|nd|rd|d|th)")
_NUMBERED = (
    rf"(?:{'|'.join(_ORDINALS)}|\d+\w*|one|two|three|four|five|six|seven|eight|[ivx]+|[a-d])"
)
_COMPASS = "|".join(word.lower() for word in DIRECTIONS.values())
# Where a court sits, or which of its panels: neither makes it another court.
_SEAT = re.compile(
    rf"\b(?:{_NUMBERED}|{_COMPASS}) (?:appellate |judicial )?(?:district|division|department|"
    rf"circuit)"
    rf"|(?:division|district|department) {_NUMBERED}\b(?! (?:judicial )?department)"
)
_DIVISION = re.compile(r"(district (?:of )?(?:the )?@\w+) (?:\w+ ){1,3}division$")
_OTHER_NAMES = {
    "md": ("Supreme Court of Maryland",),
    "mdctspecapp": ("Appellate Court of Maryland",),
    "va": ("Supreme Court of Appeals of Virginia",),
    "me": ("Supreme Court of Maine",),
    "mass": ("Supreme Court of Massachusetts",),
    "massappct": ("Mass. App.",),
    "illappct": ("Ill. App.",),
    "fladistctapp": ("Florida Court of Appeal", "Fla. App.", "Fla. DCA"),
    "hawapp": ("Hawaii Court of Appeals",),
    "cadc": ("United States Court of Appeals for the District of Columbia",),
    "uscfc": ("United States Claims Court",),
    "ccpa": ("United States Court of Customs Appeals",),
    "njsuper": (
        "New Jersey Superior Court, Law Division",
        "New Jersey Superior Court, Chancery Division",
    ),
    "nyappdiv": ("New York Appellate Division", "App. Div."),
    "calctapp": ("California District Court of Appeal",),
    "pasuperct": ("Pa. Super.",),
    "pacommwct": ("Pa. Commw.", "Pa. Cmwlth."),
    "cc": ("United States Court of Claims",),
    "scotus": ("SCOTUS", "U.S.", "S. Ct.", "USSC"),
}
# Without "United States", each of these could as well be a state's court.
_GENERIC = {"court supreme", "claims court", "appeal board tax"}
_STATE_DISTRICT = re.compile(r"@(?!dc)\w\w court district")


@lru_cache(maxsize=4096)
def resolve_court(text: str) -> Court | None:
    """The court with this id, name or abbreviation. None if there is none, or more than one."""
    if len(text) > _LONGEST:
        return None
    courts = known_courts()
    if court := courts.get(text.strip().lower()) or _by_spelling().get(_letters(text)):
        return court
    words = _words(text)
    seatless = _SEAT.sub(" ", words)
    if "circuit" in words and "@la" not in words:  # only Louisiana's court of appeal has circuits
        seatless = words
    return (
        _by_words(words)
        or _by_words(_DIVISION.sub(r"\1", words))
        or (_state_appellate(_by_words(seatless)) if seatless != words else None)
    )


def resolve_jurisdiction(text: str) -> str | None:
    """ "federal" or a state's name, from that name, its abbreviation or its postal code."""
    letters = _letters(text)
    if letters in ("federal", "fed", "us", "usa", "unitedstates"):
        return FEDERAL
    if letters == "washingtondc":
        return "District of Columbia"
    for state in STATES.values():
        if letters in map(_letters, (state.name, state.postal, state.abbreviation)):
            return state.name
    return None


def state_named_in(text: str) -> str | None:
    """The state in the name of a court that we cannot place, if it is plainly a state court."""
    words = _words(text[:_LONGEST]).split()
    named = {word for word in words if word.startswith("@")}
    if len(named) != 1 or {_US, "federal", "district", "bankruptcy", "county"} & set(words):
        return None
    return resolve_jurisdiction(named.pop())


def _state_appellate(court: Court | None) -> Court | None:
    return court if court and court.jurisdiction != FEDERAL and court.level != "trial" else None


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def _by_words(words: str) -> Court | None:
    key = _key(words)
    found = _by_key().get(key, set())
    if _US in words.split() or words.count("district") > 1:
        found = {court for court in found if court.jurisdiction == FEDERAL}
    elif key in _GENERIC:
        return None
    elif _STATE_DISTRICT.fullmatch(key):
        found = {court for court in found if court.jurisdiction != FEDERAL}
    elif key == "@dc appeal court":  # the local court, unless "United States" or "Circuit" is said
        return known_courts()["dc"]
    # A court's id begins the ids of its branches, some of which bear the very same name.
    first = min(found, key=lambda court: len(court.id), default=None)
    return first if first and all(court.id.startswith(first.id) for court in found) else None


def _key(words: str) -> str:
    """The same for every order of the words."""
    return " ".join(sorted(set(words.split()) - _FILLER - {_US}))


def _words(text: str) -> str:
    """Lower-case words with abbreviations written out, and each state as one word, "@ny"."""
    plain = " ".join(re.findall(r"[^\W_]+", re.sub(r"['’ʻ‘`]", "", text.lower())))
    plain = re.sub(r"\b(?:united states(?: of america)?|u s)\b", _US, plain)
    pattern, tokens = _states()
    plain = pattern.sub(lambda match: tokens[match[0]], plain.replace("commonwealth of", "of"))
    plain = re.sub(r"@([nsm]d) (?=(?:of )?@)", r"\1 ", plain)  # "N.D. Cal." is not in North Dakota
    return " ".join(map(_expand, plain.split()))


def _expand(word: str) -> str:
    if word[0].isdigit() and (ordinal := _ORDINAL.fullmatch(word)):
        return _ORDINALS[int(ordinal[1]) - 1] if 0 < int(ordinal[1]) <= len(_ORDINALS) else word
    return _EXPANSIONS.get(word, word)


@cache
def _states() -> tuple[re.Pattern[str], dict[str, str]]:
    tokens = {
        " ".join(re.findall(r"\w+", written.lower())): f"@{state.postal.lower()}"
        for state in STATES.values()
        for written in (state.name, state.abbreviation)
    }
    tokens |= {"dc": "@dc", "ny": "@ny", "nj": "@nj"}
    return re.compile(rf"\b(?:{'|'.join(sorted(tokens, key=len, reverse=True))})\b"), tokens


@cache
def _by_spelling() -> dict[str, Court]:
    found: defaultdict[str, set[Court]] = defaultdict(set)
    for court in set(known_courts().values()):
        for written in (court.abbreviation, *court.spellings[1:], *_OTHER_NAMES.get(court.id, ())):
            if "." in written or written.isupper() or written.startswith("United States"):
                found[_letters(written)].add(court)
    return {letters: next(iter(courts)) for letters, courts in found.items() if len(courts) == 1}


@cache
def _by_key() -> dict[str, set[Court]]:
    found: defaultdict[str, set[Court]] = defaultdict(set)
    for court in set(known_courts().values()):
        for words in _names(court):
            found[_key(words)].add(court)
    return found


def _names(court: Court) -> Iterator[str]:
    names = {court.name, *court.spellings[:1], *_OTHER_NAMES.get(court.id, ())}
    if court.jurisdiction == FEDERAL:
        yield from (_words(name) for name in names if "." not in name[-4:])
        if court.state or court.abbreviation.endswith(("Cir.", "BAP")):
            # "Southern District of New York", "Ninth Circuit"
            short = re.sub(r"\b(?:court|appeal)\b", "", _words(court.name))
            yield from (short, f"{short} court") if court.state else (short,)
        return
    state = _words(court.jurisdiction)
    for name in names:
        words = _words(name)
        if "county" in words and state not in words.split():
            yield words
        yield f"{words} {state}"
    if court.level == "appellate" and "App" in court.abbreviation:
        yield _words(court.abbreviation.replace("Ct.", ""))
