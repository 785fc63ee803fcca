"""The activations that can run inside a oneDNN kernel, or in place."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor

from .. import tensor as ops
from .._ir.program import Instruction
from ..nn import functional as F
from .graph import arguments


class Activation(NamedTuple):
    """oneDNN's name, numbers and variant, and the same function as one that overwrites its argument."""

    name: str
    numbers: list[float]
    variant: str
    in_place: Callable[[Tensor], Any]


def _relu_(x: Tensor) -> None:
    if x.relu_().is_cpu:  # Paddle's CPU kernel turns NaN into 0, and so does oneDNN's.
        x.nan_to_num_(0, torch.inf)


def _clipped(low: float | None, high: float | None) -> Activation | None:
    if low is None or high is None or not low <= high:
        return None
    return Activation("hardtanh", [float(low), float(high)], "", lambda x: x.clamp_(low, high))


def _leaky(slope: float) -> Activation:
    return Activation("leaky_relu", [slope], "", lambda x: torch.nn.functional.leaky_relu_(x, slope))


def _gelu(approximate: bool | str) -> Activation:
    variant = "tanh" if approximate in (True, "tanh") else "none"
    return Activation("gelu", [], variant, functools.partial(torch.ops.aten.gelu_, approximate=variant))


NONE = Activation("none", [], "", lambda x: x)
_SWISH = Activation("swish", [], "", functools.partial(torch.nn.functional.silu, inplace=True))
# By public op, from its arguments.
_ACTIVATIONS: dict[Callable[..., Any], Callable[[dict[str, Any]], Activation | None]] = {
    F.relu: lambda _: Activation("relu", [], "", _relu_),
    F.relu6: lambda _: _clipped(0.0, 6.0),
    F.hardtanh: lambda given: _clipped(given["min"], given["max"]),
    ops.clip: lambda given: _clipped(given["min"], given["max"]),
    F.leaky_relu: lambda given: _leaky(given["negative_slope"]),
    F.hardswish: lambda _: Activation("hardswish", [], "", torch.ops.aten.hardswish_.default),
    F.swish: lambda _: _SWISH,
    F.silu: lambda _: _SWISH,
    F.gelu: lambda given: _gelu(given["approximate"]),
    F.sigmoid: lambda _: Activation("sigmoid", [], "", Tensor.sigmoid_),
    F.tanh: lambda _: Activation("tanh", [], "", Tensor.tanh_),
}


def as_activation(instruction: Instruction) -> Activation | None:
    """The op as an Activation, if it is one."""
    describe = _ACTIVATIONS.get(instruction.function)
    return describe(arguments(instruction)) if describe and len(instruction.inputs) == 1 else None
