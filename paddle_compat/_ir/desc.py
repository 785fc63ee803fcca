"""A program in Paddle's vocabulary: ops with a type, slots and attributes. These are the objects behind `.desc`.

A block is two lists. Its instructions are what runs, and its ops are what a script reads and edits. Each is made from
the other when it is needed: recorded instructions are described, and loaded or edited ops are compiled. An op that only
describes an instruction does not run, so looking at a program changes neither its results nor its speed.
"""

from __future__ import annotations

import collections
import enum
import functools
import hashlib
import itertools
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from .._alias import hooks
from .._core import dtype as dtypes
from .._core import errors
from .._core.dtype import VarType
from .variable import Parameter, Variable

if TYPE_CHECKING:
    from .operator import Operator
    from .program import Block, Instruction, Program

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
        values = (value if isinstance(value, list) else [value] for value in self.attrs.values())
        return [one for one in itertools.chain.from_iterable(values) if isinstance(one, BlockDesc)]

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
        values = (value if isinstance(value, list) else [value] for value in self.attrs.values())
        attributes = [one.name() for one in itertools.chain.from_iterable(values) if isinstance(one, VarDesc)]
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
    if isinstance(desc := getattr(value, "desc", None), (VarDesc, BlockDesc)):
        return desc
    return value.tolist() if hasattr(value, "tolist") else value


class VarDesc:
    """A variable, with a method to get and one to set each fact about it."""

    VarType = VarType

    def __init__(self, variable: Variable) -> None:
        self.variable = variable

    def name(self) -> str:
        """Its name."""
        return self.variable.name

    def set_name(self, name: str) -> None:
        """Give it another name. The ops that use it keep the old one, until they are renamed too."""
        variable = self.variable
        for block in variable.block.program.blocks:
            for op in block.desc.ops():
                if variable.name in (*op.input_arg_names(), *op.output_arg_names()):
                    block.desc.edit(op)
        del variable.block.vars[variable.name]
        variable.name, variable.block.vars[name] = name, variable

    def shape(self) -> list[int]:
        """Its sizes."""
        return list(self.variable._sizes)

    get_shape = shape

    def _will_change(self) -> None:
        """The instructions that read it may rely on what it was, so their ops take over."""
        for block in self.variable.block.program.blocks:
            if any(one is self.variable for instruction in block.instructions for one in instruction.inputs):
                for op in block.desc.ops():
                    if self.name() in op.input_arg_names():
                        block.desc.edit(op)

    def set_shape(self, shape: Sequence[int]) -> None:
        """Declare other sizes."""
        if (sizes := tuple(map(int, shape))) != self.variable._sizes:
            self._will_change()
            self.variable._declare(sizes, self.variable._dtype)

    def dtype(self) -> Any:
        """The type of its elements."""
        return self.variable.dtype

    def set_dtype(self, dtype: Any) -> None:
        """Declare another type of element."""
        if (new := dtypes.to_torch(dtype)) is not self.variable._dtype:
            self._will_change()
            self.variable._declare(self.variable._sizes, new)

    def element_size(self) -> int:
        """The bytes in one element."""
        return self.variable._dtype.itemsize

    def is_parameter(self) -> bool:
        """Whether it is a parameter."""
        return isinstance(self.variable, Parameter)

    def serialize_to_string(self) -> bytes:
        """The variable as a protobuf message."""
        return hooks.descriptions().variable_message(self.variable).SerializeToString()


def _add_accessors(fact: str, attribute: str) -> None:
    setattr(VarDesc, fact, lambda self: getattr(self.variable, attribute))
    setattr(VarDesc, f"set_{fact}", lambda self, value: setattr(self.variable, attribute, value))


for _fact in ("type", "persistable", "stop_gradient", "lod_level"):
    _add_accessors(_fact, _fact)
_add_accessors("need_check_feed", "_checks_feed")


def _by_spelling(instructions: Iterable[Instruction]) -> Iterator[list[Instruction]]:
    """Each instruction by itself, or with the others that make up one op."""
    return (list(calls) for _, calls in itertools.groupby(instructions, lambda one: id(one.spelling or one)))


