"""Describes a StaticRNN as the op `recurrent`, and a DynamicRNN as a `while` over ranked sequences."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from ..._core.dtype import VarType
from ..._ir.desc import OpDesc
from ..._ir.plan import Body
from ..._ir.program import Block, Instruction
from ..._ir.variable import Variable
from ..._ops.lod import loops
from ..records import code_of
from ..writing.graph import Refusal
from .control_flow import Describer, assignments
from .gradients import declare_skipped

Variables = Sequence[Variable]
LOOPS = (loops.recurrent, loops.dynamic_recurrent)


def _op(op_type: str, out: str, attributes: dict[str, Any] | None = None, **inputs: str) -> OpDesc:
    return OpDesc(None, op_type, {slot: [name] for slot, name in inputs.items()}, {"Out": [out]}, attributes)


def _names(variables: Variables) -> list[str]:
    return [variable.name for variable in variables]


class _Recurrence(Describer):
    def __init__(self, instruction: Instruction, block: Block) -> None:
        super().__init__(instruction, block)
        body, self.written, _, self.inputs, self.first = instruction.args[:5]
        self.results = instruction.outputs[: len(instruction.outputs) - len(self.written)]
        # Names inside the block: a step of each input and the memories, then a step of each result and the updates.
        self.steps, self.memories = body.inputs[: len(self.inputs)], body.inputs[len(self.inputs) :][: len(self.first)]
        self.outputs, self.updates = (
            body.outputs[: len(self.results)],
            body.outputs[len(self.results) :][: len(self.first)],
        )

    def fresh_like(self, names: Sequence[str], body: Body, **changes: Any) -> list[str]:
        return [self.fresh(body.block._var_recursive(name), **changes) for name in names]

    def along_an_axis(self, body: Body) -> list[OpDesc]:
        if self.written:
            raise Refusal("its step writes to variables from outside")
        inputs, results = ([self.fresh(one) for one in side] for side in (self.inputs, self.results))
        states = self.fresh_like(self.updates, body)
        # In the block, one step of an input or a result has the name of the whole.
        for name, own in zip((*inputs, *results, *states), (*self.steps, *self.outputs, *self.updates)):
            declare_skipped(body.block, name, body.block._var_recursive(own))
        for name in states:
            del self.block.vars[name]
        last = assignments([*self.outputs, *self.updates], [*results, *states])
        read, _ = self.frame(body.block, assignments(inputs, self.steps), last)
        reads = {"inputs": inputs, "initial_states": _names(self.first), "parameters": read}
        writes = {"outputs": results, "step_scopes": [self.fresh(self.inputs[0], type=VarType.STEP_SCOPES)]}
        memories = {"has_states": bool(states), "ex_states": list(self.memories), "states": states}
        loop = OpDesc(None, "recurrent", reads, writes, {**memories, "sub_block": body.block.desc})
        return [*assignments(_names(self.inputs), inputs), loop, *assignments(results, _names(self.results))]

    def through_sequences(self, body: Body, level: int) -> list[OpDesc]:
        def number(dtype: torch.dtype) -> str:
            return self.fresh(self.inputs[0], _sizes=(1,), _dtype=dtype, lod_level=0)

        table = self.fresh(self.inputs[0], type=VarType.LOD_RANK_TABLE)
        step, count, test = number(torch.int64), number(torch.int64), number(torch.bool)
        fed, given = (self.fresh_like(one, body, type=VarType.DENSE_TENSOR_ARRAY) for one in (self.steps, self.outputs))
        states = self.fresh_like(self.memories, body)
        before = [
            _op("lod_rank_table", table, {"level": level}, X=self.inputs[0].name),
            _op("max_sequence_len", count, RankTable=table),
            *(_op("lod_tensor_to_array", array, X=x.name, RankTable=table) for array, x in zip(fed, self.inputs)),
            _op("fill_constant", step, {"shape": [1], "dtype": code_of(torch.int64), "value": 0.0, "force_cpu": True}),
            _op("less_than", test, {"force_cpu": True}, X=step, Y=count),
            *assignments(_names(self.first), states),
        ]
        first = [
            *(_op("read_from_array", name, X=array, I=step) for name, array in zip(self.steps, fed)),
            *(_op("shrink_rnn_memory", name, X=x, RankTable=table, I=step) for name, x in zip(self.memories, states)),
        ]
        last = [
            *(_op("write_to_array", array, X=name, I=step) for array, name in zip(given, self.outputs)),
            *assignments(self.updates, states),
            _op("increment", step, {"step": 1.0}, X=step),
            _op("less_than", test, {"force_cpu": True}, X=step, Y=count),
        ]
        after = [_op("array_to_lod_tensor", out.name, X=x, RankTable=table) for out, x in zip(self.results, given)]
        return [*before, self.holder("while", test, body, first, last), *after]


def describe(instruction: Instruction, block: Block) -> list[OpDesc]:
    """The ops for one of `LOOPS`."""
    describer, (body, *_, level) = _Recurrence(instruction, block), instruction.args
    if instruction.function is loops.recurrent:
        return describer.along_an_axis(body)
    return describer.through_sequences(body, level)
