"""The peer's encoder, all-MiniLM-L6-v2, on each back end that might be the fastest here."""

import os
import time
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from dispositive.models.encoder import Encoder
from dispositive.models.neighbours import Floats, unit
from dispositive.models.tokens import batches

NAME = "sentence-transformers/all-MiniLM-L6-v2"
MAX_TOKENS = 128  # half its default, in its favour

Embed = Callable[[Sequence[str]], Floats]
Run = Callable[[Sequence[list[int]]], Floats]


def export(folder: Path) -> None:
    """Write the model for both runtimes."""
    import torch
    from sentence_transformers import SentenceTransformer

    from dispositive.models.training.graph import export_encoder

    model = SentenceTransformer(NAME, device="cpu")
    model.tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    bert = model[0].auto_model
    export_encoder(bert, folder / "int8.onnx")

    class Pooled(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.bert = bert

        def forward(self, ids: torch.Tensor) -> torch.Tensor:
            real = (ids > 0).float()
            hidden = self.bert(ids, attention_mask=(real[:, None, None, :] - 1) * 1e4)[0]
            return torch.sum(hidden * real[..., None], 1) / real.sum(1, keepdim=True)

    example = (torch.tensor([[101, 7, 0]] * 2),)
    axes = {"ids": [0, 1]}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            Pooled().eval(),
            example,
            folder / "float.onnx",
            input_names=["ids"],
            dynamic_axes=axes,
            dynamo=False,
        )


def _onnx(folder: Path, budget: int) -> Run:
    return partial(Encoder(folder / "int8.onnx"), budget=budget)


def _openvino(folder: Path, budget: int) -> Run:
    os.environ.setdefault("OPENVINO_TELEMETRY_OPTOUT", "1")  # importing it reports to Intel
    import openvino

    # It picks bf16 by itself where the processor has it.
    settings = {"INFERENCE_NUM_THREADS": 1, "ENABLE_CPU_PINNING": False}
    compiled = openvino.Core().compile_model(folder / "float.onnx", "CPU", settings)

    def run(sentences: Sequence[list[int]]) -> Floats:
        pooled = np.empty((len(sentences), 384), np.float32)
        for rows, ids in batches(sentences, budget):
            pooled[rows] = compiled(ids)[0]
        return pooled

    return run


BACK_ENDS = {
    f"{name}, {budget} tokens a batch": partial(build, budget=budget)
    for name, build in (("ONNX Runtime, fused int8", _onnx), ("OpenVINO", _openvino))
    for budget in (256, 1024)
}


def load(folder: Path, back_end: str) -> Embed:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    run = BACK_ENDS[back_end](folder)
    return lambda texts: unit(
        run([found.ids for found in tokenizer.encode_batch_fast(list(texts))])
    )


def fastest_for_queries(folder: Path, queries: Sequence[str]) -> str:
    """One short text at a time may suit another back end than batches do."""

    def seconds(name: str) -> float:
        embed = load(folder, name)
        embed(queries)
        start = time.perf_counter()
        for query in queries:
            embed([query])
        return time.perf_counter() - start

    return min(BACK_ENDS, key=seconds)


def speeds(folder: Path, sentences: Sequence[str]) -> dict[str, float]:
    """Each back end's sentences a second on one core, once warm."""
    measured = {}
    for name in BACK_ENDS:
        embed = load(folder, name)
        embed(sentences)
        start = time.perf_counter()
        embed(sentences)
        measured[name] = len(sentences) / (time.perf_counter() - start)
    return measured