class BlockDesc:
    """The instructions and the ops of one block, which it keeps in step."""

    def __init__(self, block: Block) -> None:
        self.block = block
        # While `is_edited`, these are out of date, but for those that were recorded since.
        self.instructions: list[Instruction] = []
        self.is_edited = False
        self._ops: list[OpDesc] = []
        # The instructions that `_ops` accounts for.
        self._described: list[Instruction] = []

    @property
    def has_ops(self) -> bool:
        """Whether the block was loaded, or someone has looked at its ops."""
        return bool(self._ops)

    def is_described_from(self, index: int) -> bool:
        """Whether there are ops for the instruction at this index."""
        return index < len(self._described)

    def compiled(self, compile: Callable[[Block, list[OpDesc]], None] | None = None) -> list[Instruction]:
        """The instructions."""
        if self.is_edited:
            compile, ops = compile or hooks.descriptions().Compiler(self.block.program).compile, self.ops()
            self.is_edited = False
            self.instructions = self._described = []
            compile(self.block, ops)
            self.is_edited, self._described = False, list(self.instructions)
        return self.instructions

    def ops(self) -> list[OpDesc]:
        """The ops."""
        if self._described != self.instructions:
            known, self._described = self._described, list(self.instructions)
            describe = functools.partial(self._describe, hooks.descriptions().Describer(self.block))
            if self._described[: len(known)] == known:
                for calls in _by_spelling(self._described[len(known) :]):
                    self._ops += describe(calls)
            else:
                self._rearrange(known, describe)
            self.block._list_operators()
        return self._ops

    def _describe(self, describer: Any, calls: list[Instruction]) -> list[OpDesc]:
        ops = describer.describe(calls, self._ops)
        for op in ops:
            op.owner, op.instruction, op.leading, op.is_description = self, calls[-1], calls[:-1], True
        return ops

    def _rearrange(self, known: Collection[Instruction], describe: Callable[[list[Instruction]], list[OpDesc]]) -> None:
        """Follow instructions that were moved, removed or inserted. An op with none follows the one before."""
        present, groups = set(self._described), collections.defaultdict(list)
        last = None
        for op in self._ops:
            if op.instruction is None or op.instruction in present:
                last = op.instruction or last
                groups[last].append(op)
            else:
                for name in op.output_arg_names():
                    if getattr(self.block.vars.get(name), "_is_skipped", False):
                        del self.block.vars[name]
        self._ops[:], known = groups[None], set(known)
        for calls in _by_spelling(self._described):
            self._ops += groups[calls[-1]] if calls[-1] in known else describe(calls)

    def adopt(self, ops: Sequence[OpDesc]) -> None:
        """Take these ops, which account for the present instructions."""
        self._ops, self._described = list(ops), list(self.instructions)
        self.block._list_operators()

    def forget_ops(self) -> None:
        """Keep only the instructions."""
        self.compiled()
        self._ops, self._described = [], []

    def edit(self, op: OpDesc | None = None) -> None:
        """Note that the ops are about to change, and this one among them."""
        self.ops()
        if op is not None:
            self.take_over(op)
        if not self.is_edited and self.block.parent_idx >= 0:
            parent = self.block.program.block(self.block.parent_idx).desc
            for holder in [one for one in parent.ops() if self in one.sub_blocks]:
                self.is_edited = True
                parent.edit(holder)
        self.is_edited = True
        self.block.program._changed()

    def take_over(self, op: OpDesc) -> None:
        """From now on this op is the truth, and so are the others that described the same instruction."""
        if op.is_description:
            for one in [one for one in self._ops if one.is_description and one.instruction is op.instruction]:
                self._make_true(one)

    def _make_true(self, op: OpDesc) -> None:
        op.is_description, op.instruction, op.leading = False, None, ()
        for name in op.output_arg_names():
            if (variable := self.block._find_var_recursive(name)) is not None:
                variable._is_skipped = False
        for inner in op.sub_blocks:  # Its blocks end in ops that pass their results on.
            for one in inner.ops():
                if one.is_description and one.instruction is None:
                    one.is_description, inner.is_edited = False, True

    def require(self, names: Iterable[str]) -> None:
        """See that these variables are computed, also if so far only a description has them."""
        for name in names:
            if (variable := self.block._find_var_recursive(name)) is not None and variable._is_skipped:
                variable._is_skipped, home = False, variable.block.desc
                for op in [op for op in home.ops() if name in op.output_arg_names()]:
                    home.edit(op)

    def insert(self, index: int, op: OpDesc) -> OpDesc:
        """Put an op before the one at this index."""
        ops = self.ops()
        if not 0 <= index <= len(ops):
            raise IndexError(f"An op cannot be put at {index} in a block of {len(ops)} ops.")
        splits = 0 < index < len(ops) and ops[index - 1].instruction is ops[index].instruction
        self.edit(ops[index] if splits else None)
        self.require(op.input_arg_names())
        op.owner = self
        ops.insert(index, op)
        return op

    def keep(self, kept: Collection[OpDesc]) -> None:
        """Remove all other ops."""
        kept = set(kept)
        for op in [op for op in self.ops() if op not in kept]:
            self.edit(op)
        self._ops[:] = [op for op in self._ops if op in kept]

    @property
    def id(self) -> int:
        """The block's index."""
        return self.block.idx

    @property
    def parent(self) -> int:
        """The index of the block that holds it, or -1."""
        return self.block.parent_idx

    def get_forward_block_idx(self) -> int:
        """For a block of gradient ops, the index of the block that they belong to. Else -1."""
        return self.block.forward_block_idx

    def op_size(self) -> int:
        """How many ops there are."""
        return len(self.ops())

    def op(self, index: int) -> OpDesc:
        """The op at this index."""
        return self.ops()[index]

    def _insert_op(self, index: int) -> OpDesc:
        return self.insert(index, OpDesc())

    def _prepend_op(self) -> OpDesc:
        return self._insert_op(0)

    def append_op(self) -> OpDesc:
        """A new op at the end, for the caller to fill in."""
        return self._insert_op(self.op_size())

    def _remove_op(self, start: int, end: int) -> None:
        if 0 <= start < end <= len(ops := self.ops()):  # Paddle does nothing about any other range.
            self.keep(ops[:start] + ops[end:])

    def all_vars(self) -> list[VarDesc]:
        """The block's own variables."""
        self.ops()
        return [variable.desc for variable in self.block.vars.values()]

    def find_var(self, name: str | bytes) -> VarDesc | None:
        """The block's own variable of this name, if it has one."""
        self.ops()
        return getattr(self.block.vars.get(as_attribute(name)), "desc", None)

    def find_var_recursive(self, name: str | bytes) -> VarDesc | None:
        """The variable of this name here or in a block around this one, if there is one."""
        self.ops()
        return getattr(self.block._find_var_recursive(as_attribute(name)), "desc", None)

    def has_var(self, name: str | bytes) -> bool:
        """Whether `find_var` finds one."""
        return self.find_var(name) is not None

    def has_var_recursive(self, name: str | bytes) -> bool:
        """Whether `find_var_recursive` finds one."""
        return self.find_var_recursive(name) is not None

    def var(self, name: str | bytes) -> VarDesc:
        """The block's own variable of this name, which is declared if there is none."""
        return self.find_var(name) or self.block.create_var(name=as_attribute(name)).desc

    def _rename_var(self, old: str | bytes, new: str | bytes) -> None:
        self.block._rename_var(old, new)

    def _remove_var(self, name: str | bytes) -> None:
        self.block._remove_var(as_attribute(name))

    def serialize_to_string(self) -> bytes:
        """The block as a protobuf message."""
        return hooks.descriptions().block_message(self.block).SerializeToString()


