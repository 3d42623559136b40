"""How a saved model describes itself."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from dispositive.core.errors import DispositiveError, Problem

FORMAT = 1
DEFAULT_MODEL = Path(__file__).parent / "default"
FILES = ("encoder.onnx", "context.onnx", "vectors.npz", "neighbours.npz", "vocab.txt")


@dataclass(frozen=True, kw_only=True)
class Interpolation:
    """How much of one label comes from the neighbours. `lam` is the model's share."""

    variant: str = "prototypes"
    lam: float = 1.0
    k: int = 8
    temperature: float = 0.1


@dataclass(frozen=True, kw_only=True)
class ModelInfo:
    name: str
    data: str  # what it was trained on
    base: str  # the pretrained encoder that it started from
    encoder_id: str  # a digest of all that decides the search vectors
    dimensions: int
    role: Interpolation
    side: Interpolation
    salience_slope: float  # with the shift, turns the network's log-odds into calibrated ones
    salience_shift: float
    format: int = FORMAT

    def save(self, folder: Path) -> None:
        (folder / "model.json").write_text(json.dumps(asdict(self), indent=2) + "\n")


def read_info(model: Path | None = None) -> ModelInfo:
    """Describe the model in a folder, or the shipped one, without loading it."""
    path = (model or DEFAULT_MODEL) / "model.json"
    try:
        fields = json.loads(path.read_bytes())
        if fields["format"] != FORMAT:
            raise ValueError(f"its format is {fields['format']}, and this release reads {FORMAT}")
        if missing := [name for name in FILES if not path.with_name(name).is_file()]:
            raise ValueError(f"its folder lacks {', '.join(missing)}")
        tuned = {label: Interpolation(**fields[label]) for label in ("role", "side")}
        return ModelInfo(**fields | tuned)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise DispositiveError(
            Problem.invalid_model,
            f"{path} is not a usable model ({error}). Name a folder that `dispositive train` "
            "wrote, or leave the setting out to use the shipped model.",
        ) from error
