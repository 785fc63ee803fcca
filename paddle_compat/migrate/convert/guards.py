"""Gives an ONNX model the guards that an archive has, so that it raises at a size that its trace does not hold for."""

from __future__ import annotations

import ast
import functools
import itertools
from collections.abc import Sequence
from typing import Any

_OPERATORS = {
    ast.Add: "Add",
    ast.Sub: "Sub",
    ast.Mult: "Mul",
    ast.Div: "Div",
    ast.Pow: "Pow",
    ast.USub: "Neg",
    ast.Eq: "Equal",
    ast.Lt: "Less",
    ast.LtE: "LessOrEqual",
    ast.Gt: "Greater",
    ast.GtE: "GreaterOrEqual",
    ast.And: "And",
    ast.Or: "Or",
    ast.Not: "Not",
}
_FUNCTIONS = {"max": "Max", "min": "Min", "abs": "Abs", "floor": "Floor", "ceil": "Ceil", "round": "Round"}


class _Writer:
    """Turns conditions on `L['inputs'][i].size()[axis]` into nodes. Numbers are doubles, which hold any size."""

    def __init__(self, graph: Any, onnx: Any) -> None:
        self.graph, self.onnx, self.numbers = graph, onnx, itertools.count()

    def node(self, kind: str, *inputs: str, name: str = "", **attributes: Any) -> str:
        output = f"size_guard_{next(self.numbers)}"
        self.graph.node.append(self.onnx.helper.make_node(kind, inputs, [output], name or output, **attributes))
        return output

    def constant(self, value: Any, kind: str = "DOUBLE") -> str:
        tensor = self.onnx.helper.make_tensor("", getattr(self.onnx.TensorProto, kind), [1], [value])
        return self.node("Constant", value=tensor)

    def cast(self, value: str, kind: str) -> str:
        return self.node("Cast", value, to=getattr(self.onnx.TensorProto, kind))

    def value(self, tree: Any) -> str:
        if isinstance(tree, ast.Constant):
            return self.constant(tree.value, "BOOL" if isinstance(tree.value, bool) else "DOUBLE")
        if isinstance(tree, ast.Subscript) and getattr(getattr(tree.value, "func", None), "attr", None) == "size":
            given, axis = self.graph.input[tree.value.func.value.slice.value], tree.slice.value  # type: ignore[attr-defined]
            return self.cast(self.node("Shape", given.name, start=axis, end=axis + 1), "DOUBLE")
        if isinstance(tree, ast.BoolOp):
            return functools.reduce(
                functools.partial(self.node, _OPERATORS[type(tree.op)]), map(self.value, tree.values)
            )
        if isinstance(tree, ast.UnaryOp):
            return self.node(_OPERATORS[type(tree.op)], self.value(tree.operand))
        if isinstance(tree, ast.BinOp):
            return self.binary(tree.op, self.value(tree.left), self.value(tree.right))
        if isinstance(tree, ast.Compare):
            sides = itertools.pairwise(map(self.value, [tree.left, *tree.comparators]))
            verdicts = [self.binary(operator, *pair) for operator, pair in zip(tree.ops, sides)]
            return functools.reduce(functools.partial(self.node, "And"), verdicts)
        if isinstance(tree, ast.Call):
            name, values = ast.unparse(tree.func).rpartition(".")[2].removeprefix("sym_"), [*map(self.value, tree.args)]
            if name in ("trunc", "int"):
                return self.cast(self.cast(values[0], "INT64"), "DOUBLE")
            if name == "float" or name in _FUNCTIONS:
                return values[0] if name == "float" else self.node(_FUNCTIONS[name], *values)
        raise NotImplementedError(f"the trace assumes {ast.unparse(tree)}, which ONNX cannot check")

    def binary(self, operator: Any, left: str, right: str) -> str:
        if isinstance(operator, ast.NotEq):
            return self.node("Not", self.node("Equal", left, right))
        if not isinstance(operator, (ast.FloorDiv, ast.Mod)):
            return self.node(_OPERATORS[type(operator)], left, right)
        whole = self.node("Floor", self.node("Div", left, right))
        return whole if isinstance(operator, ast.FloorDiv) else self.node("Sub", left, self.node("Mul", whole, right))


def add(model: Any, conditions: Sequence[str], onnx: Any) -> None:
    """ONNX has no assertion. A failed condition reads past the end of a constant, on the way to the first output."""
    if not conditions:
        return
    graph, result = model.graph, model.graph.output[0].name
    writer, unguarded = _Writer(graph, onnx), f"{result}_unguarded"
    graphs = [graph]
    for one in graphs:
        for node in one.node:
            for names in (node.input, node.output):
                names[:] = [unguarded if name == result else name for name in names]
            graphs += [attribute.g for attribute in node.attribute if attribute.HasField("g")]
    if not any(unguarded in node.output for node in graph.node):
        raise NotImplementedError("its first output is not computed, so that no guard can be put before it")
    holds = writer.value(ast.parse(" and ".join(f"({one})" for one in conditions), mode="eval").body)
    position = writer.cast(writer.node("Not", holds), "INT64")
    zero = writer.node(
        "Gather", writer.constant(0, "INT64"), position, name="the_model_was_not_converted_for_this_size"
    )
    shape = writer.node("Add", writer.node("Shape", unguarded), zero)
    graph.node.append(onnx.helper.make_node("Reshape", [unguarded, shape], [result], "size_guard", allowzero=1))
