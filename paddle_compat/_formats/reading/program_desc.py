"""Reads ProgramDesc, the protobuf format of Paddle 1 and 2."""

from __future__ import annotations

import collections
import dataclasses
from typing import Any

from google.protobuf.message import DecodeError

from ... import tensor as ops
from ..._core import errors
from ..._core.dtype import VarType
from ..._ir import control
from ..._ir.program import Block
from ..._ir.variable import Parameter, Variable
from ..._optypes import PIR, PROGRAM_DESC, Call
from ..._optypes.kernels.legacy.sequences import LOD_LEVELS
from ..files import BadFile
from ..records import dtype_of
from ..schema import message
from .builder import Builder
from .model import SavedModel

# The field that holds an attribute, by the number of its type.
_FIELDS = """i f s ints floats strings b bools block_idx l blocks_idx longs float64s var_name vars_name float64
    scalar scalars""".split()
_DENSE, _ARRAY = 7, 13
_STRUCTURAL = ("feed", "fetch", "while", "conditional_block", "conditional_block_infer")
# Releases differ in the dtype that these give when this attribute does not say.
_DTYPE_AS_DECLARED = {"reduce_sum": "out_dtype", "linspace": "dtype"}
# Before 2.5 these gave shape [1] where they now give a 0-D tensor.
_ONCE_GAVE_ONE_AXIS = frozenset(
    """reduce_sum reduce_mean reduce_max reduce_min reduce_prod reduce_any reduce_all reduce_amax reduce_amin mean
    logsumexp p_norm frobenius_norm dist trace size arg_max arg_min slice strided_slice squeeze squeeze2 matmul
    matmul_v2 dot equal_all allclose is_empty accuracy nll_loss kldiv_loss determinant gather_nd einsum""".split()
)


def _scalar(value: Any) -> Any:
    return {1: value.b, 2: value.i, 3: value.r, 4: complex(value.c.r, value.c.i)}[value.type]


def _attribute(attribute: Any) -> Any:
    field = _FIELDS[attribute.type]
    convert = _scalar if field.startswith("scalar") else bytes.decode if field in ("s", "strings") else lambda one: one
    value = getattr(attribute, field)
    is_list = field != "s" and (field.endswith("s") or field in ("blocks_idx", "vars_name"))
    return [convert(item) for item in value] if is_list else convert(value)


def _names(slots: Any) -> dict[str, list[str]]:
    return {slot.parameter: [name for name in slot.arguments if name != "@EMPTY@"] for slot in slots}