class ProgramDesc:
    """A program's blocks, and its bytes. It can be made from bytes, from another one, or empty."""

    program: Program

    def __init__(self, source: Program | ProgramDesc | bytes = b"") -> None:
        if isinstance(source, bytes):
            self.parse_from_string(source)
        else:
            self.program = source.program.clone() if isinstance(source, ProgramDesc) else source

    def parse_from_string(self, data: bytes) -> None:
        """Become the program in these bytes."""
        parsed = hooks.descriptions().parse(data)
        if not hasattr(self, "program"):
            self.program = parsed
        self.program._become(parsed)

    def serialize_to_string(self, legacy_format: bool = False) -> bytes:
        """The content of a `.pdmodel` file."""
        return hooks.descriptions().program_message(self.program).SerializeToString()

    def cached_hash_str(self) -> str:
        """A text that two programs share only if they are the same."""
        return hashlib.sha256(self.serialize_to_string()).hexdigest()

    def flush(self) -> None:
        """Bring the ops up to date with what was recorded."""
        for block in self.program.blocks:
            block.desc.ops()

    def num_blocks(self) -> int:
        """How many blocks there are."""
        return self.program.num_blocks

    def block(self, index: int) -> BlockDesc:
        """The block with this index."""
        return self.program.block(index).desc

    def append_block(self, parent: BlockDesc) -> BlockDesc:
        """A new block inside `parent`."""
        return self.program._add_block(parent.id).desc

    def _targets(self, op_type: str) -> list[OpDesc]:
        ops = self.block(0).ops() if self.block(0).has_ops else []
        return sorted((op for op in ops if op.op_type == op_type), key=lambda op: op.attr("col"))

    def get_feed_target_names(self) -> list[str]:
        """What the feed ops write, by their columns."""
        return [op.output("Out")[0] for op in self._targets("feed")]

    def get_fetch_target_names(self) -> list[str]:
        """What the fetch ops read, by their columns."""
        return [op.input("X")[0] for op in self._targets("fetch")]

    def _version(self) -> int:
        own = 1008005 if self.program._is_fluid else 2006002
        return own if self.program._format_version is None else self.program._format_version

    def _set_version(self, version: int | None = None) -> None:
        self.program._format_version = version
