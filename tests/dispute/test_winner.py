"""All cases here are fictional."""

import csv
from pathlib import Path

import pytest

HARD_OUTCOMES = Path(__file__).parents[3] / "shared" / "hard_outcomes.tsv"
APPEAL = (
    "Court of Appeals",
    "Ida VOSS, Plaintiff-Appellant, v. TARN FREIGHT, INC., Defendant-Appellee.",
    "QUILL, Judge.",
    "Voss appeals from a judgment for Tarn Freight. The parties dispute who loaded the trailer.",
)
TRIAL = (
    "UNITED STATES DISTRICT COURT",
    "Ida VOSS, Plaintiff, v. TARN FREIGHT, INC., Defendant.",
    "MEMORANDUM OPINION AND ORDER",
    "Before the Court is a motion in this action over a lost shipment. The papers are complete.",
)


@pytest.mark.parametrize(
    ("order", "winner"),
    [
        ("Voss urges that we reverse the judgment. We see no reason to. Affirmed.", "respondent"),
        (
            "We will reverse only if the finding is clearly wrong. It is not. We affirm.",
            "respondent",
        ),
        ("The panel in Oakes vacated a like award. Here the order is affirmed.", "respondent"),
        ("We may affirm on any ground in the record, but see none. We reverse.", "petitioner"),
        ("We reverse the Court of Appeals and affirm the trial court's decree.", "petitioner"),
        ("Judgment reversed, on the law, and petition dismissed, without costs.", "petitioner"),
        ("The order is set aside and the matter is remanded for a new hearing.", "petitioner"),
        ("We affirm as to liability but reverse the award of damages.", "mixed"),
        ("We reaffirm our settled rule. The judgment is reversed.", "petitioner"),
        ("We affirm today what we have long said. The judgment is reversed.", "petitioner"),
        (
            "We agree with the Court of Appeals that the verdict must be vacated. Affirmed.",
            "respondent",
        ),
        ("As the appeal was filed a week late, we dismiss it.", "respondent"),
        ("The respondent had no such power. Let a peremptory writ issue.", "petitioner"),
        ("VACATED-IN-PART, AFFIRMED-IN-PART.", "mixed"),
        (
            "We affirm, and remand for correction of a scrivener's error in the decree.",
            "respondent",
        ),
        ("Voss lacks standing, and her appeal is therefore dismissed.", "respondent"),
        ("We affirm the judgment and dismiss the cross-appeal.", "respondent"),
        (
            "The Board's application for enforcement is granted; the petition is denied.",
            "respondent",
        ),
        ("Exceptions overruled.", "respondent"),
        ("Writ of error dismissed.", "respondent"),
        ("We see no fault below, and we affirm that court's judgment.", "respondent"),
        ("The motion to affirm is granted.", "respondent"),
        (
            "The decree of the Court of Appeals is reversed and that of the District Court is "
            "affirmed.",
            "petitioner",
        ),
        ("We reverse the district court's order and affirm the Board's decision.", "petitioner"),
        ("No error.", "respondent"),
        ("New trial.", "petitioner"),
        ("V A C A T E D.", "petitioner"),
        ("The judgment is re-\nversed.", "petitioner"),
        (
            "We affirm.\n\nHALE, J., dissenting.\n\nI think the judgment must be reversed.",
            "respondent",
        ),
        ("We reverse.[4]\n\n[4] On a fuller record the judgment must be affirmed.", "petitioner"),
        ("We answer both certified questions in the affirmative.", "unknown"),
        ("Argument will be heard in the spring.", "unknown"),
    ],
)
def test_the_winner_of_an_appeal_is_read_from_the_courts_own_order(read, order, winner):
    dispute = read(*APPEAL, order)

    assert dispute.winner == winner
    assert (dispute.winner_sentence is None) == (winner == "unknown")


@pytest.mark.parametrize(("docket", "winner"), [("71", "respondent"), ("84, 71", "petitioner")])
def test_of_cases_decided_together_the_winner_is_that_of_the_first(read, docket, winner):
    order = "In No. 71, judgment affirmed. In No. 84, judgment reversed."
    assert read(*APPEAL, order, docket=docket).winner == winner


