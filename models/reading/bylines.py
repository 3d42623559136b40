"""The lines that open an opinion: who wrote it, and whether it speaks for the court."""

import re

from dispositive.core.vocabulary import Part
from dispositive.models.reading.dates import MONTH

_LONGEST = 420

_TITLE = (
    r"(?i:(?:(?:chief|senior|presiding|president|associate|acting|vice|circuit|district|"
    r"magistrate|bankruptcy|special|retired|united states|u\. ?s\.|appellate|administrative)[ -]){0,5}"
    r"(?:judge|justice|chancellor|commissioner|surrogate))"
)
_INITIALS = r"(?:[ACPSV]\. ?){0,3}J\b\.?(?: ?[ACDES]\.){0,3}(?!J)"
_WORD = r"(?:[A-Z][\w'’.-]{0,24}|de|van|von|del|la)"
_NAME = rf"{_WORD}(?: {_WORD}){{0,4}}?(?:,? (?:Jr|Sr|JR|SR|II|III|IV)\b\.?)?"
_HONORIFIC = r"(?:(?i:mr|mrs|ms|the honorable|hon|the)\.? )?"
_AUTHOR = (
    rf"(?:{_HONORIFIC}(?P<before>{_NAME})(?:[,.] ?| )(?:{_TITLE}\b|{_INITIALS})"
    rf"|{_HONORIFIC}{_TITLE} (?P<after>{_WORD}(?: {_WORD}){{0,3}})|(?i:the chief justice))"
)
_JOINED = (
    r"(?:[, (]{0,3}(?i:with whom|with who|joined by|in which|whom|sitting by|pro tem|retired)"
    r"[^:]{0,300}?)"
)
_MANNER = r"(?:specially|respectfully|partially|partly|separately|dubitante)"
_STANCE = rf"(?P<stance>(?i:(?:{_MANNER} )?(?:concurring|dissenting|dubitante)\b).{{0,200}})"

_COAUTHORS = rf"(?:,? (?:and )?{re.sub(r'[?]P<[a-z]+>', '?:', _AUTHOR)}){{0,4}}"
_SEVERAL = rf"{_NAME}(?:, {_NAME}){{0,4}},? and {_NAME}, (?:JJ\.|{_TITLE}s)"

_SEPARATE = re.compile(
    rf"(?:{_AUTHOR}{_COAUTHORS}|{_SEVERAL}){_JOINED}?[,.:;( —–-]{{0,4}}{_STANCE}"
)
_HEADING = re.compile(
    r"(?i:(?P<stance>(?:special(?:ly)? )?(?:concurr(?:ing|ence)|dissent(?:ing)?)"
    r"(?:(?: in part)?,?(?: and | ?/ ?| )(?:concurr(?:ing|ence)|dissent(?:ing)?))?(?: in part)?)"
    r"(?: (?:opinion|statement|memorandum))?)(?:[.:]?$| (?i:by|of)\b(?:$|:| [A-Z]))"
)
_DELIVERED = re.compile(
    rf"{_AUTHOR}[^.]{{0,80}}? (?i:delivered|announced) (?i:the (?:following |unanimous )?"
    r"(?:opinion|judgment|decision))"
)
_SIGNED = re.compile(
    rf"(?:(?:OPINION|MEMORANDUM) ?(?:BY:? )?|Opinion by:? )?{_AUTHOR}{_JOINED}?[.:,—–) -]{{0,4}}"
    rf"(?:(?:FILED:? )?{MONTH} \d+, \d+)?"
)
_BY_THE_COURT = re.compile(r"(?:OPINION ?)?(?i:per curiam|by the court|the court(?=[.:]))\W{0,3}")
_VOTE = re.compile(
    rf"{_AUTHOR}{_COAUTHORS},? "
    r"(?P<stance>(?i:(?:specially |respectfully )?(?:dissent|concur)(?:s|r?ed)?\b).{0,300}"
    r"|(?P<view>(?:is|are) of (?:the )?opinion|thinks?\b|would (?:affirm|reverse|vacate|grant|deny)))"
)
_CITED = re.compile(r"^[^(]*\)|\b(?:post|ante|supra|filed|at \d)|\d{3}")


def opens_opinion(line: str) -> bool:
    """Whether a line begins with the byline or the heading of an opinion."""
    if not line[:1].isupper():
        return False
    words = " ".join(line[:_LONGEST].split())
    return bool(
        _HEADING.match(words)
        or words.startswith("SUPREME COURT OF THE UNITED STATES")
        or (
            _mentions_judge(words[:70])
            and (_SIGNED.fullmatch(words) or _DELIVERED.match(words) or separate_opinion(words))
        )
    )


def separate_opinion(sentence: str) -> Part | None:
    """The kind of separate opinion that this sentence announces, if it is a byline."""
    if len(sentence) > _LONGEST:
        return None
    lowered = sentence.lower()
    if "concurr" not in lowered and "dissent" not in lowered and "dubitante" not in lowered:
        return None
    match = _HEADING.match(sentence) or _SEPARATE.match(sentence)
    if match is None or _CITED.search(sentence.partition(":")[0][: match.end("stance")][:200]):
        return None
    return stance(match["stance"])


def vote(sentence: str) -> Part | None:
    """The side of a judge whose different view is only recorded: "Justice Marsh would affirm."."""
    match = _VOTE.match(sentence[:_LONGEST]) if _mentions_judge(sentence[:70]) else None
    if match is None or not (sentence[:10].isupper() or ", J" in sentence[:50] or match["view"]):
        return None
    if match["view"]:
        return "dissent" if sentence[:10].isupper() and "would" not in match["view"] else None
    joins = re.fullmatch(r"(?i)concur(?:s|red)?\W*", match["stance"])
    return None if joins else stance(match["stance"])


def speaks_for_court(sentence: str) -> bool:
    return len(sentence) < 200 and (
        bool(_BY_THE_COURT.fullmatch(sentence))
        or (delivers_opinion(sentence) and sentence.lower().endswith("of the court."))
    )


def is_heading(sentence: str) -> bool:
    """Whether this is a title such as "DISSENTING OPINION BY", which a byline may follow."""
    return bool(_HEADING.match(sentence))


def stance(words: str) -> Part:
    words = words.lower()
    if "dissent" not in words:
        return "concurrence"
    return "mixed" if "concur" in words or "in part" in words else "dissent"


def is_byline(sentence: str) -> bool:
    """Whether a sentence names the writer of an opinion and says nothing of a dissent."""
    if len(sentence) < 30 and _BY_THE_COURT.fullmatch(sentence):
        return True
    return (
        len(sentence) < _LONGEST
        and _mentions_judge(sentence[:70])
        and not sentence.lower().startswith(("before", "present", "panel", "hon", "the hon"))
        and bool(_SIGNED.fullmatch(sentence) or delivers_opinion(sentence))
    )


def delivers_opinion(sentence: str) -> bool:
    """Whether this is a byline in the Supreme Court's manner, and not its syllabus's vote line."""
    return (
        _mentions_judge(sentence[:70])
        and bool(_DELIVERED.match(sentence[:_LONGEST]))
        and not re.search(r"J\., (?:delivered|announced).*(?:in which|unanimous|joined)", sentence)
    )


def author(sentence: str) -> str | None:
    """The judge that a byline names."""
    match = _DELIVERED.match(sentence[:_LONGEST]) or _SIGNED.fullmatch(sentence[:_LONGEST])
    name = match and (match["before"] or match["after"])
    return name.rstrip(".,") if name else None


def _mentions_judge(words: str) -> bool:
    return "J" in words
