"""Discount the rulings of an order that do not bear on who won."""

import re
from dataclasses import replace

from dispositive.models.dispute.mentions import RESPONDENT
from dispositive.models.dispute.rulings import DECISIVE, HOUSEKEEPING, MINOR, Ruling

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


def in_lead_case(rulings: list[Ruling], docket: str | None) -> list[Ruling]:
    """Of cases decided together, the parties that we name are those of the first in the caption."""
    lead = re.search(r"\d+(?:[-–]\d+)?", docket or "")
    numbers = [_NUMBERS.search(f"{r.clause.matter} {r.clause.rest[:20]}") for r in rulings]
    if not lead or len({found[1] for found in numbers if found}) < 2:
        return rulings
    ours = re.compile(rf"\b{re.sub('[-–]', ' ', lead[0])}\b")
    kept = [r for r, found in zip(rulings, numbers, strict=True) if found and ours.search(found[1])]
    return kept if any(ruling.weight == DECISIVE for ruling in kept) else rulings


def without_lost_skirmishes(rulings: list[Ruling]) -> list[Ruling]:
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


def without_consequences(rulings: list[Ruling]) -> list[Ruling]:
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
