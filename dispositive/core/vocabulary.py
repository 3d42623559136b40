"""The product's words: one name for one thing in the code, the index, the API and the manual."""

from typing import Literal, get_args

Winner = Literal["petitioner", "respondent", "mixed", "unknown"]
Side = Literal["petitioner", "respondent", "neutral"]
Stage = Literal["appeal", "trial", "unknown"]
TrialRole = Literal["plaintiff", "defendant", "prosecution", "other", "unknown"]
Kind = Literal[
    "accused", "prosecution", "employee", "employer", "insured", "insurer", "injured",
    "tortfeasor", "tenant", "landlord", "debtor", "creditor", "consumer", "business", "ip_owner",
    "infringer", "taxpayer", "noncitizen", "benefit_claimant", "rights_claimant", "challenger",
    "government", "other", "unknown",
]  # fmt: skip
CaseType = Literal["civil", "criminal", "habeas", "agency", "unknown"]
Posture = Literal[
    "pleadings", "summary_judgment", "trial", "suppression", "sentencing", "post_conviction",
    "injunction", "arbitration", "class_action", "fees", "agency_review", "other", "unknown",
]  # fmt: skip
Disposition = Literal[
    "affirmed", "reversed", "vacated", "in_part", "dismissed", "granted", "denied", "judgment",
    "other", "unknown",
]  # fmt: skip
CourtLevel = Literal["supreme", "appellate", "trial", "unknown"]
Publication = Literal["published", "unpublished", "unknown"]
Caution = Literal["unpublished", "plurality", "recommendation"]
Part = Literal["head", "majority", "concurrence", "dissent", "mixed"]
Role = Literal[
    "boilerplate", "citation", "fact", "history", "issue", "argument", "law", "reasoning",
    "holding", "disposition",
]  # fmt: skip
Label = Literal["lose_negative", "lose_positive", "win_negative", "win_positive"]

SIDES: tuple[Side, ...] = get_args(Side)
PARTS: tuple[Part, ...] = get_args(Part)
ROLES: tuple[Role, ...] = get_args(Role)
LABELS: tuple[Label, ...] = get_args(Label)
WINNERS: tuple[Winner, ...] = get_args(Winner)

# How a labelled file writes roles and sides.
ROLE_CODES = dict(zip(ROLES, "HCFPIALRKD", strict=True))
SIDE_CODES = dict(zip(SIDES, "+-0", strict=True))

_LABELS: dict[tuple[Winner, Side], Label] = {
    ("respondent", "respondent"): "lose_negative",
    ("respondent", "petitioner"): "lose_positive",
    ("petitioner", "respondent"): "win_negative",
    ("petitioner", "petitioner"): "win_positive",
}


def compose_label(winner: Winner, side: Side) -> Label | None:
    """The four-class label: the petitioner's result, and the sentence's effect on it."""
    return _LABELS.get((winner, side))


def is_critical(winner: Winner, side: Side, role: Role) -> bool:
    """Whether a sentence helps the side that won; in a mixed result, a holding for either."""
    return side != "neutral" and (side == winner or (winner == "mixed" and role == "holding"))
