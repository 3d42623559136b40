"""The full-depth encoder's vectors, which the shallow one learns to imitate."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sentence_transformers import SentenceTransformer
from tqdm import tqdm

from dispositive.models.encoder import Encoder
from dispositive.models.neighbours import Floats, unit
from dispositive.models.tokens import MAX_TOKENS
from dispositive.models.training.graph import export_encoder


class Teacher:
    """A pretrained sentence encoder on the same fused int8 path that we serve on."""

    def __init__(self, base: str, work: Path, threads: int = 1) -> None:
        model = SentenceTransformer(base, device="cpu")
        export_encoder(model[0].auto_model, work / "teacher.onnx")
        self._encoder = Encoder(work / "teacher.onnx", threads)
        self._tokenizer = model.tokenizer
        self._base, self._work = base, work

    def __call__(self, texts: Sequence[str]) -> Floats:
        ids = self._tokenizer(list(texts), truncation=True, max_length=MAX_TOKENS) if texts else {}
        return unit(self._encoder(ids.get("input_ids", [])))

    def by_case(self, cases: Sequence[Sequence[str]]) -> list[Floats]:
        """Vectors for each case's texts, kept in the work folder for the next run."""
        cache = self._work / f"{hashlib.sha256(repr((self._base, cases)).encode()).hexdigest()}.npy"
        if not cache.exists():
            vectors = [self(texts) for texts in tqdm(cases, "Full encoder", unit="case")]
            np.save(cache, np.concatenate(vectors).astype(np.float16))
        return np.split(np.load(cache).astype(np.float32), np.cumsum([len(c) for c in cases])[:-1])
