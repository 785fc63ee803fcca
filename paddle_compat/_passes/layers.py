"""One view of the ops that are linear in a known weight: convolutions, their transposes, and matrix products."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from .. import tensor as ops
from .._ir.program import Instruction
from .._ir.variable import Variable
from .._ops.spatial._geometry import Margins, explicit_margins
from ..nn import functional as F
from .affine import FOLDED_DTYPES
from .graph import Graph, arguments

CONVOLUTIONS, TRANSPOSES = (F.conv2d, F.conv3d), (F.conv2d_transpose, F.conv3d_transpose)


@dataclasses.dataclass(eq=False)
class Layer:
    """`function(x, weight, bias, **settings)`."""

    function: Callable[..., Any]
    x: Variable
    weight: Variable
    bias: Variable | None
    settings: dict[str, Any]

    @property
    def is_transposed(self) -> bool:
        """Whether the weight's first axis is the input's channels, as in a linear map too."""
        return self.function not in CONVOLUTIONS

    @property
    def groups(self) -> int:
        """Into how many independent parts the channels fall."""
        return self.settings.get("groups", 1)

    @property
    def channels(self) -> tuple[int, int]:
        """How many come in, and how many go out."""
        first, second = self.weight._sizes[0], self.weight._sizes[1] * self.groups
        return (first, second) if self.is_transposed else (second, first)

    @property
    def margins(self) -> Margins | None:
        """The padding of each spatial axis, unless that depends on the input's size."""
        padding = self.settings.get("padding", 0)
        if isinstance(padding, str):
            return None
        return explicit_margins(padding, self.weight.ndim - 2, self.settings.get("data_format", "NC"))

    def is_per_channel(self, part: Variable, channels: int) -> bool:
        """Whether this holds one number, or one for each channel, and broadcasting it changes no shape."""
        after = self.weight.ndim - 2 if self.settings.get("data_format", "NC")[1] == "C" else 0
        rank = 1 if self.function is F.linear else self.weight.ndim  # A linear map takes inputs of any rank.
        sizes = list(enumerate(reversed(part._sizes)))
        return len(sizes) <= rank and all(size == 1 or (size, axis) == (channels, after) for axis, size in sizes)

    def write_to(self, graph: Graph, instruction: Instruction) -> None:
        """Make the op this call."""
        graph.rewrite(
            instruction, self.function.__name__, self.function, self.x, self.weight, self.bias, **self.settings
        )


def as_layer(graph: Graph, instruction: Instruction) -> Layer | None:
    """The op as a Layer, if its weight and bias are known floats of its input's dtype."""
    if instruction.function is ops.matmul:
        given = arguments(instruction)
        if given["transpose_x"] or given["transpose_y"]:
            return None
        layer = Layer(F.linear, given["x"], given["y"], None, {})
    elif instruction.function in (F.linear, *CONVOLUTIONS, *TRANSPOSES):
        given = arguments(instruction)
        layer = Layer(instruction.function, given.pop("x"), given.pop("weight"), given.pop("bias"), given)
        del given["name"]
    else:
        return None
    if any((value := graph.value(one)) is None or value.dtype != layer.x._dtype for one in instruction.inputs[1:]):
        return None
    rank = len(layer.settings.get("data_format", "NC"))
    if layer.x._dtype not in FOLDED_DTYPES or layer.weight.ndim != rank or 0 in layer.weight._sizes:
        return None
    return layer if layer.bias is None or layer.bias._sizes == layer.channels[1:] else None


def scaled_along(weight: Tensor, scale: Tensor, axis: int, groups: int) -> Tensor:
    """The weight with each channel of its first or second axis scaled. The second holds those of one group."""
    spatial = [1] * (weight.ndim - 2)
    if axis == 0 or scale.numel() == 1:
        return weight * scale.reshape(-1, 1, *spatial)
    return (weight.unflatten(0, (groups, -1)) * scale.reshape(groups, 1, -1, *spatial)).flatten(0, 1)


def response(weight: Tensor, shift: Tensor, is_transposed: bool, groups: int) -> Tensor:
    """What each output channel gives, away from any padding, for an input that is `shift` everywhere."""
    summed = weight.flatten(2).sum(2) if weight.ndim > 2 else weight
    return scaled_along(summed, shift, 0 if is_transposed else 1, groups).sum(0 if is_transposed else 1)


def as_bias(shift: Tensor, channels: int) -> Tensor:
    """One number for each channel."""
    return torch.broadcast_to(shift.reshape(-1), (channels,)).contiguous()
