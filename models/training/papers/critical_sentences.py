"""Jayasinghe et al., "Critical Sentence Identification in Legal Cases", as published."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Pooling, Transformer
from torch import Tensor, nn
from tqdm import tqdm

from dispositive.core.vocabulary import LABELS
from dispositive.models.training.losses import opposite_class_loss
from dispositive.models.training.metrics import accuracy, macro_f1
from dispositive.models.training.records import records

# The paper's accuracy and macro-F1 with over-sampling, by W; 0 stands for cross-entropy.
PUBLISHED: dict[float, tuple[float, float]] = {
    0: (68.82, 67.86),
    1: (72.94, 70.39),
    4: (74.12, 73.62),
    6: (75.29, 73.24),
    8: (71.18, 70.67),
}
HELD_OUT = (25, 25, 70, 50)  # sentences of each class in validation, and again in test
BATCH = 32


@dataclass(frozen=True)
class Example:
    case: str
    text: str
    label: int | None  # None for a neutral sentence


@dataclass(frozen=True)
class Run:
    split: Literal["sentence", "case"] = "sentence"
    weight: float | None = 4.0  # W; None trains with cross-entropy
    sampling: Literal["over", "under"] = "over"
    epochs: int = 8
    encoder: str = "google-bert/bert-base-cased"
    seed: int = 0

    @property
    def name(self) -> str:
        loss = "cross-entropy" if self.weight is None else f"W={self.weight:g}"
        return f"{self.split}-{loss}-{self.sampling}-{self.epochs}-{self.seed}"


def read_examples(path: Path) -> list[Example]:
    index: dict[str, int] = {name: i for i, name in enumerate(LABELS)}
    return [Example(row["case"], row["sentence"], index.get(row["label"])) for row in records(path)]


def class_weights(weight: float) -> Tensor:
    """0 for the true class, 1 for its sibling, W for the two with the opposite outcome."""
    same_outcome = torch.arange(4)[:, None] // 2 == torch.arange(4) // 2
    return torch.where(same_outcome, 1.0, weight) - torch.eye(4)


def split(examples: Sequence[Example], run: Run) -> tuple[list[Example], ...]:
    """Train, validation and test: the paper's draw by sentence, or whole cases."""
    rng = random.Random(run.seed)
    sided = [e for e in examples if e.label is not None]
    validation: list[Example] = []
    test: list[Example] = []
    if run.split == "sentence":
        for label, count in enumerate(HELD_OUT):
            drawn = rng.sample([e for e in sided if e.label == label], 2 * count)
            validation += drawn[:count]
            test += drawn[count:]
    else:
        for outcome in ((0, 1), (2, 3)):
            cases = sorted({e.case for e in sided if e.label in outcome})
            count = max(1, round(len(cases) / 6))
            chosen = rng.sample(cases, 2 * count)
            validation += [e for e in sided if e.case in chosen[:count]]
            test += [e for e in sided if e.case in chosen[count:]]
    held = {*validation, *test}
    return [e for e in sided if e not in held], validation, test


def balance(train: Sequence[Example], run: Run) -> list[Example]:
    """Repeat every class up to the largest, or cut it down to the smallest."""
    rng = random.Random(run.seed)
    classes = [[e for e in train if e.label == label] for label in range(len(LABELS))]
    size = (max if run.sampling == "over" else min)(map(len, classes))
    return [e for c in classes for e in c * (size // len(c)) + rng.sample(c, size % len(c))]


class Classifier(nn.Module):
    """BERT, mean pooling and one dense layer."""

    def __init__(self, encoder: str) -> None:
        super().__init__()
        words = Transformer(encoder, max_seq_length=128)
        width = words.get_embedding_dimension()
        self.encoder = SentenceTransformer(modules=[words, Pooling(width, "mean")])
        self.dense = nn.Linear(width, len(LABELS), device=self.encoder.device)

    def forward(self, examples: Sequence[Example]) -> Tensor:
        device = self.encoder.device
        tokens = self.encoder.tokenizer(
            [e.text for e in examples], padding=True, truncation=True, return_tensors="pt"
        ).to(device)
        with torch.autocast(device.type, torch.bfloat16):
            pooled = self.encoder(dict(tokens))["sentence_embedding"]
        logits: Tensor = self.dense(pooled.float())
        return logits

    @torch.no_grad()
    def probabilities(self, examples: Sequence[Example]) -> np.ndarray:
        self.eval()
        order = np.argsort([len(e.text) for e in examples])
        chunks = [order[i : i + BATCH] for i in range(0, len(order), BATCH)]
        logits = torch.cat([self([examples[i] for i in chunk]) for chunk in chunks])
        return logits.softmax(-1).cpu().numpy()[np.argsort(order)]


def _batches(train: list[Example], rng: random.Random) -> Iterator[list[Example]]:
    """Shuffled batches of like length, so that little time goes on padding."""
    ordered = sorted(train, key=lambda e: len(e.text) * rng.uniform(0.85, 1.15))
    starts = range(0, len(ordered), BATCH)
    return (ordered[i : i + BATCH] for i in rng.sample(starts, len(starts)))


def _scores(model: Classifier, examples: Sequence[Example]) -> dict[str, float]:
    truth, guess = np.array([e.label for e in examples]), model.probabilities(examples).argmax(-1)
    return {"accuracy": 100 * accuracy(truth, guess), "macro_f1": 100 * macro_f1(truth, guess)}


def _confidence(model: Classifier, examples: Sequence[Example]) -> float:
    """The mean probability of the likeliest class: 0.25 if the model leans to none."""
    return float(model.probabilities(examples).max(-1).mean()) if examples else float("nan")


def train(examples: Sequence[Example], run: Run, out: Path) -> dict[str, float]:
    """Test figures of the epoch that is best on validation. Resumes from `out`."""
    out.mkdir(parents=True, exist_ok=True)
    result, checkpoint = out / f"{run.name}.json", out / f"{run.name}.pt"
    if result.exists():
        return dict(json.loads(result.read_text()))
    torch.manual_seed(run.seed)
    training, validation, test = split(examples, run)
    neutral = [e for e in examples if e.label is None]
    largest = np.bincount([e.label for e in training if e.label is not None]).argmax()
    training = balance(training, run)
    model = Classifier(run.encoder)
    optimizer = torch.optim.AdamW(model.parameters(), lr=2e-5, fused=True)
    done, best = 0, {"validation": -1.0}
    if checkpoint.exists():
        done, best, weights, moments = torch.load(checkpoint)
        model.load_state_dict(weights)
        optimizer.load_state_dict(moments)
    for epoch in tqdm(range(done, run.epochs), run.name, unit="epoch"):
        model.train()
        for batch in _batches(training, random.Random(f"{run.seed}-{epoch}")):
            logits = model(batch)
            target = torch.tensor([e.label for e in batch], device=logits.device)
            if run.weight is None:
                loss = nn.functional.cross_entropy(logits, target)
            else:
                loss = opposite_class_loss(logits, target, class_weights(run.weight).to(logits))
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            optimizer.step()
        if (reached := _scores(model, validation)["accuracy"]) > best["validation"]:
            best = {
                "validation": reached,
                "epoch": epoch + 1,
                **_scores(model, test),
                "test_sentences": len(test),
                "largest_class": 100 * float(np.mean([e.label == largest for e in test])),
                "confidence_sided": _confidence(model, test),
                "confidence_neutral": _confidence(model, neutral),
            }
        torch.save((epoch + 1, best, model.state_dict(), optimizer.state_dict()), checkpoint)
    result.write_text(json.dumps(best))
    checkpoint.unlink()
    return best
