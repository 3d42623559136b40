"""Turn beliefs about a dispute into values, leaving the doubtful ones unknown."""

import re
from collections import defaultdict
from dataclasses import replace
from typing import Any, cast

from dispositive.core.case import Dispute, Party
from dispositive.core.vocabulary import Disposition, Kind, TrialRole, Winner
from dispositive.models.dispute.given import WINNER_BY_DISPOSITION
from dispositive.models.dispute.kinds import decode_kinds
from dispositive.models.dispute.mentions import PETITIONER, RESPONDENT, sign
from dispositive.models.dispute.reading import Reading
from dispositive.models.dispute.result import state_result
from dispositive.models.dispute.rulings import BOTH, Ruling
from dispositive.models.dispute.verdicts import verdict

# Below these probabilities a value is unknown.
_SURE = {
    "stage": 0.6, "case_type": 0.5, "posture": 0.33, "disposition": 0.35, "petitioner": 0.65,
    "role": 0.52, "winner": 0.4,
}  # fmt: skip
# Naming the wrong side is far worse than naming none, so a side needs these odds over the other.
_ODDS = 2.5
_MARKS = {"petitioner": PETITIONER, "respondent": RESPONDENT, "mixed": BOTH}
_MIXED_ENOUGH = 0.2
_DECIDES = 0.4  # the pull of a sentence that can stand in for a missing order
_MERITS_UNREACHED, _MERITS_REACHED = 0.35, 0.25  # on the chance that they were not reached
_FINDING = re.compile(
    r"\b(?:[Ww]e|[Cc]ourt|I) (?:\w+ ){0,2}(?:hold|conclude|find|agree|order)s?\b|Accordingly"
    r"|Therefore"
    r"|(?i:entered (?:under|for)|ordered(?:,| that)|entitled to)"
)


def conclude(reading: Reading) -> Dispute:
    petitioner, respondent = _parties(reading)
    winner = reading.decision.winner or _winner(reading)
    rulings = _deciding(reading, winner)
    at = _winner_sentence(reading, winner, rulings)
    if at is None and "winner" not in reading.given:
        winner = "unknown"  # we name no winner that we cannot show
    unreached = reading.beliefs["merits"]["no"]
    dispute = Dispute(
        stage=_sure(reading, "stage"),
        petitioner=petitioner,
        respondent=respondent,
        winner=winner,
        winner_confidence=round(reading.beliefs["winner"].get(winner, 0.0), 3),
        winner_sentence=None if at is None else reading.opinion.sentences[at],
        winner_sentence_index=None if at is None else reading.opinion.indexes[at],
        case_type=reading.decision.case_type or _sure(reading, "case_type"),
        posture=reading.decision.posture or _sure(reading, "posture"),
        disposition=reading.decision.disposition or _disposition(reading, winner),
        merits=None
        if _MERITS_REACHED < unreached < _MERITS_UNREACHED
        else unreached < _MERITS_UNREACHED,
    )
    return replace(dispute, result=state_result(dispute, rulings, " ".join(reading.masked_opening)))


def _sure(reading: Reading, question: str) -> Any:
    best = reading.best(question)
    return best if reading.beliefs[question][best] >= _SURE[question] else "unknown"


def _parties(reading: Reading) -> tuple[Party, Party]:
    accuser: TrialRole = "prosecution" if reading.criminal else "plaintiff"
    role = _sure(reading, "role")
    roles = {"plaintiff": (accuser, "defendant"), "defendant": ("defendant", accuser)}.get(
        role, (role, role)
    )
    kinds = decode_kinds(reading.beliefs["pair"], reading.beliefs["direction"])
    if "accused" in kinds and reading.criminal:
        roles = ("defendant", accuser) if kinds[0] == "accused" else (accuser, "defendant")
    placed = _sure(reading, "petitioner") != "unknown"
    givens = reading.decision.petitioner or Party(), reading.decision.respondent or Party()
    petitioner, respondent = (
        Party(
            given.name or (side.name if placed else None),
            cast(TrialRole, role) if given.trial_role == "unknown" else given.trial_role,
            cast(Kind, kind) if given.kind == "unknown" else given.kind,
        )
        for given, side, role, kind in zip(givens, reading.sides, roles, kinds, strict=True)
    )
    return petitioner, respondent


def _winner(reading: Reading) -> Winner:
    belief, order = reading.beliefs["winner"], reading.order
    favours, _ = verdict(order.final)
    if "winner" in reading.given:
        return cast(Winner, reading.given["winner"])
    # An order that gives each side something is never passed off as one side's win.
    if favours == BOTH and belief.get("mixed", 0) >= _MIXED_ENOUGH:
        return "mixed"
    # The answer to a certified question does not say whom it favours.
    if not favours and any(ruling.verb == "answer" for ruling in order.all):
        return "unknown"
    winner = _sure(reading, "winner")
    if winner in ("petitioner", "respondent"):
        loser = "respondent" if winner == "petitioner" else "petitioner"
        if belief[winner] < _ODDS * belief[loser]:
            return "unknown"
    return "unknown" if winner == "none" else cast(Winner, winner)


def _disposition(reading: Reading, winner: Winner) -> Disposition:
    """The likeliest disposition that the winner allows."""
    belief = {
        disposition: chance
        for disposition, chance in reading.beliefs["disposition"].items()
        if winner == "unknown" or WINNER_BY_DISPOSITION.get(disposition, winner) == winner
    }
    best = max(belief, key=belief.__getitem__)
    return cast(Disposition, best) if belief[best] >= _SURE["disposition"] else "unknown"


def _deciding(reading: Reading, winner: Winner) -> list[Ruling]:
    """The weightiest rulings of the first group that bears this winner out."""
    mark = _MARKS.get(winner)
    order = reading.order
    for rulings in order.final, order.opening, order.middle:
        favours, weight = verdict(rulings)
        if mark and weight and (favours in (mark, BOTH) or mark == BOTH):
            return [ruling for ruling in rulings if ruling.favours and ruling.weight == weight]
    return []


def _winner_sentence(reading: Reading, winner: Winner, rulings: list[Ruling]) -> int | None:
    mark = _MARKS.get(winner)

    said = defaultdict(list)
    for ruling in rulings:
        said[ruling.clause.sentence].append(ruling)

    def shows(at: int) -> tuple[bool, bool, int]:
        """Best is the last that tells the whole result, and next one that grants relief."""
        return verdict(said[at])[0] == mark, any(r.favours != RESPONDENT for r in said[at]), at

    if said:
        return max(said, key=shows)
    if winner == "unknown" or reading.decision.winner:
        return None
    pulls = [pull * sign(mark or "") for pull in reading.pulls]
    if max(pulls, default=0) > _DECIDES:
        return pulls.index(max(pulls))
    last = range(reading.order.end - 1, max(reading.order.end - 16, -1), -1)
    return next((i for i in last if _FINDING.search(reading.opinion.sentences[i])), None)
