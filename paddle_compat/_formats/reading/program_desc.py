"""Compiles the ops of a ProgramDesc, the format of Paddle 1 and 2, into instructions."""

from __future__ import annotations

import collections
import copy
import dataclasses
import functools
from collections.abc import Sequence
from typing import Any, NoReturn

from ... import tensor as ops
from ..._core import errors, nested
from ..._core.dtype import VarType, is_inexact
from ..._ir import backward, control
from ..._ir.desc import EMPTY, OpDesc, VarDesc
from ..._ir.program import Block, Instruction, Program
from ..._ir.variable import Parameter, Variable
from ..._optypes import PIR, PROGRAM_DESC, Call, OpType, aliasing, pir_name
from ..._optypes.kernels.legacy.sequences import LOD_LEVELS
from .. import messages, opaque
from ..files import BadFile
from . import gradient_ops, recurrence
from .builder import Builder
from .model import SavedModel

Slots = dict[str, list[Variable]]

_BRANCHES = ("conditional_block", "conditional_block_infer")
_STRUCTURE = (*_BRANCHES, "fetch", "recurrent", "while")
# Releases differ in the dtype that these give when this attribute does not say.
_DTYPE_AS_DECLARED = {"reduce_sum": "out_dtype", "linspace": "dtype"}
# Before 2.5 these gave shape [1] where they now give a 0-D tensor.
_ONCE_GAVE_ONE_AXIS = frozenset(
    """reduce_sum reduce_mean reduce_max reduce_min reduce_prod reduce_any reduce_all reduce_amax reduce_amin mean
    logsumexp p_norm frobenius_norm dist trace size arg_max arg_min slice strided_slice squeeze squeeze2 matmul
    matmul_v2 dot equal_all allclose is_empty accuracy nll_loss kldiv_loss determinant gather_nd einsum""".split()
)


def _names(slots: dict[str, list[str]]) -> dict[str, list[str]]:
    return {slot: [name for name in names if name != EMPTY] for slot, names in slots.items()}


def _kept_an_axis(op_type: str, result: Variable) -> bool:
    """Whether a result is declared with the last axis of 1 that it had before 2.5."""
    return (op_type in _ONCE_GAVE_ONE_AXIS and result._sizes == (1,)) or (op_type == "dot" and result.ndim == 2)


def _fail(error: Exception, *_: Any) -> NoReturn:
    raise copy.copy(error)


