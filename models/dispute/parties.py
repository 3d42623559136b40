"""Features for who appealed, who sued, and which way round the kinds of party go."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from dispositive.models.dispute.kinds import NOUNS, OPPONENTS
from dispositive.models.dispute.linear import Features
from dispositive.models.dispute.mentions import MARKS, OPPOSITE, PETITIONER, RESPONDENT, mask, titled, without_asides
from dispositive.models.dispute.motions import find_movants
from dispositive.models.dispute.names import name_words
from dispositive.models.dispute.opinion import tokenise
from dispositive.models.dispute.reading import Reading

_PARTY = r"PET|RES|plaintiffs?|defendants?|state|commonwealth|government|people|claimant|respondents?|"
_PARTY += "|".join(noun for pair in NOUNS for nouns in pair for noun in nouns)
_SUBJECT = re.compile(rf"\b(?:{_PARTY})\b")
_APPEALS = re.compile(
    r" (appeals(?<!of appeals)(?! court| board)|appeal(?<!this appeal)(?<!the appeal)(?<!an appeal)(?<!on appeal)(?= from| the| an?\b)"
    r"|appealed|petitions(?= for| this)|petitioned|seeks? review|brings? this appeal|sought certiorari"
    r"|(?:argues?|contends?|asserts?|claims?)(?: \w+){0,5}? (?:erred|abused)|challenges|assigns)\b"
)
_APPEAL_BY = re.compile(r"\bappeal(?: \S+){0,8}? by (?:the )?(PET|RES|plaintiffs?|defendants?|state|commonwealth|government|people)\b")
_GAP = r"(?: (?!PET|RES|court\b|against\b)[^ .]+){0,10}? "
_CLAIMS = {
    "sues": re.compile(
        rf"(PET|RES){_GAP}(?:sued|sues|(?:brought|filed|commenced|instituted|initiated|brings|began) "
        r"(?:\w+ ){0,4}?(?:suit|action|complaint|lawsuit|claim|bill|libel)|applied for)\b"
    ),
    "alleges": re.compile(r"(PET|RES) (?:\w+ )?(?:alleg\w+|complaint|claims?|suit|lawsuit|action|application|was (?:injured|fired|terminated))\b"),
    "is sued": re.compile(r"\b(?:sued|suing|(?:suit|action|complaint|lawsuit|claims?|charges?|proceedings?)(?: \w+){0,8}? against) (?:the )?(PET|RES)"),
    "seeks declaration": re.compile(rf"(PET|RES){_GAP}declarat\w+ (?:judgment|of|that)"),
    "defends": re.compile(r"(PET|RES) (?:\w+ ){0,2}(?:mo\w+ to (?:dismiss|suppress)|answer\w*|counterclaim\w*|demurre\w+|removed|violated|liable|infringe\w*|breached|negligen\w+|to pay)\b"),
    "is accused": re.compile(r"(PET|RES) (?:(?:was|were) (?:\w+ )?(?:convicted|charged|indicted|arrested|sentenced)|pleaded|pled|convictions?|sentence)\b"),
}
_COUNSEL = re.compile(r"\bfor (?:the )?(PET|RES|plaintiff|defendant|claimant)s? (?:, |and )?(appellant|appellee|petitioner|respondent)")
_TITLED = re.compile(r"\b(appellant|appellee|petitioner|respondent)s? (?:, )?(PET|RES)")
_CALLED = re.compile(r"\b(plaintiff|defendant|claimant)s? (?:, )?(PET|RES)")
_TELLS = {
    "owns the right": re.compile(rf"(PET|RES)(?: (?:\w+ ){{0,3}}?(?:patents?|copyrights?|trademarks?|marks?)\b|{_GAP}(?:owns|assignee|owner of|holds)\b)"),
    "infringes": re.compile(r"(PET|RES) (?:\w+ ){0,4}?(?:infringe[sd]?|accused|(?:petitioned|filed a petition) for inter)\b"),
    "works": re.compile(r"(PET|RES) (?:, )?(?:\w+ ){0,3}?(?:worked|(?:was|were) (?:employed|hired|injured|fired|discharged)|employment|injur(?:y|ies)|suffered|sustained|disability)\b"),
    "employs": re.compile(r"\b(?:employed by|employees? of|worked (?:for|at)|employment (?:with|at)|employer ,?|issued by|insured by|loan from) ?(?:the )?(PET|RES)"),
    "acts": re.compile(r"(PET|RES) (?:\w+ )?(?:denied|issued|determined|assessed|terminated|fired|hired|refused|revoked|promulgated|disallowed|decision|order|determination|regulations?|policy)\b"),
}
_PERSONAL = re.compile(r"(PET|RES)(?: (?!PET|RES)[^ .]+){0,4}? (?:he|she|his|her)\b")
_OPPOSITE_TITLE = {"plaintiff": "defendant", "defendant": "plaintiff", "debtor": "creditor", "claimant": "employer"}
_ROLES = ("plaintiff", "plaintiffs", "defendant", "defendants", "claimant")
_MEMBER = {noun: sign for pair in NOUNS for nouns, sign in zip(pair, (1, -1), strict=True) for noun in nouns}
_MEMBER |= {"claimant": 1, "union": 1}
# The natures that a pair's second member usually has.
_SECOND_NATURES = {"insured": ("insurer",), "debtor": ("lender",), "government": ("public", "sovereign"), "accused": ("public", "sovereign")}


def contexts(words: Sequence[str], limit: int = 25) -> Iterator[tuple[str, str]]:
    """Each (mark, feature) for the words around the first mentions of the parties."""
    for i in [i for i, word in enumerate(words) if word in MARKS][:limit]:
        before = [w for w in words[max(i - 4, 0) : i] if w not in ("the", ",", "(", ")")][-2:]
        after = [w for w in words[i + 1 : i + 9] if w not in ("the", ",", "(", ")", "a", "an", "inc", words[i])][:4]
        yield words[i], "<" + " ".join(before[-1:])
        yield words[i], "<<" + " ".join(before)
        yield words[i], ">" + " ".join(after[:1])
        yield words[i], ">>" + " ".join(after[:2])
        yield from ((words[i], "~" + word) for word in after[1:])


def _signed(words: Sequence[str], weight: float, limit: int = 25) -> defaultdict[str, float]:
    """What is said of the petitioner counts for, and the same said of the respondent against."""
    cues: defaultdict[str, float] = defaultdict(float)
    for mark, feature in dict.fromkeys(contexts(words, limit)):
        cues[feature] += weight if mark == PETITIONER else -weight
    return cues


def _appellants(text: str) -> Iterator[str]:
    """Who is said to appeal: the party named nearest the verb, and the first in its sentence."""
    for n, match in enumerate(islice(_APPEALS.finditer(text), 5)):
        sentence = re.split(r"(?<=\w\w\w) \. ", text[max(match.start() - 250, 0) : match.start()])[-1]
        subjects = [who.removesuffix("s") for who in _SUBJECT.findall(sentence)]
        verb = match[1]
        kind = "errs" if verb.endswith(("erred", "abused", "challenges")) else "appealed" if verb.endswith("ed") else "appeals"
        if subjects:
            yield f"{kind}:{subjects[0]}"
            yield f"{kind} nearest:{subjects[-1]}"
            if n == 0:
                yield f"first appeal:{subjects[0]}"
    yield from (f"appeals:{who.removesuffix('s')}" for who in _APPEAL_BY.findall(text))


def _add_appellants(cues: defaultdict[str, float], text: str) -> None:
    for cue in set(_appellants(text)):
        name, _, who = cue.partition(":")
        if who in MARKS:
            cues[name] += 0.7 if who == PETITIONER else -0.7
        else:
            cues[cue] = 0.7


def petitioner_features(reading: Reading) -> Features:
    """For whether the first-named side brought the matter to this court."""
    aliases = dict(reading.caption_aliases)
    for side, mark in zip(reading.named, MARKS, strict=True):
        if not side.designations >= {"plaintiff", "defendant"}:
            for title in side.designations & _OPPOSITE_TITLE.keys():
                aliases = titled([_OPPOSITE_TITLE[title]], OPPOSITE[mark]) | aliases | titled([title], mark)
    words = without_asides(mask(reading.opinion.opening, aliases))
    stage = reading.best("stage")
    # The Supreme Court always names the petitioner first.
    supreme = reading.caption.court_id == "scotus" or "certiorari to" in " ".join(reading.opinion.head_words)
    cues = _signed(words, 0.1)
    for side, sign in zip(reading.named, (1, -1), strict=True):
        for title in side.designations:
            cues[f"{stage} title:{title}"] += sign
            cues[f"title:{title}"] += sign
        if not supreme:
            cues[f"{stage} {reading.criminal} nature:{side.nature}"] += sign * 0.5
    cues[f"{stage} captioned:{reading.captioned}"] = 1
    cues["state first"] = reading.named[0].nature == "sovereign" and reading.on_appeal and not supreme
    cues["supreme"] = 2 * (supreme and reading.captioned)
    text = " ".join(words)
    if reading.on_appeal and not supreme:
        _add_appellants(cues, text)
        counsel = " ".join(mask(tokenise(" ".join(reading.opinion.head)[:2500]), aliases))
        for mark, title in _COUNSEL.findall(counsel) + [m[::-1] for m in _TITLED.findall(text + counsel)[:4]]:
            cues[f"counsel {title}"] += 0.7 if mark == PETITIONER else -0.7 if mark == RESPONDENT else 0
    elif not reading.on_appeal:
        for mark, _ in find_movants(words)[:1]:
            cues[f"moves {'in re' in reading.named[0].designations}"] = 1 if mark == PETITIONER else -1
    return Features(cues=cues)


def _add_claims(cues: defaultdict[str, float], text: str, prefix: str = "") -> None:
    for name, pattern in _CLAIMS.items():
        for n, mark in enumerate(pattern.findall(text)[:3]):
            cues[prefix + name] += (0.7 if mark == PETITIONER else -0.7) / (n + 1)


def role_features(reading: Reading) -> Features:
    """For whether the petitioner sued or was sued."""
    words = reading.named_opening
    text = " ".join(words)
    case_type, pair, stage = (reading.best(question) for question in ("case_type", "pair", "stage"))
    cues = _signed(words, 0.1)
    cues[f"stage:{stage}"] = 1
    cues[f"{stage} {case_type}"] = cues[f"{stage} {pair}"] = 0.5
    plain = not any(side.designations & {"appellant", "petitioner"} for side in reading.named)
    if reading.captioned and reading.caption.court_id != "scotus":
        cues[f"named {reading.best('petitioner')} {case_type} {plain}"] = 0.7
        cues[f"named {reading.best('petitioner')}"] = 0.7
    for side, sign in zip(reading.sides, (1, -1), strict=True):
        for title in side.designations:
            cues[f"title:{title} {case_type == 'habeas'}"] += sign * 1.5
        cues[f"{reading.criminal} nature:{side.nature}"] += sign * 0.5
        cues[f"{pair} nature:{side.nature}"] += sign * 0.5
    cues["in re"] = "in re" in reading.named[0].designations
    _add_appellants(cues, text)
    _add_claims(cues, text)
    for role, title in _COUNSEL.findall(" ".join(reading.opinion.head_words)):
        cues[f"counsel {role} {title}"] = 0.7
    for role, mark in _CALLED.findall(text)[:3]:
        cues[f"called {role}"] += 0.7 if mark == PETITIONER else -0.7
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
    cues = _signed(words, 0.08, 40)
    cues.update({f"{group} {feature}": value for feature, value in cues.items() if feature[1:2] != feature[0]})
    role = reading.beliefs["role"]
    cues["role"] = role["plaintiff"] - role["defendant"]
    cues[f"{pair} role"] = 2 * cues["role"]
    cues["criminal role"] = 2 * reading.criminal * cues["role"]
    cues[f"{reading.best('case_type')} {group}"] = 0.3
    _add_appellants(cues, " ".join(reading.named_opening))
    for side, sign in zip(reading.sides, (1, -1), strict=True):
        cues["fits second"] += 2 * sign * (side.nature in _SECOND_NATURES.get(group, ()))
        cues["a person"] += sign * (side.nature == "person" and pair != "ip_owner")
        cues[f"nature:{side.nature}"] += sign
        cues[f"{group} nature:{side.nature}"] += sign
        for word in name_words(side.names[:80]):
            cues[f"name:{word}"] += sign * 0.2
        for title in side.designations:
            cues[f"title:{title}"] += sign * 0.5
    for word, mark in reading.name_aliases.items():
        if word in _MEMBER:
            cues["called by kind"] = _MEMBER[word] * (2 if mark == PETITIONER else -2)
    for cue in _appellants(" ".join(reading.named_opening)):
        cues["kind appeals"] = 2 * _MEMBER.get(cue.partition(":")[2], 0) or cues["kind appeals"]
    text = " ".join(words)
    for name, pattern in _TELLS.items():
        for n, mark in enumerate(pattern.findall(text)[:3]):
            cues[name] += (0.8 if mark == PETITIONER else -0.8) / (n + 1)
    if re.search(r"declarat\w+ (?:judgment|of|that)", text):
        cues[f"{pair} declaration"] = 2 * cues["role"]
    for mark in _PERSONAL.findall(text)[:6]:
        cues["personal"] += 0.3 if mark == PETITIONER else -0.3
    return Features(cues=cues)


def settled_role_features(reading: Reading) -> Features:
    """The trial role again, now that the kinds are known: it is seldom the employer who sues."""
    role, direction = reading.beliefs["role"], reading.beliefs["direction"]
    cues = {name: 0.5 * math.log(max(chance, 1e-4)) for name, chance in role.items()}
    for pair, chance in reading.beliefs["pair"].items():
        cues[f"{pair} direction"] = 2 * chance * (direction["first"] - direction["second"])
    return Features(cues=cues)
