"""Single ops by type: run on a Scope, or appended to a Block."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import torch

from .._core import errors, mode, nested, row_sparse
from .._core import place as places
from .._core.nested import as_list
from .._core.parameter import EagerParamBase
from .._core.selected_rows import wrap_gradient
from .._core.tensor import Tensor, wrap
from .._formats import descriptions
from .._ir.desc import as_attribute
from .._ir.program import Block
from .._ir.scope import Scope, ScopeVariable, SelectedRows
from .._ops.members.selected_rows import get_tensor_from_selected_rows
from .._optypes import PROGRAM_DESC, aliasing, schema

__all__ = ["Operator"]

# The slots in which op types take selected rows.
_ROW_SLOTS = {
    **{name: ["Grad"] for name in "momentum adam adamw adagrad rmsprop lamb ftrl".split()},
    **{name: ["X"] for name in "scale sum clip clip_by_norm elementwise_mul".split()},
    **{name: ["W"] for name in ("lookup_table", "lookup_table_v2")},
    "sgd": ["Grad", "Param"],
    **{name: ["X"] for name in ("merge_selected_rows", "get_tensor_from_selected_rows")},
}


def _variable(scope: Scope, name: str) -> ScopeVariable:
    if (variable := scope.find_var(name)) is None:
        raise errors.not_found(f"The scope has no variable {name!r}.")
    return variable


def _read(scope: Scope, name: str) -> Tensor:
    variable = _variable(scope, name)
    if not isinstance(selected := variable.content, SelectedRows):
        return variable.get_tensor()._with_lod()
    values = selected.get_tensor()._held()._t
    values = values if selected.rows() else values[:0]  # Paddle does not look at them then.
    rows = values.new_tensor(selected.rows(), dtype=torch.int64)
    height = selected.height() or max(selected.rows(), default=-1) + 1  # Many ops do not need it.
    if len(rows) != len(values) or any(not 0 <= row < height for row in selected.rows()):
        raise errors.invalid_argument(f"{name} needs one row number below its height for each row of its tensor.")
    return wrap_gradient(row_sparse.from_rows(rows, values, height))


def _write(scope: Scope, name: str, value: Tensor) -> None:
    variable = _variable(scope, name)
    if not isinstance(selected := variable.content, SelectedRows):
        variable.get_tensor().value = wrap(value._t) if value.is_selected_rows() else value
        variable.get_tensor().set_lod(getattr(value, "_lod", []))
        return
    if value.is_selected_rows():
        selected.set_rows(value.rows())
        selected.set_height(len(value._stored))
    elif selected.rows() and len(value._t) == selected.height():  # A table that is kept as rows has been updated.
        value = wrap(value._t[selected.rows()])
    selected.get_tensor().value = get_tensor_from_selected_rows(value)


def _slots(fields: Mapping[str, schema.Field]) -> list[tuple[str, bool]]:
    return [(name, field.is_list) for name, field in fields.items() if schema.RELEASE in field.releases]


class Operator:
    """One op. A keyword is an attribute, or a slot with the names of its variables."""

    def __init__(self, type: str, **arguments: Any) -> None:
        self._type = PROGRAM_DESC[type]
        self._inputs = {slot: as_list(arguments.pop(slot)) for slot in self._type.row.inputs if slot in arguments}
        self._outputs = {slot: as_list(arguments.pop(slot)) for slot in self._type.row.outputs if slot in arguments}
        self._attributes = {name: as_attribute(value) for name, value in arguments.items()}

    def type(self) -> str:
        """The op's type."""
        return self._type.name

    @staticmethod
    def get_op_inputs(type: str) -> list[tuple[str, bool]]:
        """Each input slot of an op type, and whether it takes a list."""
        return _slots(schema.PROGRAM_DESC[type].inputs)

    @staticmethod
    def get_op_outputs(type: str) -> list[tuple[str, bool]]:
        """Each output slot of an op type, and whether it takes a list."""
        return _slots(schema.PROGRAM_DESC[type].outputs)

    def run(self, scope: Scope, place: Any) -> None:
        """Read the inputs from the scope, and write the outputs to it."""
        inputs = nested.replace(str, lambda name: _read(scope, name), self._inputs)
        for slot, values in inputs.items():
            if any(value.is_selected_rows() for value in values) and slot not in _ROW_SLOTS.get(self.type(), ()):
                raise errors.unimplemented(f"{self.type()} cannot read selected rows as its {slot} here.")
        with mode.using(static=False), places.using(places.to_torch(place)):
            results = self._type(inputs, self._attributes | aliasing(self._inputs, self._outputs), self._outputs)
        for slot, names in self._outputs.items():
            for name, value in zip(names, results.get(slot, ())):
                _write(scope, name, value)


def append_op(
    self: Block,
    type: str,
    inputs: Mapping[str, Any] | None = None,
    outputs: Mapping[str, Any] | None = None,
    attrs: Mapping[str, Any] | None = None,
    stop_gradient: bool = False,
) -> Any:
    """Add an op by its type, with Variables or their names in its slots. One that writes Tensors runs at once."""
    if next(nested.find(Tensor, outputs), None) is not None:
        given = {slot: as_list(one) for slot, one in (inputs or {}).items()}
        results = PROGRAM_DESC[type](given, attrs or {}, outputs or ())
        for slot, targets in (outputs or {}).items():
            for target, value in zip(as_list(targets), results.get(slot, ())):
                if isinstance(target, EagerParamBase):  # An initializer is at work.
                    target.set_value(value)
                else:
                    target._t = value._t.detach() if stop_gradient else value._t
        return None

    return descriptions.record_op(self, descriptions.new_op(self, type, inputs, outputs, attrs), not stop_gradient)
