"""Rewrite sentences for the encoder: parties become two marks, and citations a third.

A model that sees names learns cases by heart. One that sees marks learns who did what to whom,
and reads a quarter fewer tokens.
"""

import re
from collections.abc import Sequence

from dispositive.core.case import Dispute, Party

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
_CAPITALISED = re.compile(r"[^\W\d_][\w-]*")
_DEFINED = re.compile(r"\((?:[a-z ,]{0,30})[“\"]?(?:[Tt]he )?([A-Z][\w-]{1,20})[”\"]?\)")

_FILLER = frozenset({
    "the", "of", "and", "et", "al", "in", "re", "ex", "rel", "for", "on", "as", "de", "la", "inc",
    "co", "corp", "llc", "llp", "ltd", "lp", "jr", "sr", "ii", "iii", "united", "states", "america",
    "american", "national", "federal", "new", "general", "court", "district", "judge", "first",
    "public", "act", "law", "security", "social", "labor", "attorney", "us", "circuit", "appeals",
    "veterans", "affairs", "claims", "others", "justice", "acting", "official", "capacity",
})  # fmt: skip
# Words of a name that also say what the party is, which the search vector needs.
_COMMON = frozenset({
    "state", "commonwealth", "people", "government", "city", "county", "town", "board", "bank",
    "department", "commission", "commissioner", "secretary", "company", "corporation", "union",
    "insurance", "hospital", "university", "school", "railroad", "railway", "estate", "trust",
    "association", "authority", "agency", "director", "warden", "service", "services", "office",
})  # fmt: skip
_ROLE_WORDS = {
    "plaintiff": "plaintiff",
    "defendant": "defendant",
    "prosecution": "prosecution prosecutor government State Commonwealth People",
}
_KIND_WORDS = {
    "employee": "employee claimant worker",
    "employer": "employer",
    "insured": "insured policyholder",
    "insurer": "insurer",
    "tenant": "tenant lessee",
    "landlord": "landlord lessor",
    "debtor": "debtor borrower",
    "creditor": "creditor lender",
    "taxpayer": "taxpayer",
    "benefit_claimant": "claimant veteran",
    "ip_owner": "patentee",
    "government": "government officer",
    "accused": "accused",
}


def mark(sentences: Sequence[str], dispute: Dispute) -> list[str]:
    """The sentences with their citations and the parties' mentions replaced by marks."""
    text = "\n".join(_without_citations(s.replace("\n", " ")) for s in sentences)
    ours = _aliases(dispute.petitioner, PETITIONER, text, dispute)
    theirs = _aliases(dispute.respondent, RESPONDENT, text, dispute)
    marks = {word: ours.get(word) or theirs[word] for word in ours.keys() ^ theirs.keys()}
    if marks:
        words = "|".join(map(re.escape, sorted(marks, key=len, reverse=True)))
        text = re.sub(rf"\b(?:{words})\b", lambda found: marks[found[0]], text)
        text = _REPEATED.sub(r"\1", text)
    return text.split("\n") if sentences else []


def _without_citations(sentence: str) -> str:
    if " v. " in sentence:
        sentence = _CASE_NAME.sub(f"{CITATION} ", sentence)
    sentence = _CITATIONS.sub(CITATION, _CITATION.sub(CITATION, sentence))
    return _SUBSECTIONS.sub("", sentence) if "(" in sentence else sentence


def _aliases(party: Party, sign: str, text: str, dispute: Dispute) -> dict[str, str]:
    """Each spelling by which the opinion may call a party, and what to write for it."""
    aliases: dict[str, str] = {}
    words = _CAPITALISED.findall(party.name or "")[:12]
    telling = [word for word in words if len(word) > 1 and word.lower() not in _FILLER]
    initials = "".join(w[0] for w in words if w[0].isupper() and w.lower() not in ("inc", "of"))
    short = [initials] if len(initials) > 2 else []
    if telling and (at := text.find(telling[-1].title())) >= 0:
        short += _DEFINED.findall(text[at : at + len(telling[-1]) + 45])[:1]
    for word in (*telling, *short):
        written = f"{sign} {word.lower()}" if word.lower() in _COMMON else sign
        aliases |= dict.fromkeys(
            (word[0].upper() + word[1:], word.title(), f"{word.title()}s", word.upper()), written
        )

    nouns = f"{_ROLE_WORDS.get(party.trial_role, '')} {_KIND_WORDS.get(party.kind, '')}".split()
    if "united states" in (party.name or "").lower():
        nouns.append("government")
    for noun in nouns:
        aliases |= {form: f"{sign} {form}" for form in _forms(noun)}
    # In a trial court "petitioner" may be either side, and so is left alone.
    if dispute.stage != "trial":
        for noun in (
            ("petitioner", "appellant") if sign == PETITIONER else ("respondent", "appellee")
        ):
            aliases |= dict.fromkeys(_forms(noun), sign)
    return aliases


def _forms(noun: str) -> tuple[str, ...]:
    return (noun,) if noun.istitle() else (noun, noun.title(), f"{noun}s", f"{noun.title()}s")
