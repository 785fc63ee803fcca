"""`paddle.flops`: Paddle's estimate of a network's arithmetic, in which a multiply-add counts once."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .. import nn
from .._core import errors, mode
from .._core.tensor import Tensor
from ..tensor import randn, zeros
from ..utils import flatten
from ._probe import run_watched


def _convolution(layer: Any, x: Tensor, y: Tensor) -> int:
    taps = layer._in_channels // layer._groups * math.prod(layer.weight.shape[2:])
    return math.prod(y.shape) * (taps + (layer.bias is not None))


def _adaptive_average(layer: Any, x: Tensor, y: Tensor) -> int:
    return math.prod(y.shape) * (math.prod(before // after for before, after in zip(x.shape, y.shape)) + 1)


def _per_output(count: int) -> Callable[[Any, Tensor, Tensor], int]:
    return lambda layer, x, y: count * math.prod(y.shape)


# By exact class: a subclass may compute anything.
_COUNTS: dict[type, Callable[[Any, Tensor, Tensor], int]] = {
    **dict.fromkeys([nn.Conv1D, nn.Conv2D, nn.Conv3D], _convolution),
    **dict.fromkeys([nn.Conv1DTranspose, nn.Conv2DTranspose, nn.Conv3DTranspose], _convolution),
    **dict.fromkeys([nn.BatchNorm, nn.BatchNorm2D], _per_output(2)),
    **dict.fromkeys([nn.ReLU, nn.ReLU6, nn.Dropout], _per_output(0)),
    **dict.fromkeys([nn.LeakyReLU, nn.AvgPool1D, nn.AvgPool2D, nn.AvgPool3D], _per_output(1)),
    **dict.fromkeys([nn.AdaptiveAvgPool1D, nn.AdaptiveAvgPool2D, nn.AdaptiveAvgPool3D], _adaptive_average),
    nn.Linear: lambda layer, x, y: layer.weight.shape[0] * math.prod(y.shape),
}


def _announce(kind: type, custom_ops: Mapping[type, Any]) -> None:
    if kind in custom_ops:
        print(f"Customize Function has been applied to {kind}")
    elif kind in _COUNTS:
        print(f"{kind}'s flops has been counted")
    else:
        print(f"Cannot find suitable count function for {kind}. Treat it as zero FLOPs.")


def _custom_count(count: Callable[..., Any], layer: nn.Layer, inputs: Any, output: Any) -> int:
    """A user's function adds to the layer's `total_ops`, which exists only while it runs."""
    layer.total_ops = zeros([1], "int64")
    try:
        count(layer, inputs, output)
        return int(layer.total_ops)
    finally:
        del layer.total_ops


def _table(rows: list[list[Any]]) -> str:
    cells = [["Layer Name", "Input Shape", "Output Shape", "Params", "Flops"], *([*map(str, row)] for row in rows)]
    widths = [max(map(len, column)) + 2 for column in zip(*cells)]
    rule = f"+{'+'.join('-' * width for width in widths)}+"
    heading, *body = [f"|{'|'.join(cell.center(width) for cell, width in zip(row, widths))}|" for row in cells]
    return "\n".join([rule, heading, rule, *body, rule])


def flops(
    net: nn.Layer, input_size: Sequence[int], custom_ops: Mapping[type, Any] | None = None, print_detail: bool = False
) -> int:
    """The operations of one forward pass, counted over the layers that have no sublayers.

    `custom_ops` maps a class to a function `(layer, inputs, output)` that adds to `layer.total_ops`.
    """
    if not isinstance(net, nn.Layer) or mode.current.static:
        raise errors.unimplemented("flops counts a Layer in dynamic mode, and no static Program.")
    custom_ops = custom_ops or {}
    leaves = [layer for layer in net.sublayers(include_self=True) if not layer.sublayers()]
    for kind in dict.fromkeys(map(type, leaves)):
        _announce(kind, custom_ops)
    counts = dict.fromkeys(leaves, 0)
    facts: dict[nn.Layer, list[Any]] = {}

    def count(layer: nn.Layer, inputs: Any, output: Any) -> None:
        if type(layer) in custom_ops:
            counts[layer] += _custom_count(custom_ops[type(layer)], layer, inputs, output)
        elif type(layer) in _COUNTS:
            counts[layer] += _COUNTS[type(layer)](layer, inputs[0], output)
        shapes = [list(getattr([*flatten(side), None][0], "shape", ())) for side in (inputs, output)]
        facts[layer] = [layer.full_name(), *shapes, sum(math.prod(param.shape) for param in layer.parameters())]

    run_watched(net, lambda: [randn(list(input_size))], leaves, count)
    if print_detail:
        print(_table([[*facts[layer], counts[layer]] for layer in leaves if layer in facts]))
    print(f"Total Flops: {sum(counts.values())}     Total Params: {sum(row[-1] for row in facts.values())}")
    return sum(counts.values())
