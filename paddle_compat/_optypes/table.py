"""An op type turns inputs and attributes into a Call. A table holds the op types of one vocabulary."""

from __future__ import annotations

import enum
import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias, TypeVar

from .._core import errors
from .._core.dtype import VarType
from .calls import Call, composed, evaluate
from .hints import HINTS, changes_nothing

__all__ = ["HINTS", "PIR", "PROGRAM_DESC", "Constants", "OpType", "written_operand"]

Lowering = TypeVar("Lowering", bound=Callable[..., Call])
# The elements of the variables whose values a reader knows. An element may itself be a 0-D variable.
Constants: TypeAlias = Mapping[Any, Sequence[Any]]


class _Kind(enum.Enum):
    TENSOR, TENSORS, NUMBERS, DTYPE, OTHER = range(5)


def _kind(annotation: str) -> _Kind:
    options = annotation.split(" | ")
    if "Sequence[Tensor]" in options:
        return _Kind.TENSORS
    if options[0] in ("Tensor", "Operand"):
        return _Kind.TENSOR
    if options[0] in ("DType", "torch.dtype"):
        return _Kind.DTYPE
    return _Kind.OTHER if {"IntArray", "Shape", "Axes", "Sequence[int]"}.isdisjoint(options) else _Kind.NUMBERS


def _argument(kind: _Kind, values: Sequence[Any], constants: Constants) -> Any:
    """What a parameter gets for the tensors in its slot."""
    if kind in (_Kind.TENSOR, _Kind.TENSORS):
        return values[0] if kind is _Kind.TENSOR else list(values)
    if kind is _Kind.NUMBERS and len(values) == 1 and values[0].ndim and values[0] not in constants:
        return values[0]
    numbers = [number for value in values for number in constants.get(value, [value])]
    return numbers if kind is _Kind.NUMBERS or len(numbers) != 1 else numbers[0]


def as_dtype(code: Any) -> Any:
    """A dtype attribute: a name, or a number of the VarType enum, or a mark for "that of the input"."""
    if isinstance(code, str):
        return None if code.startswith("Undefined") else code
    return (VarType(code) if code >= 0 else None) if type(code) is int else code


class OpType:
    """A function that returns a Call, and the names that one vocabulary has for its parameters and results."""

    def __init__(
        self,
        name: str,
        function: Callable[..., Call],
        outputs: Sequence[Any],
        slots: Mapping[str, str] | None = None,
        renamed: Mapping[str, str | None] | None = None,
    ) -> None:
        self.name, self.function, self._slots = name, function, slots
        # What the call's results are, in order: ProgramDesc's output slots, or positions among a PIR op's results.
        self.outputs: tuple[Any, ...] = tuple(one.rstrip("*") if isinstance(one, str) else one for one in outputs)
        self.list_outputs = {output[:-1] for output in outputs if str(output).endswith("*")}
        self._renamed = {"lambda": "lambda_", **(renamed or {})}

    @functools.cached_property
    def _parameters(self) -> Mapping[str, inspect.Parameter]:
        return inspect.signature(self.function).parameters

    @functools.cached_property
    def _kinds(self) -> dict[str, _Kind]:
        return {name: _kind(parameter.annotation) for name, parameter in self._parameters.items()}

    @functools.cached_property
    def slots(self) -> dict[str, str]:
        """The parameter that each input slot feeds. Of two slots for one parameter, the later wins."""
        if self._slots is None:
            return {name: name for name, one in self._parameters.items() if one.kind is not one.KEYWORD_ONLY}
        in_order = iter(self._parameters)
        return {slot: parameter or next(in_order) for slot, parameter in self._slots.items()}

    def has_attribute(self, name: str) -> bool:
        """Whether this is the name of one of the op type's attributes, or of a hint."""
        return name in self._renamed or name in self._kinds or name in HINTS

    def _attributes(self, attributes: Mapping[str, Any]) -> dict[str, Any]:
        arguments = {}
        for name, value in attributes.items():
            if (parameter := self._renamed.get(name, name)) in self._kinds:
                arguments[parameter] = as_dtype(value) if self._kinds[parameter] is _Kind.DTYPE else value
            elif parameter is not None and not changes_nothing(name, value):
                raise errors.unimplemented(f"The op type {self.name} does not take the attribute {name} here.")
        return arguments

    def _call(self, arguments: dict[str, Any]) -> Call:
        """Leading arguments go by position, as a script would pass them."""
        args = []
        for name, parameter in self._parameters.items():
            if name not in arguments or parameter.kind is parameter.KEYWORD_ONLY:
                break
            args.append(arguments.pop(name))
        return self.function(*args, **arguments)

    def from_slots(
        self, inputs: Mapping[str, Sequence[Any]], attributes: Mapping[str, Any], constants: Constants
    ) -> Call:
        """The call for a ProgramDesc op. A slot overrides the attribute for the same parameter."""
        if unknown := [slot for slot, values in inputs.items() if len(values) and slot not in self.slots]:
            raise errors.unimplemented(f"The op type {self.name} does not take the input {unknown[0]} here.")
        arguments = self._attributes(attributes)
        for slot, parameter in self.slots.items():
            if len(inputs.get(slot, ())):
                arguments[parameter] = _argument(self._kinds[parameter], inputs[slot], constants)
            elif parameter not in arguments and "None" in self._parameters[parameter].annotation:
                arguments[parameter] = None
        return self._call(arguments)

    def from_operands(
        self, operands: Sequence[Sequence[Any] | None], attributes: Mapping[str, Any], constants: Constants
    ) -> Call:
        """The call for a PIR op. Its operands have no names: they fill, in order, what the attributes leave open."""
        arguments = self._attributes(attributes)
        open_ = [name for name in self._parameters if name not in arguments]
        if len(operands) > len(open_):
            raise errors.unimplemented(f"The op type {self.name} does not take {len(operands)} operands here.")
        for name, values in zip(open_, operands):
            arguments[name] = None if values is None else _argument(self._kinds[name], values, constants)
        return self._call(arguments)

    def __call__(self, inputs: Mapping[str, Sequence[Any]], attributes: Mapping[str, Any]) -> dict[str, list[Any]]:
        """Run or record a ProgramDesc op, and return the values of its output slots."""
        result = evaluate(self.from_slots(inputs, attributes, {}))
        return {
            slot: list(value) if isinstance(value, (list, tuple)) else [value]
            for slot, value in zip(self.outputs, result if len(self.outputs) > 1 else [result])
            if value is not None
        }


