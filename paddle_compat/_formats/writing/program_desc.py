"""Spells a Graph as a ProgramDesc, the protobuf format of Paddle 1 and 2."""

from __future__ import annotations

import dataclasses
import itertools
import math
from collections.abc import Mapping, Sequence
from typing import Any

import torch

from ..._core import era, nested
from ..._core.dtype import VarType
from ..._ir.variable import Parameter
from ..._optypes import schema
from ..records import code_of
from ..schema import message
from .graph import Dialect, Graph, Node, Region, Value
from .spelling import grouped, spell

_VERSIONS = {Dialect.FLUID: 1008005, Dialect.PROGRAM_DESC: 2006002}
# For each kind of attribute: its number in the AttrType enum, the field that holds it, and the type of an item.
_KINDS: dict[str, tuple[int, str, Any]] = {
    "int": (0, "i", int), "float": (1, "f", float), "str": (2, "s", str.encode), "ints": (3, "ints", int),
    "floats": (4, "floats", float), "bool": (6, "b", bool), "block": (8, "block_idx", int), "long": (9, "l", int),
    "longs": (11, "longs", int), "doubles": (12, "float64s", float), "double": (15, "float64", float),
    "strs": (5, "strings", str.encode), "bools": (7, "bools", bool),
}  # fmt: skip
_FEED, _FETCH, _STEP_SCOPES = 9, 10, 11
# The rank of these ops' results differs between releases that have 0-D tensors and those that do not.
_CHANGES_RANK = "sum mean max min prod all any logsumexp argmax argmin squeeze unsqueeze slice stack gather_nd"


def fetch_name(column: int) -> str:
    """The name of a saved model's result."""
    return f"save_infer_model/scale_{column}.tmp_0"


