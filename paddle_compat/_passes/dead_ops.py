"""Drops the ops whose results nobody needs, and those that only copy."""

from __future__ import annotations

from .. import tensor as ops
from .._ir.program import Instruction
from ..nn import functional as F
from .graph import Graph, arguments


def drop_dead_ops(graph: Graph) -> None:
    """A dead reader would also keep other passes from fusing what it reads."""
    for instruction in graph.instructions(backwards=True):
        if not any(map(graph.is_used, instruction.outputs)):
            graph.remove(instruction)


def _kept_share(instruction: Instruction) -> float | None:
    """What a dropout that drops nothing multiplies by."""
    given = arguments(instruction) if instruction.function is F.dropout else {"training": True}
    if given["training"] or not isinstance(given["p"], (int, float)):
        return None
    return 1 - given["p"] if given["mode"] == "downscale_in_infer" else 1


def drop_copies(graph: Graph) -> None:
    """No variable is written twice, so a copy's readers can read the original."""
    for instruction in graph.instructions():
        factor = 1 if instruction.function is ops.clone else _kept_share(instruction)
        if instruction.function is ops.scale and len(instruction.inputs) == 1:
            given = arguments(instruction)
            factor = 1 if (given["scale"], given["bias"], given["act"]) == (1, 0, None) else None
        if factor is None:
            continue
        source, result = instruction.inputs[0], instruction.outputs[0]
        if factor != 1:
            graph.rewrite(instruction, "scale", ops.scale, source, factor)
        elif result not in graph.results and not source.is_data:  # The caller may change an input before backward.
            graph.substitute(result, source)
            graph.remove(instruction)
