"""The court's reasons, where it gives no order. The case is fictional."""

import numpy as np
import pytest

from dispositive.core.case import Decision
from dispositive.core.vocabulary import ROLES
from dispositive.models.classifier import Scores
from dispositive.models.dispute.conclusions import conclude
from dispositive.models.dispute.reader import read_dispute
from dispositive.models.dispute.reasons import in_doubt, weigh_reasons
from dispositive.models.training.dispute_data import parse

OPENING = (
    "UNITED STATES TAX COURT\n\nIda VOSS, Petitioner, v. COMMISSIONER OF INTERNAL REVENUE, "
    "Respondent.\n\nQUILL, Judge.\n\nVoss owns a barge. She moors it at Pell. It needed a deck."
)
HOLDING = "The deck counts as a repair under the statute."


def holding_for(side, rows):
    """Scores in which only the last sentence decides anything."""
    role, sides = np.zeros((rows, len(ROLES))), np.zeros((rows, 3))
    role[-1, ROLES.index("holding")] = sides[-1, side] = 1
    return Scores(role, sides, np.zeros(rows), np.zeros((rows, 1)), sides)


@pytest.mark.parametrize(("side", "winner"), [(0, "petitioner"), (1, "respondent"), (2, "unknown")])
def test_a_holding_stands_in_for_a_missing_order(side, winner):
    parsed = parse(Decision(f"{OPENING} {HOLDING}"))
    dispute, reading = read_dispute(*parsed)
    assert (dispute.winner, in_doubt(reading)) == ("unknown", True)

    weigh_reasons(reading, holding_for(side, len(parsed[2])))

    dispute = conclude(reading)
    assert dispute.winner == winner
    assert dispute.winner_sentence == (None if winner == "unknown" else HOLDING)


def test_a_winner_that_the_sender_gave_is_never_in_doubt():
    _, reading = read_dispute(*parse(Decision(f"{OPENING} {HOLDING}", winner="mixed")))
    assert not in_doubt(reading)
