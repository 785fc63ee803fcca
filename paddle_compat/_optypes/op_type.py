"""An op type is a row of the schema with its kernels. A table holds the op types of one vocabulary."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from .. import tensor as ops
from .._alias import hooks
from .._core import errors, nested
from . import schema
from .binding import Binding, Constants, Kernel
from .calls import Call, evaluate
from .schema import Row, Spelling

Function = TypeVar("Function", bound=Callable[..., Any])

# Paddle's own machinery notes these on PIR ops, of whatever type.
_PIR_BOOKKEEPING = frozenset(
    "struct_name origin_id chunk_id op_role op_callstack stop_gradient persistable is_inplace".split()
)


def is_same(value: Any, default: Any) -> bool:
    """Whether an attribute has this default."""
    if isinstance(default, list):
        return len(values := nested.as_list(value)) == len(default) and all(map(is_same, values, default))
    is_rounded = isinstance(value, float) and isinstance(default, float)  # A file holds it as float32.
    return math.isclose(value, default, rel_tol=1e-6) if is_rounded else value == default


def changes_nothing(row: Row, name: str, value: Any) -> bool:
    """Whether an op of this type is the same without this attribute."""
    if (field := row.attributes.get(name)) is not None:
        return field.hint or is_same(value, field.default)
    if row.is_pir:  # A program that was translated keeps the hints that its ops had.
        older = (schema.PROGRAM_DESC[other].attributes.get(name) for other in row.program_desc)
        return name in _PIR_BOOKKEEPING or any(field and field.hint for field in older)
    # Paddle reads no attribute that the type does not declare. Passes of some releases asked for more work so.
    return not (name.startswith("fuse") and value)


def aliasing(reads: Mapping[str, Sequence[str]], writes: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    """One more attribute, for the few kernels of Paddle's whose results change when an output is also an input."""
    return {"overwritten": [slot for slot, names in reads.items() if names and writes.get(f"{slot}Out") == names]}


class OpType:
    """One op type that works here."""

    def __init__(self, row: Row, bindings: Sequence[Binding]) -> None:
        self.name, self.row, self.bindings = row.name, row, bindings

    def binding(self, wanted: Collection[str] = ()) -> Binding:
        """The first kernel that gives the most of these outputs."""
        return max(self.bindings, key=lambda binding: sum(name in binding.outputs for name in wanted))

    def bind(
        self,
        inputs: Mapping[str, Sequence[Any]],
        attributes: Mapping[str, Any],
        constants: Constants | None = None,
        wanted: Collection[str] = (),
    ) -> Call:
        """The call for one op, whose `outputs` name its results. Tensors override an attribute that they stand for."""
        binding = self.binding(wanted)
        kernel, arguments = binding.kernel, dict(binding.defaults)
        for name, value in attributes.items():
            if value is None:
                continue
            if (parameter := binding.parameters.get(name)) is not None:
                arguments[parameter] = kernel.from_value(parameter, value)
            elif name not in binding.ignored and not changes_nothing(self.row, name, value):
                raise errors.unimplemented(f"The op type {self.name} does not take the attribute {name} here.")
        for name in sorted((name for name, values in inputs.items() if len(values)), key=self._overrides):
            if (parameter := binding.parameters.get(name)) is not None:
                arguments[parameter] = kernel.from_tensors(parameter, inputs[name], constants or {})
            elif name not in binding.ignored:
                raise errors.unimplemented(f"The op type {self.name} does not take the input {name} here.")
        pending = kernel.call(self.name, arguments)
        pending.outputs = binding.outputs
        return pending

    def _overrides(self, slot: str) -> bool:
        return slot in self.row.inputs and self.row.inputs[slot].is_list == self.row.lists_override

    def __call__(
        self, inputs: Mapping[str, Sequence[Any]], attributes: Mapping[str, Any], wanted: Collection[str] = ()
    ) -> dict[str, list[Any]]:
        """Run or record one op, and return the values of its outputs."""
        pending = self.bind(inputs, attributes, wanted=wanted)
        result = evaluate(pending)
        results = {
            name: list(value)
            if name and self.row.outputs[name].is_list and isinstance(value, (list, tuple))
            else [value]
            for name, value in zip(pending.outputs, result if len(pending.outputs) > 1 else [result])
            if name and value is not None
        }
        if "XShape" in wanted and inputs.get("X"):  # It holds nothing, and tells a gradient op the input's shape.
            results["XShape"] = [ops.empty([0, *inputs["X"][0].shape], inputs["X"][0].dtype)]
        return results


