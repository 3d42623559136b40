"""Read the sentences in which a court itself, here and now, overrules another decision.

A false warning would make a lawyer drop good authority, so the patterns list the ways in which
courts do overrule, and whatever is phrased otherwise raises nothing.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from dispositive.models.citations.mentions import CASE, Masked

Overruling = Literal["overruled", "abrogated", "disapproved"]
STEMS = ("overrul", "abrogat", "disapprov", "disavow", "recede")

_ADVERB = (
    r"(?:now|hereby|therefore|thus|today|also|then|likewise|further|here|accordingly|expressly|"
    r"explicitly|specifically|formally|necessarily|consequently|respectfully|prospectively|"
    r"partially|similarly|in part|to that extent|of course|en banc)"
)
_ADVERBS = rf"(?:,? {_ADVERB},?){{0,3}}"
_RESOLVE = (
    r"(?:do|must|take (?:this|the) (?:opportunity|occasion) to|"
    r"(?:are|feel) (?:compelled|constrained|obliged) to|(?:choose|have decided) to)"
)
_ACTIVE = re.compile(
    rf"\b(?:we|(?:this|the en banc) court(?= (?:now|hereby|today)))\b"
    rf"(?P<also> [^;]{{1,200}}? and)??{_ADVERBS}(?P<resolve> {_RESOLVE})?{_ADVERBS} "
    rf"(?P<verb>overrule|abrogate|disapprove|disavow|recede)s?"
    rf"(?: of| from)?\b{_ADVERBS}",
    re.IGNORECASE,
)
_PASSIVE = re.compile(
    rf"\b(?:(?:(?:should|must|ought to){_ADVERBS}(?: be)?,? and (?:it |they |now |hereby )*)?"
    rf"(?:is|are|stands?)|(?P<resolve>must|should){_ADVERBS} be){_ADVERBS},? "
    rf"(?P<verb>overrule|abrogate|disapprove|disavow)e?d\b"
    r"(?! by (?!this|today|our decision today))",
    re.IGNORECASE,
)
_NOT_THE_COURT = re.compile(
    r"\b(?:argu|contend|urg|invit|request|assert|insist|maintain|submit|propos|advocat)\w*|"
    r"\b(?:asks?|asked|asking|says?|said|claims?|believes|according to|view|dissent\w*|amic\w+|"
    r"concurrence|whether|if|unless|until|would|assum\w+|suppos\w+|question|nor|neither|"
    r"petitioners?|respondents?|appell(?:ant|ee)s?|defendants?|plaintiffs?|parties)\b|"
    r"^(?:in order )?to (?!the|that)",
    re.IGNORECASE,
)
_UNDECIDED = re.compile(
    r"\b(?:not|cannot|never|no|nothing|decline|refuse|asked|urged|invited|whether|would|could|"
    r"might|may|can|to \w+ \w+)\b|n['’]t\b",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r"\b(?:if|unless|until|whether|should|must|do|did|can|could|may|need|would|were|before|when|"
    r"that|why|suggests?|(?:argue|contend|urge|say|ask|claim|insist|assert)s?)[ ,]*$",
    re.IGNORECASE,
)
_WE_HOLD = re.compile(
    rf"\bwe{_ADVERBS} (?:hold|conclude|decide|agree|determine|are (?:convinced|persuaded))"
    rf"{_ADVERBS}(?: that)?,? ",
    re.IGNORECASE,
)
_REPORTED = re.compile(r"(?i)\b(?:if|unless|until|whether|that|should|must|do|says?)[ ,]*$")
_DENIED = re.compile(
    r"\b(?:not|cannot|no|nothing|never)\b[^,;]*\b(?:that|means?) |"
    r"\b(?:unless|until|if|when|once|whether|before)\b",
    re.IGNORECASE,
)
# The things other than precedents that courts overrule.
_PLEADING = (
    r"\b(?:objection|motion|assignment|exception|demurrer|points?\b|issues?\b|grounds?\b|error|"
    r"petition\b|contention|argument|claim|plea\b|challenge|complaint|application|request|"
    r"proposition|suggestion of|rehearing|statute|immunity)"
)
_IS_PLEADING = re.compile(_PLEADING, re.IGNORECASE)
_PRECEDENT = (
    r"(?:decision|holding|opinion|case|rule|ruling|portion|part|aspect|language|dict(?:a|um)|"
    r"statement|test|doctrine|standard|reasoning|precedent|suggestion|conclusion|analysis)s?"
)
_OF = (
    rf"(?:(?:so much of |anything (?:we )?(?:said |to the contrary )?in |"
    rf"(?:our|the|that|this|those|these|any|all|its|contrary) (?:[\w'’-]+ ){{0,3}}?)"
    rf"(?:{_PRECEDENT},? (?:to the contrary |of this court |(?:we )?\w+ed |set (?:forth|out) |"
    rf"laid down )?(?:in|of|from|including|such as|like) )?){{0,3}}?(?:both )?"
)
_LIST = rf"{CASE}(?:\.?(?:[,;] ?| )(?:and |or |as well as )?(?:in )?{_OF}{CASE}){{0,30}}"
_OBJECT = re.compile(rf"[:,]? {_OF}(?P<cases>{_LIST})(?P<owns>['’]s)?", re.IGNORECASE)
_SUBJECT = re.compile(
    r"(?:^|[,;:] |(?:to (?:the|that) extent|in ?so ?far|so far|because|since)(?: that| as)? |"
    rf"\b(?:hold|conclude|decide|agree|determine|convinced|persuaded)(?: \w+)? that |^{_ADVERB} |"
    rf"^(?:and|but) |^for (?:\w+ ){{1,3}}reasons? |whatever (?:may |is )?(?:remains?|left) of )"
    rf"{_OF}(?P<cases>{_LIST})",
    re.IGNORECASE,
)
_IT = r"(?:it|they|them|(?:that|this|those|these|such) (?:\w+ )?" + _PRECEDENT + r")"
_OBJECT_IT = re.compile(rf" {_IT}(?:[.,;]|$| {_ADVERB}\b| to | in ?so| and )", re.IGNORECASE)
_SUBJECT_IT = re.compile(rf"\b{_IT}{_ADVERBS},? $", re.IGNORECASE)
_STILL_SUBJECT = re.compile(
    rf"(?:\.?,?|(?:['’]s)? (?:\w+ ){{0,2}}{_PRECEDENT}\b[^,;]*|"
    r",? (?:and|along with|together with) [^;]*|"
    rf",? (?:which|to the extent|in ?so ?far|so far)\b[^;]*|.* and){_ADVERBS} ?",
    re.IGNORECASE,
)
_IN_PART = re.compile(
    r"(?i)\b(?:to (?:the|that|this) (?:limited )?extent|in ?so ?far|so far as|in (?:\w+ )?part|"
    r"partially|portions?|parts? of|aspects?|so much of|language|dict(?:a|um)|statements?)\b"
)
_KINDS: dict[str, Overruling] = {"overrule": "overruled", "abrogate": "abrogated"}


@dataclass(frozen=True, slots=True)
class Overruled:
    kind: Overruling
    in_part: bool
    keys: tuple[str, ...]


def declarations(text: str) -> Iterator[re.Match[str]]:
    """Where the writer declares something overruled, rather than asked, refused or supposed."""
    for match in _ACTIVE.finditer(text):
        before = _after_we_hold(text[: match.start()])
        doubtful = match["resolve"] and _NOT_THE_COURT.search(before)
        if not (doubtful or _CONDITION.search(before) or _UNDECIDED.search(match["also"] or "")):
            yield match
    for match in _PASSIVE.finditer(text):
        before = _after_we_hold(text[: match.start()])
        # What the old case "would" allow or "said" is no sign that someone else is speaking.
        lead = before if match["resolve"] else re.split(CASE, before)[0]
        clause = before.rpartition(",")[2]
        held = before != text[: match.start()]
        if (match["resolve"] or "").lower() == "should" and not held:
            continue
        if not (_NOT_THE_COURT.search(lead) or _DENIED.search(clause) or _is_pleading(clause)):
            yield match


def read_overruled(sentence: Masked, previous: Masked) -> Iterator[Overruled]:
    """The cases that `sentence` overrules. Its "it" may be the subject of the previous sentence."""
    for match in declarations(sentence.text):
        before, after = sentence.text[: match.start()], sentence.text[match.end() :]
        if match.re is _ACTIVE:
            pronoun = _OBJECT_IT.match(after) is not None
            cases = sentence.keys_in(_object(after))
        else:
            pronoun = _SUBJECT_IT.search(before) is not None
            cases = [] if pronoun else sentence.keys_in(_subject(before, direct=True))
        if pronoun:
            cases = sentence.keys_in(_subject(before, direct=False))
            if not re.search(CASE, before) and not _IS_PLEADING.search(before + previous.text):
                cases = previous.keys_in(_subject(previous.text, direct=False))
        kind = _KINDS.get(match["verb"].lower(), "disapproved")
        in_part = _IN_PART.search(sentence.text) is not None
        yield from (Overruled(kind, in_part, keys) for keys in cases if keys)


def _after_we_hold(before: str) -> str:
    holds = list(_WE_HOLD.finditer(before))
    if not holds or _REPORTED.search(before, 0, holds[-1].start()):
        return before
    return before[holds[-1].end() :]


def _is_pleading(clause: str) -> bool:
    return not re.search(CASE, clause) and _IS_PLEADING.search(clause) is not None


def _object(after: str) -> str:
    match = _OBJECT.match(after)
    if not match or _IS_PLEADING.search(match[0]):
        return ""
    rest = after[match.end() :]
    if match["owns"] and not re.match(rf" (?:[\w-]+ ){{0,2}}{_PRECEDENT}\b", rest):
        return ""
    # "The Orlo objection" is an objection; in "overrule Orlo, and Finch controls", Finch stands.
    if re.match(rf" (?:\w+ )?{_PLEADING}", rest):
        return ""
    new_clause = re.match(r" (?:is|are|was|remains?|stands?|controls?|governs?|applies)\b", rest)
    return match["cases"][:-1] if new_clause else match["cases"]


def _subject(before: str, *, direct: bool) -> str:
    """The cases that open a clause of `before`; if `direct`, they must govern the verb after it."""
    match = _SUBJECT.search(before)
    if not match or _IS_PLEADING.search(before[: match.end()]):
        return ""
    if re.search(CASE, before[: match.start()]):
        # After "In light of Orlo," it is not clear where that list ends and the subject begins.
        return match["cases"][-1] if direct and not before[match.end() :].strip(" ,") else ""
    rest = before[match.end() :]
    if direct and not _STILL_SUBJECT.fullmatch(rest):
        return ""
    # "Orlo answers this point, and it is overruled", but not "so far as Orlo requires a motion".
    if _IS_PLEADING.search(rest.rpartition(",")[2] if _IN_PART.search(before) else rest):
        return ""
    return match["cases"]