class ProgramDescReader(Builder):
    """Reads one file. Its variables have names, and an op may write to one that already has a value."""

    def read(self, data: bytes, with_ops: bool) -> SavedModel:
        """The model in these bytes."""
        try:
            self._blocks = message("ProgramDesc").FromString(data).blocks
        except DecodeError as error:
            raise BadFile("it is cut short or damaged, or holds no Paddle program") from error
        every_op = [op for block in self._blocks for op in block.ops]
        self._writes = collections.Counter(name for op in every_op for slot in op.outputs for name in slot.arguments)
        self._reads = {name for op in every_op for slot in op.inputs for name in slot.arguments}
        # The outputs that no op type gives, such as XShape, by the op and slot that they belong to.
        self._missing: dict[Variable, str] = {}
        self._unread = set(range(1, len(self._blocks)))
        self._feeds: dict[int, Variable] = {}
        self._fetches: dict[int, Variable] = {}
        self._copies: dict[Variable, Variable] = {}
        self._has_flags = any(declared.HasField("is_parameter") for declared in self._blocks[0].vars)
        for declared in self._blocks[0].vars:
            self._declare(self.program.global_block(), declared)
        if with_ops:
            self.unknown_ops = {op.type for op in every_op if op.type not in PROGRAM_DESC} - {*_STRUCTURAL}
            self._read_ops(self._blocks[0])
        self.inputs = [variable for _, variable in sorted(self._feeds.items())]
        self.outputs = [(variable.name, variable) for _, variable in sorted(self._fetches.items())]
        return dataclasses.replace(self.model(), follows_training_mode=True)

    def _declare(self, block: Block, declared: Any) -> None:
        kind, name = declared.type.type, declared.name
        if kind not in (_DENSE, _ARRAY):
            return
        dense = declared.type.dense_tensor if kind == _DENSE else declared.type.tensor_array
        shape, dtype = list(dense.tensor.dims), dtype_of(dense.tensor.data_type)
        is_stored = declared.persistable and kind == _DENSE and block.parent_idx < 0
        variable: Variable
        if is_stored and (declared.is_parameter if self._has_flags else dtype.is_floating_point):
            # An old file has no flags. There, what an op writes to is a statistic, and is not trained.
            is_fixed = declared.stop_gradient if self._has_flags else name in self._writes
            variable = Parameter(block, shape, dtype, name, trainable=not is_fixed)
        else:
            stops = declared.stop_gradient or is_stored
            variable = Variable(block, VarType(kind), name, shape, dtype, dense.lod_level, is_stored, stops)
        if is_stored:
            self.stored.append(variable)
        if kind == _ARRAY:  # Declaring an array is what creates it.
            self.add(PIR["create_array"].bind({}, {}), [variable])

    def _variable(self, name: str) -> Variable:
        if (variable := self.program.current_block()._find_var_recursive(name)) is None:
            raise BadFile(f"its program uses the variable {name!r}, which it does not declare as a tensor")
        return self._copies.get(variable, variable)

    def _input(self, name: str) -> Variable:
        variable = self._variable(name)
        if variable in self._missing:
            raise errors.unimplemented(f"The op type {self._missing[variable]} here.")
        return variable

    def _read_ops(self, block: Any) -> None:
        for op in block.ops:
            if op.type not in self.unknown_ops:
                with self.noting_refusals(op.type):
                    self._read_op(op)

    def _read_op(self, op: Any) -> None:
        inputs, outputs = _names(op.inputs), _names(op.outputs)
        attributes = {one.name: _attribute(one) for one in op.attrs if one.name != "op_callstack"}
        if op.type == "feed":
            self._read_feed(self._variable(outputs["Out"][0]), attributes["col"])
        elif op.type == "fetch":
            self._fetches[attributes["col"]] = self._input(inputs["X"][0])
        elif op.type == "while":
            condition = self._input(inputs["Condition"][0])
            control.add_loop(condition, self._read_sub_block(attributes["sub_block"]), condition)
        elif op.type in _STRUCTURAL:
            if not attributes.get("is_scalar_condition"):
                raise errors.unimplemented("The op type conditional_block needs a condition of one element here.")
            with self.sub_block() as otherwise:
                pass
            control.add_branch(
                self._input(inputs["Cond"][0]), (self._read_sub_block(attributes["sub_block"]), otherwise)
            )
        else:
            # An attribute may name variables instead of holding numbers.
            named = {one.name for one in op.attrs if one.type in (13, 14)}
            for name in named:
                value = attributes[name]
                attributes[name] = self._input(value) if isinstance(value, str) else list(map(self._input, value))
            self._read_computation(op.type, inputs, attributes, outputs)

    def _read_feed(self, variable: Variable, position: int) -> None:
        variable.is_data = variable._checks_feed = True
        self._feeds[position] = variable
        if self._writes[variable.name] > 1:  # Feeding a variable would replace the op that writes to it.
            copy = self.temporary(variable._sizes, variable._dtype)
            self.add(Call(ops.clone, (variable,), {}), [copy])
            self._copies[variable] = copy

    def _read_sub_block(self, index: int) -> Block:
        if index not in self._unread:
            raise BadFile(f"its program is damaged: block {index} is missing, or belongs to two ops")
        self._unread.remove(index)
        with self.sub_block() as block:
            for declared in self._blocks[index].vars:
                self._declare(block, declared)
            self._read_ops(self._blocks[index])
        self.drop_folded(block)
        return block

    def _read_computation(
        self, name: str, inputs: dict[str, list[str]], attributes: dict[str, Any], outputs: dict[str, list[str]]
    ) -> None:
        op_type, block = PROGRAM_DESC[name], self.program.current_block()
        if name == "write_to_array":
            inputs = {**inputs, "Out": outputs["Out"]}
        if name in _DTYPE_AS_DECLARED and attributes.get(_DTYPE_AS_DECLARED[name], -1) == -1:
            attributes[_DTYPE_AS_DECLARED[name]] = self._variable(outputs["Out"][0]).dtype
        given = {slot: list(map(self._input, names)) for slot, names in inputs.items()}
        present = {slot: field for slot, field in op_type.row.outputs.items() if outputs.get(slot)}
        # An optional output is there because it was asked for. The others are there whether or not they are needed.
        wanted = [
            slot
            for slot, field in present.items()
            if (field.optional and not field.intermediate)
            or any(one in self._reads and not self._variable(one).persistable for one in outputs[slot])
        ]
        pending = op_type.bind(given, attributes, self.constants, wanted).giving(present)
        results: list[Variable] = []
        for slot in pending.outputs:
            is_list = slot is not None and op_type.row.outputs[slot].is_list
            results += map(self._variable, outputs[slot]) if slot in present else [] if is_list else [self.temporary()]
        for slot in outputs.keys() - set(pending.outputs):
            for variable in map(block._find_var_recursive, outputs[slot]):
                if variable is not None and not variable.persistable:  # batch_norm updates its statistics by itself.
                    self._missing[variable] = f"{name} does not give the output {slot}"
        depth = max((one.lod_level for values in given.values() for one in values), default=0)
        for variable in results:
            self._missing.pop(variable, None)
            # Files do not always declare the sequences that an op makes, or passes on.
            variable.lod_level = variable.lod_level or (0 if "RoisNum" in present else LOD_LEVELS.get(name, depth))
        is_one_number = [name in _ONCE_GAVE_ONE_AXIS and variable._sizes == (1,) for variable in results]
        direct = [self.temporary((), one._dtype) if flag else one for one, flag in zip(results, is_one_number)]
        self.add(pending, direct, any(self._writes[one.name] == 1 and not one.persistable for one in results[:1]))
        for variable, value in zip(results, direct):
            if value is not variable:
                self.add(Call(ops.flatten, (value,), {}), [variable])
