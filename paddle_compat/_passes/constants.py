"""Computes once what does not depend on the inputs."""

from __future__ import annotations

import math

from .._core import nested
from .._ir.program import Instruction
from .._ir.variable import Variable
from .graph import Graph
from .purity import VIEWS, is_pure

_SMALL = 64 << 10  # Bytes that are kept without a second thought.


def _costs_no_memory(graph: Graph, instruction: Instruction) -> bool:
    """Whether the result is small, or takes the place of weights that are as large."""
    large = [one for one in instruction.inputs if graph.known[one]._t.nbytes > _SMALL]
    if instruction.function in VIEWS:  # A view of a shared weight would pass for a weight of its own.
        return all(graph.only_reader(one) for one in large)
    result = instruction.outputs[0]
    freed = sum(graph.known[one]._t.nbytes for one in large if graph.may_rewrite(one))
    return -1 not in result._sizes and math.prod(result._sizes) * result._dtype.itemsize <= max(freed, _SMALL)


def fold_constants(graph: Graph) -> None:
    """Random ops are not pure, and so are never folded."""
    for instruction in graph.instructions():
        inputs = instruction.inputs
        if not (
            is_pure(instruction) and all(one in graph.known for one in inputs) and _costs_no_memory(graph, instruction)
        ):
            continue
        args, kwargs = nested.replace(Variable, graph.known.__getitem__, (instruction.args, instruction.kwargs))
        try:
            value = instruction.function(*args, **kwargs)
        except Exception:  # The run reports it, as it does with no passes.
            continue
        graph.know(instruction.outputs[0], value, is_live=not graph.live.isdisjoint(inputs))
