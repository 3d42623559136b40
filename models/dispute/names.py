"""A party's name and titles, and what they alone say about it."""

import re
from dataclasses import dataclass
from functools import cached_property

from dispositive.models.dispute.opinion import word_set
from dispositive.models.reading.states import STATES

TITLES = (
    "plaintiff", "defendant", "appellant", "appellee", "petitioner", "respondent", "claimant",
    "debtor", "complainant", "relator", "movant", "applicant", "libelant", "intervenor",
)  # fmt: skip
DESIGNATION = re.compile(
    r"(?<![^\W_])((?:cross|counter"
    rf"|third.party)[- ]*)?({'|'.join(TITLES)})s?(?:\(s\))?( in error)?\b",
    re.I,
)
# Too common in an opinion to point at a party, whatever its name.
COMMON_WORDS = word_set(
    """the of and et al inc co corp llc ltd for in on as his her its by an all others similarly
    situated individually behalf capacity official court act new north south first national
    america american general federal ex rel jr sr re appeal appeals no law rule motion order
    judge section states this at to is mr ms dr unknown review claim claims summary"""
)
_SOVEREIGN = re.compile(
    rf"(?:the )?(?:(?:united states(?: of america)?|u\. ?s\.(?:a\.)?|usa|{'|'.join(STATES)})$"
    r"|(?:state|people|commonwealth|territory)(?:$| of (?!.* ex rel)))",
    re.I,
)
_NATURES = {
    "union": r"(?<!credit )union\b(?! pacific| carbide| oil| bank| trust)|local \d|brotherhood"
    r"|workers of|teamsters|\bafl\b|federation of",
    "lender": r"bank\b|credit|financ|mortgage|loan|savings|acceptance|lending|funding|gmac",
    "insurer": r"insurance|\bins\.|assurance|casualty|indemnity|mutual|underwriters|surety",
    "firm": r"\b(?:inc|llc|l\.l\.c|ltd|co|corp|corporation|company|lp|l\.p|llp|gmbh)\b",
    "public": r"^(?:the )?(?:state|united states|u\.s\.|commonwealth|people)\b|\b(?:city|town"
    r"|township|county|borough|village|board|commission|commissioner|department|dept|secretary"
    r"|administration|agency|authority|district|bureau|office|director|warden|superintendent"
    r"|sheriff|attorney general|collector|governor|municipality|division|postal|immigration)\b",
    "body": r"\b(?:association|assn|associates|group|hospital|university|partners|partnership"
    r"|services|railroad|railway|center|industries|systems|enterprises|college|school|fund)\b",
}
_NATURE = {name: re.compile(pattern) for name, pattern in _NATURES.items()}
_SUFFIX = r"(?:inc|llc|l\.l\.c|ltd|l\.?l?\.?p|co|corp|n\.a|p\.?c|p\.a|s\.a|jr|sr|ii|iii|m\.d|plc)\b"
_NEXT_PARTY = re.compile(
    rf";|,(?! ?{_SUFFIX})| et (?:al|ux|vir)\b| [adf]/[bk]/a | (?:individually|on behalf|by and)\b"
    r"| (?:and|&) (?:others|another)| an? (?=minor|infant)",
    re.I,
)
_LOWER_WORDS = frozenset(["of", "the", "and", "for", "de", "ex", "rel", "in", "on", "to", "at"])
_CAPITAL_WORDS = frozenset(["LLC", "LLP", "LP", "PLC", "USA", "US", "II", "III", "IV", "AG", "PC"])


@dataclass(frozen=True)
class Litigant:
    """One side of a case."""

    name: str | None = None  # the first party on this side
    names: str = ""  # all of them, as written
    designations: frozenset[str] = frozenset()  # "appellant", "plaintiff", "debtor", "in re"...

    @cached_property
    def words(self) -> set[str]:
        return name_words(self.names)

    @cached_property
    def nature(self) -> str:
        """What the name alone says that the party is."""
        if not self.name:
            return "nameless"
        if _SOVEREIGN.match(self.name) and "department" not in self.names[:80].lower():
            return "sovereign"
        # An office comes after a comma: "Lee, Warden".
        for text in self.name, self.names[: len(self.name) + 45]:
            for nature, pattern in _NATURE.items():
                if pattern.search(text.lower()):
                    return nature
        return "person"

    def shares(self, name: str | None) -> int:
        """How many words of a name are among this side's."""
        return len(name_words(name or "") & self.words)


def name_words(names: str) -> set[str]:
    """The telling words of a name. Initials such as "R.S." make one word."""
    joined = re.sub(r"\b(?:[A-Z]\.){2,4}(?! [A-Z][a-zA-Z])", lambda m: m[0].replace(".", ""), names)
    return set(re.findall(r"[^\W\d_]{2,}", joined.lower())) - COMMON_WORDS


def designations(text: str) -> frozenset[str]:
    found = set()
    for crossed, title, in_error in DESIGNATION.findall(text):
        if in_error:
            found.add("appellant" if title.lower() == "plaintiff" else "appellee")
        else:
            found.add("cross" if crossed else title.lower())
    return frozenset(found)


def first_party(names: str) -> str | None:
    """The first of a list of parties, or None where the words are no name."""
    name = _NEXT_PARTY.split(names)[0].strip(" ,:[]")
    if not re.search(rf"\b(?:{_SUFFIX}|\w)\.$", name, re.I):
        name = name.rstrip(".")
    words = [word for word in re.findall(r"[^\W\d_]{2,}", name) if word not in _LOWER_WORDS]
    in_prose = sum(word.islower() for word in words) * 3 > len(words)
    return name if 1 < len(name) <= 120 and not in_prose and re.search(r"[^\W\d_]", name) else None


def in_mixed_case(name: str, body: str) -> str:
    """Write "ACME CSX CORP." as the opinion's body does: "Acme CSX Corp."."""

    def written(match: re.Match[str]) -> str:
        word = match[0]
        if word.lower() in _LOWER_WORDS and match.start():
            return word.lower()
        if word.startswith(("Mc", "MC")) and word[2:].isupper() and len(word) > 4:
            return "Mc" + word[2:].capitalize()
        if not word.isupper() or word in _CAPITAL_WORDS:
            return word
        spoken = len(word) < 6 and re.search(rf"[a-z(“\"] ?{word}\b", body)
        initials = (spoken and word.capitalize() not in body) or not re.search("[AEIOUY]", word)
        return (
            word if initials and word not in ("JR", "SR", "LTD", "MFG", "ST") else word.capitalize()
        )

    return re.sub(r"(?<=\w['’])S\b", "s", re.sub(r"[^\W\d_]{2,}", written, name))
