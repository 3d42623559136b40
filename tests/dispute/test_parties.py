"""All cases here are fictional."""

import pytest

from dispositive.core.case import Party
from dispositive.models.dispute.captions import read_caption_sides

BODY = "QUILL, Judge.", "This appeal concerns a lost shipment. The judgment is affirmed."
EMPLOYMENT = (
    "Court of Appeals",
    "Ida VOSS, Plaintiff-Appellant, v. TARN FREIGHT, INC., Defendant-Appellee.",
    "QUILL, Judge.",
    "Ida Voss, an employee of Tarn Freight, sued her employer under Title VII after she was fired. "
    "The district court granted summary judgment for Tarn Freight, and she appeals. She shows no "
    "genuine issue of fact on retaliation. We affirm the summary judgment.",
)


@pytest.mark.parametrize(
    "caption",
    [
        "Ida Voss, Plaintiff-Appellee, v. Tarn Freight, Inc., Defendant-Appellant.",
        "No. 12-345\n\n  Ida Voss,\n\n  Plaintiff, Appellee,\n\n  v.\n\n  Tarn Freight, Inc., et "
        "al.,"
        "\n\n  Defendants, Appellants.",
        "DIVISION TWO\nIda Voss,    )  No. 12-345\n   )\n  Plaintiff and Respondent,  )\n   "
        ")\nvs.  )"
        "  Filed: May 2, 2019\n  )\nTarn Freight, Inc.,  )  OPINION\n  Defendant and Appellant.  )",
        "Ida Voss v. Tarn Freight, Inc. and Rex Dunn.\n\nAppeal of: Tarn Freight, Inc.",
        "In re Rex Dunn, Debtor. Ida Voss, Plaintiff, v. Tarn Freight, Inc., Appellant.",
    ],
)
def test_a_caption_gives_the_same_sides_however_it_is_laid_out(caption):
    first, second = read_caption_sides(caption)

    assert (first.name, second.name) == ("Ida Voss", "Tarn Freight, Inc.")
    assert "appellant" in second.designations - first.designations


def test_a_cited_case_is_not_a_caption():
    assert read_caption_sides("In Oakes v. Dunn, 12 F.4th 1, 3, the petitioner was late.") is None


def test_the_petitioner_is_whoever_appealed_and_not_whoever_is_named_first(read):
    dispute = read(
        "STATE v. Rex DUNN",
        "QUILL, Judge.",
        "Rex Dunn appeals his conviction for burglary. A jury found him guilty, and he was "
        "sentenced "
        "to six years. He argues that the trial court erred in admitting hearsay. We agree, and "
        "the "
        "conviction is reversed.",
    )

    assert dispute.petitioner == Party("Rex Dunn", "defendant", "accused")
    assert dispute.respondent == Party("State", "prosecution", "prosecution")
    assert (dispute.case_type, dispute.result) == ("criminal", "Conviction reversed")


def test_counsels_lines_can_say_who_appealed(read):
    caption = "Ida VOSS, Plaintiff, v. TARN FREIGHT, INC., Defendant."

    dispute = read(caption, "Una Pell, Dover, for defendant-appellant.", *BODY)

    assert dispute.petitioner.name == "Tarn Freight, Inc."
    assert dispute.petitioner.trial_role == "defendant"


def test_the_cases_name_stands_in_for_a_missing_caption(read):
    dispute = read(*BODY, name="Voss v. Tarn Freight", court="Supreme Court of the United States")

    assert (dispute.petitioner.name, dispute.respondent.name) == ("Voss", "Tarn Freight")


def test_kinds_and_posture_make_the_result_plain(read):
    dispute = read(*EMPLOYMENT)

    assert dispute.petitioner == Party("Ida Voss", "plaintiff", "employee")
    assert dispute.result == "Summary judgment for the employer affirmed"


def test_an_insurer_that_sues_is_still_the_insurer(read):
    dispute = read(
        "UNITED STATES DISTRICT COURT",
        "HOLM CASUALTY COMPANY, Plaintiff, v. Rex DUNN, Defendant.",
        "Holm Casualty, an insurer, seeks a declaratory judgment that its insurance policy gives "
        "no "
        "coverage to its insured, Rex Dunn. The policy limits do not matter, for an exclusion "
        "applies. "
        "Holm's motion for summary judgment is granted.",
    )

    assert (dispute.petitioner.kind, dispute.respondent.kind) == ("insurer", "insured")


def test_what_the_sender_gives_wins_over_our_reading(read):
    given = {"winner": "petitioner", "case_type": "agency", "posture": "fees", "merits": False}

    dispute = read(*EMPLOYMENT, petitioner=Party(kind="tenant"), **given)

    assert {field: getattr(dispute, field) for field in given} == given
    assert (dispute.petitioner.kind, dispute.respondent.kind) == ("tenant", "landlord")
    # Nothing that we read may contradict the given winner.
    assert (dispute.winner_sentence, dispute.disposition) == (None, "unknown")


def test_a_given_petitioner_puts_the_other_name_on_the_other_side(read):
    dispute = read("VOSS v. TARN FREIGHT", *BODY, petitioner=Party("Tarn Freight", "defendant"))

    assert (dispute.respondent.name, dispute.respondent.trial_role) == ("Voss", "plaintiff")
