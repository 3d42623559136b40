"""Pick out the court's order from all the rulings in an opinion, and add it up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from dispositive.models.dispute.mentions import RESPONDENT
from dispositive.models.dispute.rulings import BOTH, DECISIVE, HOUSEKEEPING, Effect, Ruling

_CEREMONY = re.compile(
    r"(?i:accordingly|foregoing|reasons|hereby|ordered|therefore|conclusion|we (?:affirm|reverse|vacate))"
    r"|[A-Z]{6}"
)
_SIGN_OFF = re.compile(
    r"so ordered|(?:appropriate|separate) (?:order|judgment)|ordered accordingly|entered (?:under|for)"
    r"|order (?:\w+ ){0,6}(?:will|shall|may) (?:be )?(?:enter|issue)|accordingly\W*$",
    re.I,
)
_HIGHER = re.compile(r"court of (?:\w+ )?appeals?|appellate|(?:superior|commonwealth) court")
_LOWER = re.compile(r"(?:trial|district|circuit) court|common pleas|board|commission|agency|reinstate")
_OPENING = 20  # sentences


@dataclass(frozen=True, slots=True)
class Order:
    """The closing order, the rulings announced at the start, and those made along the way."""

    final: list[Ruling]
    opening: list[Ruling]
    middle: list[Ruling]
    end: int  # the number of sentences before any signatures, appendix or stray notes

    @property
    def all(self) -> list[Ruling]:
        return self.opening + self.middle + self.final


def verdict(rulings: Sequence[Ruling]) -> Effect:
    """Whom the weightiest of these rulings favour, and their weight."""
    weight = max((ruling.weight for ruling in rulings if ruling.favours), default=HOUSEKEEPING)
    sides = {ruling.favours for ruling in rulings if ruling.favours and ruling.weight == weight}
    return BOTH if len(sides) > 1 else next(iter(sides), None), weight


def find_order(rulings: Sequence[Ruling], sentences: Sequence[str]) -> Order:
    anchor = _anchor(rulings, sentences)
    start = end = len(sentences) if anchor is None else anchor
    firm = [r.clause.sentence for r in rulings if r.weight and r.clause.firm]
    for at in reversed(firm):
        start = at if 0 < start - at <= 3 else start
    for at in firm:
        end = at if 0 < at - end <= 6 else end
    rest = [r for r in rulings if not start <= r.clause.sentence <= end + 3]
    late = range(len(sentences) // 2, len(sentences))
    last = next((i for i in reversed(late) if _SIGN_OFF.search(sentences[i][-150:])), None)
    if anchor is not None and end in late:
        last = max(end, last or 0)
    return Order(
        _without_consequences([r for r in rulings if start <= r.clause.sentence <= end + 3]),
        _without_consequences([r for r in rest if r.clause.sentence < _OPENING]),
        [r for r in rest if r.clause.sentence >= _OPENING],
        len(sentences) if last is None else last + 1,
    )


def _anchor(rulings: Sequence[Ruling], sentences: Sequence[str]) -> int | None:
    """A sentence of the order: the last that sounds like one, or the last in the closing lines."""

    def strength(ruling: Ruling) -> tuple[float, int]:
        at, clause = ruling.clause.sentence, ruling.clause
        formal = clause.voice == "bare" or bool(_CEREMONY.search(sentences[at][:300]))
        left = len(sentences) - at
        place = 1.5 if left <= 8 else 1 if left <= 25 else 0.5 if left < at else 0
        return 1.2 * (ruling.weight == DECISIVE) + clause.firm + formal + place, at

    best = max(map(strength, (ruling for ruling in rulings if ruling.weight)), default=(0, 0))
    return best[1] if best[0] >= 2 else None


def _without_consequences(rulings: list[Ruling]) -> list[Ruling]:
    """After "We reverse", dismissing the suit or affirming the first court is the same win."""
    undone = [r.clause.matter for r in rulings if r.verb in ("reverse", "vacate") and r.weight]
    if not undone:
        return rulings
    two_tiers = any(_HIGHER.search(matter[:70]) for matter in undone)

    def follows(ruling: Ruling) -> bool:
        if ruling.verb == "affirm":
            matter = ruling.clause.matter[:70]
            return two_tiers and bool(_LOWER.search(matter)) and not _HIGHER.search(matter)
        on_review = ruling.thing in ("appeal", "enforcement") or "for review" in ruling.clause.matter
        return ruling.favours == RESPONDENT and not on_review

    return [replace(r, favours=None, weight=HOUSEKEEPING) if follows(r) else r for r in rulings]
