"""One plain line for a result, which says no more than was read."""

import re
from collections.abc import Sequence

from dispositive.core.case import Dispute
from dispositive.models.dispute.mentions import PETITIONER, RESPONDENT
from dispositive.models.dispute.perspective import KIND_NAMES
from dispositive.models.dispute.rulings import BOTH, Ruling

_PAST = {
    "grant": "granted", "deny": "denied", "sustain": "sustained", "overrule": "overruled",
    "affirm": "affirmed", "reverse": "reversed", "vacate": "vacated", "modify": "modified",
    "dismiss": "dismissed", "remand": "remanded",
}  # fmt: skip
_SUMMARY_JUDGMENT = re.compile(
    r"summary judgment (?:\w+ ){0,3}?(?:for|to|in favor of) (?:the )?RES"
    r"|summary judgment against PET"
    r"|grant\w* (?:of )?(?:the )?RES (?:\w+ ){0,3}?summary judgment"
    r"|PET (?:[^ .]+ ){0,4}?appeals? (?:(?!den)[^ .]+ ){0,12}?(?:grant\w*|entry"
    r"|entering) (?:of )?summary judgment"
)
_DISMISSAL = re.compile(
    r"dismiss(?:al of|ed|ing) (?:\w+ )?(?:PET|his|her|its|their|the (?:complaint|action|suit))\b"
)


def state_result(dispute: Dispute, rulings: Sequence[Ruling], opening: str) -> str:
    """`rulings` are those that decided the case, and `opening` is its masked first words."""
    if dispute.winner == "unknown":
        return "Result unknown"
    line = None
    if dispute.stage == "appeal":
        line = _on_appeal(dispute, rulings, opening)
    line = line or _motions(dispute, rulings) or _in_general(dispute)
    if dispute.merits is False:
        line += "; merits not reached"
    return line[0].upper() + line[1:]


def _party(dispute: Dispute, side: str, *, by_role: bool = False) -> str:
    party = dispute.petitioner if side == "petitioner" else dispute.respondent
    role = None if party.trial_role in ("other", "unknown") else party.trial_role
    kind = None if party.kind == "challenger" else KIND_NAMES.get(party.kind)
    return (role or kind if by_role else kind or role) or side


def _in_general(dispute: Dispute) -> str:
    if dispute.winner == "mixed":
        return "mixed result"
    after_trial = dispute.stage == "trial" and dispute.disposition == "judgment"
    return f"{'judgment' if after_trial else 'ruling'} for the {_party(dispute, dispute.winner)}"


def _under_review(dispute: Dispute, rulings: Sequence[Ruling], opening: str) -> str:
    things = {ruling.thing for ruling in rulings}
    named = [thing for thing in ("conviction", "sentence") if thing in things]
    if named and dispute.case_type == "criminal" and dispute.petitioner.kind == "accused":
        return " and ".join(named)
    winner_below = _party(dispute, "respondent")
    if dispute.posture == "summary_judgment" and _SUMMARY_JUDGMENT.search(opening):
        return f"summary judgment for the {winner_below}"
    sued = dispute.petitioner.trial_role == "plaintiff"
    if dispute.posture == "pleadings" and sued and _DISMISSAL.search(opening):
        return f"dismissal in the {winner_below}'s favor"
    return f"decision for the {winner_below}"


def _on_appeal(dispute: Dispute, rulings: Sequence[Ruling], opening: str) -> str | None:
    disposition = dispute.disposition
    verbs = list(dict.fromkeys(_PAST[r.verb] for r in rulings if r.verb in _PAST))
    if disposition in ("affirmed", "reversed", "vacated"):
        done = "remanded" if verbs == ["remanded"] else disposition
        divided = any("equally divided" in ruling.clause.rest for ruling in rulings)
        return (
            f"{_under_review(dispute, rulings, opening)} {done}"
            + " by an equally divided court" * divided
        )
    if disposition == "in_part":
        parts = " and ".join(f"{verb} in part" for verb in verbs[:2]) or "relief granted in part"
        single = dispute.winner != "mixed"
        return parts + f", mainly for the {_party(dispute, dispute.winner)}" * single
    things = [r.thing for r in rulings if _PAST.get(r.verb) == disposition]
    sought = next(
        (t for t in ("appeal", "certiorari", "petition", "rehearing") if t in things), None
    )
    if disposition == "dismissed":
        return f"{sought or 'appeal'} dismissed"
    if sought == "petition":
        return f"{_party(dispute, 'petitioner')}'s petition {disposition}"
    return f"{sought} {disposition}" if sought else None


def _motions(dispute: Dispute, rulings: Sequence[Ruling]) -> str | None:
    """Name the motions, so that one which was only denied does not read as a judgment."""
    done: dict[str, set[str]] = {}
    for ruling in rulings:
        if ruling.thing in ("motion", "summary_judgment") and ruling.verb in (
            "grant",
            "deny",
            "sustain",
            "overrule",
        ):
            side = {PETITIONER: "petitioner", RESPONDENT: "respondent"}.get(ruling.owner or "")
            whose = f"{_party(dispute, side, by_role=True)}'s motion" if side else "motion"
            motion = "both sides' motions" if ruling.owner == BOTH else whose
            in_part = ruling.favours == BOTH and ruling.owner != BOTH
            done.setdefault(f"{motion} {ruling.topic}".strip(), set()).add(
                "granted in part" if in_part else _PAST[ruling.verb]
            )
    lines = [
        f"{motion} {'granted in part' if len(results) > 1 else min(results)}"
        for motion, results in done.items()
    ]
    if dispute.winner == "mixed" and len(lines) == 1 and not re.search("in part|both", lines[0]):
        return f"mixed result: {lines[0]}"
    if not lines and any(r.verb == "dismiss" for r in rulings) and dispute.winner == "respondent":
        return f"{_party(dispute, 'petitioner', by_role=True)}'s claims dismissed"
    return "; ".join(lines[:2]) + ", among other rulings" * (len(lines) > 2) or None
