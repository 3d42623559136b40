"""Turn what a sender or a label says of a dispute into answers to the models' questions."""

from dispositive.core.case import Decision, Party
from dispositive.models.dispute.captions import Sides
from dispositive.models.dispute.kinds import pair_of

_ROLES = {
    "plaintiff": "plaintiff",
    "prosecution": "plaintiff",
    "defendant": "defendant",
    "other": "other",
}
_ROLE_OPPOSITE = {"plaintiff": "defendant", "prosecution": "defendant", "defendant": "plaintiff"}
WINNER_BY_DISPOSITION = {
    "affirmed": "respondent",
    "dismissed": "respondent",
    "reversed": "petitioner",
    "vacated": "petitioner",
}


def given_answers(decision: Decision, named: Sides) -> dict[str, str]:
    ours, theirs = decision.petitioner or Party(), decision.respondent or Party()
    first, second = (side.shares(ours.name) - side.shares(theirs.name) for side in named)
    pair, direction = pair_of(ours.kind, theirs.kind)
    answers = {
        "petitioner": None if first == second else "first" if first > second else "second",
        "role": _ROLES.get(ours.trial_role) or _ROLE_OPPOSITE.get(theirs.trial_role),
        "pair": pair,
        "direction": direction,
        "winner": decision.winner or WINNER_BY_DISPOSITION.get(decision.disposition or ""),
        "case_type": decision.case_type,
        "posture": decision.posture,
        "disposition": decision.disposition,
        "merits": None if decision.merits is None else "yes" if decision.merits else "no",
    }
    return {
        question: answer
        for question, answer in answers.items()
        if answer not in (None, "unknown") and answer
    }
