"""Features for how a case ended: the winner, the disposition, and whether on the merits."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from dispositive.models.dispute.lexicon import THRESHOLD_GROUPS, group_cues, terms
from dispositive.models.dispute.linear import Features
from dispositive.models.dispute.mentions import PETITIONER, RESPONDENT, mask, without_asides
from dispositive.models.dispute.opinion import tokenise
from dispositive.models.dispute.reading import Reading
from dispositive.models.dispute.rulings import BOTH, DECISIVE, Ruling
from dispositive.models.dispute.verdicts import verdict

_NEAR = r"(?: (?!PET|RES)[^ .]+){0,5}? "
_LOSES = re.compile(
    rf"(PET|RES){_NEAR}(?:(?:has|have) (?:failed|not)|fails?\b|failed to|cannot|can not|may not"
    r"|did not (?:prove|show|meet)"
    r"|(?:is|are|was|were) (?:not entitled|liable|barred|directed|ordered|enjoined|without merit"
    r"|unpersuasive|misplaced)"
    r"|erred|shall pay|must (?:pay|fail))|(?:reject|disagree with|not agree with"
    r"|against) (?:the )?(PET|RES)"
)
_WINS = re.compile(
    rf"(PET|RES){_NEAR}(?:(?:is|are|was|were) (?:entitled|correct|sustained|not liable|awarded)"
    r"|did not err|correctly|properly"
    r"|(?:has|have) (?:shown|established|met|proved|demonstrated)|may recover|recover of|prevails?)"
    r"|(?:(?<!not )agree with|sustain|in favor of|(?:hold|find|decided?|judgment"
    r"|entered) for) (?:the )?(PET|RES)"
)
_ENDS_THE_CASE = re.compile(
    r"\b(?:entirety|all (?:\w+ ){0,2}claims|this (?:action|case)|with prejudice)"
)
_TO_DISMISS = re.compile(r"\b(?:instructions?|directions?) (?:\w+ ){1,3}?dismiss")
_CONCLUDES = re.compile(r"(?:[Ww]e|ourt|I) (?:\w+ )?(?:hold|conclude|agree|lack)s?\b")


def _ending(reading: Reading, sentences: int) -> list[str]:
    """The masked words that lead up to the end of the order."""
    end = reading.order.end
    text = " ".join(reading.opinion.sentences[max(end - sentences, 0) : end])
    return _masked(reading, text[-200 * sentences :])


def _masked(reading: Reading, text: str) -> list[str]:
    return without_asides(mask(tokenise(text), reading.aliases))


def _holdings(reading: Reading) -> list[int]:
    sentences = reading.opinion.sentences[: reading.order.end]
    return [i for i, sentence in enumerate(sentences) if _CONCLUDES.search(sentence)]


def _leaning(text: str) -> float:
    """Above zero where the court's findings run for the petitioner."""
    total = sum(
        sign if PETITIONER in marks else -sign
        for pattern, sign in ((_WINS, 1), (_LOSES, -1))
        for marks in pattern.findall(text)
    )
    return math.copysign(math.log1p(abs(total)), total)


