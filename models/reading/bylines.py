"""The lines that open an opinion: who wrote it, and whether it speaks for the court."""

import re

from dispositive.core.vocabulary import Part
from dispositive.models.reading.dates import MONTH

_LONGEST = 520

_TITLE = (
    r"(?i:(?:(?:chief|senior|presiding|president|associate|acting|vice|circuit|district|"
    r"magistrate|bankruptcy|special|retired|united states|u\. ?s\.|appellate|administrative)"
    r"[ -]){0,5}(?:judge|justice|chancellor|commissioner|surrogate))"
)
_INITIALS = r"(?:(?:[ACPSV]|Ch)\. ?){0,3}J\b\.?(?: ?[ACDEPS]\.){0,3}"
_WORD = r"(?:[A-Z][\w'’.-]{0,24}|de|van|von|del|la)"
_NAME = (
    rf"(?!(?i:mr|mrs|ms|chief|senior|circuit|district)\b){_WORD}(?: {_WORD}){{0,4}}?"
    r"(?:,? (?:Jr|Sr|JR|SR|II|III|IV)\b\.?)?"
)
_HONORIFIC = r"(?:(?i:mr|mrs|ms|the honorable|hon|the)\.? )?"
_AUTHOR = (
    rf"(?:{_HONORIFIC}(?P<before>{_NAME})(?:[,.] ?| )(?:{_TITLE}\b|{_INITIALS})"
    rf"|{_HONORIFIC}{_TITLE} (?P<after>{_WORD}(?: {_WORD}){{0,3}})|(?i:the chief justice))"
)
_AUTHORS = (
    rf"(?:{_AUTHOR}(?:,? (?:and )?{re.sub('[?]P<[a-z]+>', '?:', _AUTHOR)}){{0,3}}"
    rf"|{_NAME}(?:, {_NAME}){{0,4}},? and {_NAME}, (?:JJ\.|{_TITLE}s))"
)
_JOINED = (
    r"(?:[, (]{0,3}(?i:with whom|joined by|in which|whom|sitting by|pro tem|retired)[^:]{0,300}?)"
)

_SEPARATE = re.compile(
    rf"{_AUTHORS}{_JOINED}?[,.:;( —–-]{{0,4}}(?P<stance>(?i:(?:(?:specially|respectfully|partially|"
    r"partly|separately|delivered the following) )?"
    r"(?:concurring|dissenting|dubitante|special concurrence|in dissent)\b)[^:—]{0,200})"
)
_HEADING = re.compile(
    r"(?i:(?P<stance>(?:special(?:ly)? )?(?:concurr(?:ing|ence)|dissent(?:ing)?)"
    r"(?:(?: in part)?,?(?: and | ?/ ?| )(?:concurr(?:ing|ence)|dissent(?:ing)?))?(?: in part)?)"
    r"(?: (?:opinion|statement|memorandum))?)(?:[.:]?$| (?i:by|of)\b(?::?$|:? (?P<named>[A-Z])))"
)
_DELIVERED = re.compile(
    rf"{_AUTHOR}[^.]{{0,80}}? (?i:delivered|announced) (?i:the (?:following |unanimous )?"
    r"(?:opinion|judgment|decision))"
)
_IN_SYLLABUS = re.compile(r"J\., (?:delivered|announced).*(?:in which|unanimous|joined)|conclud")
_SIGNED = re.compile(
    rf"(?:(?:OPINION|MEMORANDUM) ?(?:BY:? )?|Opinion by:? )?{_AUTHOR}{_JOINED}?[.:,—–) -]{{0,4}}"
    rf"(?:(?:FILED:? )?{MONTH} \d+, \d+)?"
)
# The Supreme Court long set a separate opinion under its writer's name alone.
_OWN_OPINION = re.compile(
    r"(?:(?i:(?:the )?(?:separate )?opinion (?:of|by)|by) )?(?i:mr\. (?:chief )?justice) "
    r"[A-Z][A-Za-z]+(?: DEVANTER)?(?:[.:]|, (?:with whom .{0,120}:|delivered in .{0,120}))"
)
_BY_THE_COURT = re.compile(r"(?:OPINION ?)?(?i:per curiam|by the court|the court(?=\.))\W{0,3}")
_VOTE = re.compile(
    rf"{_AUTHORS},? (?P<stance>(?i:(?:specially |respectfully )?(?:dissent|concur)s?\b).*"
    r"|(?P<view>(?:is|are) of (?:the )?opinion|thinks?\b))"
)
# The majority also writes "Justice Marsh, dissenting in Lowe, argued that...", and cites dissents.
_TOLD = re.compile(
    r"\b(?!joined|denied|granted|reached|stated in|limited|delivered the fol)[a-z]{2,}ed\b|"
    r"[“\"]|\d{3}|"
    r"\b(?:said|says|wrote|put|took|made|thought|would|was|post|ante|supra|at \d)\b|"
    r"ing in (?!Parts?\b|Nos?\b|Judgment|Result)[A-Z][a-z]|^[^(]*\)[.;,] "
)
_STRAY_WORD = re.compile(
    r"[A-Z] (?=JUSTICE )|[a-z]\w\w (?=Mr\. )|[B-DF-HJ-NP-TV-XZ]{3} (?=[A-Z]+,)"
)


