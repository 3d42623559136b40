"""A case's sentences as the model sees them: encoded when first needed, and only once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from dispositive.core.case import Dispute, Passage
from dispositive.core.vocabulary import Part
from dispositive.models.classifier import Classifier, Scores
from dispositive.models.encoder import Encoder
from dispositive.models.features import features
from dispositive.models.marks import mark
from dispositive.models.neighbours import Floats
from dispositive.models.tokens import Tokenizer
from dispositive.models.vectors import Projection


@dataclass(frozen=True)
class SentenceModel:
    tokenizer: Tokenizer
    encoder: Encoder
    projection: Projection
    classifier: Classifier


@dataclass
class Encoded:
    model: SentenceModel
    passages: Sequence[Passage]
    parts: Sequence[Part]
    aliases: Mapping[str, str]

    @cached_property
    def _encoding(self) -> tuple[list[str], list[list[int]], Floats]:
        marked = mark([passage.text for passage in self.passages], self.aliases)
        ids = list(map(self.model.tokenizer, marked))
        return marked, ids, self.model.encoder(ids)

    def scores(self, dispute: Dispute) -> Scores:
        marked, _, pooled = self._encoding
        return self.model.classifier(pooled, features(self.passages, marked, self.parts, dispute))

    def vectors(self) -> Floats:
        _, ids, pooled = self._encoding
        return self.model.projection(pooled, ids)