class Compiler(Builder):
    """Compiles blocks of one program. Its variables have names, and an op may write to one that already has a value.

    An op that cannot be compiled becomes an instruction that fails, since a script may yet remove or repair it.
    """

    def __init__(self, program: Program, source: str = "a loaded or edited op") -> None:
        super().__init__(source, program)
        every_op = [op for block in program.blocks for op in block.desc.ops()]
        self._writes = collections.Counter(name for op in every_op for name in op.output_arg_names())
        # A gradient op needs none of its inputs here, but a script that appended one may fetch them.
        readers = (op for op in every_op if not gradient_ops.forward_types(op) or program._format_version is None)
        self._reads = {name for op in readers for name in op.input_arg_names()}
        # The outputs that no op type gives, such as XShape, by the op and slot that they belong to.
        self._missing: dict[Variable, str] = {}
        self._copies: dict[Variable, Variable] = {}
        self._forward: dict[OpDesc, OpDesc] = {}
        self._gradients: dict[OpDesc, list[OpDesc]] = collections.defaultdict(list)
        # For each op that has a gradient op: its inputs and its results, as they were when it ran.
        self._taps: dict[OpDesc, tuple[Slots, Slots]] = {}
        self._held: set[Block] = set()

    def temporary(self, shape: Sequence[int] = (), dtype: Any = None) -> Variable:
        """A variable that no op names, and that so is not among the block's."""
        variable = super().temporary(shape, dtype)
        del variable.block.vars[variable.name]
        variable.name += f".{variable.block.idx}"
        return variable

    def compile(self, block: Block, listed: Sequence[OpDesc]) -> None:
        """Give an emptied block the instructions for its ops."""
        if any(gradient_ops.forward_types(op) and not op.is_description for op in listed):
            for op, forward in gradient_ops.pairs(listed).items():
                if not op.is_description:
                    block.desc.take_over(forward)
                    self._forward[op] = forward
                    self._gradients[forward].append(op)
        with control.inside(block):
            for variable in list(block.vars.values()):
                if variable.type is VarType.DENSE_TENSOR_ARRAY:  # Declaring an array is what creates it.
                    self.add(PIR["create_array"].bind({}, {}), [variable])
            done = block.instructions
            for op in listed:
                if not op.is_description:
                    self._compile_op(op, block)
                elif op.instruction is not None and op.instruction not in done[-1:]:
                    for instruction in (*op.leading, op.instruction):
                        block.append(instruction)

    def _compile_op(self, op: OpDesc, block: Block) -> None:
        done, start = block.instructions, len(block.instructions)
        try:
            self._read_op(op)
        except Exception as error:  # A wrong attribute can fail an op's translation in any way.
            self._refused(op, error)
            inputs, outputs = (
                [one for name in names if (one := block._find_var_recursive(name)) is not None]
                for names in (op.input_arg_names(), op.output_arg_names())
            )
            is_known = op.op_type in PROGRAM_DESC or bool(gradient_ops.forward_types(op))
            failing = functools.partial(_fail, error)
            block.append(Instruction(op.op_type, failing, (inputs,), {}, outputs, not is_known, origin=self.source))
        for instruction in done[start:]:
            instruction.role = op.role
        op.instruction = done[-1] if len(done) > start else None

    def _refused(self, op: OpDesc, error: Exception) -> None:
        """Called for each op that cannot be compiled."""

    def _variable(self, name: str) -> Variable:
        if (variable := self.program.current_block()._find_var_recursive(name)) is None:
            raise BadFile(f"its program uses the variable {name!r}, which it does not declare as a tensor")
        return self._copies.get(variable, variable)

    def _input(self, name: str) -> Variable:
        variable = self._variable(name)
        if variable in self._missing:
            raise errors.unimplemented(f"The op type {self._missing[variable]} here.")
        return variable

    def _read_op(self, op: OpDesc) -> None:
        if op.op_type == "feed":
            self._read_feed(self._variable(op.writes["Out"][0]))
        elif op.op_type == "fetch":
            self._input(op.reads["X"][0])
        elif op.op_type == "while":
            condition = self._input(op.reads["Condition"][0])
            control.add_loop(condition, self._sub_block(op), condition)
        elif op.op_type in _BRANCHES:
            if not op.attrs.get("is_scalar_condition"):
                raise errors.unimplemented("The op type conditional_block needs a condition of one element here.")
            control.add_branch(self._input(op.reads["Cond"][0]), (self._sub_block(op), Block(self.program, -1)))
        elif op.op_type == "recurrent":
            self.program.current_block().append(recurrence.instruction_of(op, self._sub_block(op), self._input))
        elif opaque.is_opaque(op):
            inputs, outputs = map(self._input, op.reads["X"]), map(self._variable, op.writes["Out"])
            self.program.current_block().append(opaque.instruction_of(op, list(inputs), list(outputs)))
        elif "." in op.op_type:
            self._read_pir(op)
        elif gradient_ops.forward_types(op):
            self._read_gradient(op)
        else:
            self._read_computation(op, PROGRAM_DESC[op.op_type])

    def _read_pir(self, op: OpDesc) -> None:
        """An op of a loaded PIR program. Those that only name or group values need no instruction."""
        dialect, _, name = op.op_type.partition(".")
        if name in ("if", "while"):
            raise errors.unimplemented(f"The op {op.op_type} cannot be edited here.")
        if dialect == "pd_op" and name not in ("data", "feed", "fetch", "shadow_output"):
            self._read_computation(op, PIR[pir_name(name)[0]])

    def _read_feed(self, variable: Variable) -> None:
        if self._writes[variable.name] > 1:  # Feeding a variable would replace the op that writes to it.
            copy = self.temporary(variable._sizes, variable._dtype)
            self.add(Call(ops.clone, (variable,), {}), [copy])
            self._copies[variable] = copy

    def _sub_block(self, op: OpDesc) -> Block:
        block: Block = op.attrs["sub_block"].block
        if block in self._held or block.parent_idx != self.program.current_block_idx:
            raise BadFile(f"its program is damaged: block {block.idx} is missing, or belongs to two ops")
        self._held.add(block)
        block.desc.compiled(self.compile)
        return block

    def _read_computation(self, op: OpDesc, op_type: OpType) -> None:
        name, inputs, outputs = op.op_type, _names(op.reads), _names(op.writes)
        block = self.program.current_block()
        attributes = nested.replace(VarDesc, lambda named: self._input(named.name()), op.attrs)
        if not op_type.row.is_pir:
            attributes |= aliasing(inputs, outputs)
        if name == "write_to_array":
            inputs = {**inputs, "Out": outputs["Out"]}
        if name in _DTYPE_AS_DECLARED and attributes.get(_DTYPE_AS_DECLARED[name], -1) == -1:
            attributes[_DTYPE_AS_DECLARED[name]] = self._variable(outputs["Out"][0]).dtype
        given = {slot: self._tapped(op, slot, list(map(self._input, names))) for slot, names in inputs.items()}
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
        direct = [self.temporary(one._sizes[:-1], one._dtype) if _kept_an_axis(name, one) else one for one in results]
        self.add(pending, direct, any(self._writes[one.name] == 1 and not one.persistable for one in results[:1]))
        for variable, value in zip(results, direct):
            if value is not variable:
                self.add(Call(ops.reshape, (value, [-1, 1][: variable.ndim]), {}), [variable])
        if op in self._gradients:
            computed = {slot: map(self._variable, outputs[slot]) for slot in present if slot in pending.outputs}
            self._taps[op] = given, {slot: list(map(self._as_now, variables)) for slot, variables in computed.items()}

    def _tap(self, variable: Variable, is_sparse: bool = False) -> Variable:
        tap = self.temporary(variable._sizes, variable._dtype)
        tap.lod_level = variable.lod_level
        self.program.current_block().append(
            Instruction("tap", backward.tap, (variable, is_sparse), {}, [tap], origin=self.source)
        )
        return tap

    def _tapped(self, op: OpDesc, slot: str, variables: list[Variable]) -> list[Variable]:
        """A slot's variables, or if their gradients are wanted, values that only this op reads."""
        wanted = (gradient_ops.gradient_slots(one, op, one.writes).get(slot) for one in self._gradients.get(op, ()))
        if not any(wanted):
            return variables
        return [self._tap(one, bool(op.attrs.get("is_sparse"))) if is_inexact(one._dtype) else one for one in variables]

    def _as_now(self, result: Variable) -> Variable:
        result._cuts_gradient = False  # The gradient ops say where gradients go.
        return self._tap(result) if self._writes[result.name] > 1 and not result.persistable else result

    def _read_gradient(self, op: OpDesc) -> None:
        if (forward := self._forward.get(op)) not in self._taps or forward is None:
            raise errors.unimplemented(f"The op {op.op_type} needs its forward op here, before it in the same block.")
        targets, sources = (
            [
                (variable, self._variable(name))
                for slot, names in gradient_ops.gradient_slots(op, forward, slots).items()
                for variable, name in zip(taps.get(slot, ()), names)
                if name != EMPTY and is_inexact(variable._dtype)
            ]
            for slots, taps in zip((op.reads, op.writes), reversed(self._taps[forward]))
        )
        product = backward.vector_jacobian_product(dict(targets), dict(sources))
        self.program.current_block().append(dataclasses.replace(product, type=op.op_type, origin=self.source))


