"""The model card's picture."""

from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from dispositive.core.vocabulary import LABELS


def plot(measures: dict[str, Any], path: Path) -> None:
    """The four classes' confusion matrix beside the calibration of each probability."""
    figure = Figure(figsize=(10.5, 4.2), layout="constrained")
    matrix, curves = figure.subplots(1, 2, width_ratios=(5, 4))

    counts = np.array(measures["four_class_confusion"])
    shares = counts / np.maximum(counts.sum(1, keepdims=True), 1)
    matrix.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for (row, column), count in np.ndenumerate(counts):
        colour = "white" if shares[row, column] > 0.5 else "black"
        matrix.text(column, row, f"{count:,}", ha="center", va="center", color=colour)
    names = [label.replace("_", "\n") for label in LABELS]
    matrix.set_xticks(range(5), [*names, "no single\nwinner"])
    matrix.set_yticks(range(4), names)
    matrix.set(title="Four classes", xlabel="our answer", ylabel="label")

    curves.plot([0, 1], [0, 1], color="0.8", linewidth=1)
    for name, bins in measures["reliability"].items():
        points = [(claimed, right) for claimed, right, count in bins if count >= 20]
        curves.plot(*zip(*points, strict=True), marker="o", label=name)
    curves.set(title="Calibration", xlabel="stated probability", ylabel="share that were right")
    curves.legend(frameon=False)
    figure.savefig(path, dpi=100)
