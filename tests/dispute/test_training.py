"""Train and measure on a tiny fictional corpus."""

import json
import lzma

import pytest

from dispositive.core.case import Dispute
from dispositive.core.errors import DispositiveError
from dispositive.models.dispute.linear import load_models
from dispositive.models.dispute.reader import read_dispute
from dispositive.models.training.dispute import train_dispute
from dispositive.models.training.dispute_data import parse
from dispositive.models.training.dispute_measures import (
    measure_dispute,
    score_against_people,
)


def case(n):
    won, criminal, trial, second = (bool(n >> bit & 1) for bit in range(4))
    stage = "trial" if trial else "appeal"
    ours = {"name": "Voss", "trial_role": "defendant" if second else "plaintiff"}
    theirs = {"name": "Tarn", "trial_role": "plaintiff" if second else "defendant"}
    kinds = ("accused", "prosecution") if criminal else ("employee", "employer")
    order = [
        ["We affirm.", "We reverse."],
        ["Voss's motion is denied.", "Voss's motion is granted."],
    ]
    ours_title, theirs_title = ("Plaintiff", "Defendant") if trial else ("Appellant", "Appellee")
    sides = [f"Voss, {ours_title}", f"Tarn, {theirs_title}"][:: -1 if second else 1]
    subject = (
        "The jury found guilt and a conviction followed." if criminal else "Wages were unpaid."
    )
    text = f"{sides[0]}, v. {sides[1]}.\n\n{subject} {order[trial][won]}"
    split = "dev" if n >= 96 else "train"
    row = {"id": f"case-{n}", "text": text, "name": None, "court": None, "split": split}
    label = {
        "id": row["id"],
        "stage": stage,
        "petitioner": ours | {"kind": kinds[second]},
        "respondent": theirs | {"kind": kinds[not second]},
        "winner": "petitioner" if won else "respondent",
        "case_type": "criminal" if criminal else "civil",
        "posture": "trial" if criminal else "pleadings",
        "disposition": [["affirmed", "reversed"], ["denied", "granted"]][trial][won],
        "merits": n % 3 > 0,
    }
    return row, label


def write(path, rows):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(lzma.compress("\n".join(map(json.dumps, rows)).encode()))


def test_weights_trained_on_some_cases_read_others(tmp_path):
    cases = [case(n) for n in range(112)]
    write(tmp_path / "corpus" / "fictional.jsonl.xz", [row for row, _ in cases])
    for split in "train", "dev":
        labels = [label for row, label in cases if row["split"] == split]
        write(tmp_path / "labels" / f"disputes_{split}.jsonl.xz", labels)

    validated = train_dispute(tmp_path, tmp_path / "weights.npz")
    models = load_models(tmp_path / "weights.npz")
    measures = measure_dispute(
        [row for row, _ in cases],
        [label for row, label in cases if row["split"] == "dev"],
        lambda decision: read_dispute(*parse(decision), models)[0],
    )

    assert validated["cases"] == 96
    assert (measures["cases"], measures["case_type"], measures["flipped"]) == (16, 1, 0)
    assert measures["winner"] >= 0.75


def test_missing_weights_are_reported(tmp_path):
    with pytest.raises(DispositiveError, match="invalid_model"):
        load_models(tmp_path / "weights.npz")


def test_a_mixed_result_agrees_with_the_supreme_court_database_only_if_it_says_in_part():
    measures = score_against_people(
        [
            (Dispute(winner="mixed", winner_sentence="Affirmed in part."), {"partyWinning": 1}),
            (Dispute(winner="mixed", winner_sentence="Vacated."), {"partyWinning": 1}),
            (Dispute(winner="petitioner"), {"partyWinning": 0}),
            (Dispute(), {"partyWinning": 0}),
        ]
    )

    assert (measures["scdb_winner"], measures["scdb_flipped"]) == (0.25, 0.25)
