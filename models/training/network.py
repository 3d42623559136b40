"""The sentence model in PyTorch: a shallow encoder, then a BiLSTM over the whole opinion."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from sentence_transformers import SentenceTransformer
from torch import Tensor, nn

from dispositive.core.vocabulary import ROLES
from dispositive.models.features import FEATURES, FRAMES
from dispositive.models.marks import CITATION, PETITIONER, RESPONDENT
from dispositive.models.tokens import batches

WIDTH = 256
CONTEXT = 128


class Logits(NamedTuple):
    role: Tensor
    side: Tensor
    key: Tensor
    leanings: Tensor  # towards the petitioner, in each frame


class Outputs(NamedTuple):
    in_context: Logits
    alone: Logits
    argument: Logits  # alone, and blind to who appealed and who won
    context: Tensor


class Heads(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.linear = nn.Linear(width, len(ROLES) + FRAMES + 2)

    def forward(self, x: Tensor, signs: Tensor) -> Logits:
        role, leanings, neutral, key = self.linear(x).split([len(ROLES), FRAMES, 1, 1], -1)
        leanings = leanings * signs
        lean = leanings.sum(-1, keepdim=True)
        return Logits(role, torch.cat([lean, -lean, neutral], -1), key[:, 0], leanings)


class ContextLayer(nn.Module):
    """Labels each sentence from its own words, then again with the whole opinion in view."""

    def __init__(self, encoder_width: int, dropout: float = 0.2) -> None:
        super().__init__()
        self.drop = nn.Dropout(dropout)
        self.words = nn.Sequential(nn.Linear(encoder_width, WIDTH), nn.GELU())
        self.alone = Heads(WIDTH)
        self.argument = Heads(WIDTH)
        self.place = nn.Linear(FEATURES + FRAMES + 1, WIDTH)
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in range(2))
        self.readers = nn.ModuleList(
            nn.LSTM(WIDTH, WIDTH // 2, bidirectional=True) for _ in range(2)
        )
        self.context = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, CONTEXT), nn.Tanh())
        self.heads = Heads(CONTEXT)

    def forward(self, pooled: Tensor, features: Tensor) -> Outputs:
        signs = features[:, -FRAMES:]
        words = self.words(self.drop(pooled))
        alone = self.alone(self.drop(words), signs)
        blind = torch.cat([0 * signs[:, :2], signs[:, 2:]], -1)
        argument = self.argument(self.drop(words), blind)
        centrality = 4 * torch.cosine_similarity(pooled, pooled.mean(0, keepdim=True))[:, None] - 2
        x = words + self.place(torch.cat([features, alone.leanings.tanh(), centrality], -1))
        for norm, reader in zip(self.norms, self.readers, strict=True):
            x = x + self.drop(reader(self.drop(norm(x))[:, None])[0][:, 0])
        context = self.context(x)
        logits = self.heads(self.drop(context), signs)
        return Outputs(logits._replace(side=logits.side + alone.side), alone, argument, context)


class Network(nn.Module):
    def __init__(self, base: str, layers: int) -> None:
        super().__init__()
        # Dropout's random numbers would take a third of the training time on a CPU.
        config = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
        self.encoder = SentenceTransformer(base, config_kwargs=config)
        self.bert.encoder.layer = self.bert.encoder.layer[:layers]
        self.bert.pooler = None
        words = self.bert.embeddings.word_embeddings
        words.sparse = True
        # As pretrained, the three marks are all but the same symbol.
        id_of = self.encoder.tokenizer.convert_tokens_to_ids
        for sign, word in (PETITIONER, "petition"), (RESPONDENT, "respond"), (CITATION, "citation"):
            words.weight.data[id_of(sign)] = words.weight.data[id_of(word)]
        width = self.bert.config.hidden_size
        self.layer = ContextLayer(width)
        self.imitation = nn.Linear(width, width)  # to the full encoder's vector
        nn.init.eye_(self.imitation.weight)
        self.to(self.encoder.device)

    @property
    def bert(self) -> Any:
        return self.encoder[0].auto_model

    def encode(self, sentences: Sequence[list[int]]) -> Tensor:
        device = self.encoder.device
        order, pooled = [], []
        with torch.autocast(device.type, torch.bfloat16):
            for rows, padded in batches(sentences, 512):
                ids = torch.from_numpy(padded).to(device)
                words = self.encoder[0]({"input_ids": ids, "attention_mask": (ids > 0).long()})
                pooled.append(self.encoder[1](words)["sentence_embedding"].float())
                order += rows
        return torch.cat(pooled)[torch.tensor(order).argsort()]
