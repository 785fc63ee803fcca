"""Which parameter of a kernel each of an op type's inputs and attributes goes to, and which outputs it gives."""

from __future__ import annotations

import dataclasses
import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from .._core import errors
from .._core.dtype import VarType
from .calls import Call
from .schema import Field, Row, Spelling

# The elements of the variables whose values a reader knows. An element may itself be a 0-D variable.
Constants: TypeAlias = Mapping[Any, Sequence[Any]]


def as_dtype(code: Any) -> Any:
    """A dtype attribute: a name, or a number of the VarType enum, or a mark for "that of the input"."""
    if isinstance(code, str):
        return None if code.lower().startswith("undefined") else code
    return (VarType(code) if code >= 0 else None) if type(code) is int else code


def _parameter_for(field: Field) -> inspect.Parameter:
    """The parameter that takes a field as the schema declares it."""
    kinds = {"tensor": "Tensor", "tensors": "Sequence[Tensor]", "dtype": "DType"}
    annotation = kinds.get(field.kind, "IntArray" if field.is_list else "Scalar") + " | None" * field.optional
    return inspect.Parameter(field.name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation)


@dataclasses.dataclass(frozen=True)
class Kernel:
    """A function that computes an op type. Its annotations say in which form it wants each argument."""

    function: Callable[..., Any]
    outputs: Sequence[str] | int
    ignores: Sequence[str]
    # The fields that its `**` takes, if not all the other attributes, and the row that says what they are.
    fields: Sequence[str] = ()
    row: Row | None = None

    @functools.cached_property
    def parameters(self) -> Mapping[str, inspect.Parameter]:
        declared = inspect.signature(self.function).parameters
        own = {name: one for name, one in declared.items() if one.kind is not one.VAR_KEYWORD}
        if self.row is None or len(own) == len(declared):
            return own
        fields = {**self.row.inputs, **self.row.attributes}
        others = (name for name, field in self.row.attributes.items() if not field.hint and name not in self.ignores)
        return own | {name: _parameter_for(fields[name]) for name in self.fields or others if name not in own}

    @functools.cached_property
    def _annotations(self) -> dict[str, list[str]]:
        return {name: str(parameter.annotation).split(" | ") for name, parameter in self.parameters.items()}

    def from_tensors(self, parameter: str, values: Sequence[Any], constants: Constants) -> Any:
        """What a parameter gets for the tensors in its slot. Where it wants numbers, constants are folded."""
        options = self._annotations[parameter]
        if "Sequence[Tensor]" in options:
            return list(values)
        if options[0] in ("Tensor", "Operand"):
            return values[0]
        wants_list = not {"IntArray", "Shape", "Axes", "Sequence[int]"}.isdisjoint(options)
        if wants_list and len(values) == 1 and values[0].ndim and values[0] not in constants:
            return values[0]
        numbers = [number for value in values for number in constants.get(value, [value])]
        return numbers if wants_list or len(numbers) != 1 else numbers[0]

    def from_value(self, parameter: str, value: Any) -> Any:
        """What a parameter gets for the value of an attribute."""
        kind = self._annotations[parameter][0]
        if kind == "float" and isinstance(value, str):  # A float64 that a ProgramDesc had no kind for.
            return float(value)
        return as_dtype(value) if kind in ("DType", "torch.dtype") else value

    def call(self, op_type: str, arguments: dict[str, Any]) -> Call:
        """Leading arguments go by position, as a script would pass them."""
        args, is_leading = [], True
        for name, parameter in self.parameters.items():
            if name not in arguments and parameter.default is parameter.empty:
                if "None" not in self._annotations[name]:
                    raise errors.not_found(f"The op type {op_type} needs its argument {name}.")
                arguments[name] = None
            if is_leading := is_leading and name in arguments and parameter.kind is not parameter.KEYWORD_ONLY:
                args.append(arguments.pop(name))
        if self.function.__annotations__.get("return") == "Call":
            return self.function(*args, **arguments)
        return Call(self.function, tuple(args), arguments)


@dataclasses.dataclass(frozen=True)
class Binding:
    """A kernel under the names of one op type."""

    kernel: Kernel
    parameters: Mapping[str, str]
    # The output that each of the kernel's results is, or None if this op type lacks it.
    outputs: tuple[str | None, ...]
    # By parameter.
    defaults: Mapping[str, Any]
    ignored: frozenset[str]

    @classmethod
    def of(cls, kernel: Kernel, row: Row) -> Binding:
        """A kernel of this very op type. A parameter has its field's name, with `_` after one that Python reserves."""
        kernel = dataclasses.replace(kernel, row=row)
        own = {name.removesuffix("_"): name for name in kernel.parameters if name != "name"}
        for spelling in row.pir.values():  # A slot that stands for an attribute goes to that one's parameter.
            holders = {spelling.arguments.get(name): own[name] for name in row.attributes if name in own}
            own = {slot: holders[other] for slot, other in spelling.arguments.items() if other in holders} | own
        # A public op may have other names for its tensors, which then come in the same order.
        free = [name for name in own.values() if name not in row.inputs and name not in row.attributes]
        unnamed = [field.name for field in row.operands if field.name not in own]
        by_position = dict(zip(unnamed, free)) if hasattr(kernel.function, "kernel") else {}
        outputs = kernel.outputs or [name for name, field in row.outputs.items() if not field.intermediate]
        listed = list(row.outputs)[:outputs] if isinstance(outputs, int) else outputs
        names = tuple(None if name == "-" else name for name in listed)
        return cls(kernel, own | by_position, names, {}, frozenset(kernel.ignores))._with_facts(row)

    def respelt(self, row: Row, spelling: Spelling) -> Binding:
        """The same kernel, for an op type that is this one under other names."""
        names = {name: spelling.arguments.get(name, name) for name in (*row.inputs, *row.attributes, "overwritten")}
        parameters = {name: self.parameters[other] for name, other in names.items() if other in self.parameters}
        own = {other: name for name, other in spelling.outputs.items()}
        ignored = frozenset(name for name, other in names.items() if other in self.ignored)
        outputs = tuple(own.get(output or "") for output in self.outputs)
        return Binding(self.kernel, parameters, outputs, self.defaults, ignored)._with_facts(row)

    def _with_facts(self, row: Row) -> Binding:
        defaults = {
            self.parameters[name]: self.kernel.from_value(self.parameters[name], field.default)
            for name, field in row.attributes.items()
            if name in self.parameters and field.default is not None
        }
        hints = {name for name, field in row.attributes.items() if field.hint}
        return dataclasses.replace(self, defaults={**self.defaults, **defaults}, ignored=self.ignored | hints)
