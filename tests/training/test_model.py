import json

import numpy as np
import pytest
import torch
from click.testing import CliRunner

from dispositive.cli import main
from dispositive.core.errors import DispositiveError
from dispositive.models.encoder import Encoder
from dispositive.models.info import read_info
from dispositive.models.training import fit, metrics
from dispositive.models.training.graph import export_encoder
from dispositive.models.training.labelled import read_labelled
from dispositive.models.training.network import Network


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def train(labelled_file, tiny_base, out):
    return run("train", "model", labelled_file, "--base", tiny_base, "--epochs", 4, "--out", out)


@pytest.fixture(scope="module")
def trained(labelled_file, tiny_base, tmp_path_factory):
    out = tmp_path_factory.mktemp("model")
    assert train(labelled_file, tiny_base, out).exit_code == 0
    return out


def test_a_trained_model_describes_itself_and_has_learned(trained, labelled_file, tmp_path):
    info = read_info(trained)
    assert (info.name, info.data.split(" (")[0]) == ("custom", "10 labelled cases")
    assert info.encoder_id != read_info().encoder_id
    result = run(
        "evaluate", labelled_file, "--model", trained, "--json", "--plot", tmp_path / "a.png"
    )
    measures = json.loads(result.stdout)["sentences"]
    # One answer for every sentence would score at most 0.25 and 0.05.
    assert measures["side_macro_f1"] > 0.35
    assert measures["role_macro_f1"] > 0.12
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_a_stopped_run_resumes_and_ends_with_the_same_model(
    trained, labelled_file, tiny_base, tmp_path, monkeypatch
):
    steps, loss = [], fit._loss

    def stopped_once(*arguments):
        steps.append(None)
        if len(steps) == 22:  # in the third epoch of nine cases
            raise KeyboardInterrupt
        return loss(*arguments)

    monkeypatch.setattr(fit, "_loss", stopped_once)
    assert train(labelled_file, tiny_base, tmp_path).exit_code == 1
    assert not (tmp_path / "model.json").exists()
    assert train(labelled_file, tiny_base, tmp_path).exit_code == 0
    assert len(steps) == 22 + 2 * 9
    assert read_info(tmp_path) == read_info(trained)


def test_the_int8_graph_agrees_with_pytorch(tiny_base, tmp_path):
    network = Network(tiny_base, layers=2).eval()
    for weights in network.bert.encoder.parameters():  # so that every layer counts
        weights.data += 0.2 * torch.randn(weights.shape, generator=torch.Generator().manual_seed(1))
    export_encoder(network.bert, tmp_path / "encoder.onnx")
    ids = [[101, *range(2000, 2000 + length)] for length in (4, 19, 9)]
    ours = torch.from_numpy(Encoder(tmp_path / "encoder.onnx")(ids))
    theirs = network.encode(ids).cpu()
    assert torch.cosine_similarity(ours - ours.mean(0), theirs - theirs.mean(0)).min() > 0.98


def test_evaluation_scores_the_text_and_not_the_labels(labelled_file, tmp_path):
    assert (
        json.loads(run("evaluate", labelled_file, "--json").stdout)["sentences"]["side_macro_f1"]
        == 1
    )
    swap = {"petitioner": "respondent", "respondent": "petitioner"}
    cases = [json.loads(line) for line in labelled_file.read_text().splitlines()]
    lines = [json.dumps(c | {"winner": swap[c["winner"]]}) for c in cases if c["winner"] in swap]
    (tmp_path / "swapped.jsonl").write_text("\n".join(lines))
    measures = json.loads(run("evaluate", tmp_path / "swapped.jsonl", "--json").stdout)["sentences"]
    assert (measures["winner"], measures["four_class_accuracy"]) == (0, 0)


CASE = {
    "id": 1,
    "text": "We affirm.",
    "sentences": [{"start": 0, "end": 10, "role": "D", "side": "-"}],
}


def test_labels_may_be_codes_or_names_in_any_case(tmp_path):
    named = CASE | {
        "sentences": [{"start": 0, "end": 10, "role": "Disposition", "side": "RESPONDENT"}]
    }
    (tmp_path / "a.jsonl").write_text(f"\ufeff{json.dumps(CASE)}\r\n\r\n{json.dumps(named)}\r\n")
    first, second = read_labelled(tmp_path / "a.jsonl")
    assert first == second


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{not json", "line 2"),
        (json.dumps({"id": "a", "sentences": CASE["sentences"]}), "line 2: text: .*--corpus"),
        (json.dumps(CASE | {"text": "Short."}), "line 2: .*outside the text"),
        (json.dumps(CASE).replace('"D"', '"Z"'), r"line 2: sentences\.0\.role"),
    ],
)
def test_a_bad_labelled_file_names_the_line_and_the_fault(tmp_path, line, message):
    (tmp_path / "a.jsonl").write_text(f"{json.dumps(CASE)}\n{line}\n")
    with pytest.raises(DispositiveError, match=message):
        read_labelled(tmp_path / "a.jsonl")


def test_the_measures_agree_with_scikit_learn():
    from sklearn.metrics import accuracy_score, f1_score

    truth, guess = np.random.default_rng(0).integers(5, size=(2, 200))
    assert metrics.accuracy(truth, guess) == pytest.approx(accuracy_score(truth, guess))
    assert metrics.macro_f1(truth, guess) == pytest.approx(f1_score(truth, guess, average="macro"))
    assert metrics.calibration_error([0.9, 0.9, 0.5, 0.5], [1, 0, 1, 0]) == pytest.approx(0.2)
