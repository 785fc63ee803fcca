"""Moves layers onto oneDNN, with packed weights, together with the residual and the activation that follow them."""

from __future__ import annotations

import math

import torch

from .. import tensor as ops
from .._core.torch_private import onednn
from .._ir.program import Instruction
from .._ir.variable import Variable
from ..nn import functional as F
from .activations import as_activation
from .graph import Graph
from .layers import Layer, as_layer
from .onednn import Convolution, Fused, Linear

# Below this many weights, calling oneDNN for a matrix product takes longer than it saves.
_SMALLEST_MATRIX = 1 << 16


def _kernel_for(graph: Graph, layer: Layer) -> Fused | None:
    packs = layer.weight not in graph.live and graph.may_rewrite(layer.weight)
    is_small = math.prod(layer.weight._sizes) < _SMALLEST_MATRIX
    if layer.function is F.linear:
        return Linear(F.linear, {}, packs) if packs and not is_small else None
    if layer.function is not F.conv2d or layer.settings["data_format"] != "NCHW" or (margins := layer.margins) is None:
        return None
    if any(before != after or before < 0 for before, after in margins) or (is_small and layer.x._sizes[2:] == (1, 1)):
        return None
    return Convolution(F.conv2d, layer.settings, packs, padding=[before for before, _ in margins])


def _residual(reader: Instruction | None, value: Variable) -> Variable | None:
    """What the reader adds to the value, if that seems to have the same shape."""
    if reader is None or reader.function is not ops.add or reader.kwargs or len(reader.inputs) != 2:
        return None
    other = next(one for one in reader.inputs if one is not value)
    return other if (other._sizes, other._dtype) == (value._sizes, value._dtype) else None


def fuse_layers(graph: Graph) -> None:
    """Only in float32 on the CPU."""
    if graph.device.type != "cpu" or not onednn.is_usable():
        return
    for instruction in graph.instructions():
        layer = as_layer(graph, instruction)
        if layer is None or layer.x._dtype is not torch.float32 or (kernel := _kernel_for(graph, layer)) is None:
            continue
        chain, args = [instruction], [layer.x, layer.weight, layer.bias]
        reader = graph.only_reader(instruction.outputs[0])
        residual = _residual(reader, instruction.outputs[0]) if isinstance(kernel, Convolution) else None
        if reader is not None and residual is not None:
            chain.append(reader)
            args.append(residual)
            reader = graph.only_reader(reader.outputs[0])
        if reader is not None and (found := as_activation(reader)) and (residual is None or found.name == "relu"):
            chain.append(reader)
            kernel.activation = found
        name = "+".join([f"onednn_{layer.function.__name__}", *(one.type for one in chain[1:])])
        graph.rewrite(chain[-1], name, kernel, *args)
        graph.remove(*chain[:-1])
