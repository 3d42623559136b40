import itertools
import json
import math
from collections import Counter

import numpy as np
import pytest
import torch
from click.testing import CliRunner

from dispositive.cli import main
from dispositive.core.vocabulary import LABELS
from dispositive.models.training.interpolation import Labelled, tune
from dispositive.models.training.losses import opposite_class_loss
from dispositive.models.training.papers import critical_sentences as first
from dispositive.models.training.papers.hierarchical import Crf, WordReader
from dispositive.models.training.papers.neighbours import Document, choose_splits

EXAMPLES = [
    first.Example(f"case {label // 2}-{n % 6}", f"sentence {n} of class {label}", label)
    for label, count in enumerate((60, 70, 200, 130))
    for n in range(count)
]


def test_the_opposite_class_loss_is_the_papers_formula():
    p = [0.1, 0.2, 0.3, 0.4]
    loss = opposite_class_loss(torch.tensor([p]).log(), torch.tensor([1]), first.class_weights(4))
    assert loss == pytest.approx(-math.log(0.9) - 4 * math.log(0.7) - 4 * math.log(0.6))


def test_the_loss_stays_finite_for_a_certain_wrong_answer():
    logits = torch.tensor([[0.0, 0, 500, 0]], requires_grad=True)
    opposite_class_loss(logits, torch.tensor([0]), first.class_weights(4)).backward()
    assert logits.grad.isfinite().all()
    assert logits.grad[0, 2] > 0


def test_the_papers_split_has_its_class_counts_and_ours_keeps_cases_apart():
    train, validation, test = first.split(EXAMPLES, first.Run("sentence"))
    assert (
        Counter(e.label for e in test)
        == Counter(e.label for e in validation)
        == {0: 25, 1: 25, 2: 70, 3: 50}
    )
    assert Counter(e.label for e in first.balance(train, first.Run())) == dict.fromkeys(
        range(4), 60
    )
    assert len(first.balance(train, first.Run(sampling="under"))) == 40
    cases = [{e.case for e in part} for part in first.split(EXAMPLES, first.Run("case"))]
    assert all(cases)
    assert not any(a & b for a, b in itertools.combinations(cases, 2))


def test_the_first_papers_recipe_prints_its_figures_beside_the_published_ones(tiny_base, tmp_path):
    rows = [{"case": e.case, "sentence": e.text, "label": LABELS[e.label]} for e in EXAMPLES]
    (tmp_path / "data.jsonl").write_text("\n".join(map(json.dumps, rows)))
    options = f"--encoder {tiny_base} --epochs 1 --split sentence --weight 4 --out {tmp_path}"
    result = CliRunner().invoke(main, f"train critical-sentences {tmp_path}/data.jsonl {options}")
    assert "74.12 / 73.62" in result.stdout


def test_the_crf_agrees_with_adding_up_every_path():
    torch.manual_seed(0)
    crf, emissions = Crf(3), torch.randn(5, 3)
    crf.transitions.data = torch.randn(3, 3)
    paths = torch.tensor(list(itertools.product(range(3), repeat=5)))
    chances = torch.stack([(-5 * crf.loss(emissions, path)).exp() for path in paths]).detach()
    assert float(chances.sum()) == pytest.approx(1, abs=1e-4)
    assert float(crf.marginals(emissions)[3, 1]) == pytest.approx(
        float(chances[paths[:, 3] == 1].sum()), abs=1e-4
    )


@pytest.mark.parametrize("variant", ["knn", "prototype", "prototypes"])
def test_the_search_trusts_neighbours_only_where_they_help(variant):
    labels = np.arange(80) % 2
    keys = (5 * labels[:, None] + np.random.default_rng(0).normal(size=(80, 4))).astype(np.float32)
    right = Labelled(keys, np.eye(2, dtype=np.float32)[labels], labels)
    blind = Labelled(keys, np.tile(np.float32([0.7, 0.3]), (80, 1)), labels)
    assert tune(variant, right, right).how.lam == 1
    tuned = tune(variant, blind, blind)
    assert (tuned.how.lam, tuned.macro_f1) == (0.7, 1)


def test_transfer_trains_on_federal_courts_and_tests_on_state_courts():
    documents = [Document([], [], system) for system in ["federal", "state", "unresolved"] * 3]
    [(train, validation, test)] = choose_splits(documents, [], 5, transfer=True, seed=0)
    assert (sorted([*train, *validation]), test) == ([0, 3, 6], [1, 4, 7])


def test_a_sentence_is_read_alike_whatever_the_length_of_those_beside_it():
    torch.manual_seed(0)
    reader, short, long = WordReader(4, torch.nn.Dropout(0)), torch.randn(2, 4), torch.randn(9, 4)
    assert torch.allclose(reader([short])[0], reader([short, long])[0], atol=1e-6)


@pytest.mark.parametrize("size", ["", "--full"])
def test_the_second_papers_recipe_compares_every_variant(tiny_base, labelled_file, tmp_path, size):
    options = f"--encoder {tiny_base} --epochs 2 --folds 1 --contrastive --prototypes 2 {size}"
    options += f" --out {tmp_path}"
    result = CliRunner().invoke(main, f"train neighbours {labelled_file} {options}")
    rows = [line.split() for line in result.stdout.splitlines()[1:5]]
    assert [row[0] for row in rows] == ["baseline", "knn", "prototype", "prototypes"]
    assert all(0 < float(row[1]) <= 100 for row in rows)
