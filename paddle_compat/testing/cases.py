"""One call of an op type, as an OpTest describes it, and the forms in which it can be run."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from .. import static
from .._core import mode, names
from .._core import place as places
from .._core.tensor import Tensor
from .._ir.scope import DenseTensor
from .._optypes import PROGRAM_DESC
from ..autograd import grad
from ..tensor import to_tensor

Arrays: TypeAlias = dict[str, np.ndarray]
# From the inputs by name to the results by name. They are all Tensors, or all Variables.
Compute: TypeAlias = Callable[["Case", Mapping[str, Any]], dict[str, Any]]


@dataclasses.dataclass(frozen=True)
class Side:
    """The inputs or the expected outputs. A slot holds an array, `(array, lengths)`, or a list of named ones."""

    slots: dict[str, list[str]]
    arrays: Arrays
    lengths: dict[str, list[list[int]]]

    @classmethod
    def of(cls, slots: Mapping[str, Any]) -> Side:
        side = cls({}, {}, {})
        for slot, held in slots.items():
            is_listed = isinstance(held, list) and all(isinstance(item, (tuple, list)) for item in held)
            named = held if is_listed else [(slot, held)]
            side.slots[slot] = [name for name, _ in named]
            for name, value in named:
                if isinstance(value, tuple):
                    value, side.lengths[name] = value
                side.arrays[name] = np.asarray(value)
        return side

    def by_slot(self, values: Mapping[str, Any]) -> dict[str, list[Any]]:
        """Values by name, as a list for each slot."""
        return {slot: [values[name] for name in held] for slot, held in self.slots.items()}

    def by_name(self, values: Mapping[str, Sequence[Any]]) -> dict[str, Any]:
        """A list of values for some of the slots, by name. A slot may also go by the name of its one array."""
        return {name: one for slot in values for name, one in zip(self.slots.get(slot, [slot]), values[slot])}

    def held(self, name: str, place: places.Place) -> DenseTensor:
        """One of the arrays on a place, with its LoD."""
        tensor = DenseTensor()
        tensor.set(self.arrays[name], place)
        tensor.set_recursive_sequence_lengths(self.lengths.get(name, []))
        return tensor


@dataclasses.dataclass(frozen=True)
class Case:
    """An op with its inputs and attributes, and the outputs that are asked of it."""

    op_type: str
    inputs: Side
    attributes: Mapping[str, Any]
    outputs: Side
    place: places.Place

    def given(self, arrays: Arrays) -> Case:
        """The case with other values for some inputs."""
        return dataclasses.replace(self, inputs=dataclasses.replace(self.inputs, arrays=self.inputs.arrays | arrays))


def as_op_type(case: Case, inputs: Mapping[str, Any]) -> dict[str, Any]:
    """Call the op type itself, which in static mode is `append_op`."""
    op_type, given = PROGRAM_DESC[case.op_type], case.inputs.by_slot(inputs)
    if not mode.current.static:
        return case.outputs.by_name(op_type(given, case.attributes, case.outputs.slots))
    block = static.default_main_program().global_block()
    # An output may have the name of an input, whose gradient is that of the value before the op.
    outputs = {name: block.create_var(name=f"{name}@OUT") for name in case.outputs.arrays}
    block.append_op(case.op_type, given, case.outputs.by_slot(outputs), case.attributes)
    return {name: variable for name, variable in outputs.items() if variable._instruction is not None}


@dataclasses.dataclass(frozen=True)
class Form:
    """One way to run a case."""

    name: str
    compute: Compute
    is_static: bool

    def results(self, case: Case) -> dict[str, DenseTensor]:
        """The outputs that this form gives."""
        return self._run(case, (), lambda inputs, results: results)

    def gradients(self, case: Case, wanted: Sequence[str], weights: Arrays) -> Arrays:
        """The gradients of the inputs `wanted`, for the sum of some results times their weights."""

        def differentiate(inputs: Mapping[str, Any], results: Mapping[str, Any]) -> dict[str, Any]:
            targets, sources = [results[name] for name in weights], [inputs[name] for name in wanted]
            seeds = [
                to_tensor(weight, weight.dtype).astype(target.dtype).reshape(weight.shape)
                for weight, target in zip(weights.values(), targets)
            ]
            if self.is_static:
                found = static.gradients(targets, sources, seeds)
            else:
                found = grad(targets, sources, seeds, allow_unused=True)
            return {name: one for name, one in zip(wanted, found) if one is not None}

        found = self._run(case, wanted, differentiate)
        return {name: np.array(found.get(name, np.zeros_like(case.inputs.arrays[name]))) for name in wanted}

    def _run(self, case: Case, tracked: Sequence[str], pick: Callable[..., dict[str, Any]]) -> dict[str, DenseTensor]:
        feed = {name: case.inputs.held(name, case.place) for name in case.inputs.arrays}
        with mode.using(static=self.is_static), places.using(places.to_torch(case.place)), names.guard():
            if not self.is_static:
                inputs = {name: _tensor(held, name in tracked) for name, held in feed.items()}
                return {name: DenseTensor(one) for name, one in pick(inputs, self.compute(case, inputs)).items()}
            with static.program_guard(program := static.Program(), startup := static.Program()):
                inputs = {name: _variable(name, held, name in tracked) for name, held in feed.items()}
                picked = pick(inputs, self.compute(case, inputs))
            executor, scope = static.Executor(case.place), static.Scope()
            executor.run(startup, scope=scope)
            fetched = executor.run(program, feed, list(picked.values()), scope=scope, return_numpy=False)
            return dict(zip(picked, fetched))


def _tensor(held: DenseTensor, is_tracked: bool) -> Tensor:
    tensor = held._held()
    tensor.stop_gradient = not is_tracked
    vars(tensor).update({"_lod": held.lod()} if held.lod() else {})
    return tensor


def _variable(name: str, held: DenseTensor, is_tracked: bool) -> Any:
    variable = static.data(name, held.shape(), held._dtype(), len(held.lod()))
    variable.stop_gradient = not is_tracked
    return variable


STATIC = Form("static", as_op_type, is_static=True)
DYNAMIC = Form("dynamic", as_op_type, is_static=False)
