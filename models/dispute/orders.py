"""Find the clauses in which a court gives its own order, and not one that it only reports."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from dispositive.models.dispute.mentions import mask
from dispositive.models.dispute.opinion import LONGEST_SENTENCE, tokenise

Voice = Literal["active", "passive", "bare", "gerund"]


@dataclass(frozen=True, slots=True)
class Clause:
    sentence: int
    verb: str
    matter: str  # the words for what the verb acts on, parties masked
    rest: str  # the words that qualify it, such as "in part"
    voice: Voice
    firm: bool  # false for "the motion should be granted if..." and the like


def _inflect(verb: str) -> dict[str, str]:
    stem = verb.removesuffix("e")
    if verb.endswith("y"):
        return {verb: "base", verb[:-1] + "ies": "s", verb[:-1] + "ied": "ed", verb + "ing": "ing"}
    plural = verb + ("es" if verb.endswith(("s", "sh")) else "s")
    return {verb: "base", plural: "s", stem + "ed": "ed", stem + "ing": "ing"}


_VERBS = {verb: verb for verb in "affirm reverse vacate remand dismiss grant deny modify sustain overrule enforce award quash suppress".split()} | {
    "uphold": "affirm", "reaffirm": "affirm", "confirm": "affirm", "annul": "vacate", "dissolve": "vacate", "amend": "modify",
    "allow": "grant", "approve": "grant", "refuse": "deny", "disallow": "deny", "disapprove": "deny",
}  # fmt: skip
_FORMS = {
    word: (meaning, form) for verb, meaning in _VERBS.items() for word, form in _inflect(verb).items()
} | {"upheld": ("affirm", "ed"), "annulled": ("vacate", "ed")}
_STEMS = re.compile(
    "affirm|revers|vacat|remand|dismiss|grant|den[iy]|modif|sustain|overrul|enforced|award|quash"
    "|suppressed|uph[eo]l|confirmed|annul|dissolv|amended|allowed|approved|refused|aside|enforce "
    "|no error|new trial|judgment|decree|decision will|entitled to|r m e d|r s e d|a t e d|n i e d|n t e d|s s e d"
    "|(?:find|hold)s? for|favor of|answer"
)
_FILLERS = frozenset(
    ", hereby therefore accordingly also thus now further then so both likewise again instead "
    "otherwise all respects things respectfully consequently unanimously summarily partially "
    "hence herewith do does too nevertheless nonetheless however necessarily simply properly "
    "ultimately similarly conditionally each same".split()
)
_JOINERS = frozenset(["and", "but", ",", ";", ":", ")", "part"])
_PRESENT = frozenset(["is", "are", "stands", "stand"])
_MODALS = frozenset(["will", "shall", "must", "should"])
_ORDERED_THINGS = frozenset(
    "judgment judgments order orders decree decrees appeal appeals petition petitions motion motions "
    "writ exceptions exception conviction convictions sentence sentences decision award case cause "
    "application certiorari complaint demurrer relief enforcement review rehearing bill objections "
    "determination injunction stay".split()
)
_FORMAL = frozenset(["accordingly", "therefore", "reasons", "foregoing", "conclude", "concludes", "finds", "hold", "follows", "ordered", "hereby"])
_REPORTED = re.compile(
    r"\b(?:argu(?:es?|ed|ing)|contend\w*|asks?|asked|asking|urg(?:es?|ed|ing)|assert\w*|insists?|submits?|maintains?"
    r"|(?:requests?|requested|requesting|claims|suggests?|says?|said|stated|held|concluded|ruled|prays?|believes) (?:that|we|this court)"
    r"|would|whether|mov(?:es|ed) that)\b"
)
_TURN = re.compile(r"\b(?:but|because|we|i)\b|[;,] (?:and|so|the)\b|;")
_CONDITION = re.compile(
    r"\b(?:if|unless|only (?:when|where|for|upon|on)|when(?:ever)?|where|(?:so|as) long as|ordinarily"
    r"|generally|normally|usually|rarely|absent|routinely|often|until)\b"
)
_NO_ERROR = re.compile(r"^(?:there (?:is|was) |we find )?no (?:reversible |prejudicial )?error(?: in the \w+)? \.$")
_NEW_TRIAL = re.compile(r"^(?:error \. |a )?new trial(?: is)?(?: ordered| granted| awarded)? \.$|^(?:there is )?error \.$")
_JUDGMENT_FOR = re.compile(
    r"(?:\b(?:judgments?|decisions?|decrees?|verdict)\b(?: \S+){0,8}? (?:is|are|be|he|will|shall|may)(?: hereby| therefore)? (?:enter(?:ed)?|rendered|granted|directed|go)"
    r"|\b(?:enters?|renders?|grants?|entering|granting) (?:\w+ ){0,2}judgment|^(?:\w+ )?(?:judgment|decree)|\b(?:we|court) (?:\w+ )?(?:finds?|holds?|rules?|decides?))"
    r"(?:(?: \S+){0,8}? (?:in favor of|against)| (?:\w+ )?(?:for|to|in)) (?:the )?(?:PET|RES)\b"
)
_ENTITLED = re.compile(r"\b(PET|RES)(?: \S+){0,2}? (?:is|are) (?:therefore |thus )?(not )?entitled to (?:\S+ ?){1,4}")
_ANSWER = re.compile(r"\bwe (?:\w+ )?answer\b.*\bquestions?\b|\bquestions?\b.* answered\b")
_QUOTED = re.compile(r"“[^“”]{25,600}”|\"[^\"]{25,600}\"")
_ASIDE = re.compile(r"\((?:[^()]{4,300})\)|\[[^\[\]]{1,40}\]|\*\d+")
_SET_ASIDE = re.compile(r"\bset(s)? aside\b", re.I)


def find_clauses(sentences: Sequence[str], aliases: Mapping[str, str]) -> list[Clause]:
    """Every clause that reads as this court's order or finding for a party, in order."""
    clauses: list[Clause] = []
    for index, sentence in enumerate(sentences):
        text = sentence[-LONGEST_SENTENCE:]
        if not _STEMS.search(text.lower().replace("- ", "").replace("-", "")) and len(text) > 20:
            continue
        own = _ASIDE.sub(" ", _QUOTED.sub(" ", text))
        if own.count("“") != own.count("”") and (own.startswith("“") or own.endswith(("”", "”)."))):
            continue  # one sentence of a longer quotation
        tokens = tokenise(own)
        words = _unify(mask(tokens, aliases))
        shouted = {token.lower() for token in tokens if token.isupper()}
        clauses += _verb_clauses(index, words, shouted)
        clauses += _formulas(index, " ".join(words))
    return clauses