class _Writer:
    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.program = message("ProgramDesc")(version={"version": _VERSIONS[dialect]})
        self.block = self.program.blocks.add(idx=0, parent_idx=-1)
        self._declared: set[Value] = set()
        self._count = itertools.count()
        self._has_scalars = dialect is not Dialect.FLUID and not era.SCALARS_HAVE_ONE_AXIS

    def declare(self, value: Value, **flags: bool) -> None:
        if value not in self._declared:
            self._declared.add(value)
            sizes = value.sizes or (() if self._has_scalars else (1,))
            described = {"tensor": {"data_type": code_of(value.dtype), "dims": sizes}, "lod_level": value.lod_level}
            kind = VarType.DENSE_TENSOR_ARRAY if value.is_array else VarType.DENSE_TENSOR
            holds = {"type": kind.value, "tensor_array" if value.is_array else "dense_tensor": described}
            self.block.vars.add(name=value.name, type=holds, stop_gradient=value.stop_gradient, **flags)

    def holder(self, name: str, kind: int) -> Value:
        """A variable that holds no tensor."""
        self.block.vars.add(name=name, type={"type": kind}, persistable=kind != _STEP_SCOPES)
        self._declared.add(value := Value(name, (), torch.float32))
        return value

    def fresh(self, like: Value, **changes: Any) -> Value:
        return dataclasses.replace(like, name=f"lowered.tmp_{next(self._count)}", **changes)

    def add(
        self, op_type: str, inputs: Mapping[str, Any], outputs: Mapping[str, Any], **typed: tuple[str, Any]
    ) -> None:
        op = self.block.ops.add(type=op_type)
        for value in nested.find(Value, outputs):
            self.declare(value)
        for slots, given in ((op.inputs, inputs), (op.outputs, outputs)):
            for slot in sorted(given):
                slots.add(parameter=slot, arguments=[value.name for value in nested.find(Value, given[slot])])
        for name, (kind, value) in sorted({**typed, "op_role": ("int", 0)}.items()):
            number, field, convert = _KINDS[kind]
            op.attrs.add(
                name=name, type=number, **{field: list(map(convert, value)) if kind[-1] == "s" else convert(value)}
            )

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
            (self._branch if node.type == "if" else self._loop)(node)
        elif node.type == "create_array":
            self.declare(node.results[0])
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
            if stands_for and stands_for.kind.removesuffix("s") in ("int", "long"):
                inputs[slot] = self._computed_sizes(row.inputs[slot], given)
        for name, field in row.attributes.items():
            value = spelt.attributes.get(name, None if field.hint else field.default)
            if value is not None and release in field.releases and field.kind in _KINDS:
                typed[name] = field.kind, code_of(value) if isinstance(value, torch.dtype) else value
        if "shape" in spelt.attributes and not self._has_scalars:
            typed["shape"] = typed["shape"][0], typed["shape"][1] or [1]
        outputs = {spelt.outputs[name]: group for name, group in grouped(node, None).items()}
        if node.type == "batch_norm":
            outputs.update(MeanOut=inputs["Mean"], VarianceOut=inputs["Variance"])
        for slot, field in row.outputs.items():
            # An optional output may ask for more work, as RoisNum does. rnn needs its own all the same.
            is_needed = field.intermediate or not field.optional or slot == "DropoutState"
            if slot not in outputs and release in field.releases and is_needed:
                count = len(next(iter(inputs.values()))) if field.is_list else 1
                outputs[slot] = [self.fresh(node.results[0], sizes=(-1,), stop_gradient=True) for _ in range(count)]
        self.add(row.name, inputs, outputs, **typed)

    def _with_block(self, op_type: str, test: Value, region: Region, targets: Sequence[Value]) -> None:
        """An op whose block leaves the region's results in `targets`, which belong to the present block."""
        for target in targets:
            self.declare(target)
        outer, known = self.block, set(self._declared)
        inner = self.block = self.program.blocks.add(idx=len(self.program.blocks), parent_idx=outer.idx)
        for node in region.nodes:
            self.node(node)
        # Copy first, where a result is a target too: a loop may swap two of its variables.
        results = [self.computed("assign", [one], self.fresh(one)) if one in targets else one for one in region.results]
        for result, target in zip(results, targets, strict=True):
            self.computed("assign", [result], target)
        self.block = outer
        read = [value for value in dict.fromkeys(region.values()) if value in known]
        written = [*targets, *(value for value in read if value.is_array)]
        scope = self.holder(self.fresh(test).name, _STEP_SCOPES)
        if op_type == "while":
            inputs, outputs = (
                {"Condition": test, "X": list(dict.fromkeys([*read, *targets]))},
                {"Out": written, "StepScopes": scope},
            )
            self.add(op_type, inputs, outputs, sub_block=("block", inner.idx), is_test=("bool", False))
        else:
            inputs, outputs = {"Cond": test, "Input": read}, {"Out": written, "Scope": scope}
            self.add(op_type, inputs, outputs, sub_block=("block", inner.idx), is_scalar_condition=("bool", True))

    def _branch(self, node: Node) -> None:
        (test,), (first, second) = node.arguments["operands"], node.regions
        if_true, if_false = ([self.fresh(result) for result in region.results] for region in node.regions)
        self._with_block("conditional_block", test, first, if_true)
        self._with_block("conditional_block", self.computed("logical_not", [test], self.fresh(test)), second, if_false)
        mask = self.computed(
            "cast", [test], self.fresh(test, dtype=torch.int32), dtype=torch.int32, in_dtype=torch.bool
        )
        for result, *choices in zip(node.results, if_false, if_true):
            self.add("select_input", {"X": choices, "Mask": mask}, {"Out": result})

    def _loop(self, node: Node) -> None:
        (region,) = node.regions
        targets = [self.fresh(node.arguments["operands"][0]), *region.arguments]
        for start, target in zip(node.arguments["operands"], targets):
            self.computed("assign", [start], target)
        self._with_block("while", targets[0], region, targets)
        for last, result in zip(region.arguments, node.results):
            self.computed("assign", [last], result)


def encode(graph: Graph) -> bytes:
    """The content of a `.pdmodel` or `__model__` file."""
    writer = _Writer(graph.dialect)
    feed, fetch = writer.holder("feed", _FEED), writer.holder("fetch", _FETCH)
    for value, variable in graph.stored.items():
        writer.declare(value, persistable=True, is_parameter=isinstance(variable, Parameter))
    for column, value in enumerate(graph.body.arguments):
        writer.declare(value, need_check_feed=True)
        writer.add("feed", {"X": feed}, {"Out": value}, col=("int", column))
    for node in graph.body.nodes:
        writer.node(node)
    results = [dataclasses.replace(value, name=fetch_name(column)) for column, value in enumerate(graph.body.results)]
    for value, result in zip(graph.body.results, results):
        if value.dtype.is_floating_point:
            writer.computed("scale", [value, 1.0], result, bias=0.0, bias_after_scale=True)
        else:
            writer.computed("assign", [value], result)
    for column, result in enumerate(results):
        writer.add("fetch", {"X": result}, {"Out": fetch}, col=("int", column))
    return writer.program.SerializeToString()
