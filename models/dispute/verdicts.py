"""Pick out the court's order from all the rulings in an opinion, and add it up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from dispositive.models.dispute.discounts import (
    in_lead_case,
    without_consequences,
    without_lost_skirmishes,
)
from dispositive.models.dispute.rulings import BOTH, DECISIVE, HOUSEKEEPING, Effect, Ruling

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
_NEAR_THE_END = (3, 2.2), (8, 1.5), (25, 1.0)  # within so many sentences, and what that adds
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
        without_lost_skirmishes(without_consequences(in_lead_case(final, docket))),
        without_consequences([r for r in rest if r.clause.sentence < _OPENING]),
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
        further = 0.5 if left < at else 0
        place = next((worth for within, worth in _NEAR_THE_END if left <= within), further)
        if at < 3 and clause.voice == "bare" and "costs" in clause.rest:
            place = 2  # in New York the order comes first
        return 1.2 * (ruling.weight == DECISIVE) + clause.firm + formal + place, at

    best = max(map(strength, (ruling for ruling in rulings if ruling.weight)), default=(0, 0))
    return best if best[0] >= 2 else (0, None)
