"""A transformer's weights as an 8-bit ONNX graph whose output never depends on the batch.

Stock dynamic quantisation shares one scale over a batch. Here each token has its own, and a
batch holds sequences of one length, so there is no padding either.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from onnx import ModelProto, TensorProto, helper, numpy_helper

MAX_TOKENS = 128
_CONTRIB = "com.microsoft"


class _Graph:
    """Adds nodes and returns their names. States have one row per token of the batch."""

    def __init__(self, weights: Mapping[str, np.ndarray], config: Mapping[str, Any]) -> None:
        self.weights, self.config = weights, config
        self.heads, self.width = config["num_attention_heads"], config["hidden_size"]
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self.shape = self.op("Shape", "tokens")
        self.length = self.op("Shape", "tokens", start=1, end=2)
        self._zero_points = self.op("Expand", np.uint8(128), self.op("Shape", self.rows("tokens"), end=1))

    def op(self, kind: str, *inputs: Any, name: str = "", **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        name = name or f"t{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [name], **attributes))
        return name

    def _constant(self, value: Any) -> str:
        name = f"c{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def rows(self, x: str) -> str:
        return self.op("Reshape", x, [-1, self.width])

    def project(self, x: str, *names: str) -> list[str]:
        """`x` times each named weight matrix. Biases are left to the fused operators that follow."""
        highest, lowest = (self.op(kind, x, axes=[1]) for kind in ("ReduceMax", "ReduceMin"))
        peak = self.op("Max", highest, self.op("Neg", lowest), np.float32(1e-9))
        step = self.op("Div", peak, np.float32(127))
        codes = self.op("QuantizeLinear", x, self.op("Reshape", step, [-1]), self._zero_points, axis=0)
        products = []
        for name in names:
            weight = self.weights[f"{name}.weight"]
            # Seven-bit weights: processors without VNNI overflow on eight.
            scales = np.abs(weight).max(axis=1) / 63
            packed = np.round(weight.T / scales).astype(np.int8)
            inputs = (codes, packed, np.float32(1), scales, np.uint8(128))
            products.append(self.op("Mul", self.op("MatMulIntegerToFloat", *inputs, domain=_CONTRIB), step))
        return products

    def first_state(self, embedded: str) -> str:
        return self.rows(self._norm(embedded, "embeddings"))

    def attention_inputs(self, x: str, names: Sequence[str]) -> list[Any]:
        projected = [self.op("Reshape", part, self.shape) for part in self.project(x, *names)]
        return [*projected, np.concatenate([self.weights[f"{name}.bias"] for name in names])]

    def finish_layer(self, x: str, layer: str, attention_inputs: Sequence[Any], scale: float) -> str:
        mixed = self.op("MultiHeadAttention", *attention_inputs, num_heads=self.heads, scale=scale, domain=_CONTRIB)
        x = self._add_back(x, self.rows(mixed), f"{layer}.attention.output")
        (inner,) = self.project(x, f"{layer}.intermediate.dense")
        inner = self.op("BiasGelu", inner, self.weights[f"{layer}.intermediate.dense.bias"], domain=_CONTRIB)
        return self._add_back(x, inner, f"{layer}.output")

    def _add_back(self, x: str, update: str, name: str) -> str:
        (update,) = self.project(update, f"{name}.dense")
        # Three plain operators run several times faster than the fused SkipLayerNormalization.
        update = self.op("Add", update, self.weights[f"{name}.dense.bias"])
        return self._norm(self.op("Add", update, x), name)

    def _norm(self, x: str, name: str) -> str:
        scale, bias = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self.op("LayerNormalization", x, scale, bias, epsilon=self.config["layer_norm_eps"])


def _bert_states(graph: _Graph, depth: int, first_position: int = 0) -> list[str]:
    positions = graph.weights["embeddings.position_embeddings.weight"][first_position:][:MAX_TOKENS]
    positions = positions + graph.weights["embeddings.token_type_embeddings.weight"][0]
    states = [graph.first_state(graph.op("Add", "tokens", graph.op("Slice", positions, [0], graph.length)))]
    for layer in (f"encoder.layer.{number}" for number in range(depth)):
        names = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        inputs = graph.attention_inputs(states[-1], names)
        states.append(graph.finish_layer(states[-1], layer, inputs, (graph.width / graph.heads) ** -0.5))
    return states


def _roberta_states(graph: _Graph, depth: int) -> list[str]:
    return _bert_states(graph, depth, first_position=graph.config["pad_token_id"] + 1)


def _deberta_states(graph: _Graph, depth: int) -> list[str]:
    """DeBERTa v3. Within MAX_TOKENS its distance buckets are the distances themselves."""
    weights, length, centre = graph.weights, graph.length, graph.config["position_buckets"]
    scale = (3 * graph.width / graph.heads) ** -0.5
    table = weights["encoder.rel_embeddings.weight"][centre - MAX_TOKENS : centre + MAX_TOKENS].astype(np.float64)
    spread = np.sqrt(table.var(1, keepdims=True) + graph.config["layer_norm_eps"])
    table = (table - table.mean(1, keepdims=True)) / spread
    table = table * weights["encoder.LayerNorm.weight"] + weights["encoder.LayerNorm.bias"]
    start, stop = graph.op("Sub", [MAX_TOKENS], length), graph.op("Add", [MAX_TOKENS], length)
    steps, square = np.arange(MAX_TOKENS), graph.op("Concat", length, length, axis=0)
    distances = graph.op("Add", graph.op("Slice", steps[:, None] - steps, [0, 0], square), length)
    grid = graph.op("Concat", graph.op("Shape", "tokens", end=1), [graph.heads], square, axis=0)
    forward, backward = (graph.op("Expand", d, grid) for d in (distances, graph.op("Transpose", distances)))

    def against_distances(x: str, own: str, other: str, index: str) -> str:
        x = graph.op("Reshape", graph.op("Add", x, weights[f"{own}.bias"]), [0, 0, graph.heads, -1])
        projected = scale * (table @ weights[f"{other}.weight"].T + weights[f"{other}.bias"])
        by_head = projected.astype(np.float32).reshape(len(table), graph.heads, -1).transpose(1, 2, 0)
        window = graph.op("Slice", by_head, start, stop, [2])
        scores = graph.op("MatMul", graph.op("Transpose", x, perm=[0, 2, 1, 3]), window)
        return graph.op("GatherElements", scores, index, axis=3)

    states = [graph.first_state("tokens")]
    for layer in (f"encoder.layer.{number}" for number in range(depth)):
        query, key, value = (f"{layer}.attention.self.{part}_proj" for part in ("query", "key", "value"))
        inputs = graph.attention_inputs(states[-1], [query, key, value])
        from_keys = graph.op("Transpose", against_distances(inputs[1], key, query, backward), perm=[0, 1, 3, 2])
        bias = graph.op("Add", against_distances(inputs[0], query, key, forward), from_keys)
        states.append(graph.finish_layer(states[-1], layer, [*inputs, "", bias], scale))
    return states


ARCHITECTURES = {"bert": _bert_states, "xlm-roberta": _roberta_states, "deberta-v2": _deberta_states}


def build_graph(weights: Mapping[str, np.ndarray], config: Mapping[str, Any], layers: Sequence[int]) -> ModelProto:
    """A graph from token embeddings to the hidden states after each of `layers`."""
    graph = _Graph(weights, config)
    states = ARCHITECTURES[config["model_type"]](graph, max(layers))
    outputs = [graph.op("Reshape", states[layer], graph.shape, name=f"layer{layer}") for layer in layers]

    def described(name: str) -> Any:
        return helper.make_tensor_value_info(name, TensorProto.FLOAT, ["sequences", "length", graph.width])

    body = helper.make_graph(
        graph.nodes, "encoder", [described("tokens")], [described(name) for name in outputs], graph.constants
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)]
    return helper.make_model(body, opset_imports=opsets, ir_version=8)
