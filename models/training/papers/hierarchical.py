"""The second paper's baseline, a BiLSTM and a CRF over sentences, with its added losses."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import rnn

LIGHT_WIDTH = 256
ATTENTION_WIDTH, ATTENTION_HEADS = 200, 15
MEMORY = 1024  # sentences of earlier documents that the contrastive loss compares with
TEMPERATURE = 0.1

Sentences = Tensor | Sequence[Tensor]  # a vector a sentence, or a vector for each of its tokens


class WordReader(nn.Module):
    """Makes a sentence's vector from its tokens': a BiLSTM, then attention pooling."""

    def __init__(self, width: int, drop: nn.Dropout) -> None:
        super().__init__()
        self.drop = drop
        self.reader = nn.LSTM(width, width, bidirectional=True)
        self.attend = nn.Sequential(
            nn.Linear(2 * width, ATTENTION_WIDTH),
            nn.Tanh(),
            nn.Linear(ATTENTION_WIDTH, ATTENTION_HEADS, bias=False),
        )

    def forward(self, sentences: Sequence[Tensor]) -> Tensor:
        tokens = rnn.pack_sequence([self.drop(s.float()) for s in sentences], enforce_sorted=False)
        words, lengths = rnn.pad_packed_sequence(self.reader(tokens)[0], batch_first=True)
        padding = torch.arange(words.shape[1]) >= lengths[:, None]
        weights = self.attend(words).masked_fill(padding[..., None], -torch.inf).softmax(1)
        return torch.bmm(weights.mT, words).flatten(1)


class Crf(nn.Module):
    def __init__(self, classes: int) -> None:
        super().__init__()
        self.transitions = nn.Parameter(torch.zeros(classes, classes))

    def log_partition(self, emissions: Tensor) -> Tensor:
        """Multiplies the steps in pairs, so the loop is logarithmic in the document's length."""
        first = emissions[:1, None, :].expand(1, *self.transitions.shape)
        steps = torch.cat([first, self.transitions + emissions[1:, None, :]])
        while len(steps) > 1:
            even = len(steps) // 2 * 2
            pairs = (steps[0:even:2, :, :, None] + steps[1:even:2, None, :, :]).logsumexp(2)
            steps = torch.cat([pairs, steps[even:]])
        return steps[0, 0].logsumexp(0)

    def loss(self, emissions: Tensor, labels: Tensor) -> Tensor:
        path = emissions.gather(1, labels[:, None]).sum()
        path = path + self.transitions[labels[:-1], labels[1:]].sum()
        return (self.log_partition(emissions) - path) / len(labels)

    def marginals(self, emissions: Tensor) -> Tensor:
        """Each sentence's distribution over labels, which is the log-partition's gradient."""
        with torch.enable_grad():
            emissions = emissions.detach().requires_grad_()
            return torch.autograd.grad(self.log_partition(emissions), emissions)[0]


class Hierarchical(nn.Module):
    def __init__(
        self, width: int, classes: int, prototypes: int, contrastive: bool, full: bool
    ) -> None:
        """`prototypes` is how many are learned for each label; 0 leaves that loss out.

        The `full` model reads tokens. The light one is given each sentence's vector.
        """
        super().__init__()
        self.drop = nn.Dropout(0.5 if full else 0.3)
        self.encode = WordReader(width, self.drop) if full else nn.LayerNorm(width)
        context = 2 * width if full else LIGHT_WIDTH
        encoded = context * ATTENTION_HEADS if full else width
        self.reader = nn.LSTM(encoded, context // 2, bidirectional=True)
        self.emit = nn.Linear(context, classes)
        self.crf = Crf(classes)
        self.prototypes = nn.Parameter(torch.randn(classes, prototypes, context))
        self.contrastive = contrastive
        self._memory = torch.empty(0, context), torch.empty(0, dtype=torch.long)

    def forward(self, sentences: Sentences) -> tuple[Tensor, Tensor]:
        """Each sentence's contextual representation, and its emissions."""
        contexts = self.reader(self.drop(self.encode(sentences)))[0]
        return contexts, self.emit(self.drop(contexts))

    def loss(self, sentences: Sentences, labels: Tensor) -> Tensor:
        contexts, emissions = self(sentences)
        directions = functional.normalize(contexts)
        loss = self.crf.loss(emissions, labels)
        if self.contrastive:
            loss = loss + self._contrastive_loss(directions, labels)
        if self.prototypes.numel():
            loss = loss + self._prototype_loss(directions, labels)
        return loss

    def _contrastive_loss(self, directions: Tensor, labels: Tensor) -> Tensor:
        """Draws a sentence to others of its label, the nearer in the document the more."""
        others, other_labels = (
            torch.cat(p) for p in zip((directions, labels), self._memory, strict=True)
        )
        self._memory = others[:MEMORY].detach(), other_labels[:MEMORY]
        places = torch.arange(len(others))
        # A sentence in the memory bank stands as far off as this document is long.
        apart = (places[: len(labels), None] - places).abs()
        apart[:, len(labels) :] = len(labels)
        log_p = (directions @ others.T / TEMPERATURE).masked_fill(apart == 0, -1e4).log_softmax(-1)
        weights = (labels[:, None] == other_labels) * (apart > 0) / apart.clamp(min=1)
        return -(functional.normalize(weights, p=1) * log_p).sum(-1).mean()

    def _prototype_loss(self, directions: Tensor, labels: Tensor) -> Tensor:
        """Draws a sentence to its label's nearest prototype, and keeps those of a label apart."""
        prototypes = functional.normalize(self.prototypes, dim=-1)
        likeness = torch.einsum("sw,cpw->scp", directions, prototypes).amax(-1)
        overlap = (prototypes @ prototypes.mT).triu(1)
        return (
            functional.cross_entropy(likeness / TEMPERATURE, labels) + (overlap - 0.3).relu().mean()
        )
