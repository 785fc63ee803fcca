"""Has ops write their results over values that nothing needs any more, which are also still in the cache."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import torch

from .. import tensor as ops
from .._core.tensor import Tensor
from .._ir.program import Instruction
from .._ir.variable import Variable
from .activations import as_activation
from .affine import scale_and_shift
from .graph import Graph
from .onednn import Fused
from .purity import computes


def _scale_and_shift_(x: torch.Tensor, scale: torch.Tensor, shift: torch.Tensor) -> None:
    if scale.is_cpu and scale.numel() == 1:  # torch's CPU loops use vector instructions with one number, not with two.
        torch.add(shift, x, alpha=scale.item(), out=x)
    else:
        torch.addcmul(shift, x, scale, out=x)


# Each op's kernel that overwrites its first operand, and which of the op's operands may be that one.
_IN_PLACE: dict[Callable[..., Any], tuple[Callable[..., Any], tuple[int, ...]]] = {
    ops.add: (torch.Tensor.add_, (0, 1)),
    ops.multiply: (torch.Tensor.mul_, (0, 1)),
    ops.subtract: (torch.Tensor.sub_, (0,)),
    ops.divide: (torch.Tensor.div_, (0,)),
    scale_and_shift: (_scale_and_shift_, (0,)),
}


def _fits(operand: torch.Tensor, target: torch.Tensor) -> bool:
    """Whether combining the two gives the target's shape and dtype. Only a run knows the sizes."""
    if operand.dtype is not target.dtype or operand.ndim > target.ndim:
        return False
    sizes, whole = operand.shape, target.shape
    return sizes == whole or all(size in (1, full) for size, full in zip(reversed(sizes), reversed(whole)))


def _overwrite(kernel: Callable[..., Any], at: int, general: Callable[..., Tensor], *operands: Tensor) -> Tensor:
    others = [one._t for one in operands]
    target = others.pop(at)
    if not (target.is_floating_point() and all(_fits(other, target) for other in others)):
        return general(*operands)
    kernel(target, *others)
    return operands[at]


def _with_settings(function: Callable[..., Tensor], args: Any, kwargs: Any, x: Tensor) -> Tensor:
    return function(x, *args, **kwargs)


def reuse_memory(graph: Graph) -> None:
    """Never over an input, a weight, an output, or a value that may have a view."""
    order = graph.order()
    separate = {
        instruction for instruction in order if computes(instruction) or isinstance(instruction.function, Fused)
    }

    def is_spare(variable: Variable, instruction: Instruction) -> bool:
        readers = graph.readers(variable)
        return (
            graph.producer(variable) in separate
            and variable not in graph.results
            and variable._sizes == instruction.outputs[0]._sizes
            and separate.issuperset(readers)
            and max(readers, key=order.__getitem__) is instruction
        )

    for instruction in graph.instructions():
        function, inputs = instruction.function, instruction.inputs
        if isinstance(function, Fused):
            if len(instruction.args) == 4 and (residual := instruction.args[3]) is not instruction.args[0]:
                function.overwrites_residual = is_spare(residual, instruction)
        elif (activation := as_activation(instruction)) and is_spare(inputs[0], instruction):
            general = functools.partial(_with_settings, function, instruction.args[1:], instruction.kwargs)
            in_place = functools.partial(_overwrite, activation.in_place, 0, general)
            graph.rewrite(instruction, f"{instruction.type}_", in_place, inputs[0])
        elif function in _IN_PLACE and len(inputs) == len(instruction.args) and not instruction.kwargs:
            kernel, places = _IN_PLACE[function]
            if (at := next((at for at in places if is_spare(inputs[at], instruction)), None)) is not None:
                in_place = functools.partial(_overwrite, kernel, at, function)
                graph.rewrite(instruction, f"{instruction.type}_", in_place, *inputs)