def opens_opinion(line: str) -> bool:
    """Whether a line begins with the byline or the heading of an opinion."""
    if not line[:1].isupper():
        return False
    words = " ".join(line[:_LONGEST].split())
    return words.startswith("SUPREME COURT OF THE UNITED STATES") or bool(
        separate_opinion(words)
        or (_names_judge(words) and (_SIGNED.fullmatch(words) or _DELIVERED.match(words)))
    )


def separate_opinion(sentence: str) -> Part | None:
    """The kind of separate opinion that this sentence announces, if it is a byline or a heading."""
    opening = sentence[:_LONGEST]
    lowered = opening.lower()
    if "concurr" not in lowered and "dissent" not in lowered and "dubitante" not in lowered:
        return None
    match = _HEADING.match(opening) or _SEPARATE.match(_without_stray_word(opening))
    if match is None or _TOLD.search(match["stance"].partition(". ")[0]):
        return None
    unopened = ")" in match["stance"] and "(" not in match[0]  # the tail of a citation
    return None if unopened else stance(match["stance"])


def names_writer_only(sentence: str) -> bool:
    """Whether this is a byline such as "Separate opinion of Mr. Justice Marsh."."""
    return _names_judge(sentence) and bool(_OWN_OPINION.fullmatch(sentence))


def awaits_byline(sentence: str) -> bool:
    """Whether this is a heading such as "DISSENTING OPINION BY" that names no writer yet."""
    match = _HEADING.match(sentence)
    return match is not None and not match["named"]


def vote(sentence: str) -> Part | None:
    """The side of a judge whose different view is recorded: "Marsh, J., dissents."."""
    if not _names_judge(sentence):
        return None
    words = _without_stray_word(sentence[:_LONGEST])
    match = _VOTE.match(words) if words[:10].isupper() or re.search(r"J\.,", words[:50]) else None
    if match is None:
        return None
    if match["view"]:
        return "dissent" if words.startswith("MR. ") else None
    joins = re.fullmatch(r"(?i)concurs?\W*", match["stance"])
    return None if joins else stance(match["stance"])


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
        _names_judge(sentence)
        and not sentence[:7].lower().startswith(("before", "present", "panel", "hon", "the hon"))
        and bool(_SIGNED.fullmatch(sentence[:_LONGEST]) or delivers_opinion(sentence))
    )


def delivers_opinion(sentence: str) -> bool:
    """Whether this is a byline in the Supreme Court's manner, and not a line of its syllabus."""
    opening = _without_stray_word(sentence[:_LONGEST])
    return bool(_DELIVERED.match(opening)) and not _IN_SYLLABUS.search(opening)


def speaks_for_court(sentence: str) -> bool:
    lowered = sentence.lower()
    return is_byline(sentence) and ("per curiam" in lowered or lowered.endswith("of the court."))


def author(sentence: str) -> str | None:
    """The judge that a byline names."""
    opening = sentence[:_LONGEST]
    match = is_byline(opening) and (_DELIVERED.match(opening) or _SIGNED.fullmatch(opening))
    name = match and (match["before"] or match["after"])
    return name.rstrip(".,") if name else None


def _without_stray_word(sentence: str) -> str:
    """Typesetters' codes and judges' initials turn up in front of bylines."""
    stray = _STRAY_WORD.match(sentence)
    return sentence[stray.end() :] if stray else sentence


def _names_judge(sentence: str) -> bool:
    """A quick test that spares most sentences the patterns."""
    opening = sentence[:70]
    return "J" in opening or "Chancellor" in opening or "Commissioner." in opening
