"""Features for which of the named sides brought the matter to this court."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from dispositive.models.dispute.kinds import NOUNS
from dispositive.models.dispute.linear import Features
from dispositive.models.dispute.mentions import MARKS, OPPOSITE, mask, sign, titled, without_asides
from dispositive.models.dispute.motions import find_movants
from dispositive.models.dispute.opinion import tokenise
from dispositive.models.dispute.reading import Reading

Cues = defaultdict[str, float]

_PARTY = (
    r"PET|RES|plaintiffs?|defendants?|state|commonwealth|government|people|claimant|respondents?|"
)
_PARTY += "|".join(noun for pair in NOUNS.values() for nouns in pair for noun in nouns)
_SUBJECT = re.compile(rf"\b(?:{_PARTY})\b")
_APPEALS = re.compile(
    r" (appeals(?<!of appeals)(?! court| board)"
    r"|appeal(?<!this appeal)(?<!the appeal)(?<!an appeal)(?<!on appeal)(?= from| the| an?\b)"
    r"|appealed|petitions(?= for| this)|petitioned|seeks? review|brings? this appeal"
    r"|sought certiorari"
    r"|(?:argues?|contends?|asserts?|claims?)(?: \w+){0,5}? (?:erred|abused)|challenges|assigns)\b"
)
_APPEAL_BY = re.compile(
    r"\bappeal(?: \S+){0,8}? by (?:the )?(PET|RES|plaintiffs?|defendants?|state|commonwealth"
    r"|government|people)\b"
)
COUNSEL = re.compile(
    r"\bfor (?:the )?(PET|RES|plaintiff|defendant|claimant)s? (?:, |and )?(appellant|appellee"
    r"|petitioner|respondent)"
)
_TITLED = re.compile(r"\b(appellant|appellee|petitioner|respondent)s? (?:, )?(PET|RES)")
_OPPOSITE_TITLE = {
    "plaintiff": "defendant",
    "defendant": "plaintiff",
    "debtor": "creditor",
    "claimant": "employer",
}
_SENTENCE_END = re.compile(r"(?<=\w\w\w) \. ")


def appellants(text: str) -> Iterator[tuple[str, str]]:
    """Each (cue, who) for a party said to appeal: the nearest to the verb, and the first named."""
    for n, match in enumerate(islice(_APPEALS.finditer(text), 5)):
        *_, sentence = _SENTENCE_END.split(text[max(match.start() - 250, 0) : match.start()])
        subjects = [who.removesuffix("s") for who in _SUBJECT.findall(sentence)]
        cue = "appealed" if match[1].endswith("ed") else "appeals"
        if match[1].endswith(("erred", "abused", "challenges")):
            cue = "errs"
        if subjects:
            yield cue, subjects[0]
            yield f"{cue} nearest", subjects[-1]
            if n == 0:
                yield "first appeal", subjects[0]
    yield from (("appeals", who.removesuffix("s")) for who in _APPEAL_BY.findall(text))


def add_appellants(cues: Cues, text: str) -> None:
    for cue, who in dict.fromkeys(appellants(text)):
        cues[cue if who in MARKS else f"{cue}:{who}"] += 0.7 * (sign(who) or 1)


def _aliases(reading: Reading) -> dict[str, str]:
    """The named sides, with "plaintiff" and the like where the caption says who that is."""
    aliases = reading.caption_aliases
    for side, mark in zip(reading.named, MARKS, strict=True):
        if not side.designations >= {"plaintiff", "defendant"}:
            for title in sorted(side.designations & _OPPOSITE_TITLE.keys()):
                opposite = titled([_OPPOSITE_TITLE[title]], OPPOSITE[mark])
                aliases = opposite | aliases | titled([title], mark)
    return aliases


def petitioner_features(reading: Reading) -> Features:
    """What is said of the first-named side counts for it, and the same of the second against."""
    opinion, stage, aliases = reading.opinion, reading.best("stage"), _aliases(reading)
    first = reading.named[0]
    # The Supreme Court always names the petitioner first.
    supreme = reading.caption.court_id == "scotus" or "certiorari to" in " ".join(
        opinion.head_words
    )
    cues: Cues = defaultdict(float)
    for side, mark in zip(reading.named, MARKS, strict=True):
        for title in side.designations:
            cues[f"{stage} title:{title}"] += sign(mark)
            cues[f"title:{title}"] += sign(mark)
        if not supreme:
            cues[f"{stage} {reading.criminal} nature:{side.nature}"] += 0.5 * sign(mark)
    # "Petitioner-Respondent" and "Respondent-Appellant": the title on appeal settles it.
    appeals = ["appellant" in side.designations for side in reading.named]
    cues["sole appellant"] = 2 * (appeals[0] - appeals[1])
    cues[f"{stage} captioned:{reading.captioned}"] = 1
    cues["supreme"] = 2 * (supreme and reading.captioned)
    words = without_asides(mask(opinion.opening, aliases))
    if not reading.on_appeal:
        for mark, _ in find_movants(words)[:1]:
            cues[f"moves {'in re' in first.designations}"] = sign(mark)
    elif not (supreme and reading.captioned):
        text = " ".join(words)
        add_appellants(cues, text)
        cues["state first"] = first.nature == "sovereign"
        head = " ".join(mask(tokenise(" ".join(opinion.head)[:2500]), aliases))
        called = [(mark, title) for title, mark in _TITLED.findall(f"{text} {head}")[:4]]
        for mark, title in COUNSEL.findall(head) + called:
            cues[f"called {title}"] += 0.7 * sign(mark)
    return Features(cues=cues)
