"""Single ops by type: run on a Scope, or appended to a Block."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._core import errors, mode, nested
from .._core import place as places
from .._core.nested import as_list
from .._core.parameter import EagerParamBase
from .._core.tensor import Tensor
from .._formats import descriptions
from .._ir.program import Block
from .._ir.scope import DenseTensor, Scope, SelectedRows
from .._optypes import PROGRAM_DESC

__all__ = ["Operator"]


def _slot(scope: Scope, name: str) -> DenseTensor:
    if (variable := scope.find_var(name)) is None:
        raise errors.not_found(f"The scope has no variable {name!r}.")
    return (variable.content if isinstance(variable.content, SelectedRows) else variable).get_tensor()


class Operator:
    """One op. A keyword is an attribute, or a slot with the names of its variables."""

    def __init__(self, type: str, **arguments: Any) -> None:
        self._type = PROGRAM_DESC[type]
        self._inputs = {slot: as_list(arguments.pop(slot)) for slot in self._type.row.inputs if slot in arguments}
        self._outputs = {slot: as_list(arguments.pop(slot)) for slot in self._type.row.outputs if slot in arguments}
        self._attributes = arguments

    def type(self) -> str:
        """The op's type."""
        return self._type.name

    def run(self, scope: Scope, place: Any) -> None:
        """Read the inputs from the scope, and write the outputs to it."""
        for name in nested.find(str, self._inputs):
            if isinstance(getattr(scope.find_var(name), "content", None), SelectedRows):
                raise errors.unimplemented(f"{self.type()} cannot read the selected rows in {name!r} here.")
        inputs = nested.replace(str, lambda name: _slot(scope, name)._held(), self._inputs)
        with mode.using(static=False), places.using(places.to_torch(place)):
            results = self._type(inputs, self._attributes, self._outputs)
        for slot, names in self._outputs.items():
            for name, value in zip(names, results.get(slot, ())):
                _slot(scope, name).value = value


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