def _unify(words: list[str]) -> list[str]:
    if "aside" not in words:
        return words
    text = re.sub(r"\b(be|is|are|hereby|and|order|judgment) set aside\b(?! the)", r"\1 vacated", " ".join(words))
    return _SET_ASIDE.sub(r"vacate\1", text).split()


def _formulas(index: int, text: str) -> Iterator[Clause]:
    """Orders that have none of the usual verbs."""
    if _NO_ERROR.match(text):
        yield Clause(index, "affirm", "", "", "bare", not text.startswith(("we", "there was")))
    elif _NEW_TRIAL.match(text):
        yield Clause(index, "reverse", "", "", "bare", True)
    elif "answer" in text and _ANSWER.search(text):
        yield Clause(index, "answer", "question", "", "active", True)
    elif ("PET" in text or "RES" in text) and not _REPORTED.search(text):
        firm = not _CONDITION.search(text)
        match = _JUDGMENT_FOR.search(text)
        if match and not re.search(r"\b(?:not|cannot|unable|no|declines?)\b", text[max(match.start() - 20, 0) : match.end()]):
            yield Clause(index, "adjudge", match[0], "", "passive", firm)
        elif match := _ENTITLED.search(text):
            yield Clause(index, "disentitle" if match[2] else "entitle", match[0], "", "passive", False)


def _verb_clauses(index: int, words: list[str], shouted: set[str]) -> Iterator[Clause]:
    found: list[tuple[int, Voice]] = []
    for i in [i for i, word in enumerate(words) if word in _FORMS]:
        voice = _voice(words, i, found[-1][1] if found else None, words[i] in shouted)
        if voice and (found or not _is_reported(" ".join(words[:i]), voice)):
            found.append((i, voice))
    if not found:
        return
    conditional = bool(_CONDITION.search(" ".join(words))) and _FORMAL.isdisjoint(words[:6])
    edges = [-1, *(i for i, _ in found), len(words)]
    matter = ""
    for n, (i, voice) in enumerate(found):
        before, after = words[edges[n] + 1 : i], words[i + 1 : edges[n + 2]]
        if voice in ("active", "gerund"):
            # In "we grant in part and deny in part the motion", both verbs share the object.
            matter = " ".join((words[i + 1 :] if len(after) < 6 and not _has_noun(after) else after)[:40])
        elif n == 0 or _has_noun(before[_clause_start(before) :]):
            matter = " ".join(before[_clause_start(before) if n else 0 :][-60:])
        firm = words[i] in shouted or not (conditional or ("be" in before[-2:] and _is_advice(before)))
        rest = " ".join(["in part"] * ("partially" in words[max(i - 2, 0) : i]) + after[:25])
        yield Clause(index, _FORMS[words[i]][0], matter, rest, voice, firm)


def _is_advice(before: Sequence[str]) -> bool:
    """For "the charges should be reversed", unless it is the court's own conclusion."""
    return "should" in before[-4:] and _FORMAL.isdisjoint(before) and not _ORDERED_THINGS & set(before[:3])


def _clause_start(words: Sequence[str]) -> int:
    return next((i + 1 for i, word in enumerate(words) if word in ("and", "but", ";", ",")), 0)


def _has_noun(words: Sequence[str]) -> bool:
    return any(w in _ORDERED_THINGS or w in ("PET", "RES", "claim", "claims", "cross", "request") for w in words)


