"""Spells a Graph as PIR, the JSON format of Paddle 3."""

from __future__ import annotations

import itertools
import json
import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import torch

from ..._core.dtype import name_of, to_torch
from ..._ir.variable import Parameter
from ..._optypes.schema import Field
from ..records import ELEMENTS
from .graph import Dialect, Graph, Node, Region, Value
from .spelling import grouped, spell

Json: TypeAlias = dict[str, Any]

_VERSION = 4
_SCALARS: dict[str, tuple[str, type]] = {
    "bool": ("bool", bool), "str": ("str", str), "int": ("i32", int), "long": ("i64", int), "float": ("f32", float),
    "double": ("f64", float),
}  # fmt: skip
_ANY_PLACE, _CPU = 0, 1


def _attribute(kind: str, value: Any) -> Json:
    if kind == "dtype":
        return {"#": "1.a_dtype", "D": "Undefined" if value == "undefined" else name_of(to_torch(value))}
    if kind == "place":
        return {"#": "1.a_place", "D": [value, 0, ""]}
    if kind == "int_array":
        return {"#": "1.a_intarray", "D": list(value)}
    if kind == "scalar":
        kind = "double" if isinstance(value, float) or abs(value) <= 2**53 else "long"
    if kind not in _SCALARS:
        return {"#": "0.a_array", "D": [_attribute(kind.removesuffix("s"), item) for item in value]}
    tag, convert = _SCALARS[kind]
    if convert is float and not math.isfinite(value):
        return {"#": f"0.a_{tag}", "VD": "NaN" if math.isnan(value) else "INF" if value > 0 else "-INF"}
    return {"#": f"0.a_{tag}", "D": convert(value)}


def _attributes(**named: tuple[str, Any]) -> list[Json]:
    return [{"AT": _attribute(*typed), "N": name} for name, typed in named.items()]


def _type(value: Value | list[Value]) -> Json:
    if isinstance(value, list):
        return {"#": "0.t_vec", "D": [_type(item) for item in value]}
    parts = [{"#": f"0.t_{ELEMENTS[value.dtype]}"}, list(value.sizes), "NCHW"]
    return {"#": "1.t_dense_tensor_array", "D": parts} if value.is_array else {"#": "0.t_dtensor", "D": [*parts, [], 0]}


def _outer_arrays_written(region: Region) -> list[Value]:
    made = [node.results[0] for node in region.nodes if node.type == "create_array"]
    written = [node.results[0] for node in region.nodes if node.type == "array_write_"]
    written += [array for node in region.nodes for inner in node.regions for array in _outer_arrays_written(inner)]
    return [array for array in written if array not in made]


