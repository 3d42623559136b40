"""Why a sentence has its label, in a lawyer's words."""

from dispositive.core.case import Case, Sentence
from dispositive.core.vocabulary import Part, Role, Side

_ROLES: dict[Role, str] = {
    "boilerplate": "a heading or a formality, which helps neither side",
    "citation": "a bare citation, which helps neither side",
    "fact": "a statement of fact",
    "history": "the history of the case, not this court's own view",
    "issue": "the question to be decided",
    "argument": "a party's argument, not the court's own view",
    "law": "a statement of the law",
    "reasoning": "the writer's own reasoning",
    "holding": "the writer's answer to an issue",
    "disposition": "an order",
}
_PARTS: dict[Part, str] = {
    "head": "It stands before the opinion, in the caption or syllabus, and is not the law.",
    "majority": "It stands in the opinion of the court.",
    "concurrence": "It stands in a concurrence, which is not the opinion of the court.",
    "dissent": "It stands in a dissent, which is not the law.",
    "mixed": "It stands in an opinion that partly concurs and partly dissents, not the court's.",
}


def reasons(case: Case, sentence: Sentence, corrected: frozenset[str] = frozenset()) -> list[str]:
    """The steps from the text to the label. `corrected` names the fields that the firm has set."""
    reader = "Your firm marked" if "role" in corrected else "We read"
    return [
        _PARTS[sentence.part],
        f"{reader} it as {_ROLES[sentence.role]}.",
        _side(case, sentence, "side" in corrected),
        _winner(case, "winner" in corrected),
        _conclusion(case, sentence),
    ]


def _name(case: Case, side: Side) -> str:
    if side == "neutral":
        return "neither side"
    party = case.dispute.petitioner if side == "petitioner" else case.dispute.respondent
    return f"the {side} ({party.name})" if party.name else f"the {side}"


def _side(case: Case, sentence: Sentence, corrected: bool) -> str:
    helped = _name(case, sentence.side)
    if corrected:
        return f"Your firm marked it as helping {helped}."
    odds = sentence.side_probabilities
    return (
        f"From its words and the sentences around it, it most likely helps {helped}: "
        f"{odds['petitioner']:.0%} for the petitioner, {odds['respondent']:.0%} for the "
        f"respondent and {odds['neutral']:.0%} for neither."
    )


def _winner(case: Case, corrected: bool) -> str:
    dispute = case.dispute
    if dispute.winner == "unknown":
        return "We do not know who won the case."
    result = (
        "each side won in part"
        if dispute.winner == "mixed"
        else f"{_name(case, dispute.winner)} won"
    )
    if corrected:
        return f"Your firm recorded that {result}."
    order = f" The order reads: “{dispute.winner_sentence}”" if dispute.winner_sentence else ""
    return f"{result[0].upper()}{result[1:]}.{order}"


def _conclusion(case: Case, sentence: Sentence) -> str:
    winner = case.dispute.winner
    if sentence.critical:
        why = "a holding for one side" if winner == "mixed" else "it helps the side that won"
        return f"So it is critical: {why}."
    if sentence.side == "neutral":
        return "So it is not critical: it takes no side."
    if winner == "unknown":
        return "So we cannot say whether it is critical."
    if winner == "mixed":
        return "So it is not critical: in a mixed result, only the holdings are."
    return "So it is not critical: it helps the side that lost."
