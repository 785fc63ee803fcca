"""The members that Paddle 3 has for an op, which it calls an Operation, and for the values between ops."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from .._alias import hooks
from .._core import errors
from .desc import LABELS, OpDesc
from .variable import Variable

if TYPE_CHECKING:
    from .program import Block


class OpOperand(NamedTuple):
    """One place in which an op reads a value."""

    op: Operation
    slot: str
    position: int

    def owner(self) -> Operation:
        """The op."""
        return self.op

    def source(self) -> Variable:
        """The value."""
        return self.op.block._var_recursive(self.op.desc.reads[self.slot][self.position])

    def set_source(self, value: Variable) -> None:
        """Have the op read another value here."""
        names = self.op.desc.input(self.slot)
        names[self.position] = value.name
        self.op.desc.set_input(self.slot, names)


class Operation:
    """An op under PIR's names. A list of tensors counts as one operand or result for each of them."""

    block: Block
    desc: OpDesc

    @property
    def _pir(self) -> Any:
        return hooks.descriptions().pir_names(self.desc)

    def name(self) -> str:
        """Its type, such as `pd_op.matmul`."""
        return self._pir.name

    def get_parent_block(self) -> Block:
        """The block that it is in."""
        return self.block

    def get_input_names(self) -> list[str]:
        """The names of its operands."""
        return list(self._pir.inputs)

    def get_output_names(self) -> list[str]:
        """The names of its results."""
        return list(self._pir.outputs)

    def get_attr_names(self) -> list[str]:
        """The names of its attributes."""
        return list(self.attrs())

    def attrs(self) -> dict[str, Any]:
        """Its attributes, by name."""
        return {name: self.desc.attr(own) for name, own in self._pir.attributes.items() if own not in LABELS}

    def int_attr(self, name: str) -> Any:
        """The value of one attribute."""
        return self.desc.attr(self._pir.attributes.get(name, name))

    def set_int_attr(self, name: str, value: Any) -> None:
        """Give an attribute another value."""
        self.desc._set_attr(self._pir.attributes.get(name, name), value)

    str_attr = int_attr
    set_bool_attr = set_str_attr = set_int_array_attr = set_str_array_attr = set_int_attr

    def operands(self) -> list[OpOperand]:
        """Where it reads values, in order."""
        slots = self._pir.inputs.values()
        return [OpOperand(self, slot, at) for slot in slots for at in range(len(self.desc.reads[slot]))]

    def operand(self, index: int) -> OpOperand:
        """One of `operands`."""
        return self.operands()[index]

    def operands_source(self) -> list[Variable]:
        """The values that it reads."""
        return [operand.source() for operand in self.operands()]

    def operand_source(self, index: int) -> Variable:
        """One of `operands_source`."""
        return self.operand(index).source()

    def num_operands(self) -> int:
        """How many values it reads."""
        return len(self.operands())

    def results(self) -> list[Variable]:
        """The values that it gives."""
        return [
            self.block._var_recursive(name) for slot in self._pir.outputs.values() for name in self.desc.writes[slot]
        ]

    def result(self, index: int) -> Variable:
        """One of `results`."""
        return self.results()[index]

    def num_results(self) -> int:
        """How many values it gives."""
        return len(self.results())

    def replace_all_uses_with(self, values: Sequence[Variable]) -> None:
        """Have every op read these values in the place of its results."""
        for old, new in zip(self.results(), values, strict=True):
            replace_all_uses_with(old, new)

    def erase(self) -> None:
        """Take it out of its block."""
        if any(all_used_ops(result) for result in self.results()):
            raise errors.invalid_argument(f"{self.name()} cannot be removed while its results are used.")
        self.block._remove_op(self.block.desc.ops().index(self.desc))


def all_used_ops(value: Variable) -> list[Any]:
    """The ops that read the value."""
    return [op for block in value.block.program.blocks for op in block.ops if value.name in op.input_arg_names]


def replace_all_uses_with(value: Variable, other: Variable) -> None:
    """Have every op read the other value in its place."""
    for op in all_used_ops(value):
        op._rename_input(value.name, other.name)


for _name, _member in {
    "all_used_ops": all_used_ops,
    "get_defining_op": lambda value: value.op,
    "has_one_use": lambda value: len(all_used_ops(value)) == 1,
    "is_same": lambda value, other: value is other,
    "replace_all_uses_with": replace_all_uses_with,
    "use_empty": lambda value: not all_used_ops(value),
}.items():
    setattr(Variable, _name, _member)