class _Writer:
    def __init__(self) -> None:
        self.ops: list[Json] = []
        self.ids: dict[Value, int] = {}
        self._results, self._arguments, self._regions = itertools.count(1), itertools.count(-1, -1), itertools.count()

    def define(self, value: Value | list[Value]) -> Json:
        number = next(self._results)
        if isinstance(value, Value):
            self.ids.setdefault(value, number)  # An array keeps the number that it was made with.
        return {"%": number, "TT": _type(value)}

    def add(self, name: str, operands: Sequence[int], attributes: list[Json], results: Sequence[Any]) -> list[int]:
        defined = [self.define(result) for result in results]
        stops = [all(one.stop_gradient for one in (part if isinstance(part, list) else [part])) for part in results]
        inputs, flags = [{"%": number} for number in operands], _attributes(stop_gradient=("bools", stops))
        self.ops.append({"#": name, "A": attributes, "I": inputs, "O": defined, "OA": flags})
        return [result["%"] for result in defined]

    def _full(self, number: float, dtype: torch.dtype, sizes: tuple[int, ...]) -> Value:
        value = Value("", sizes, dtype)
        self.node(Node("full", {"shape": sizes, "value": number, "dtype": dtype, "place": _CPU}, [value]))
        return value

    def _operand(self, field: Field, given: Any) -> int:
        if given is None or isinstance(given, Value):
            return 0 if given is None else self.ids[given]
        if field.kind == "tensors":
            return self.add("0.combine", [self.ids[item] for item in given], [], [list(given)])[0]
        if not field.is_list:
            dtype = {"int": torch.int32, "long": torch.int64, "float": torch.float32}.get(field.kind, torch.float64)
            return self.ids[self._full(given, dtype, (1,))]
        vector = Value("", (len(given),), torch.int64)
        if any(isinstance(item, Value) for item in given):
            items = [item if isinstance(item, Value) else self._full(item, torch.int64, ()) for item in given]
            self.node(Node("stack", {"x": items, "axis": 0}, [vector]))
            return self.ids[vector]
        attributes = _attributes(value=("longs", given), dtype=("dtype", torch.int64), place=("place", _CPU))
        return self.add("1.full_int_array", [], attributes, [vector])[0]

    def node(self, node: Node) -> None:
        if node.regions:
            # Paddle's loop overwrites its condition, and frees its first values early.
            values = self._copied(node.arguments["operands"]) if node.type == "while" else node.arguments["operands"]
            self.add(f"1.{node.type}", [self.ids[value] for value in values], [], node.results)
            written = self.ops[-1]
            written["regions"] = [self._inner(region) for region in node.regions]
            return
        spelt = spell(node, Dialect.PIR)
        defaults = {
            name: _ANY_PLACE if one.kind == "place" else one.default for name, one in spelt.row.attributes.items()
        }
        given = defaults | spelt.inputs | spelt.attributes
        operands = [self._operand(field, given.get(field.name)) for field in spelt.row.operands]
        typed = {name: (one.kind, given[name]) for name, one in spelt.row.attributes.items() if not one.operand}
        groups = list(grouped(node, lambda: Value("", (-1,), node.results[0].dtype)).values())
        for number, group in zip(self.add(f"1.{node.type}", operands, _attributes(**typed), groups), groups):
            if isinstance(group, list) and group and group[0] in node.results:
                self.add("0.split", [number], [], group)

    def start(self, arguments: Sequence[Value]) -> Json:
        """A region, whose ops are those that are added from now on."""
        number, self.ops = next(self._regions), []
        self.ids.update(zip(arguments, self._arguments))
        declared = [{"#": self.ids[argument], "TT": _type(argument)} for argument in arguments]
        return {"#": f"region_{number}", "blocks": [{"#": f"block_{number}", "args": declared, "ops": self.ops}]}

    def _copied(self, values: Sequence[Value]) -> list[Value]:
        copies = [Value("", value.sizes, value.dtype, value.stop_gradient) for value in values]
        for value, copy in zip(values, copies):
            self.node(Node("assign", {"x": value}, [copy]))
        return copies

    def _inner(self, region: Region) -> Json:
        outer, written = self.ops, self.start(region.arguments)
        for node in region.nodes:
            self.node(node)
            # Paddle looks for writes only one level down, and would read the array before a deeper one is done.
            for array in dict.fromkeys(array for inner in node.regions for array in _outer_arrays_written(inner)):
                self.add("1.assign_array_", [self.ids[array]], _attributes(is_inplace=("bool", True)), [array])
        # Paddle lets a result share the memory of what is yielded, so each gets a copy of its own.
        self.add("2.yield", [self.ids[copy] for copy in self._copied(region.results)], [], [])
        self.ops = outer
        return written


def encode(graph: Graph) -> bytes:
    """The content of a `.json` file."""
    writer = _Writer()
    region = writer.start([])
    for value, variable in graph.stored.items():
        trainable = isinstance(variable, Parameter) and variable.trainable
        flags = [1, int(variable.stop_gradient), int(trainable)]
        writer.ops.append(
            {"#": "p", "A": [0, 1, 1, value.name], "DA": [], "O": writer.define(value), "OA": flags, "QA": []}
        )
    for value in graph.body.arguments:
        attributes = _attributes(
            name=("str", value.name),
            shape=("int_array", value.sizes),
            dtype=("dtype", value.dtype),
            place=("place", _ANY_PLACE),
        )
        writer.add("1.data", [], attributes, [value])
    for node in graph.body.nodes:
        writer.node(node)
    for column, value in enumerate(graph.body.results):
        attributes = _attributes(name=("str", f"fetch_name_{column}"), col=("int", column))
        writer.add("1.fetch", [writer.ids[value]], attributes, [value])
        writer.ops[-1]["OA"] += _attributes(persistable=("bools", [True]))
    file = {"base_code": {"magic": "pir", "trainable": True, "version": _VERSION}, "program": {"regions": [region]}}
    return json.dumps(file, separators=(",", ":"), ensure_ascii=False).encode()
