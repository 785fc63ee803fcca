"""Drops the ops whose results nobody needs, and those that only copy."""

from __future__ import annotations

from .. import tensor as ops
from .._ir.program import Operator
from ..nn import functional as F
from .graph import Graph, arguments


def drop_dead_ops(graph: Graph) -> None:
    """A dead reader would also keep other passes from fusing what it reads."""
    for operator in graph.operators(backwards=True):
        if not any(map(graph.is_used, operator.outputs)):
            graph.remove(operator)


def _kept_share(operator: Operator) -> float | None:
    """What a dropout that drops nothing multiplies by."""
    given = arguments(operator) if operator.function is F.dropout else {"training": True}
    if given["training"] or not isinstance(given["p"], (int, float)):
        return None
    return 1 - given["p"] if given["mode"] == "downscale_in_infer" else 1


def drop_copies(graph: Graph) -> None:
    """No variable is written twice, so a copy's readers can read the original."""
    for operator in graph.operators():
        factor = 1 if operator.function is ops.clone else _kept_share(operator)
        if operator.function is ops.scale and len(operator.inputs) == 1:
            given = arguments(operator)
            factor = 1 if (given["scale"], given["bias"], given["act"]) == (1, 0, None) else None
        if factor is None:
            continue
        source, result = operator.inputs[0], operator.outputs[0]
        if factor != 1:
            graph.rewrite(operator, "scale", ops.scale, source, factor)
        elif result not in graph.results and not source.is_data:  # The caller may change an input before backward.
            graph.substitute(result, source)
            graph.remove(operator)