class Table(Mapping[str, OpType]):
    """The op types of one vocabulary that have a kernel: their own, and then those of the same op in the other."""

    def __init__(self, rows: schema.Vocabulary) -> None:
        self.rows = rows
        self.kernels: dict[str, list[Kernel]] = {}
        self._found: dict[str, OpType | None] = {}

    def kernel(self, *outputs: str, names: str = "", ignores: str = "") -> Callable[[Function], Function]:
        """Register a function for the op type of its name, or for those in `names`.

        Its parameters are the type's inputs and attributes, by name, and `**` takes the other attributes. One that it
        lacks must be a hint, be at its default, or be among those that it `ignores`. It returns the `outputs`, which by
        default are all but the intermediate ones, and "-" marks a result that is none. A type's second kernel is used
        when an output is wanted that its first does not give.
        """

        def register(function: Function) -> Function:
            for name in (names or function.__name__).split():
                self.kernels.setdefault(name, []).append(Kernel(function, outputs, ignores.split()))
            return function

        return register

    def same(self, namespace: Any, names: str, results: int = 1, ignores: str = "") -> None:
        """Register public ops that are their op types' kernels as they are. A name may be `op_type=public_name`."""
        for name, _, public in (entry.partition("=") for entry in names.split()):
            kernel = Kernel(getattr(namespace, public or name), results, ignores.split())
            self.kernels.setdefault(name, []).append(kernel)

    def relay(
        self, names: str, op: Callable[..., Any], *args: Any, outputs: str = "", ignores: str = "", **fixed: Any
    ) -> None:
        """Register the kernel `op(*args, **fixed)`. Each word of a string in `args` stands for a field."""
        listed = [one for arg in args for one in (arg.split() if isinstance(arg, str) else [arg])]

        def relayed(**fields: Any) -> Call:
            return Call(op, tuple(nested.replace(str, fields.__getitem__, listed)), dict(fixed))

        kernel = Kernel(relayed, outputs.split(), ignores.split(), list(nested.find(str, listed)))
        for name in names.split():
            self.kernels.setdefault(name, []).append(kernel)

    def _counterparts(self, row: Row) -> Iterator[tuple[Table, str, Spelling]]:
        if self is PROGRAM_DESC:
            yield from ((PIR, name, spelling) for name, spelling in list(row.pir.items())[:1])
        for name in row.program_desc:
            spelling = schema.PROGRAM_DESC[name].pir[row.name]
            # Attributes come last, and so win over the slots that stand for them.
            inverse = ({other: own for own, other in names.items()} for names in (spelling.arguments, spelling.outputs))
            yield PROGRAM_DESC, name, Spelling(*inverse)

    def _bindings(self, name: str, asking: tuple[Row, ...] = ()) -> list[Binding]:
        row = self.rows[name]
        if any(row is one for one in asking):
            return []
        own = [Binding.of(kernel, row) for kernel in self.kernels.get(name, ())]
        for table, other, spelling in self._counterparts(row):
            if found := table._bindings(other, (*asking, row)):
                return [*own, *(binding.respelt(row, spelling) for binding in found)]
        return own

    def _find(self, name: str) -> OpType | None:
        if name not in self._found:
            bindings = self._bindings(name) if name in self.rows else []
            if not bindings and name in self.rows:
                hooks.load_kernels()
                bindings = self._bindings(name)
            self._found[name] = OpType(self.rows[name], bindings) if bindings else None
        return self._found[name]

    def why_missing(self, name: str) -> str:
        """Why an op type does not work."""
        if name not in self.rows:
            return "no release of Paddle has it"
        refusal = self.rows[name].refusal
        return f"it is {refusal}" if refusal and refusal.startswith("for ") else refusal or "it has no kernel yet"

    def __getitem__(self, name: str) -> OpType:
        if (found := self._find(name)) is None:
            why = self.why_missing(name)
            raise errors.unimplemented(f"paddle_compat does not implement the op type {name!r}: {why}.")
        return found

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self._find(name) is not None

    def __iter__(self) -> Iterator[str]:
        return (name for name in self.rows if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


PIR = Table(schema.PIR)
PROGRAM_DESC = Table(schema.PROGRAM_DESC)


@functools.cache
def pir_name(name: str) -> tuple[str, Mapping[str, str]]:
    """The row that a PIR op is read by, and the input that each of its outputs overwrites. `relu_` is `relu`'s twin."""
    if name in schema.PIR:
        return name, schema.PIR[name].inplace
    if (plain := name.removesuffix("_")) in schema.PIR and (inplace := schema.PIR[plain].twin_inplace) is not None:
        return plain, inplace
    return name, {}
