"""The encoder in PyTorch, for a GPU. It reads its weights out of the int8 graph."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor
from torch.nn import functional

from dispositive.models.neighbours import Floats, Integers

# Padded tokens in one pass, whose widest tensor is then 100 MB. Many processes share one GPU.
_PASS_TOKENS = 16_384

Batch = tuple[list[int], Integers]
Rounding = Callable[[Tensor], Tensor]


class _Weights:
    """The constants of a graph's operators, taken in the order in which they run."""

    def __init__(self, graph: Path, device: str) -> None:
        model = onnx.load(graph).graph
        self._nodes = list(model.node)
        self._constants = {
            each.name: torch.tensor(onnx.numpy_helper.to_array(each), device=device)
            for each in model.initializer
        }

    def count(self, operator: str) -> int:
        return sum(node.op_type == operator for node in self._nodes)

    def attribute(self, operator: str, name: str) -> float:
        node = next(node for node in self._nodes if node.op_type == operator)
        return float(onnx.helper.get_node_attr_value(node, name))

    def take(self, operator: str) -> list[Tensor]:
        return [self._constants[name] for name in self._take(operator)]

    def take_matrix(self, operator: str) -> tuple[Tensor, list[Tensor]]:
        """Its int8 matrix as floats, a row an output, and its other constants."""
        name, *others = self._take(operator)
        scale = self._constants[name.replace("_quantized", "_scale")]
        return (self._constants[name] * scale).T, [self._constants[each] for each in others]

    def _take(self, operator: str) -> list[str]:
        node = next(node for node in self._nodes if node.op_type == operator)
        self._nodes.remove(node)
        return [name for name in node.input if name in self._constants]


class _Layer:
    def __init__(self, weights: _Weights) -> None:
        self.heads = int(weights.attribute("QAttention", "num_heads"))
        self.epsilon = weights.attribute("SkipLayerNormalization", "epsilon")
        self.qkv, (self.qkv_bias, *_) = weights.take_matrix("QAttention")
        self.mix, self.widen, self.narrow = (
            weights.take_matrix("MatMulInteger")[0] for _ in range(3)
        )
        (self.widen_bias,) = weights.take("BiasGelu")
        self.norms = [weights.take("SkipLayerNormalization") for _ in range(2)]

    def __call__(self, x: Tensor, real: Tensor, rounded: Rounding) -> Tensor:
        qkv = functional.linear(rounded(x), self.qkv, self.qkv_bias)
        query, key, value = qkv.unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        heads = functional.scaled_dot_product_attention(query, key, value, real[:, None, None])
        attended = heads.transpose(1, 2).flatten(2)
        x = self._add_and_norm(x, rounded(attended), self.mix, *self.norms[0])
        hidden = functional.gelu(functional.linear(rounded(x), self.widen, self.widen_bias))
        return self._add_and_norm(x, rounded(hidden), self.narrow, *self.norms[1])

    def _add_and_norm(
        self, skip: Tensor, x: Tensor, matrix: Tensor, gain: Tensor, shift: Tensor, bias: Tensor
    ) -> Tensor:
        total = skip + functional.linear(x, matrix, bias)
        return functional.layer_norm(total, gain.shape, gain, shift, self.epsilon)


class TorchEncoder:
    """Gives what the int8 graph gives, for many of its small batches in one pass."""

    def __init__(self, graph: Path, device: str) -> None:
        weights, self._device = _Weights(graph, device), device
        self._words, self._word_scales = sorted(
            (weights.take("Gather")[0] for _ in range(2)), key=Tensor.is_floating_point
        )
        self._places = weights.take("Slice")[0]
        self._epsilon = weights.attribute("LayerNormalization", "epsilon")
        self._gain, self._shift = weights.take("LayerNormalization")
        self._layers = [_Layer(weights) for _ in range(weights.count("QAttention"))]

    def __call__(self, batches: Iterable[Batch]) -> Iterator[tuple[list[int], Floats]]:
        """Rows, and their pooled outputs. The batches come widest first."""
        for some in _passes(batches):
            yield [row for rows, _ in some for row in rows], self._pool([ids for _, ids in some])

    @torch.inference_mode()
    def _pool(self, batches: list[Integers]) -> Floats:
        width = batches[0].shape[1]
        # -1 marks the padding that the CPU's narrower batch would not have had.
        padded = [np.pad(b, [(0, 0), (0, width - b.shape[1])], constant_values=-1) for b in batches]
        batch_of = np.repeat(np.arange(len(batches)), [len(batch) for batch in batches])
        ids = torch.from_numpy(np.concatenate(padded)).to(self._device)
        rounded = _like_the_cpu(torch.from_numpy(batch_of).to(self._device), ids >= 0)
        real, ids = ids > 0, ids.clamp(min=0)
        x = self._words[ids] * self._word_scales[ids] + self._places[:width]
        x = functional.layer_norm(x, self._gain.shape, self._gain, self._shift, self._epsilon)
        for layer in self._layers:
            x = layer(x, real, rounded)
        pooled: Floats = ((x * real[..., None]).sum(1) / real.sum(1, keepdim=True)).cpu().numpy()
        return pooled


def _like_the_cpu(batch_of: Tensor, counted: Tensor) -> Rounding:
    """Rounds activations to 256 steps of their own batch's range, as the int8 graph does.

    The classifier learnt from rounded activations, and exact ones would change some labels.
    """
    together = batch_of[:, None] == batch_of

    def rounded(x: Tensor) -> Tensor:
        low = ((x.amin(-1) * counted).amin(-1) * together).amin(-1).clamp(max=0)[:, None, None]
        high = ((x.amax(-1) * counted).amax(-1) * together).amax(-1).clamp(min=0)[:, None, None]
        step = (high - low) / 255
        zero = (-low / step).round()
        return (x / step).round_().clamp_(-zero, 255 - zero).mul_(step)

    return rounded


def _passes(batches: Iterable[Batch]) -> Iterator[list[Batch]]:
    some: list[Batch] = []
    count = 0
    for batch in batches:
        if some and (count + len(batch[0])) * some[0][1].shape[1] > _PASS_TOKENS:
            yield some
            some, count = [], 0
        some.append(batch)
        count += len(batch[0])
    if some:
        yield some
