"""Write a BERT encoder as a fused int8 ONNX graph.

The graph is built from ONNX Runtime's own fused operators, because fusing a traced graph depends
on pattern matching that each release of `transformers` can silently defeat.
"""

import logging
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor

_FUSED = "com.microsoft"


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def __call__(self, op: str, *inputs: str | Tensor | np.ndarray, **attributes: Any) -> str:
        """Add an operator, and return the name of its output."""
        output = f"{op}_{len(self.nodes)}"
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self.nodes.append(helper.make_node(op, names, [output], output, **attributes))
        return output

    def _constant(self, value: Tensor | np.ndarray) -> str:
        array = value.detach().cpu().numpy() if isinstance(value, Tensor) else value
        self.constants.append(numpy_helper.from_array(array, f"weight_{len(self.constants)}"))
        return str(self.constants[-1].name)

    def add_and_norm(self, x: str, skip: str, block: Any) -> str:
        norm = block.LayerNorm
        return self(
            "SkipLayerNormalization",
            *(self("MatMul", x, block.dense.weight.T), skip, norm.weight, norm.bias),
            block.dense.bias,
            epsilon=norm.eps,
            domain=_FUSED,
        )


def export_encoder(bert: Any, path: Path) -> None:
    """The graph takes `ids`, padded with 0, and gives each row's mean-pooled output."""
    g = _Graph()
    zero, one, two = (np.array([n]) for n in range(3))
    real = g("Greater", "ids", np.array(0))
    lengths = g("ReduceSum", g("Cast", real, to=TensorProto.INT32), one, keepdims=0)

    embeddings = bert.embeddings
    table = embeddings.word_embeddings.weight.detach()
    scales = table.abs().amax(-1, keepdim=True).clamp(min=1e-9) / 127
    words = g("Gather", (table / scales).round().to(torch.int8), "ids")
    words = g("Mul", g("Cast", words, to=TensorProto.FLOAT), g("Gather", scales, "ids"))
    places = (
        embeddings.position_embeddings.weight[:256] + embeddings.token_type_embeddings.weight[0]
    )
    x = g("Add", words, g("Slice", places, zero, g("Shape", "ids", start=1), zero))
    norm = embeddings.LayerNorm
    x = g("LayerNormalization", x, norm.weight, norm.bias, epsilon=norm.eps)

    for layer in bert.encoder.layer:
        own = layer.attention.self
        qkv = (own.query, own.key, own.value)
        attended = g(
            "Attention",
            *(x, torch.cat([p.weight for p in qkv]).T, torch.cat([p.bias for p in qkv]), lengths),
            num_heads=bert.config.num_attention_heads,
            domain=_FUSED,
        )
        x = g.add_and_norm(attended, x, layer.attention.output)
        wide = layer.intermediate.dense
        hidden = g("BiasGelu", g("MatMul", x, wide.weight.T), wide.bias, domain=_FUSED)
        x = g.add_and_norm(hidden, x, layer.output)

    mask = g("Unsqueeze", g("Cast", real, to=TensorProto.FLOAT), one)
    pooled = g("Squeeze", g("MatMul", g("Div", mask, g("ReduceSum", mask, two)), x), one)
    graph = helper.make_graph(
        g.nodes,
        "encoder",
        [helper.make_tensor_value_info("ids", TensorProto.INT64, ["sentences", "tokens"])],
        [helper.make_tensor_value_info(pooled, TensorProto.FLOAT, ["sentences", table.shape[1]])],
        g.constants,
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
    onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=9), path)
    quantize(path, ["MatMul", "Attention"])


def quantize(path: Path, operators: list[str]) -> None:
    """Rewrite a graph with int8 weights in the named operators."""
    logging.disable(logging.WARNING)  # it advises a fusion pass, which our graphs do not need
    try:
        quantize_dynamic(
            path,
            path,
            op_types_to_quantize=operators,
            per_channel=True,
            # Seven-bit weights cannot overflow on processors without VNNI.
            reduce_range=True,
            weight_type=QuantType.QInt8,
            extra_options={"DefaultTensorType": TensorProto.FLOAT},
        )
    finally:
        logging.disable(logging.NOTSET)
