"""OpDesc: one op, with its slots and attributes."""

from __future__ import annotations

import enum
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ..._alias import hooks
from ..._core import dtype as dtypes
from ..._core import errors
from ..._core.dtype import VarType
from ..._core.nested import as_list
from .variable import VarDesc

if TYPE_CHECKING:
    from ..operator import Operator
    from ..program import Instruction
    from .block import BlockDesc

Slots = Mapping[str, Sequence[str]]

# Stands in a list of names for a variable that is left out.
EMPTY = "@EMPTY@"
# Attributes that any op may have, and that change nothing in what it does.
LABELS = ("op_callstack", "op_device", "op_namescope", "op_role_var")


class AttrType(enum.IntEnum):
    """The kinds of attribute, by their numbers in a ProgramDesc."""

    INT, FLOAT, STRING, INTS, FLOATS, STRINGS, BOOL, BOOLS, BLOCK, LONG, BLOCKS, LONGS, FLOAT64S, VAR, VARS = range(15)
    FLOAT64, SCALAR, SCALARS = range(15, 18)


class OpRole(enum.IntEnum):
    """The bits of the attribute `op_role`."""

    Forward, Backward, Optimize, RPC, Dist, LRSched, Loss = 0, 1, 2, 4, 8, 16, 256


class OpDesc:
    """One op. Its slots hold the names of variables."""

    def __init__(
        self,
        block: BlockDesc | None = None,
        op_type: str = "",
        inputs: Slots | None = None,
        outputs: Slots | None = None,
        attrs: Mapping[str, Any] | None = None,
    ) -> None:
        self.owner, self.op_type, self.attrs = block, op_type, dict(attrs or {})
        self.reads = {slot: list(names) for slot, names in (inputs or {}).items()}
        self.writes = {slot: list(names) for slot, names in (outputs or {}).items()}
        # The kinds of the attributes that came from a file.
        self.kinds: dict[str, AttrType] = {}
        # The instruction that this op describes, or the last one that was compiled from it.
        self.instruction: Instruction | None = None
        self.is_description = False
        # The instructions just before that one, if it describes those too.
        self.leading: Sequence[Instruction] = ()
        # For a call that Paddle has no op for: the call, which lives as long as an op names it.
        self.opaque: Instruction | None = None
        self.operator: Operator | None = None

    def copy(self, block: BlockDesc | None) -> OpDesc:
        """The same op for another block, which no instruction belongs to yet."""
        twin = OpDesc(block, self.op_type, self.reads, self.writes, self.attrs)
        twin.kinds, twin.opaque = dict(self.kinds), self.opaque
        return twin

    @property
    def role(self) -> str:
        """The role of the instructions that do this op."""
        bits = int(self.attrs.get("op_role", 0))
        return "optimize" if bits & (OpRole.Optimize | OpRole.LRSched) else "backward" if bits & 1 else "forward"

    @property
    def sub_blocks(self) -> list[BlockDesc]:
        """The blocks that its attributes hold."""
        return [one for name in ("sub_block", "blocks") for one in as_list(self.attrs.get(name))]

    def _will_change(self, reading: Iterable[str] = ()) -> None:
        if self.op_type == "cf.yield":
            raise errors.unimplemented("What a branch or a loop of a PIR program yields cannot be changed here.")
        if self.owner is not None:
            self.owner.edit(self)
            self.owner.require(reading)

    def _found(self, held: Mapping[str, Any], what: str, name: str) -> Any:
        if name not in held:
            raise errors.not_found(f"{what} {name} cannot be found in operator {self.op_type}.")
        return list(value) if isinstance(value := held[name], list) else value

    def type(self) -> str:
        """The op's type."""
        return self.op_type

    def set_type(self, op_type: str) -> None:
        """Make it an op of another type."""
        self._will_change()
        self.op_type = op_type

    def block(self) -> BlockDesc | None:
        """The block that it belongs to."""
        return self.owner

    def input(self, slot: str) -> list[str]:
        """The names in an input slot."""
        return self._found(self.reads, "Input", slot)

    def output(self, slot: str) -> list[str]:
        """The names in an output slot."""
        return self._found(self.writes, "Output", slot)

    def inputs(self) -> dict[str, list[str]]:
        """The names in each input slot."""
        return {slot: self.input(slot) for slot in self.input_names()}

    def outputs(self) -> dict[str, list[str]]:
        """The names in each output slot."""
        return {slot: self.output(slot) for slot in self.output_names()}

    def input_names(self) -> list[str]:
        """The input slots."""
        return sorted(self.reads)

    def output_names(self) -> list[str]:
        """The output slots."""
        return sorted(self.writes)

    def input_arg_names(self) -> list[str]:
        """The names in all input slots, and those of the variables that stand for attributes."""
        values = (items for items in map(as_list, self.attrs.values()) if items and isinstance(items[0], VarDesc))
        attributes = [one.name() for items in values for one in items]
        return [name for slot in self.input_names() for name in self.reads[slot]] + attributes

    def output_arg_names(self) -> list[str]:
        """The names in all output slots."""
        return [name for slot in self.output_names() for name in self.writes[slot]]

    def set_input(self, slot: str, names: Sequence[str]) -> None:
        """Put these names in an input slot."""
        self._will_change(names)
        self.reads[slot] = list(names)

    def set_output(self, slot: str, names: Sequence[str]) -> None:
        """Put these names in an output slot."""
        self._will_change()
        self.writes[slot] = list(names)

    def remove_input(self, slot: str) -> None:
        """Take an input slot away."""
        self._will_change()
        self.reads.pop(slot, None)

    def remove_output(self, slot: str) -> None:
        """Take an output slot away."""
        self._will_change()
        self.writes.pop(slot, None)

    def _rename_input(self, old: str, new: str) -> None:
        for slot, names in self.inputs().items():
            if old in names:
                self.set_input(slot, [new if name == old else name for name in names])

    def _rename_output(self, old: str, new: str) -> None:
        for slot, names in self.outputs().items():
            if old in names:
                self.set_output(slot, [new if name == old else name for name in names])

    def has_attr(self, name: str, with_attr_var: bool = False) -> bool:
        """Whether the op has this attribute."""
        return name in self.attr_names(with_attr_var)

    def attr_names(self, with_attr_var: bool = False) -> list[str]:
        """The names of its attributes. Those that a variable stands for count only `with_attr_var`."""
        return [name for name, value in self.attrs.items() if with_attr_var or not isinstance(value, VarDesc)]

    def attr(self, name: str, with_attr_var: bool = False) -> Any:
        """The value of an attribute."""
        return self._found({name: self.attrs[name] for name in self.attr_names(with_attr_var)}, "Attribute", name)

    def get_attr_map(self) -> dict[str, Any]:
        """All attributes, by name."""
        return {name: self.attr(name) for name in self.attr_names()}

    def attr_type(self, name: str, with_attr_var: bool = False) -> AttrType:
        """The kind that an attribute has in a file."""
        return hooks.descriptions().attribute_kind(self, name, self.attr(name, with_attr_var))

    def _set_attr(self, name: str, value: Any) -> None:
        value = as_attribute(value)
        if name in LABELS:
            self.attrs[name] = value
        elif name not in self.attrs or self.attrs[name] != value:
            self._will_change()
            self.attrs[name] = value

    set_block_attr = set_blocks_attr = set_var_attr = set_vars_attr = _set_attr
    _set_bool_attr = _set_int32_attr = _set_int64_attr = _set_float32_attr = _set_float64_attr = _set_attr
    _set_bools_attr = _set_int32s_attr = _set_int64s_attr = _set_float32s_attr = _set_float64s_attr = _set_attr
    _set_str_attr = _set_strs_attr = _set_attr

    def remove_attr(self, name: str) -> None:
        """Take an attribute away, so that it has its default."""
        if name not in LABELS:
            self._will_change()
        self.attrs.pop(name, None)

    def _block_attr_id(self, name: str) -> int:
        return self.attr(name).id

    def _blocks_attr_ids(self, name: str) -> list[int]:
        return [block.id for block in self.attr(name)]

    def copy_from(self, other: OpDesc) -> None:
        """Become the same op as another, which may be of another program."""
        self._will_change(other.input_arg_names())
        twin = other.copy(None)
        self.op_type, self.reads, self.writes, self.attrs = twin.op_type, twin.reads, twin.writes, twin.attrs
        self.kinds, self.opaque = twin.kinds, twin.opaque

    def check_attrs(self) -> None:
        """Give the attributes that are missing their defaults."""
        self.attrs = {**hooks.descriptions().default_attributes(self.op_type), **self.attrs}

    def infer_shape(self, block: BlockDesc) -> None:
        """Give the outputs the shapes and dtypes that follow from those of the inputs."""
        hooks.descriptions().infer_outputs(self, block.block)

    infer_var_type = infer_shape

    def serialize_to_string(self) -> bytes:
        """The op as a protobuf message."""
        return hooks.descriptions().op_message(self).SerializeToString()


def as_attribute(value: Any) -> Any:
    """A value as an op holds it: in plain types, with a number for a dtype and a desc for a block or variable."""
    if isinstance(value, (list, tuple)):
        return [as_attribute(item) for item in value]
    if isinstance(value, dtypes.DataType):
        return next(code.value for code in VarType if code._torch is value._torch)
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, bytes):
        return value.decode()
    if (desc := getattr(value, "desc", None)) is not None:
        return desc
    return value.tolist() if hasattr(value, "tolist") else value
