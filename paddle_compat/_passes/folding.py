"""Folds batch norms, biases and scales into the weights of the convolution or linear map beside them."""

from __future__ import annotations

import torch

from .. import tensor as ops
from .._ir.program import Instruction
from .._ir.variable import Variable
from ..nn import functional as F
from .affine import Affine, as_affine, of_batch_norm
from .graph import Graph
from .layers import TRANSPOSES, Layer, as_bias, as_layer, response, scaled_along


def _affine_after(graph: Graph, layer: Layer, value: Variable) -> tuple[Instruction, Affine] | None:
    if (reader := graph.only_reader(value)) is None:
        return None
    if reader.function is F.batch_norm:
        step = of_batch_norm(graph, reader, value) if value.ndim == layer.weight.ndim else None
    else:
        step = found[1] if (found := as_affine(graph, reader)) else None
    if step is None or not all(layer.is_per_channel(part, layer.channels[1]) for part in step.parts()):
        return None
    return (reader, step) if step.scale is None or graph.may_rewrite(layer.weight) else None


def _plus(graph: Graph, bias: Variable | None, more: Variable) -> Variable:
    return more if bias is None else graph.derive(torch.add, bias, more)


def fold_into_outputs(graph: Graph) -> None:
    """`layer(x) * scale + shift` is a layer with another weight and bias."""
    for instruction in graph.instructions():
        if (layer := as_layer(graph, instruction)) is None:
            continue
        chain, total = [instruction], Affine()
        while found := _affine_after(graph, layer, chain[-1].outputs[0]):
            chain, total = [*chain, found[0]], total.then(graph, found[1])
        if total.scale is not None:
            axis = 1 if layer.is_transposed else 0
            layer.weight = graph.derive(scaled_along, layer.weight, total.scale, axis, layer.groups)
            if layer.bias is not None:
                layer.bias = graph.derive(torch.mul, layer.bias, graph.derive(torch.flatten, total.scale))
        if total.shift is not None:
            layer.bias = _plus(graph, layer.bias, graph.derive(as_bias, total.shift, layer.channels[1]))
        layer.write_to(graph, chain[-1])
        graph.remove(*chain[:-1])


def _sees_no_padding(layer: Layer) -> bool:
    """Padding is not shifted. A kernel wider than 1 is also padded where it is a little too large for its stride."""
    margins, is_point = layer.margins, set(layer.weight._sizes[2:]) <= {1}
    return layer.function not in TRANSPOSES and is_point and margins is not None and not any(map(any, margins))


def fold_into_inputs(graph: Graph) -> None:
    """So is `layer(x * scale + shift)`, unless the layer pads."""
    for instruction in graph.instructions():
        if (layer := as_layer(graph, instruction)) is None or graph.only_reader(layer.x) is None:
            continue
        if (earlier := graph.producer(layer.x)) is None or (found := as_affine(graph, earlier)) is None:
            continue
        x, affine = found
        if not (
            graph.may_rewrite(layer.weight)
            and x._sizes == layer.x._sizes
            and all(layer.is_per_channel(part, layer.channels[0]) for part in affine.parts())
            and (affine.shift is None or _sees_no_padding(layer))
        ):
            continue
        if affine.shift is not None:
            more = graph.derive(response, layer.weight, affine.shift, layer.is_transposed, layer.groups)
            layer.bias = _plus(graph, layer.bias, more)
        if affine.scale is not None:
            axis = 0 if layer.is_transposed else 1
            layer.weight = graph.derive(scaled_along, layer.weight, affine.scale, axis, layer.groups)
        layer.x = x
        layer.write_to(graph, instruction)
        graph.remove(earlier)


def fold_residual_gates(graph: Graph) -> None:
    """`x + x * gate` is `x * (gate + 1)`, which passes over `x` once where the gate is smaller."""
    for instruction in graph.instructions():
        if instruction.function is not ops.multiply or len(instruction.args) != 2:
            continue
        product, (x, gate) = instruction.outputs[0], sorted(instruction.args, key=lambda one: one._sizes.count(1))
        total = graph.only_reader(product)
        if total is None or total.function is not ops.add or total.kwargs or set(total.args) != {x, product}:
            continue
        if x._dtype is gate._dtype is torch.float32 and x._sizes == product._sizes != gate._sizes:
            product._sizes = gate._sizes
            graph.rewrite(instruction, "scale", ops.scale, gate, 1.0, 1.0)
            graph.rewrite(total, "multiply", ops.multiply, x, product)
