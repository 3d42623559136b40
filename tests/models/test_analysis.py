import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner

import dispositive
from dispositive.cli import main
from dispositive.core.case import Decision, Party
from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.vocabulary import compose_label, is_critical
from dispositive.demo import CASES
from dispositive.models.analyzer import Analyzer
from dispositive.models.info import DEFAULT_MODEL

FICTIONAL = """\
UNITED STATES COURT OF APPEALS FOR THE FOURTH CIRCUIT

Ines Varlow, Plaintiff-Appellant, v. Quarry Lane Foods, Inc., Defendant-Appellee.

HOLT, Circuit Judge:

Ines Varlow sued her employer, Quarry Lane Foods, for retaliation under Title VII. The district
court granted summary judgment to Quarry Lane, and Varlow appeals.

Varlow argues that the timing of her dismissal is enough to prove retaliation. We disagree. Varlow
offered no evidence that the manager who dismissed her knew of her complaint. We hold that Varlow
failed to establish causation, and that Quarry Lane was entitled to summary judgment.

The judgment of the district court is affirmed.

MARSH, Circuit Judge, dissenting:

A reasonable jury could easily find that Quarry Lane retaliated against Varlow. I would reverse.
"""


def sentence(case, opening):
    return next(s for s in case.sentences if s.text.startswith(opening))


@pytest.mark.parametrize(
    ("opening", "part", "role", "side", "label", "critical"),
    [
        ("We hold", "majority", "holding", "respondent", "lose_negative", True),
        ("Varlow argues", "majority", "argument", "petitioner", "lose_positive", False),
        ("The judgment of", "majority", "disposition", "respondent", "lose_negative", True),
        ("A reasonable jury", "dissent", None, "petitioner", "lose_positive", False),
        ("UNITED STATES COURT", "head", "boilerplate", "neutral", None, False),
    ],
)
def test_each_sentence_says_who_speaks_and_whom_it_helps(
    opening, part, role, side, label, critical
):
    found = sentence(dispositive.analyze(FICTIONAL), opening)
    assert (found.part, found.side, found.label, found.critical) == (part, side, label, critical)
    assert role in (None, found.role)


def test_the_holding_outweighs_the_losing_argument_and_the_bare_order():
    case = dispositive.analyze(FICTIONAL)
    assert (case.winner, case.winner_sentence) == (
        "respondent",
        sentence(case, "The judgment").text,
    )
    for lesser in "Varlow argues", "The judgment of":
        assert sentence(case, "We hold").salience > sentence(case, lesser).salience


def test_what_the_caller_knows_wins_over_the_reading():
    case = dispositive.analyze(FICTIONAL, id="mine", name="V. v. Q.", winner="mixed")
    assert (case.id, case.name, case.winner) == ("mine", "V. v. Q.", "mixed")
    assert {s.label for s in case.sentences} == {None}


@pytest.mark.parametrize(
    ("winner", "side", "role", "label", "critical"),
    [
        ("petitioner", "petitioner", "fact", "win_positive", True),
        ("petitioner", "respondent", "holding", "win_negative", False),
        ("respondent", "respondent", "law", "lose_negative", True),
        ("respondent", "petitioner", "argument", "lose_positive", False),
        ("petitioner", "neutral", "holding", None, False),
        ("mixed", "respondent", "holding", None, True),
        ("mixed", "respondent", "reasoning", None, False),
        ("unknown", "petitioner", "holding", None, False),
    ],
)
def test_the_four_classes_come_from_the_winner_and_the_side(winner, side, role, label, critical):
    assert (compose_label(winner, side), is_critical(winner, side, role)) == (label, critical)


def test_labels_and_vectors_do_not_depend_on_what_was_analysed_before(analyzer):
    first = Analyzer().analyze(Decision(FICTIONAL))
    analyzer.analyze(Decision((CASES / "quill-v-halberd-foods.txt").read_text()))
    again = analyzer.analyze(Decision(FICTIONAL))
    assert again.case == first.case
    assert np.array_equal(again.vectors, first.vectors)
    assert all(
        sum(s.side_probabilities.values()) == pytest.approx(1, abs=1e-3)
        for s in again.case.sentences
    )