class Table(dict[str, OpType]):
    """The op types of one vocabulary, by name."""

    def __init__(self, only_output: Any) -> None:
        self._only_output = only_output

    def add(self, op_type: OpType) -> None:
        """Register an op type."""
        if op_type.name in self:
            raise TypeError(f"The op type {op_type.name} is defined twice")
        self[op_type.name] = op_type

    def define(self, *outputs: Any, names: str = "") -> Callable[[Lowering], Lowering]:
        """Register a function under its own name, or under `names`. It has one result unless `outputs` lists more.

        In ProgramDesc, ordinary parameters are input slots and keyword-only ones are attributes.
        """

        def register(function: Lowering) -> Lowering:
            for name in (names or function.__name__).split():
                self.add(OpType(name, function, outputs or [self._only_output]))
            return function

        return register

    def __missing__(self, name: str) -> OpType:
        raise errors.unimplemented(f"paddle_compat does not implement the op type {name!r}.")


class _Pir(Table):
    def same(self, namespace: Any, names: str, results: int = 1) -> None:
        """Register public ops whose parameters are those of the op type. A name may be `op_type=public_name`."""
        for name, _, public in (entry.partition("=") for entry in names.split()):
            self.add(OpType(name, composed(getattr(namespace, public or name)), range(results)))


class _ProgramDesc(Table):
    def like(self, names: str, inputs: str = "X", outputs: str = "Out", /, **renamed: str | None) -> None:
        """Register op types that are PIR's under other names: `op_type=pir_name`, or one name for both.

        The input slots feed the parameters in order, or the one after a colon. An output with `*` is a list.
        `renamed` maps attributes to parameters, or to None if they change no result.
        """
        slots = {slot: parameter for slot, _, parameter in (entry.partition(":") for entry in inputs.split())}
        for name, _, pir_name in (entry.partition("=") for entry in names.split()):
            self.add(OpType(name, PIR[pir_name or name].function, outputs.split(), slots, renamed))


# An op with a trailing underscore writes to its first operand. These are the exceptions.
_WRITTEN_OPERAND = {
    "assign_out_": 1, "where_": 1, "array_pop": 0, "share_data_": None, "batch_norm_": None, "sync_batch_norm_": None,
}  # fmt: skip


def written_operand(name: str) -> int | None:
    """The position of the operand that a PIR op overwrites with its first result."""
    return _WRITTEN_OPERAND.get(name, 0 if name.endswith("_") else None)


PIR = _Pir(0)
PROGRAM_DESC = _ProgramDesc("Out")
