"""BlockDesc: the instructions and the ops of one block."""

from __future__ import annotations

import collections
import functools
import itertools
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ..._alias import hooks
from .op import OpDesc, as_attribute
from .variable import VarDesc

if TYPE_CHECKING:
    from ..program import Block, Instruction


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
