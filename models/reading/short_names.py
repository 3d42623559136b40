"""A caption's name as it is cited: each side's first party, shortened as the Bluebook does."""

import re
from functools import cache

from dispositive.models.reading.case_name import CAPTION_VERSUS, proper_case
from dispositive.models.reading.court_list import FEDERAL
from dispositive.models.reading.states import STATES
from dispositive.models.reading.surnames import surname

_FORMS = (
    r"(?:Inc|Incorporated|Ltd|Limited|PLC|L\.? ?L\.? ?[CP]|L\.? ?P|N\.? ?[AV]|P\.?L\.?L\.?C|"
    r"P\.? ?[AC]|S\.? ?A)\b\.?"
)
_ROLES = r"(?:cross[- ])?(?:plaintiff|defendant|appell(?:ant|ee)|petitioner|respondent)"
# A comma ends the first party, unless a company's form or the rest of a firm's name follows it.
_END = re.compile(
    rf",(?!\s*(?:{_FORMS}|Co(?:rp)?\b|(?:[\w.]+(?: [\w.]+)?,?\s){{1,3}}&))|;"
    r"|\s\((?:as|by|an?|on|formerly|now|also|doing|[adfn]/)|\bet\.? ?(?:al|ux|vir)\b"
    rf"|\betc\b|\. same$|\s(?:[adfn]/[bk]/a|dba|individually|{_ROLES}s?)\b"
    r"|(?:(?<=\bInc\.)|(?<=\bCorp\.)|(?<=\bLtd\.)|(?<=\bLLC)|(?<=\bLimited)|(?<=\bCorporation))"
    r"\sand\b",
    re.IGNORECASE,
)
_PROCEDURAL = re.compile(
    r"(?i)(in re|ex parte|(?:in )?(?:the )?matter of)\b:? (?:the )?(?!vs?\.? )(.+)"
)
# What a database left of the caption's docket line.
_LEAD_IN = re.compile(r"(?i)^(?:\([^()]*\d\)|[^,]{0,30}\bno\. [\d-]+(?= in re )|- ?\d+) ")
_RELATOR = re.compile(r"(?i),? ex\.? rel\b\.?,? ")
_REMARK = re.compile(r"\s\([A-Z][a-z]+\)$")
_SOVEREIGN = re.compile(r"(?i)(people|state|commonwealth)(?: of the state)? of (.+)")
_SECOND_FORM = re.compile(rf"(\b(?:Co|Corp|Bros|Ins|R\.R|Ry)\.|\bAss'n),? {_FORMS}$")
_AGENCIES = {
    "commissioner of internal revenue": "Comm'r",
    "environmental protection agency": "EPA",
    "equal employment opportunity commission": "EEOC",
    "federal communications commission": "FCC",
    "federal deposit insurance corporation": "FDIC",
    "federal energy regulatory commission": "FERC",
    "federal trade commission": "FTC",
    "immigration & naturalization service": "INS",
    "national labor relations board": "NLRB",
    "securities & exchange commission": "SEC",
}
# At the end of a name, each of these is more likely somebody's surname.
_SURNAMES = r"(?!(?:North|South|East|West|Street|Parish|Merchant|Washington|Maine)$)"


def short_name(name: str, jurisdiction: str | None = None, text: str = "") -> str:
    """A state is "State" only in its own courts. The decision's `text` shows what is a surname."""
    name = _LEAD_IN.sub("", " ".join(name.split()))
    remark = found[0] if (found := _REMARK.search(name)) else ""
    sides = CAPTION_VERSUS.split(name.removesuffix(remark), maxsplit=2)[:2]
    opening = ""
    if len(sides) == 1 and (procedural := _PROCEDURAL.fullmatch(sides[0])):
        opening = "Ex parte " if procedural[1].lower() == "ex parte" else "In re "
        sides = [procedural[2]]
    shouted = not re.search(r"[a-z]{3}", name) or any(re.search(r"[A-Z]{5}", s) for s in sides)
    parties = [
        [_party(party, shouted, jurisdiction, text) for party in _RELATOR.split(side, maxsplit=1)]
        for side in sides
    ]
    short = opening + " v. ".join(" ex rel. ".join(side) for side in parties) + remark
    return short if all(map(all, parties)) else name


def _party(words: str, shouted: bool, jurisdiction: str | None, text: str) -> str:
    first = _END.split(words, maxsplit=1)[0].strip(" ,*")
    name = re.sub(r"^The (?=\S+ )", "", proper_case(first) if shouted else first)
    if re.fullmatch(r"(?i)united states(?: of america)?\.?", name):
        return "United States"
    if (sovereign := _SOVEREIGN.fullmatch(name)) and sovereign[2] in STATES:
        return {sovereign[2]: sovereign[1], FEDERAL: sovereign[2]}.get(jurisdiction or "", name)
    if name in STATES or " " not in name:
        return name
    short = _AGENCIES.get(name.lower().replace(" and ", " & ")) or _abbreviated(name)
    # What has a word such as "Administration" is no person, whatever the court calls it.
    person = surname(first, text if short == name else "")
    return proper_case(person) if person else short


def _abbreviated(name: str) -> str:
    pattern, abbreviations = _abbreviations()
    name = pattern.sub(lambda word: abbreviations[word[0].rstrip(".")], name)
    return _SECOND_FORM.sub(r"\1", name)


@cache
def _abbreviations() -> tuple[re.Pattern[str], dict[str, str]]:
    from reporters_db import CASE_NAME_ABBREVIATIONS

    # Where two editions of the Bluebook differ, the table has both and the later comes first.
    table = {
        word: short for short, words in reversed(CASE_NAME_ABBREVIATIONS.items()) for word in words
    }
    plurals = {
        re.sub("y$", "ie", word) + "s": re.sub(r"(\.?)$", r"s\1", short, count=1)
        for word, short in table.items()
        if re.fullmatch(r"[A-Z][a-z']+\.?", short) and not short.endswith("s.")
    }
    stopless = {form: f"{form}." for form in ("Co", "Corp", "Inc", "Ltd", "Bros")}
    states = {state.name: state.abbreviation for state in STATES.values()}
    table = plurals | table | stopless | states
    words = "|".join(sorted(table, key=len, reverse=True))
    return re.compile(rf"(?<![\w'’-]){_SURNAMES}(?:{words})(?![\w'’-])\.?"), table
