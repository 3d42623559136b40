"""Features for who sued, and for which way round the kinds of party go."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

from dispositive.models.dispute.appellants import COUNSEL, Cues, add_appellants, appellants
from dispositive.models.dispute.kinds import NOUNS, OPPONENTS
from dispositive.models.dispute.linear import Features
from dispositive.models.dispute.mentions import MARKS, sign
from dispositive.models.dispute.names import name_words
from dispositive.models.dispute.opinion import word_set
from dispositive.models.dispute.reading import Reading

_GAP = r"(?: (?!PET|RES|court\b|against\b)[^ .]+){0,10}? "
_CLAIMS = {
    "sues": re.compile(
        rf"(PET|RES){_GAP}(?:sued|sues|(?:brought|filed|commenced|instituted|initiated|brings"
        r"|began) "
        r"(?:\w+ ){0,4}?(?:suit|action|complaint|lawsuit|claim|bill|libel)|applied for)\b"
    ),
    "alleges": re.compile(
        r"(PET|RES) (?:\w+ )?(?:alleg\w+|complaint|claims?|suit|lawsuit|action|application"
        r"|was (?:injured|fired|terminated))\b"
    ),
    "is sued": re.compile(
        r"\b(?:sued|suing|(?:suit|action|complaint|lawsuit|claims?|charges?"
        r"|proceedings?)(?: \w+){0,8}? against) (?:the )?(PET|RES)"
    ),
    "seeks declaration": re.compile(rf"(PET|RES){_GAP}declarat\w+ (?:judgment|of|that)"),
    "defends": re.compile(
        r"(PET|RES) (?:\w+ ){0,2}(?:mo\w+ to (?:dismiss|suppress)|answer\w*|counterclaim\w*"
        r"|demurre\w+|removed|violated|liable|infringe\w*|breached|negligen\w+|to pay)\b"
    ),
    "is accused": re.compile(
        r"(PET|RES) (?:(?:was|were) (?:\w+ )?(?:convicted|charged|indicted|arrested|sentenced)"
        r"|pleaded|pled|convictions?|sentence)\b"
    ),
}
_CALLED = re.compile(r"\b(plaintiff|defendant|claimant)s? (?:, )?(PET|RES)")
_TELLS = {
    "owns the right": re.compile(
        r"(PET|RES)(?: (?:\w+ ){0,3}?(?:patents?|copyrights?|trademarks?|marks?)\b"
        rf"|{_GAP}(?:owns|assignee|owner of|holds)\b)"
    ),
    "infringes": re.compile(
        r"(PET|RES) (?:\w+ ){0,4}?(?:infringe[sd]?|accused"
        r"|(?:petitioned|filed a petition) for inter)\b"
    ),
    "works": re.compile(
        r"(PET|RES) (?:, )?(?:\w+ ){0,3}?(?:worked|(?:was|were) (?:employed|hired|injured|fired"
        r"|discharged)|employment|injur(?:y|ies)|suffered|sustained|disability)\b"
    ),
    "employs": re.compile(
        r"\b(?:employed by|employees? of|worked (?:for|at)|employment (?:with|at)|employer ,?"
        r"|issued by|insured by|loan from) ?(?:the )?(PET|RES)"
    ),
    "acts": re.compile(
        r"(PET|RES) (?:\w+ )?(?:denied|issued|determined|assessed|terminated|fired|hired|refused"
        r"|revoked|promulgated|disallowed|decision|order|determination|regulations?|policy)\b"
    ),
}
_PERSONAL = re.compile(r"(PET|RES)(?: (?!PET|RES)[^ .]+){0,4}? (?:he|she|his|her)\b")
_SKIPPED = word_set("the a an inc , ( )")
_ROLES = ("plaintiff", "plaintiffs", "defendant", "defendants", "claimant")
# The natures that a pair's second member usually has.
_SECOND_NATURES = {
    "insured": ("insurer",),
    "debtor": ("lender",),
    "government": ("public", "sovereign"),
    "accused": ("public", "sovereign"),
}


def _contexts(words: Sequence[str], size: float, mentions: int) -> Cues:
    """The words around a mention of the petitioner count for, and around the respondent against."""
    seen = set()
    for i in [i for i, word in enumerate(words) if word in MARKS][:mentions]:
        mark = words[i]
        before = [word for word in words[max(i - 4, 0) : i] if word not in _SKIPPED][-2:]
        after = [word for word in words[i + 1 : i + 9] if word not in _SKIPPED and word != mark][:4]
        near = "<" + " ".join(before[-1:]), ">" + " ".join(after[:1]), ">>" + " ".join(after[:2])
        seen |= {(mark, cue) for cue in (*near, *("~" + word for word in after[1:]))}
    cues: Cues = defaultdict(float)
    for mark, cue in seen:
        cues[cue] += size * sign(mark)
    return cues


def _add_statements(cues: Cues, patterns: Mapping[str, re.Pattern[str]], text: str) -> None:
    """Of whom each thing is said; the first to say it counts most."""
    for name, pattern in patterns.items():
        for n, mark in enumerate(pattern.findall(text)[:3], 1):
            cues[name] += 0.75 * sign(mark) / n


def role_features(reading: Reading) -> Features:
    """For whether the petitioner sued or was sued."""
    words = reading.named_opening
    text = " ".join(words)
    case_type, pair, stage = (reading.best(question) for question in ("case_type", "pair", "stage"))
    cues = _contexts(words, 0.1, 25)
    cues[f"stage:{stage}"] = 1
    cues[f"{stage} {case_type}"] = cues[f"{stage} {pair}"] = 0.5
    plain = not any(side.designations & {"appellant", "petitioner"} for side in reading.named)
    if reading.captioned and reading.caption.court_id != "scotus":
        cues[f"named {reading.best('petitioner')} {case_type} {plain}"] = 0.7
        cues[f"named {reading.best('petitioner')}"] = 0.7
    for side, mark in zip(reading.sides, MARKS, strict=True):
        for title in side.designations:
            cues[f"title:{title} {case_type == 'habeas'}"] += sign(mark) * 1.5
        cues[f"{reading.criminal} nature:{side.nature}"] += sign(mark) * 0.5
        cues[f"{pair} nature:{side.nature}"] += sign(mark) * 0.5
    cues["in re"] = "in re" in reading.named[0].designations
    add_appellants(cues, text)
    _add_statements(cues, _CLAIMS, text)
    for role, title in COUNSEL.findall(" ".join(reading.opinion.head_words)):
        cues[f"counsel {role} {title}"] = 0.7
    for role, mark in _CALLED.findall(text)[:3]:
        cues[f"called {role}"] += 0.7 * sign(mark)
    said = Counter(f"{a} {b}" for a, b in pairwise(words) if a in _ROLES or b in _ROLES)
    if case_type == "agency":
        said.update(f"agency {word}" for word in words[:150])
    return Features(said, cues)


def direction_features(reading: Reading) -> Features:
    """For whether the petitioner is the first of its pair of kinds: the employee, say."""
    pair = reading.best("pair")
    group = "government" if OPPONENTS[pair] == "government" else pair
    aliases = reading.role_aliases()
    words = [aliases.get(word, word) for word in reading.named_opening]
    cues = _contexts(words, 0.08, 40)
    cues.update({f"{group} {cue}": value for cue, value in cues.items() if cue[:2] != ">>"})
    role = reading.beliefs["role"]
    cues["role"] = role["plaintiff"] - role["defendant"]
    cues[f"{pair} role"] = 2 * cues["role"]
    cues["criminal role"] = 2 * reading.criminal * cues["role"]
    cues[f"{reading.best('case_type')} {group}"] = 0.3
    for side, mark in zip(reading.sides, MARKS, strict=True):
        cues["fits second"] += 2 * sign(mark) * (side.nature in _SECOND_NATURES.get(group, ()))
        cues["a person"] += sign(mark) * (side.nature == "person" and pair != "ip_owner")
        cues[f"nature:{side.nature}"] += sign(mark)
        cues[f"{group} nature:{side.nature}"] += sign(mark)
        for word in name_words(side.names[:80]):
            cues[f"name:{word}"] += sign(mark) * 0.2
        for title in side.designations:
            cues[f"title:{title}"] += sign(mark) * 0.5
    firsts, seconds = NOUNS.get(pair, ((), ()))
    member = dict.fromkeys(firsts, 1) | dict.fromkeys(seconds, -1)
    for word in [word for word in member if word in reading.name_aliases][:1]:
        cues["called by kind"] = 4 * member[word] * sign(reading.name_aliases[word])
    for _, who in appellants(" ".join(reading.named_opening)):
        cues["kind appeals"] = cues["kind appeals"] or 3 * member.get(who, 0)
    text = " ".join(words)
    _add_statements(cues, _TELLS, text)
    if re.search(r"declarat\w+ (?:judgment|of|that)", text):
        cues[f"{pair} declaration"] = 2 * cues["role"]
    for mark in _PERSONAL.findall(text)[:6]:
        cues["personal"] += 0.3 * sign(mark)
    return Features(cues=cues)


def settled_features(reading: Reading) -> Features:
    """Role and direction once more: each bears on the other, and both on who the petitioner is."""
    role, direction = reading.beliefs["role"], reading.beliefs["direction"]
    cues = {name: 0.5 * math.log(max(chance, 1e-4)) for name, chance in role.items()}
    cues["first"] = 0.5 * math.log(max(direction["first"], 1e-4) / max(direction["second"], 1e-4))
    doubt = 2 * min(reading.beliefs["petitioner"].values()) if reading.named[0].name else 0
    cues["first in doubt"] = doubt * cues["first"]
    cues["plaintiff in doubt"] = doubt * (cues["plaintiff"] - cues["defendant"])
    for pair, chance in reading.beliefs["pair"].items():
        cues[f"{pair} direction"] = chance * (direction["first"] - direction["second"])
    return Features(cues=cues)