def test_a_query_is_nearer_to_its_subject_than_to_another(analyzer):
    query, near, far = analyzer.embed(
        [
            "worker fired for complaining",
            "The employee was discharged in retaliation for her protest.",
            "The patent claim would have been obvious over the prior art.",
        ]
    ).astype(int)
    assert query @ near > 2 * (query @ far)
    assert np.array_equal(analyzer.embed(["worker fired for complaining"])[0], query)


def test_a_lawyers_own_argument_is_read_from_her_clients_side(analyzer):
    text = "The defendant is entitled to judgment because the plaintiff failed to prove damages."
    sides = [
        analyzer.analyze_argument(text, Party(trial_role=role)).case.sentences[0].side
        for role in ("defendant", "plaintiff")
    ]
    assert sides == ["petitioner", "respondent"]


@pytest.mark.parametrize("text", ["Affirmed.", "♠ ♣ [PAD] [CLS] \u200b", "§" * 5000, "判决如下。"])
def test_odd_text_gets_finite_numbers(analyzer, text):
    analysis = analyzer.analyze(Decision(f"{text} It is so."))
    assert np.isfinite(analysis.role_probabilities).all()
    assert np.abs(analysis.vectors).sum(-1).all()


def test_empty_text_is_refused():
    with pytest.raises(DispositiveError) as refusal:
        dispositive.analyze(" \n")
    assert refusal.value.problem is Problem.not_a_decision


def test_a_model_in_another_format_is_refused(tmp_path):
    info = json.loads((DEFAULT_MODEL / "model.json").read_text())
    (tmp_path / "model.json").write_text(json.dumps(info | {"format": 99}))
    with pytest.raises(DispositiveError, match="its format is 99"):
        Analyzer(tmp_path)


def test_a_model_with_a_missing_file_is_refused(tmp_path):
    shutil.copy(DEFAULT_MODEL / "model.json", tmp_path)
    with pytest.raises(DispositiveError, match=r"encoder\.onnx"):
        Analyzer(tmp_path)


def test_the_shipped_weights_stay_within_30_megabytes():
    files = [*DEFAULT_MODEL.iterdir(), *DEFAULT_MODEL.parent.glob("dispute/*.npz")]
    assert sum(file.stat().st_size for file in files) < 30e6


def test_the_command_prints_a_line_a_case_and_names_what_it_could_not_read(tmp_path):
    lines = [
        json.dumps({"id": "a", "text": FICTIONAL}),
        "{broken",
        json.dumps({"id": "b", "text": FICTIONAL}),
    ]
    (tmp_path / "cases.jsonl").write_text("\n".join(lines))
    result = CliRunner().invoke(main, ["analyze", str(tmp_path), "--json"])
    cases = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(case["id"], case["winner"]) for case in cases] == [
        ("a", "respondent"),
        ("b", "respondent"),
    ]
    assert result.exit_code == 1
    assert "cases.jsonl, line 2" in result.stderr


def test_the_command_shows_the_result_and_keeps_the_dissent_out_of_the_key_sentences(tmp_path):
    (tmp_path / "varlow.txt").write_text(FICTIONAL)
    shown = CliRunner().invoke(main, ["analyze", str(tmp_path)]).stdout
    assert "We hold that Varlow" in shown
    assert "A reasonable jury" not in shown


def test_analysis_needs_no_training_library():
    code = "import sys, dispositive; dispositive.analyze('We affirm.'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "sklearn", "spacy", "elasticsearch"} & set(loaded)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_analysis_is_a_spacy_component(line_end):
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("dispositive")
    doc = nlp(FICTIONAL.replace("\n", line_end))
    assert doc._.case["winner"] == "respondent"
    holding = next(span for span in doc.spans["dispositive"] if span.text.startswith("We hold"))
    assert holding.text.endswith("entitled to summary judgment.")
    assert (holding.label_, holding._.side, holding._.critical) == ("holding", "respondent", True)
    assert not nlp("").spans["dispositive"]
