"""A decision in, an analysed case with its vectors out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from dispositive.core.case import Caption, Case, Decision, Dispute, Party, Passage, Sentence
from dispositive.core.errors import DispositiveError, Problem
from dispositive.core.vocabulary import ROLES, SIDES, Part, TrialRole, compose_label, is_critical
from dispositive.models.classifier import Classifier, Scores
from dispositive.models.dispute.conclusions import conclude
from dispositive.models.dispute.kinds import OPPONENTS
from dispositive.models.dispute.mentions import party_aliases
from dispositive.models.dispute.reader import read_dispute
from dispositive.models.dispute.reasons import in_doubt, weigh_reasons
from dispositive.models.encoded import Encoded, SentenceModel
from dispositive.models.encoder import Encoder
from dispositive.models.info import DEFAULT_MODEL, read_info
from dispositive.models.marks import mark
from dispositive.models.neighbours import Floats
from dispositive.models.reading.caption import read_caption
from dispositive.models.reading.parts import read_parts
from dispositive.models.reading.sentences import read_sentences
from dispositive.models.tokens import Tokenizer
from dispositive.models.vectors import Bytes, Projection, in_context, to_bytes

MAX_SENTENCES = 100_000

_WITHOUT_SUBSTANCE = [ROLES.index("boilerplate"), ROLES.index("citation")]
_OPPOSING_KINDS: dict[str, Any] = {
    b: a for a, b in OPPONENTS.items() if b != "government"
} | OPPONENTS
_OPPOSING_ROLES: dict[TrialRole, TrialRole] = {
    "plaintiff": "defendant",
    "defendant": "plaintiff",
    "prosecution": "defendant",
}


@dataclass(frozen=True)
class Analysis:
    """A case, and one row for each of its sentences."""

    case: Case
    vectors: Bytes
    role_probabilities: Floats


class Analyzer:
    """Loads a model once. Safe to share between threads; build it after a fork, not before."""

    def __init__(
        self, model: Path | None = None, threads: int = 1, device: str | None = None
    ) -> None:
        folder = model or DEFAULT_MODEL
        self.info = read_info(folder)
        self._model = SentenceModel(
            Tokenizer(folder / "vocab.txt"),
            Encoder(folder / "encoder.onnx", threads, device),
            Projection.load(folder / "vectors.npz"),
            Classifier(folder, self.info, threads),
        )

    def analyze(self, decision: Decision) -> Analysis:
        caption, dispute, sentences = self._read(decision)
        return _analysis(decision, caption, dispute, sentences, sentences.scores(dispute))

    def dispute(self, decision: Decision) -> Dispute:
        """The parties and the result as `analyze` gives them, mostly at a fraction of its cost."""
        return self._read(decision)[1]

    def analyze_argument(self, text: str, party: Party | None = None) -> Analysis:
        """A lawyer's own facts or brief, with her client as the petitioner and no winner yet."""
        decision = Decision(text)
        passages = _sentences(decision)
        parts: list[Part] = ["majority"] * len(passages)
        client = party or Party()
        opponent = Party(
            trial_role=_OPPOSING_ROLES.get(client.trial_role, "unknown"),
            kind=_OPPOSING_KINDS.get(client.kind, "unknown"),
        )
        dispute = Dispute(stage="trial", petitioner=client, respondent=opponent)
        sentences = Encoded(self._model, passages, parts, party_aliases(client, opponent))
        scores = sentences.scores(dispute)
        scores = replace(scores, side=scores.argument_side)
        return _analysis(decision, Caption(), dispute, sentences, scores)

    def embed(self, queries: Sequence[str]) -> Bytes:
        """Vectors for searches; each is the same whatever it is passed with."""
        if not queries:
            return np.empty((0, self.info.dimensions), np.int8)
        model = self._model
        ids = [model.tokenizer(query) for query in mark(queries, {})]
        return to_bytes(model.projection(model.encoder(ids, budget=1), ids))

    def _read(self, decision: Decision) -> tuple[Caption, Dispute, Encoded]:
        passages = _sentences(decision)
        parts = read_parts(passages)
        caption = read_caption(decision, passages, parts)
        dispute, reading = read_dispute(decision, caption, passages, parts)
        sentences = Encoded(self._model, passages, parts, reading.aliases_in(dispute))
        if in_doubt(reading):
            weigh_reasons(reading, sentences.scores(replace(dispute, winner="unknown")))
            dispute = conclude(reading)
        return caption, dispute, sentences


@cache
def shared_analyzer(model: Path | None = None) -> Analyzer:
    """One analyzer a model for the life of the process."""
    return Analyzer(model)


def _sentences(decision: Decision) -> list[Passage]:
    passages = read_sentences(decision.text, decision.pages)
    if not passages:
        raise DispositiveError(
            Problem.not_a_decision, "The text is empty. Send the opinion's words."
        )
    if len(passages) > MAX_SENTENCES:
        raise DispositiveError(
            Problem.too_large,
            f"The text has {len(passages):,} sentences and the limit is {MAX_SENTENCES:,}. "
            "If it holds several decisions, send each on its own.",
        )
    return passages


def _analysis(
    decision: Decision,
    caption: Caption,
    dispute: Dispute,
    encoded: Encoded,
    scores: Scores,
) -> Analysis:
    passages, parts = encoded.passages, encoded.parts
    roles = scores.role.argmax(-1)
    bare = np.isin(roles, _WITHOUT_SUBSTANCE)
    # A heading or a bare citation helps nobody, and a syllabus is not the court's reason.
    sides = np.where(bare[:, None], [side == "neutral" for side in SIDES], scores.side)
    salience = np.where(bare | [part == "head" for part in parts], 0, scores.salience)
    rows = zip(
        passages,
        parts,
        [ROLES[role] for role in roles.tolist()],
        [SIDES[side] for side in sides.argmax(-1).tolist()],
        sides.astype(float).round(4).tolist(),
        salience.astype(float).round(4).tolist(),
        strict=True,
    )
    sentences = tuple(
        Sentence(
            *(getattr(passage, field) for field in Passage.__match_args__),
            index=index,
            part=part,
            role=role,
            side=side,
            side_probabilities=dict(zip(SIDES, probabilities, strict=True)),
            label=compose_label(dispute.winner, side),
            critical=is_critical(dispute.winner, side, role),
            salience=weight,
        )
        for index, (passage, part, role, side, probabilities, weight) in enumerate(rows)
    )
    case = Case(
        id=decision.case_id,
        caption=caption,
        dispute=dispute,
        sentences=sentences,
        url=decision.url,
        last_page=decision.last_page,
    )
    substance = 1 - scores.role[:, _WITHOUT_SUBSTANCE].sum(-1)
    return Analysis(case, to_bytes(in_context(encoded.vectors(), substance)), scores.role)
