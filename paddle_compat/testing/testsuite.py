"""An op on a Scope, from the `inputs`, `outputs` and `attrs` of an OpTest."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .._core.place import Place
from .._ir.scope import Scope
from ..base.op import Operator
from .cases import Side
from .differences import numeric_gradient
from .tolerances import numbers

__all__ = ["create_op", "get_numeric_gradient", "set_input"]


def create_op(
    scope: Scope, op_type: str, inputs: Mapping[str, Any], outputs: Mapping[str, Any], attrs: Mapping[str, Any]
) -> Operator:
    """The op, with an empty variable in the scope for each of its inputs and outputs."""
    slots = Side.of(inputs).slots | Side.of(outputs).slots
    for held in slots.values():
        for name in held:
            scope.var(name).get_tensor()
    return Operator(op_type, **slots, **attrs)


def set_input(scope: Scope, op: Operator, inputs: Mapping[str, Any], place: Place) -> None:
    """Put those of the inputs in the scope that the op has slots for."""
    side = Side.of({slot: inputs[slot] for slot, _ in op.get_op_inputs(op.type()) if slot in inputs})
    for name in side.arrays:
        scope.var(name).content = side.held(name, place)


def get_numeric_gradient(
    place: Place,
    scope: Scope,
    op: Operator,
    inputs: Mapping[str, Any],
    input_to_check: str,
    output_names: Sequence[str],
    delta: float = 0.005,
    in_place: bool = False,
) -> np.ndarray:
    """The gradient of the mean of the outputs' means, by central differences."""

    def loss(value: np.ndarray) -> Any:
        set_input(scope, op, inputs, place)
        scope.var(input_to_check).get_tensor().set(value, place)
        op.run(scope, place)
        return np.mean([numbers(np.array(scope.var(name).get_tensor())).mean().real for name in output_names])

    at = numbers(Side.of(inputs).arrays[input_to_check])
    return numeric_gradient(loss, at, delta).astype(at.dtype)