def test_a_side_that_gets_judgment_has_won_though_one_of_its_motions_failed(read):
    order = (
        "Tarn's motion to transfer is denied. Tarn's motion to dismiss for want of a claim is "
        "granted, and this action is dismissed."
    )
    assert read(*TRIAL, order).winner == "respondent"


def test_a_court_of_appeal_is_not_taken_for_the_appellant(read):
    dispute = read(
        "Court of Appeal of Louisiana, First Circuit.",
        "Ida VOSS v. Abel TARN.",
        "QUILL, Judge.",
        "Voss appeals from the dismissal of her suit against Tarn. We affirm.",
    )
    assert dispute.petitioner.name == "Ida Voss"


@pytest.mark.parametrize(
    ("order", "winner", "result"),
    [
        (
            "Tarn Freight's motion for summary judgment is DENIED.",
            "petitioner",
            "Defendant's motion for summary judgment denied",
        ),
        (
            "For these reasons, the Court GRANTS the motion of Voss for summary judgment.",
            "petitioner",
            "Plaintiff's motion for summary judgment granted",
        ),
        (
            "Accordingly, the motion to dismiss is granted. All other motions are denied as moot.",
            "respondent",
            "Defendant's motion to dismiss granted",
        ),
        (
            "Accordingly, Voss's motion is denied and the carrier's cross-motion is granted.",
            "respondent",
            "Plaintiff's motion denied; defendant's motion granted",
        ),
        (
            "Defendant's motion to dismiss is granted as to the fraud claim and otherwise denied.",
            "mixed",
            "Defendant's motion to dismiss granted in part",
        ),
    ],
)
def test_in_a_trial_court_it_matters_whose_motion_it_was(read, order, winner, result):
    dispute = read(*TRIAL, order)

    assert (dispute.stage, dispute.winner, dispute.result) == ("trial", winner, result)


def test_the_winners_sentence_is_the_order_and_not_the_sign_off(read):
    dispute = read(*APPEAL, "The judgment is vacated.", "Each side bears its costs.", "So ordered.")

    assert dispute.winner_sentence == "The judgment is vacated."
    assert dispute.disposition == "vacated"


def test_an_appeal_that_came_too_late_does_not_reach_the_merits(read):
    order = "The notice of appeal was untimely, so we lack jurisdiction. The appeal is dismissed."

    assert read(*APPEAL, order).result == "Appeal dismissed; merits not reached"


def test_upholding_a_refusal_of_summary_judgment_is_not_called_a_summary_judgment(read):
    dispute = read(
        "Court of Appeals",
        "Ida VOSS, Plaintiff-Appellee, v. Rex DUNN, Defendant-Appellant.",
        "Officer Dunn appeals the denial of his motion for summary judgment on qualified immunity. "
        "A jury could find that the force was excessive. We affirm.",
    )

    assert dispute.winner == "respondent"
    assert dispute.result.startswith("Decision for the ")


@pytest.mark.parametrize(
    "text", ["", " ", "v.", "\x00(((", "Minutes of the garden club.", "a " * 9000]
)
def test_a_text_that_decides_nothing_has_no_winner(read, text):
    dispute = read(text)

    assert (dispute.winner, dispute.winner_confidence) == ("unknown", 0)
    assert dispute.result == "Result unknown"


@pytest.mark.skipif(not HARD_OUTCOMES.exists(), reason="../shared is absent")
def test_every_kind_of_misleading_order_is_read_rightly(read):
    with HARD_OUTCOMES.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    winners = []
    for row in rows:
        words = row["closing words"].replace("[dissent follows]", "\n\nHALE, J., dissenting.\n\n")
        words = words.replace("[footnote 9]", "\n\n[9]").replace("[reasons follow]", "")
        winners.append(read(*(TRIAL if "trial court" in row["setting"] else APPEAL), words).winner)

    assert winners == [row["winner"].replace("none", "unknown") for row in rows]
