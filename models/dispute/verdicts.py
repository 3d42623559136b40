"""Pick out the court's order from all the rulings in an opinion, and add it up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from dispositive.models.dispute.mentions import RESPONDENT
from dispositive.models.dispute.rulings import BOTH, DECISIVE, HOUSEKEEPING, MINOR, Effect, Ruling

_CEREMONY = re.compile(
    r"(?i:accordingly|foregoing|reasons|hereby|ordered|therefore|conclusion"
    r"|we (?:affirm|reverse|vacate|hold|conclude|decide)|court (?:holds|concludes))"
    r"|[A-Z]{6}"
)
_SIGN_OFF = re.compile(
    r"so ordered|(?:appropriate|separate) (?:order|judgment)|ordered accordingly"
    r"|entered (?:under|for)"
    r"|order (?:\w+ ){0,6}(?:will|shall|may) (?:be )?(?:enter|issue)|entered accordingly",
)
# The bodies that a case passes through, from the last to the first.
_TIERS = re.compile(
    r"((?:circuit )?courts? of (?:\w+ )?appeals?|appellate|(?:superior|commonwealth) court)"
    r"|((?:trial|district|circuit) court|common pleas)|(tax court|board|commission|agency)"
)
_PARTLY = re.compile(r"\b(?:in part|portion|other|remain\w+|insofar|extent)\b")
_DIRECTED = re.compile(r"\b(?:instructions?|directions?) (?:that|to)\b")
_NUMBERS = re.compile(r"\b(?:nos? \.|numbers?)((?: (?:\d+|,|and(?= \d)))+)")
_WHOLE_SUIT = re.compile(r"\b(?:complaint|action|all (?:of )?(?:PET )?claims|PET petition)\b")
_ONLY_SOME = re.compile(r"\b(?:counts?|as to|in part|partial|causes? of|portions?|insofar)\b")
_PLAIN = 3.5
_OPENING = 20  # sentences


@dataclass(frozen=True, slots=True)
class Order:
    """The closing order, the rulings announced at the start, and those made along the way."""

    final: list[Ruling]
    opening: list[Ruling]
    middle: list[Ruling]
    end: int  # the number of sentences before any signatures, appendix or stray notes
    plain: bool  # `final` is worded or placed as an order is

    @property
    def all(self) -> list[Ruling]:
        return self.opening + self.middle + self.final


def verdict(rulings: Sequence[Ruling]) -> Effect:
    """Whom the weightiest of these rulings favour, and their weight."""
    weight = max((ruling.weight for ruling in rulings if ruling.favours), default=HOUSEKEEPING)
    sides = {ruling.favours for ruling in rulings if ruling.favours and ruling.weight == weight}
    return BOTH if len(sides) > 1 else next(iter(sides), None), weight


def find_order(rulings: Sequence[Ruling], sentences: Sequence[str], docket: str | None) -> Order:
    rulings = _split_motions(rulings)
    late = range(len(sentences) // 2, len(sentences))
    last = next((i for i in reversed(late) if _signs_off(sentences[i])), None)
    strength, anchor = _anchor(rulings, sentences, last)
    start = end = len(sentences) if anchor is None else anchor
    firm = [r.clause.sentence for r in rulings if r.weight and r.clause.firm]
    for at in reversed(firm):
        start = at if 0 < start - at <= 3 else start
    for at in firm:
        end = at if 0 < at - end <= 6 else end
    final = [r for r in rulings if start <= r.clause.sentence <= end + 3]
    rest = [r for r in rulings if not start <= r.clause.sentence <= end + 3]
    if anchor is not None and end in late:
        last = max(end, last or 0)
    return Order(
        _without_lost_skirmishes(_without_consequences(_in_lead_case(final, docket))),
        _without_consequences([r for r in rest if r.clause.sentence < _OPENING]),
        [r for r in rest if r.clause.sentence >= _OPENING],
        len(sentences) if last is None else last + 1,
        strength >= _PLAIN,
    )


def _split_motions(rulings: Sequence[Ruling]) -> list[Ruling]:
    """A motion "granted as to Count II and otherwise denied" favours both, whoever made it."""
    verbs = {(r.clause.sentence, r.clause.matter, r.verb) for r in rulings if r.weight}
    return [
        replace(r, favours=BOTH)
        if r.verb == "grant" and r.weight and (r.clause.sentence, r.clause.matter, "deny") in verbs
        else r
        for r in rulings
    ]


def _signs_off(sentence: str) -> bool:
    end = sentence[-150:].lower()
    return any(word in end for word in ("order", "enter", "accordingly", "judgment")) and bool(
        _SIGN_OFF.search(end)
    )


def _anchor(
    rulings: Sequence[Ruling], sentences: Sequence[str], sign_off: int | None
) -> tuple[float, int | None]:
    """A sentence of the order: the last that sounds like one, or the last in the closing lines."""

    def strength(ruling: Ruling) -> tuple[float, int]:
        at, clause = ruling.clause.sentence, ruling.clause
        formal = clause.voice == "bare" or bool(_CEREMONY.search(sentences[at][:300]))
        left = (sign_off if sign_off and at <= sign_off else len(sentences)) - at
        place = (
            2.2 if left <= 3 else 1.5 if left <= 8 else 1 if left <= 25 else 0.5 if left < at else 0
        )
        if at < 3 and clause.voice == "bare" and "costs" in clause.rest:
            place = 2  # in New York the order comes first
        return 1.2 * (ruling.weight == DECISIVE) + clause.firm + formal + place, at

    best = max(map(strength, (ruling for ruling in rulings if ruling.weight)), default=(0, 0))
    return best if best[0] >= 2 else (0, None)


def _in_lead_case(rulings: list[Ruling], docket: str | None) -> list[Ruling]:
    """Of cases decided together, the parties that we name are those of the first in the caption."""
    lead = re.search(r"\d+(?:[-–]\d+)?", docket or "")
    numbers = [_NUMBERS.search(f"{r.clause.matter} {r.clause.rest[:20]}") for r in rulings]
    if not lead or len({found[1] for found in numbers if found}) < 2:
        return rulings
    ours = re.compile(rf"\b{re.sub('[-–]', ' ', lead[0])}\b")
    kept = [r for r, found in zip(rulings, numbers, strict=True) if found and ours.search(found[1])]
    return kept if any(ruling.weight == DECISIVE for ruling in kept) else rulings


def _without_lost_skirmishes(rulings: list[Ruling]) -> list[Ruling]:
    """A side that gets judgment has won, though another of its motions was denied."""
    winners = {r.favours for r in rulings if r.weight == DECISIVE and _ends_case(r)}
    if len(winners) != 1:
        return rulings
    return [
        replace(r, weight=min(r.weight, MINOR))
        if r.verb == "deny" and r.favours not in winners
        else r
        for r in rulings
    ]


def _ends_case(ruling: Ruling) -> bool:
    words = f"{ruling.clause.matter} {ruling.clause.rest}"
    if _ONLY_SOME.search(words):
        return False
    whole = ruling.thing == "case" or bool(_WHOLE_SUIT.search(ruling.clause.matter))
    return ruling.verb == "adjudge" or (ruling.verb == "dismiss" and whole)


def _tier(matter: str) -> int | None:
    body = _TIERS.search(matter[:70])
    return body.lastindex if body else None


def _without_consequences(rulings: list[Ruling]) -> list[Ruling]:
    """After "We reverse", dismissing the suit or affirming the first court is the same win."""
    undone = [r.clause.matter for r in rulings if r.verb in ("reverse", "vacate") and r.weight]
    if not undone:
        return rulings
    highest = min(filter(None, map(_tier, undone)), default=None)

    def follows(ruling: Ruling) -> bool:
        if ruling.verb == "affirm":
            matter = ruling.clause.matter
            below = highest and (_tier(matter) or 0) > highest and not _PARTLY.search(matter)
            return bool(below or _DIRECTED.search(matter))
        on_review = (
            ruling.thing in ("appeal", "enforcement") or "for review" in ruling.clause.matter
        )
        return ruling.favours == RESPONDENT and not on_review

    return [replace(r, favours=None, weight=HOUSEKEEPING) if follows(r) else r for r in rulings]
