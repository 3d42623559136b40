"""The GPU's code, run on PyTorch's CPU device."""

import os
import subprocess
import sys

import numpy as np
import pytest
import torch

from benchmarks.gpu import agreement
from dispositive.core.case import Decision
from dispositive.demo import CASES
from dispositive.models.analyzer import Analyzer
from dispositive.models.encoder import Encoder
from dispositive.models.info import DEFAULT_MODEL
from dispositive.workers import gpus

GRAPH = DEFAULT_MODEL / "encoder.onnx"


def sentences(count):
    chance = np.random.default_rng(0)
    return [chance.integers(1000, 9000, chance.integers(1, 81)).tolist() for _ in range(count)]


def test_pytorch_gives_the_demo_cases_the_labels_of_the_int8_graph(analyzer, caplog):
    decisions = [Decision(path.read_text(encoding="utf-8")) for path in sorted(CASES.iterdir())]
    ours, theirs = (list(map(one.analyze, decisions)) for one in (Analyzer(device="cpu"), analyzer))
    assert "now uses the CPU" not in caplog.text
    assert agreement(ours, theirs)["all"] >= 0.99


def test_a_case_that_takes_several_passes_keeps_its_rows_in_order():
    ids, on_device = sentences(230), Encoder(GRAPH, device="cpu")
    ours, theirs = on_device(ids), Encoder(GRAPH)(ids)
    assert on_device.device == "cpu"
    assert torch.cosine_similarity(torch.tensor(ours), torch.tensor(theirs)).min() > 0.995


def test_the_cpu_takes_over_from_a_gpu_that_fails(caplog):
    ids, absent = sentences(5), Encoder(GRAPH, device="cuda:99")
    assert np.array_equal(absent(ids), Encoder(GRAPH)(ids))
    assert absent.device is None
    assert "cuda:99 failed" in caplog.text


@pytest.fixture
def driver(tmp_path, monkeypatch):
    (tmp_path / "nvidia-smi").touch(mode=0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)


@pytest.mark.parametrize(
    ("count", "devices"),
    [(0, [None] * 3), (1, ["cuda:0"] * 3), (2, ["cuda:0", "cuda:1", "cuda:0"])],
)
def test_a_machines_processes_take_its_gpus_in_turn(driver, monkeypatch, count, devices):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: count > 0)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: count)
    assert [gpus.device_for(number) for number in range(3)] == devices


def test_a_gpu_can_be_left_alone(driver, monkeypatch):
    assert gpus.has_driver()
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    assert not gpus.has_driver()


def test_without_a_gpu_a_worker_never_imports_pytorch(tmp_path):
    program = (
        "import sys; from dispositive.workers import worker as w;"
        "w.Analyzer(device=w.device_for(0)).analyze(w.Decision('We affirm.'));"
        "print(sorted({'torch', 'onnx'} & set(sys.modules)))"
    )
    environment = os.environ | {"PATH": str(tmp_path)}
    assert subprocess.check_output([sys.executable, "-c", program], env=environment) == b"[]\n"