def _is_reported(before: str, voice: Voice) -> bool:
    """Whether the words before the verb give it to someone else: "Lee urges that we reverse"."""
    last = None
    for last in _REPORTED.finditer(before):  # noqa: B007
        pass
    if last is None or voice == "bare":
        return False
    between = before[last.end() :].removeprefix(" that").removeprefix(" we")
    return not _TURN.search(between) and len(between) < 160


def _voice(words: Sequence[str], i: int, earlier: Voice | None, shouted: bool) -> Voice | None:
    """How the verb at `i` gives an order, or None where it is history, a noun or a wish."""
    before = [word for word in words[max(i - 12, 0) : i] if word not in _FILLERS]
    if before[-2:] in (["is", "in"], ["are", "in"]):  # "is in all things affirmed"
        before.pop()
    third, second, last = ["", "", "", *before][-3:]
    following = words[i + 1] if i + 1 < len(words) else "."
    joined = last in _JOINERS or words[i - 1] in (",", "otherwise") or last.isdigit()
    form = _FORMS[words[i]][1]
    if form == "ed":
        if words[i] == "amended" and not ({"affirmed", "judgment"} & set(words) and following in ("and", "to", ".", ",")):
            return None
        if last == "as" and earlier and _FORMS[words[i]][0] == "modify":
            return earlier
        if following == "by" and "divided" not in words:
            return None
        if last in _PRESENT:
            return "passive"
        if last in ("be", "he"):
            doubtful = second in ("would", "could", "may", "might", "can", "cannot", "not", "to", "only", "never")
            ordered = second in _MODALS or (last == "be" and (not doubtful or third in ("due", "ought")))
            return "passive" if ordered else None
        if earlier in ("passive", "bare") and (joined or last in _ORDERED_THINGS) and following not in ("the", "a", "by"):
            return earlier
        return "bare" if _is_bare(words, i, last, following, shouted) else None
    if form == "ing":
        text = " ".join(words[:i])
        titled = re.search(r"^(?:(?:memorandum|opinion|and|decision) )*order$|\bordered$|\b(?:will|shall|may) (?:be )?(?:enter|issue)\w*(?: \w+){0,3}$", text)
        return "gerund" if titled or (earlier == "gerund" and last == "and") else None
    subject = (third, second) if last in _MODALS else (second, last)
    is_court = subject[1] == "undersigned" or (subject[1] == "court" and subject[0] in ("the", "this", ""))
    if subject[1] in ("we", "i") or (is_court and (form == "s" or last in ("will", "must"))):
        return "active"
    if last == "to" and (second in ("constrained", "compelled", "obliged", "but") or (shouted and second == "us")):
        return "active"
    speaks = earlier == "active" or (last in ("and", "will", "must") and _court_speaks(words[:i], form))
    is_noun = words[i] in ("remand", "award", "grant", "awards") and following in ("of", "is", "was")
    return "active" if speaks and (joined or last in _MODALS) and not is_noun and (form == "base") == ("we" in words or "i" in words or "will" in words) else None


def _court_speaks(before: Sequence[str], form: str) -> bool:
    """For "we find no error and affirm", and not "we are asked to grant review and reverse"."""
    text = " ".join(before)
    if re.search(r"\b(?:to|may|can|could|would|not) \w+(?: \w+){0,3} and$", text) and not _FILLERS & set(before[-1:]) and any(w in _FORMS for w in before[-6:]):
        return False
    return bool(re.search(r"\b(?:we|i)\b" if form == "base" else r"\b(?:the|this) court \w+s\b", text))


def _is_bare(words: Sequence[str], i: int, last: str, following: str, shouted: bool) -> bool:
    """For "Judgment affirmed.", "REVERSED" and New York's "Order ... unanimously reversed"."""
    if last in ("was", "were", "been", "had", "has", "have", "not", "we", "court", "which", "as", "the"):
        return False
    if "other" in words[i : i + 3] or "nom" in words[i : i + 6] or "cert" in words[:i] or "(" in words[i:] and "v" in words:
        return False
    if words[0] in _ORDERED_THINGS | {"ordered"} and ("unanimously" in words[i - 1 : i] or "costs" in words[i:] or "on the law" in " ".join(words[i : i + 6])):
        return following not in ("the", "a", "PET", "RES")
    if following in ("the", "a", "an", "PET", "RES", "that", "his", "her", "this") or following.isdigit():
        return shouted and following.isdigit()
    if not last or last.isdigit() or last in (".", ":"):
        return shouted or following in (".", "and", "in", ",", ";", "with", "as", "without", "for", "on", "by")
    if shouted and not shouted_heading(words):
        return True
    terse = words[0] not in ("the", "a", "an", "in", "on", "this", "that", "its", "his") and i <= 10
    if words[0] in ("judgment", "judgments", "order", "decree") and following in (".", "and") and i <= 15:
        return True
    return terse and last in _ORDERED_THINGS | {"dismiss", "suppress"} and (last != "appeals" or i == 1)


def shouted_heading(words: Sequence[str]) -> bool:
    return "erred" in words or "whether" in words or "properly" in words
