"""Kinds of party come in pairs. A pair is named for its first member, and has a direction."""

from collections.abc import Mapping

OPPONENTS = {
    "accused": "prosecution", "employee": "employer", "insured": "insurer", "injured": "tortfeasor",
    "tenant": "landlord", "debtor": "creditor", "consumer": "business", "ip_owner": "infringer",
    "taxpayer": "government", "noncitizen": "government", "benefit_claimant": "government",
    "rights_claimant": "government", "challenger": "government", "other": "other",
}  # fmt: skip
# What opinions call the first member of a pair, and the second.
NOUNS = {
    "employee": (("employee", "worker"), ("employer",)),
    "insured": (("insured", "policyholder"), ("insurer", "carrier")),
    "tenant": (("tenant", "lessee"), ("landlord", "lessor")),
    "debtor": (("debtor", "borrower", "mortgagor"), ("creditor", "lender", "mortgagee")),
    "ip_owner": (("patentee",), ("infringer",)),
    "taxpayer": (("taxpayer",), ()),
    "benefit_claimant": (("veteran",), ()),
    "rights_claimant": (("inmate", "prisoner"), ()),
    "noncitizen": (("alien", "noncitizen"), ()),
}
_SURE_PAIR = 0.3
_SURE_DIRECTION = 0.85


def pair_of(ours: str, theirs: str) -> tuple[str | None, str | None]:
    """The pair of the petitioner's and respondent's kinds, and which member the petitioner is."""
    if "other" in (ours, theirs):
        return "other", None
    for kind, direction in (ours, "first"), (theirs, "second"):
        if kind in OPPONENTS:
            return kind, direction
    for kind, direction in (ours, "second"), (theirs, "first"):
        if pairs := [first for first, second in OPPONENTS.items() if second == kind]:
            return pairs[0] if len(pairs) == 1 else None, direction
    return None, None


def decode_kinds(pairs: Mapping[str, float], direction: Mapping[str, float]) -> tuple[str, str]:
    """The petitioner's kind and the respondent's. Unknown is better than the wrong way round."""
    first = max(pairs, key=pairs.__getitem__)
    second = OPPONENTS[first]
    if first != "other" and max(direction.values()) < _SURE_DIRECTION:
        return "unknown", "unknown"
    # That one side is the government is often surer than what its opponent is.
    if sum(chance for pair, chance in pairs.items() if OPPONENTS[pair] == second) < _SURE_PAIR:
        second = "unknown"
    if pairs[first] < _SURE_PAIR:
        first = "unknown"
    return (first, second) if direction["first"] > direction["second"] else (second, first)
