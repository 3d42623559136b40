"""Calibrate the context layer, and write it for ONNX Runtime."""

import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from scipy import optimize
from torch import Tensor, nn

from dispositive.models.classifier import log_odds
from dispositive.models.neighbours import Floats, Integers
from dispositive.models.training.examples import UNLABELLED, Example
from dispositive.models.training.graph import quantize
from dispositive.models.training.network import ContextLayer


class Calibrated(nn.Module):
    """The context layer with a temperature on each output: the fields of `Scores`, in order."""

    def __init__(self, layer: ContextLayer, temperatures: Sequence[float]) -> None:
        super().__init__()
        self.layer = layer
        self.role, self.side, self.argument = temperatures

    def forward(self, pooled: Tensor, features: Tensor) -> tuple[Tensor, ...]:
        logits, _, argument, context = self.layer(pooled, features)
        return (
            (logits.role / self.role).softmax(-1),
            (logits.side / self.side).softmax(-1),
            logits.key.sigmoid(),
            nn.functional.normalize(context),
            (argument.side / self.argument).softmax(-1),
        )


def best_temperature(logits: Tensor, labels: Tensor) -> float:
    def loss(temperature: float) -> float:
        return float(
            nn.functional.cross_entropy(logits / temperature, labels, ignore_index=UNLABELLED)
        )

    return float(min(np.arange(0.5, 4, 0.05), key=loss))


def fit_salience(claimed: Floats, keys: Integers) -> tuple[float, float]:
    """Platt's slope and shift. A faint pull towards no change keeps a small set's finite."""
    x, signs = log_odds(claimed[keys != UNLABELLED]), 2 * keys[keys != UNLABELLED] - 1

    def loss(line: Floats) -> float:
        pull = (line[0] - 1) ** 2 + line[1] ** 2
        return float(np.logaddexp(0, -signs * (line[0] * x + line[1])).sum() + pull)

    slope, shift = optimize.minimize(loss, [1, 0], method="Nelder-Mead").x
    return round(float(slope), 3), round(float(shift), 3)


@torch.no_grad()
def export_layer(
    layer: ContextLayer, held_out: Sequence[tuple[Example, Floats]], path: Path
) -> None:
    """`held_out` pairs each case that the weights never saw with its encoder outputs."""
    layer = layer.cpu().eval()
    inputs = [(torch.from_numpy(p), torch.from_numpy(e.features())) for e, p in held_out]
    outputs = [layer(*case) for case in inputs]
    roles = torch.from_numpy(np.concatenate([e.role for e, _ in held_out]))
    sides = torch.from_numpy(np.concatenate([e.side for e, _ in held_out]))
    temperatures = [
        best_temperature(torch.cat([output.in_context.role for output in outputs]), roles),
        best_temperature(torch.cat([output.in_context.side for output in outputs]), sides),
        best_temperature(torch.cat([output.argument.side for output in outputs]), sides),
    ]
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            Calibrated(layer, temperatures).eval(),
            inputs[0],
            path,
            input_names=["pooled", "features"],
            dynamic_axes={"pooled": [0], "features": [0]},
            dynamo=False,  # the newer exporter unrolls an LSTM to one length
        )
    quantize(path, ["LSTM"])
