"""Find the clauses in which a court gives its own order, and not one that it only reports."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from dispositive.models.dispute.mentions import mask
from dispositive.models.dispute.opinion import LONGEST_SENTENCE, tokenise, word_set
from dispositive.models.dispute.voices import FORMS, ORDERED_THINGS, Verb, Voice


@dataclass(frozen=True, slots=True)
class Clause:
    sentence: int
    verb: str
    matter: str  # the words for what the verb acts on, parties masked
    rest: str  # the words that qualify it, such as "in part"
    voice: Voice
    firm: bool  # false for "the motion should be granted if..." and the like


# Most sentences have none of these, and need no closer look.
_STEMS = re.compile(
    "affirm|revers|vacat|remand|dismiss|grant|den[iy]|modif|sustain|overrul|enforced|award|quash"
    "|suppressed|uph[eo]l|confirmed|annul|dissolv|amended|allowed|approved|refused|aside|enforce "
    "|no error|new trial|judgment|decree|decision will|entitled to|r m e d|r s e d|a t e d"
    "|n i e d|n t e d|s s e d"
    "|(?:find|hold)s? for|favor of|answer|writ "
)
_FORMAL = word_set(
    "accordingly therefore reasons foregoing conclude concludes finds hold follows ordered hereby"
)
_NOUNS = ORDERED_THINGS | word_set("PET RES claim claims cross request action suit counterclaim")
_ONLY_GLUE = word_set("in part and but ,")
_REPORTED = re.compile(
    r"\b(?:argu(?:es?|ed|ing)|contend\w*|asks?|asked|asking|urg(?:es?|ed|ing)|assert\w*|insists?"
    r"|submits?|maintains?"
    r"|(?:requests?|requested|requesting|claims?|suggests?|says?|said|stated|held|concluded|ruled"
    r"|prays?|believes) (?:that|we|this court)"
    r"|agree with (?:\w+ ){1,2}court (?:of appeals )?that"
    r"|(?<!this )court ordered that|would|whether|mov(?:es|ed) that)\b"
)
_TURN = re.compile(r"\b(?:but|because|we|i)\b|[;,] (?:and|so|the)\b|;")
_CONDITION = re.compile(
    r"\b(?:if|unless|only (?:when|where|for|upon|on)|when(?:ever)?|where|(?:so|as) long as"
    r"|ordinarily"
    r"|generally|normally|usually|rarely|absent|routinely|often|until)\b"
)
_NO_ERROR = re.compile(
    r"^(?:there (?:is|was) |we find )?no (?:reversible |prejudicial )?error(?: in the \w+)? \.$"
)
_NEW_TRIAL = re.compile(
    r"^(?:error \. |a )?new trial(?: is)?(?: ordered| granted| awarded)? \.$"
    r"|^(?:there is )?error \.$"
)
_JUDGMENT_FOR = re.compile(
    r"(?:\b(?:judgments?|decisions?|decrees?|verdict)\b(?: \S+){0,8}? (?:is|are|be|he|will|shall"
    r"|may)(?: hereby| therefore)? (?:enter(?:ed)?|rendered|granted|directed|go)"
    r"|\b(?:enters?|renders?|grants?|entering|granting) (?:\w+ ){0,2}judgment"
    r"|^(?:\w+ )?(?:judgment|decree)|\b(?:we|court) (?:\w+ )?(?:finds?|holds?|rules?|decides?))"
    r"(?:(?: \S+){0,8}? (?:in favor of|against)| (?:\w+ )?(?:for|to|in)) (?:the )?(?:PET|RES)\b"
    r"|\b(?:must|will|shall) be (?:a )?(?:finding and )?judgment for (?:the )?(?:PET|RES)\b"
)
_ENTITLED = re.compile(
    r"\b(PET|RES)(?: \S+){0,2}? (?:is|are) (?:therefore |thus )?(not )?entitled to (?:\S+ ?){1,4}"
)
_RECOVERY = re.compile(r"to (?:\w+ )?(?:recover|judgment|refund|decree|compensation)")
_WRIT_ISSUES = re.compile(
    r"\blet (?:\w+ ){1,3}writ (?:of \w+ )?issue|writ (?:of \w+ )?(?:will|shall) issue"
    r"|^(?:rule made absolute|mandamus (?:issued|granted)) \.$"
)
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
        if own.endswith('"') and (own.count('"') % 2 or own.startswith('"')):
            continue
        tokens = tokenise(own)
        words = _unify(mask(tokens, aliases))
        shouted = {token.lower() for token in tokens if token.isupper()}
        clauses += _verb_clauses(index, words, shouted)
        clauses += _formulas(index, " ".join(words))
    return clauses


def _unify(words: list[str]) -> list[str]:
    if "aside" not in words:
        return words
    text = re.sub(
        r"\b(be|is|are|hereby|and|order|judgment) set aside\b(?! the)",
        r"\1 vacated",
        " ".join(words),
    )
    return _SET_ASIDE.sub(r"vacate\1", text).split()


def _formulas(index: int, text: str) -> Iterator[Clause]:
    """Orders that have none of the usual verbs."""
    if _NO_ERROR.match(text):
        yield Clause(index, "affirm", "", "", "bare", not text.startswith(("we", "there was")))
    elif _NEW_TRIAL.match(text):
        yield Clause(index, "reverse", "", "", "bare", True)
    elif text == "rule discharged .":
        yield Clause(index, "deny", "writ of mandamus", "", "bare", True)
    elif _WRIT_ISSUES.search(text):
        yield Clause(index, "grant", "writ of mandamus", "", "bare", True)
    elif "answer" in text and _ANSWER.search(text):
        yield Clause(index, "answer", "question", "", "active", True)
    elif ("PET" in text or "RES" in text) and not _REPORTED.search(text):
        firm = not _CONDITION.search(text)
        match = _JUDGMENT_FOR.search(text)
        if match and not re.search(
            r"\b(?:not|cannot|unable|no|declines?)\b",
            text[max(match.start() - 20, 0) : match.end()],
        ):
            yield Clause(index, "adjudge", match[0], "", "passive", firm)
        elif match := _ENTITLED.search(text):
            final = firm and bool(_RECOVERY.search(match[0]))
            verb = "disentitle" if match[2] or " to no " in match[0] else "entitle"
            yield Clause(index, verb, match[0], "", "passive", final)


def _verb_clauses(index: int, words: list[str], shouted: set[str]) -> Iterator[Clause]:
    found: list[tuple[int, Voice]] = []
    for i in [i for i, word in enumerate(words) if word in FORMS]:
        voice = Verb(words, i, shouted=words[i] in shouted).voice(found[-1][1] if found else None)
        if voice and (found or voice == "bare" or not _is_reported(" ".join(words[:i]))):
            found.append((i, voice))
    if not found:
        return
    conditional = _is_conditional(words, found[0][0])
    edges = [-1, *(i for i, _ in found), len(words)]
    matter = ""
    for n, (i, voice) in enumerate(found):
        before, after = words[edges[n] + 1 : i], words[i + 1 : edges[n + 2]]
        if voice in ("active", "gerund"):
            # In "we grant in part and deny in part the motion", both verbs share the object.
            matter = " ".join((words[i + 1 :] if _ONLY_GLUE.issuperset(after) else after)[:40])
            if after[:1] == ["it"] and n == 0:  # "As the appeal is late, we dismiss it."
                matter = " ".join(before[:40])
        elif n == 0 or _has_noun(before[_clause_start(before) :]):
            matter = " ".join(before[_clause_start(before) if n else 0 :][-60:])
        firm = words[i] in shouted or not (
            conditional or ("be" in before[-2:] and _is_advice(before))
        )
        rest = " ".join(["in part"] * ("partially" in words[max(i - 2, 0) : i]) + after[:25])
        yield Clause(index, FORMS[words[i]][0], matter, rest, voice, firm)


def _is_conditional(words: Sequence[str], verb: int) -> bool:
    """For "we reverse only if", and not "we reverse and remand to learn if"."""
    after = takewhile(lambda word: not word.startswith("remand"), words[verb + 1 : verb + 40])
    near = " ".join([*words[:3], *words[max(verb - 12, 0) : verb], *after])
    return bool(_CONDITION.search(near)) and _FORMAL.isdisjoint(words[:6])


def _is_advice(before: Sequence[str]) -> bool:
    """For "the charges should be reversed", unless it is the court's own conclusion."""
    return (
        "should" in before[-4:]
        and _FORMAL.isdisjoint(before)
        and not ORDERED_THINGS & set(before[:3])
    )


def _clause_start(words: Sequence[str]) -> int:
    return next((i + 1 for i, word in enumerate(words) if word in ("and", "but", ";", ",")), 0)


def _has_noun(words: Sequence[str]) -> bool:
    stands_for_one = " ".join(words[:2]) in ("that of", "that in", "those of", "those in")
    return stands_for_one or not _NOUNS.isdisjoint(words)


def _is_reported(before: str) -> bool:
    """Whether the words before the verb give it to someone else: "Lee urges that we reverse"."""
    reports = list(_REPORTED.finditer(before))
    if not reports:
        return False
    between = before[reports[-1].end() :].removeprefix(" that").removeprefix(" we")
    return not _TURN.search(between) and len(between) < 160