def outcome_features(reading: Reading) -> Features:
    stage, order = reading.best("stage"), reading.order
    favours, weight = verdict(order.final)
    clear = weight == DECISIVE and favours != BOTH
    state = "clear" if clear else "split" if favours == BOTH else "open"
    state = state if order.plain else "open"
    cues = {
        f"stage:{stage}": 1.0,
        f"final {favours}": 1.5,
        f"final {favours} {weight} {order.plain}": 1.5,
    }
    for zone, rulings in (
        ("final", order.final),
        ("opening", order.opening),
        ("middle", order.middle),
    ):
        side, heaviest = verdict(rulings)
        size = 1.0 if zone == "final" else 0.5 if state == "open" else 0.25
        cues[f"{zone} {side} {heaviest} {stage}"] = cues[f"{zone} {side} {state}"] = size
        for ruling in rulings:
            part = size * (0.5 if ruling.clause.firm else 0.25)
            cues[f"{zone} {stage} {ruling.verb} {ruling.weight}"] = part
            cues[f"{zone} {stage} {ruling.verb} {ruling.thing} {ruling.favours}"] = part
            cues[f"{zone} {stage} for {ruling.favours} {ruling.weight} {ruling.stated}"] = part
    cues[f"state {state} {stage}"] = 2.0
    # However the order is worded, the side that its rulings favour is the likelier winner.
    for zone, rulings in ("final", order.final), ("all", order.all):
        cues[f"for {zone} {verdict(rulings)[0]} {state}"] = 1.0
    deciding = [ruling for ruling in order.final if ruling.weight == weight]
    cues[f"{stage} verbs {' '.join(sorted({ruling.verb for ruling in deciding}))}"] = 1.0
    cues |= _sequence_cues(reading, deciding, f"{stage} {state}")
    if state != "clear":
        held = " ".join(reading.opinion.sentences[i] for i in _holdings(reading)[-8:])
        cues[f"held leaning {state}"] = _leaning(" ".join(_masked(reading, held[:3000])))
        cues[f"leaning {stage} {state}"] = _leaning(" ".join(_ending(reading, 25)))
        cues[f"last leaning {stage} {state}"] = _leaning(" ".join(_ending(reading, 6)))
        cues[f"{state} {stage} {reading.best('case_type')}"] = 0.5
        cues[f"head {verdict(reading.announced)[0]} {state}"] = 1.0
    if state == "split":
        cues |= _split_cues(reading, deciding, stage)
    return Features(Counter(terms(_ending(reading, 4)[-120:]) if state == "open" else ()), cues)


def _sequence_cues(reading: Reading, deciding: Sequence[Ruling], setting: str) -> dict[str, float]:
    """Whom the first and last words favour, and what is to happen next."""
    firm = [r for r in reading.order.all if r.weight == DECISIVE and r.favours]
    cues = {}
    if firm:
        cues[f"last of all {max(firm, key=lambda r: r.clause.sentence).favours} {setting}"] = 0.7
    if deciding:
        cues[f"first {deciding[0].favours} last {deciding[-1].favours} {setting}"] = 0.7
    for ruling in reading.order.final:
        if ruling.verb == "remand" and _TO_DISMISS.search(
            ruling.clause.rest + ruling.clause.matter
        ):
            cues[f"remanded to dismiss {reading.best('role')}"] = 1.5
    return cues


def _split_cues(reading: Reading, deciding: Sequence[Ruling], stage: str) -> dict[str, float]:
    sides = [ruling.favours for ruling in deciding]
    # Winning a motion counts for more than seeing one's own other motion denied.
    winners = {ruling.favours for ruling in deciding if ruling.verb not in ("deny", "overrule")}
    said = " ".join(f"{ruling.clause.matter} {ruling.clause.rest}" for ruling in deciding)
    return {
        f"balance {stage}": (sides.count(PETITIONER) - sides.count(RESPONDENT)) / len(sides),
        f"relief {stage} {sorted(map(str, winners))}": 1.5,
        f"ends {stage} {sorted(map(str, winners))}": bool(_ENDS_THE_CASE.search(said)),
        "cross-appeal": any("cross" in side.designations for side in reading.sides),
        f"in part {stage}": BOTH in sides,
    }


def merits_features(reading: Reading) -> Features:
    opinion, order = reading.opinion, reading.order
    rulings = {ruling.clause.sentence for ruling in order.final + order.opening if ruling.weight}
    holdings = _holdings(reading)

    def said(indexes: set[int]) -> Counter[str]:
        text = " ".join(opinion.sentences[i] for i in sorted(indexes))[:2500]
        return Counter(terms(tokenise(text.lower())))

    zones = {
        "lead": Counter(terms(opinion.opening_words[:200])),
        "opening": Counter(terms(opinion.opening_words[200:])),
        "ending": said(set(range(max(order.end - 8, 0), order.end))),
        "order": said(rulings),
        "holdings": said(set(holdings[:2] + holdings[-3:])),
    }
    cues = {
        f"posture:{reading.best('posture')}": 0.3,
        f"disposition:{reading.best('disposition')}": 0.4,
    }
    for zone, counts in zones.items():
        found = {
            cue: value
            for cue, value in group_cues(counts, zone, 0.2)
            if cue.endswith(THRESHOLD_GROUPS)
        }
        cues |= found | {zone: math.sqrt(sum(found.values()))}
    cues["length"] = 0.1 * math.log1p(len(opinion.sentences))
    return Features(zones["lead"] + zones["ending"] + zones["holdings"], cues)
