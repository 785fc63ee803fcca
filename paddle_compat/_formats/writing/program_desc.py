"""Spells one recorded call as ops of a ProgramDesc, the format of Paddle 1 and 2."""

from __future__ import annotations

import dataclasses
import itertools
import math
from collections.abc import Mapping
from typing import Any

import torch

from ..._core import era, nested
from ..._core.dtype import VarType
from ..._ir.desc import OpDesc
from ..._ir.program import Block, Instruction
from ..._ir.variable import Variable
from ..._optypes import schema
from ..records import code_of
from .graph import Dialect, Node, Refusal, Value
from .lowering import lower_call
from .spelling import grouped, spell

# For each kind of item in an attribute, the type that holds it.
_KINDS: dict[str, Any] = {
    "int": int, "long": int, "float": lambda value: torch.tensor(value, dtype=torch.float32).item(), "double": float,
    "str": str, "bool": bool,
}  # fmt: skip
# The rank of these ops' results differs between releases that have 0-D tensors and those that do not.
_CHANGES_RANK = "sum mean max min prod all any logsumexp argmax argmin squeeze unsqueeze slice stack gather_nd"


class _Writer:
    def __init__(self, scratch: Block, dialect: Dialect) -> None:
        self.scratch, self.dialect = scratch, dialect
        self.ops: list[OpDesc] = []
        self._count = itertools.count()
        self._has_scalars = dialect is not Dialect.FLUID and not era.SCALARS_HAVE_ONE_AXIS

    def declare(self, value: Value) -> None:
        sizes = value.sizes or (() if self._has_scalars else (1,))
        kind = VarType.DENSE_TENSOR_ARRAY if value.is_array else VarType.DENSE_TENSOR
        Variable(self.scratch, kind, value.name, sizes, value.dtype, value.lod_level, False, value.stop_gradient)

    def fresh(self, like: Value, **changes: Any) -> Value:
        return dataclasses.replace(like, name=f"written.tmp_{next(self._count)}", **changes)

    def add(
        self, op_type: str, inputs: Mapping[str, Any], outputs: Mapping[str, Any], **typed: tuple[str, Any]
    ) -> None:
        def names(slots: Mapping[str, Any]) -> dict[str, list[str]]:
            return {slot: [value.name for value in nested.find(Value, held)] for slot, held in slots.items()}

        for value in nested.find(Value, outputs):
            self.declare(value)
        attributes = {
            name: list(map(_KINDS[kind[:-1]], value)) if kind.endswith("s") else _KINDS[kind](value)
            for name, (kind, value) in typed.items()
        }
        self.ops.append(OpDesc(None, op_type, names(inputs), names(outputs), attributes))

    def computed(self, op_type: str, operands: list[Any], result: Value, **attributes: Any) -> Value:
        names = (field.name for field in schema.PIR[op_type].operands)
        self.node(Node(op_type, dict(zip(names, operands)) | attributes, [result]))
        return result

    def _int32(self, item: Value | int) -> Value:
        result = self.fresh(Value("", (1,), torch.int32))
        if not isinstance(item, Value):
            return self.computed("full", [], result, shape=[1], value=item, str_value=str(item), dtype=torch.int32)
        narrow = self.fresh(item, dtype=torch.int32)
        self.computed("cast", [item], narrow, dtype=torch.int32, in_dtype=item.dtype)
        return self.computed("reshape", [narrow, [1]], result)

    def _computed_sizes(self, slot: schema.Field, given: Any) -> Any:
        items = [self._int32(item) for item in nested.as_list(given)]
        if isinstance(given, list) and not slot.is_list:
            return self.computed("concat", [items, 0], self.fresh(items[0], sizes=(len(items),)))
        return items

    def node(self, node: Node) -> None:
        if node.regions:
            raise Refusal("it needs a branch or a loop")
        if node.type == "create_array":
            # Declaring an array makes it, but Paddle would keep its length from one run or round to the next.
            self.declare(empty := self.fresh(node.results[0]))
            self.add("assign", {"X": empty}, {"Out": node.results[0]})
        elif node.type == "shape64" and node.results[0].dtype is torch.int64:
            narrow = self.computed("shape64", [node.arguments["input"]], self.fresh(node.results[0], dtype=torch.int32))
            self.computed("cast", [narrow], node.results[0], dtype=torch.int64, in_dtype=torch.int32)
        elif self._has_doubtful_rank(node):
            self._plain(dataclasses.replace(node, results=[rough := self.fresh(node.results[0])]))
            self.computed("reshape", [rough, list(node.results[0].sizes)], node.results[0])
        else:
            self._plain(node)

    def _has_doubtful_rank(self, node: Node) -> bool:
        if self._has_scalars or node.type not in _CHANGES_RANK.split() or -1 in node.results[0].sizes:
            return False
        if self.dialect is Dialect.FLUID and node.results[0].dtype is torch.bool:  # It cannot reshape those.
            return False
        return math.prod(node.results[0].sizes) == 1 or not next(nested.find(Value, node.arguments)).sizes

    def _plain(self, node: Node) -> None:
        spelt, release = spell(node, self.dialect), self.dialect.release
        row, inputs, typed = spelt.row, dict(spelt.inputs), {}
        for slot, given in spelt.inputs.items():
            stands_for = (
                schema.PIR[node.type].attributes.get(row.pir[node.type].arguments[slot]) if node.is_pir else None
            )
            if stands_for and stands_for.kind.removesuffix("s") in ("int", "long") and slot != "I":  # That is int64.
                inputs[slot] = self._computed_sizes(row.inputs[slot], given)
        for name, field in row.attributes.items():
            value = spelt.attributes.get(name, None if field.hint else field.default)
            if value is not None and release in field.releases and field.kind.removesuffix("s") in _KINDS:
                typed[name] = field.kind, code_of(value) if isinstance(value, torch.dtype) else value
        if "shape" in spelt.attributes and not self._has_scalars:
            typed["shape"] = typed["shape"][0], typed["shape"][1] or [1]
        outputs = {spelt.outputs[name]: group for name, group in grouped(node, None).items()}
        if node.type == "batch_norm":
            outputs.update(MeanOut=inputs["Mean"], VarianceOut=inputs["Variance"])
        for slot, field in row.outputs.items():
            # An optional output may ask for more work, as RoisNum does. rnn and batch_norm need their own.
            is_own = slot == "DropoutState" or (slot == "ReserveSpace" and release != "1.8" and not typed["is_test"][1])
            is_needed = field.intermediate or not field.optional or is_own
            if slot not in outputs and release in field.releases and is_needed:
                count = len(next(iter(inputs.values()))) if field.is_list else 1
                outputs[slot] = [self.fresh(node.results[0], sizes=(-1,), stop_gradient=True) for _ in range(count)]
        self.add(row.name, inputs, outputs, **typed)


def lowered(instruction: Instruction, scratch: Block, dialect: Dialect) -> list[OpDesc]:
    """Ops that read the call's inputs and write its outputs, by name. Their other variables go in `scratch`."""
    (given, nodes, results), writer, copies = lower_call(instruction, dialect), _Writer(scratch, dialect), []
    for output, result in zip(instruction.outputs, results):
        # An output that is also an input may be overwritten only by the last op.
        makers = nodes[-1:] if output.name in instruction.input_arg_names else nodes
        is_made = any(result in node.results for node in makers) and result not in given
        if is_made and (result.name == output.name or result.name not in instruction.output_arg_names):
            result.name = output.name
        elif result.name != output.name:
            copies.append((result, dataclasses.replace(result, name=output.name)))
    for node in nodes:
        writer.node(node)
    for result, copy in copies:
        writer.computed("assign", [result], copy)
    return writer.ops
