"""Recognises the ops that are `x * scale + shift` with known numbers, and composes them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import torch
from torch import Tensor

from .. import tensor as ops
from .._dispatch import op
from .._ir.program import Instruction
from .._ir.variable import Variable
from .._ops import rules
from ..nn import functional as F
from .graph import Graph, arguments, learns

# Folding in half precision would lose digits, and integers round.
FOLDED_DTYPES = (torch.float32, torch.float64)


@op(method=False, shape=rules.broadcast)
def scale_and_shift(x: Tensor, scale: Tensor, shift: Tensor) -> Tensor:
    """`x * scale + shift`, in one pass over the memory."""
    return torch.addcmul(shift, x, scale)


class Affine(NamedTuple):
    """`x * scale + shift`, for known variables that broadcast against `x`. None stands for 1, or for 0."""

    scale: Variable | None = None
    shift: Variable | None = None

    def parts(self) -> Iterator[Variable]:
        """Those of the two that are there."""
        return (part for part in self if part is not None)

    def then(self, graph: Graph, second: Affine) -> Affine:
        """This map, followed by the second."""
        scale, shift = self
        if second.scale is not None:
            scale = second.scale if scale is None else graph.derive(torch.mul, scale, second.scale)
            shift = None if shift is None else graph.derive(torch.mul, shift, second.scale)
        if second.shift is not None:
            shift = second.shift if shift is None else graph.derive(torch.add, shift, second.shift)
        return Affine(scale, shift)


def number(graph: Graph, value: float, like: Variable) -> Variable:
    """A constant of this variable's dtype."""
    return graph.constant(torch.tensor(value, dtype=like._dtype, device=graph.device))


def _of_scale(graph: Graph, instruction: Instruction, x: Variable) -> Affine | None:
    given = arguments(instruction)
    if given["act"] is not None or len(instruction.inputs) > 1:
        return None
    shift = given["bias"] * (1 if given["bias_after_scale"] else given["scale"])
    return Affine(number(graph, given["scale"], x), number(graph, shift, x) if shift else None)


def _of_binary(graph: Graph, instruction: Instruction, x: Variable) -> Affine | None:
    if len(instruction.args) != 2 or instruction.kwargs:
        return None
    is_first = instruction.args[0] is x
    other = instruction.args[1 if is_first else 0]
    if (value := graph.value(other)) is None or value.dtype != x._dtype:
        return None
    if instruction.function is ops.subtract:
        return Affine(None, graph.derive(torch.neg, other)) if is_first else Affine(number(graph, -1, x), other)
    return Affine(other, None) if instruction.function is ops.multiply else Affine(None, other)


def as_affine(graph: Graph, instruction: Instruction) -> tuple[Variable, Affine] | None:
    """The op's one unknown input, and what the op does to it."""
    unknown = [one for one in instruction.inputs if one not in graph.known]
    if len(unknown) != 1 or (x := unknown[0])._dtype not in FOLDED_DTYPES:
        return None
    if instruction.function is ops.scale:
        found = _of_scale(graph, instruction, x)
    elif instruction.function in (ops.add, ops.subtract, ops.multiply):
        found = _of_binary(graph, instruction, x)
    else:
        found = Affine(*instruction.args[1:]) if instruction.function is scale_and_shift else None
    return None if found is None else (x, found)


def _inverse_deviation(variance: Tensor, epsilon: float, shape: list[int]) -> Tensor:
    return (variance.detach() + epsilon).rsqrt().reshape(shape)


def _negated_mean(mean: Tensor, shape: list[int]) -> Tensor:
    return mean.detach().neg().reshape(shape)


def of_batch_norm(graph: Graph, instruction: Instruction, x: Variable) -> Affine | None:
    """What a batch norm with fixed statistics does to `x`, whose rank must be sure."""
    if (
        instruction.function is not F.batch_norm
        or learns(instruction)
        or (given := arguments(instruction))["x"] is not x
    ):
        return None
    if any((value := graph.value(one)) is None or value.dtype != x._dtype for one in instruction.inputs[1:]):
        return None
    shape = [-1, *[1] * (x.ndim - 2)] if given["data_format"][1] == "C" else [-1]
    centre = Affine(None, graph.derive(_negated_mean, given["running_mean"], shape))
    spread = Affine(graph.derive(_inverse_deviation, given["running_var"], given["epsilon"], shape))
    learned = [
        None if one is None else graph.derive(torch.reshape, one, shape) for one in (given["weight"], given["bias"])
    ]
    return centre.then(graph, spread).then(graph, Affine(*learned))


def merge_affine_chains(graph: Graph) -> None:
    """Turn each run of such ops into one."""
    for instruction in graph.instructions():
        if (second := as_affine(graph, instruction)) is None or graph.only_reader(second[0]) is None:
            continue
        if (earlier := graph.producer(second[0])) is None or (first := as_affine(graph, earlier)) is None:
            continue
        # A single number gains nothing, and `int(n * 0.7 * 10)` must round as it was written.
        if set(first[0]._sizes) <= {1}:
            continue
        # Other shapes could broadcast against each other into something large.
        if len({part._sizes for part in (*first[1].parts(), *second[1].parts()) if set(part._sizes) - {1}}) > 1:
            continue
        x, (scale, shift) = first[0], first[1].then(graph, second[1])
        if scale is None:
            graph.rewrite(instruction, "add", ops.add, x, shift)
        elif shift is None:
            graph.rewrite(instruction, "multiply", ops.multiply, x, scale)
        else:
            graph.rewrite(instruction, "scale_and_shift", scale_and_shift, x, scale, shift)
        graph.remove(earlier)