class ProgramDescReader(Compiler):
    """Reads one file, and reports at once what cannot run."""

    def __init__(self, source: str, data: bytes) -> None:
        super().__init__(messages.parse(data), source)

    def _refused(self, op: OpDesc, error: Exception) -> None:
        if not isinstance(error, NotImplementedError):
            raise error
        if op.op_type in _STRUCTURE or op.op_type in PROGRAM_DESC or gradient_ops.forward_types(op):
            self.refusals[str(error).removeprefix("(Unimplemented) ")] = op.op_type
        else:
            self.unknown_ops.add(op.op_type)

    def read(self, with_ops: bool, as_layer: bool) -> SavedModel:
        """The model."""
        block, desc = self.program.global_block(), self.program.desc
        stored = sorted((one for one in block.vars.values() if one._is_stored), key=lambda one: one.name)
        if as_layer:
            self._find_parameters(stored)
        if with_ops:
            block.desc.compiled(self.compile)
            self.refuse_unsupported()
        inputs = [block.var(name) for name in desc.get_feed_target_names()]
        outputs = [(name, self._variable(name)) for name in desc.get_fetch_target_names()]
        return SavedModel(self.program, inputs, outputs, stored, follows_training_mode=True)

    def _find_parameters(self, stored: Sequence[Variable]) -> None:
        """An old file has no flags. There, what an op writes to is a statistic, and is not trained."""
        has_flags = any(isinstance(variable, Parameter) for variable in stored)
        for variable in stored:
            if not has_flags and variable._dtype.is_floating_point:
                variable.block.create_parameter(
                    variable._sizes, variable._dtype, variable.name, variable.name not in self._writes
                )
            elif not isinstance(variable, Parameter):
                variable.stop_gradient = True
