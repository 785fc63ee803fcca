"""Operator: an op of a block, as scripts read and edit it."""

from __future__ import annotations

import collections
import functools
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from .._alias import hooks
from .._core import era
from .desc import AttrType, OpDesc, OpRole
from .operation import Operation

if TYPE_CHECKING:
    from .program import Block, Instruction


def _of_desc(name: str) -> Callable[..., Any]:
    @functools.wraps(getattr(OpDesc, name))
    def method(self: Operator, *args: Any) -> Any:
        return getattr(self.desc, name)(*args)

    return method


class Operator(Operation):
    """An op with Paddle's type, slots and attributes. Given a `type`, it fills in the empty `desc` of a new op."""

    OP_WITHOUT_KERNEL_SET = frozenset(
        """c_comm_init c_gen_nccl_id c_sync_calc_stream c_sync_comm_stream checkpoint_notify conditional_block feed
        fetch fl_listen_and_serv gen_nccl_id go listen_and_serv ncclInit recurrent recv rnn_memory_helper_grad select
        send while""".split()
    )

    def __init__(
        self,
        block: Block,
        desc: OpDesc,
        type: str | None = None,
        inputs: Mapping[str, Any] | None = None,
        outputs: Mapping[str, Any] | None = None,
        attrs: Mapping[str, Any] | None = None,
    ) -> None:
        self.block, self.desc, desc.operator = block, desc, self
        if type is not None and not desc.op_type:
            desc.copy_from(hooks.descriptions().new_op(block, type, inputs, outputs, attrs))
            desc.infer_shape(block.desc)

    input, output = _of_desc("input"), _of_desc("output")
    _rename_input, _rename_output = _of_desc("_rename_input"), _of_desc("_rename_output")
    attr, has_attr, attr_type = _of_desc("attr"), _of_desc("has_attr"), _of_desc("attr_type")
    _set_attr = _update_desc_attr = _of_desc("_set_attr")
    _remove_attr = _of_desc("remove_attr")
    _block_attr_id, _blocks_attr_ids = _of_desc("_block_attr_id"), _of_desc("_blocks_attr_ids")
    input_names, output_names = property(_of_desc("input_names")), property(_of_desc("output_names"))
    input_arg_names, output_arg_names = property(_of_desc("input_arg_names")), property(_of_desc("output_arg_names"))
    attr_names = property(_of_desc("attr_names"))

    @property
    def type(self) -> str:
        """Its type in a ProgramDesc."""
        return hooks.descriptions().program_desc_type(self.desc.op_type)

    @property
    def idx(self) -> int:
        """Its position in its block."""
        if self not in self.block.ops:
            raise ValueError(f"This {self.type} op is no longer in its block.")
        return self.block.ops.index(self)

    def all_attrs(self) -> dict[str, Any]:
        """All attributes, by name."""
        holders = {AttrType.BLOCK: self._block_attr, AttrType.BLOCKS: self._blocks_attr}
        return {name: holders.get(self.attr_type(name), self.attr)(name) for name in self.attr_names}

    def _block_attr(self, name: str) -> Block:
        return self.attr(name).block

    def _blocks_attr(self, name: str) -> list[Block]:
        return [desc.block for desc in self.attr(name)]

    def _has_kernel(self, op_type: str) -> bool:
        return op_type not in self.OP_WITHOUT_KERNEL_SET

    def _is_backward_op(self) -> bool:
        return bool(self.desc.attrs.get("op_role", 0) & OpRole.Backward)

    def _is_optimize_op(self) -> bool:
        return bool(self.desc.attrs.get("op_role", 0) & OpRole.Optimize)

    def to_string(self, throw_on_error: bool = False) -> str:
        """The op's protobuf message, as text."""
        return str(hooks.descriptions().op_message(self.desc))

    def _to_readable_code(self, skip_op_callstack: bool = True) -> str:
        def shown(value: Any) -> Any:
            return f"block[{value.idx}]" if hasattr(value, "idx") else value

        inputs, outputs = (
            ", ".join(f"{slot}={names}" for slot, names in slots.items())
            for slots in (self.desc.inputs(), self.desc.outputs())
        )
        attributes = sorted(self.all_attrs().items())
        listed = "".join(
            f", {name} = {shown(value)}"
            for name, value in attributes
            if name != "op_callstack" or not skip_op_callstack
        )
        return f"{{{outputs}}} = {self.type}(inputs={{{inputs}}}{listed})"

    def __repr__(self) -> str:
        return self.to_string() if era.PROGRAMS_PRINT_AS_PROTOBUF else self._to_readable_code()


class OperatorList(collections.UserList[Operator]):
    """The ops of an instruction, which is only described if someone looks at them."""

    def __init__(self, ops: Iterable[Operator] | None = None, source: tuple[Block, Instruction] | None = None) -> None:
        self.source = source
        if source is None:
            super().__init__(ops)

    @functools.cached_property
    def data(self) -> list[Operator]:  # type: ignore[override]
        assert self.source is not None
        block, instruction = self.source
        return [op for op in block.ops if op.desc.instruction is instruction]

    def __copy__(self) -> OperatorList:
        return OperatorList(self.data)
