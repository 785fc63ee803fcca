"""Draws one argument from its annotation, and varies one that is drawn: another form of it, or an invalid one."""

from __future__ import annotations

import ast
import dataclasses
import functools
import re
from inspect import Parameter
from typing import Any

import numpy as np

from .arguments import DEFAULT, Code, DrawnTensor
from .draw import INEXACT, Draw, exact

_AXIS_NAME = re.compile(r"(.*_)?(axis|axes|dims?)\d?")
_TENSORS = {"Tensor", "Operand"}
_NUMBERS = {"int", "float", "Number"}
_INT_LISTS = {"Axes", "Shape", "Sequence[int]"}


@functools.cache
def _split(annotation: str) -> tuple[str, ...]:
    node = ast.parse(annotation, mode="eval").body
    if isinstance(node, ast.BinOp):
        return _split(ast.unparse(node.left)) + _split(ast.unparse(node.right))
    return (ast.unparse(node).replace("torch.Tensor", "Tensor"),)


def alternatives(parameter: Parameter) -> tuple[str, ...]:
    """The parts of a parameter's annotation between `|`. Without one, its default tells the type."""
    if isinstance(parameter.annotation, str):
        return _split(parameter.annotation)
    return ("Tensor" if parameter.default is Parameter.empty else type(parameter.default).__name__,)


def from_annotation(draw: Draw, parameter: Parameter, first: DrawnTensor | None) -> Any:
    """A value for a parameter, or DEFAULT. `first` is the call's first tensor, which the others should suit."""
    kinds = alternatives(parameter)
    if parameter.kind is Parameter.VAR_POSITIONAL:
        if _TENSORS.intersection(kinds):
            return _tensors(draw, first)
        return draw.shape() if kinds == ("int",) else DEFAULT
    optional = parameter.default is not Parameter.empty
    if optional and draw.chance(0.35):
        return DEFAULT
    kind = draw.random.choices(kinds, [0.3 if each == "None" else 1 for each in kinds])[0]
    is_axis = bool(_AXIS_NAME.fullmatch(parameter.name))
    rank = first.ndim if first else 2
    if kind in _TENSORS:
        if is_axis or _INT_LISTS.intersection(kinds) or set(kinds) - _TENSORS - {"None"} == {"int"}:
            kind = next((each for each in kinds if each in _INT_LISTS), "int")  # `disguise` makes a Tensor of it.
        else:
            return _tensor(draw, first)
    if kind.startswith("Literal["):
        return draw.choice(ast.literal_eval(kind.removeprefix("Literal")))
    if kind == "Axes":
        return draw.choice([None, draw.axis(rank), draw.axis(rank), draw.axes(rank), draw.axes(rank), []])
    if kind == "Sequence[int]":
        return draw.axes(rank) if is_axis else [draw.int(0, 3) for _ in range(draw.choice([rank, draw.int(1, 3)]))]
    if kind == "Sequence[float]":
        return [draw.float() for _ in range(draw.int(1, 3))]
    if kind == "int":
        return draw.axis(rank) if is_axis else draw.int(1, 3) if draw.chance(0.6) else draw.int()
    if kind in ("float", "Number"):
        number = draw.float() if draw.chance(0.6) else draw.float(0, 1)
        return draw.int() if draw.chance(0.1 if kind == "float" else 0.45) else number
    if kind == "torch.dtype":
        name = draw.dtype()
        return Code(f"paddle.{name}") if draw.chance(0.3) else name
    if kind == "Sequence[Tensor]":
        return _tensors(draw, first)
    if kind == "Shape":
        return draw.shape()
    if kind == "bool":
        return draw.bool()
    if kind == "None":
        return None
    if optional:
        return DEFAULT
    if kind == "Any":
        return _tensor(draw, first) if first is None or draw.bool() else _scalar(draw)
    raise LookupError(f"`{parameter.name}: {kind}` needs a recipe")


def _tensor(draw: Draw, first: DrawnTensor | None) -> DrawnTensor:
    if first is None:
        return draw.tensor()
    return draw.tensor(draw.broadcastable(first.shape), first.dtype if draw.chance(0.88) else draw.dtype())


def _scalar(draw: Draw) -> Any:
    unusual = [draw.bool(), complex(draw.float(), draw.float()), np.float32(draw.float()), np.int64(draw.int())]
    return draw.choice(unusual if draw.chance(0.2) else [draw.int(), draw.float()])


def _tensors(draw: Draw, first: DrawnTensor | None) -> list[DrawnTensor]:
    head = _tensor(draw, first)
    return [head, *(draw.like(head) for _ in range(draw.int(0, 2)))]


def disguise(draw: Draw, parameter: Parameter, value: Any) -> Any:
    """The same number, list or dtype in another form that scripts pass, or `value` itself."""
    kinds = set(alternatives(parameter))
    if not draw.chance(0.2 if kinds & (_TENSORS | {"Shape"}) else 0.07):
        return value
    if type(value) in (int, float) and kinds & (_NUMBERS | _INT_LISTS):
        dtype = draw.choice(["int64", "int32"] if type(value) is int else ["float64", "float32"])
        if draw.chance(0.4):
            return np.dtype(dtype).type(value)
        return DrawnTensor(np.array([value] if draw.chance(0.3) else value), dtype)
    if isinstance(value, list) and value and all(type(item) is int for item in value) and kinds & _INT_LISTS:
        dtype = draw.choice(["int64", "int32"])
        holding = [DrawnTensor(np.array(item), dtype) if draw.chance(0.6) else item for item in value]
        return draw.choice([tuple(value), DrawnTensor(np.array(value), dtype), holding, list(np.array(value, dtype))])
    if isinstance(value, list) and "Sequence[Tensor]" in kinds:
        return tuple(value)
    if isinstance(value, str) and "torch.dtype" in kinds and value != "bfloat16":
        return Code(f"np.dtype({value!r})" if draw.bool() or value == "bool" else f"np.{value}")
    return value


def spoil(draw: Draw, value: Any) -> Any:
    """A value near this one that is probably invalid, or `value` itself."""
    if isinstance(value, DrawnTensor):
        if draw.chance(0.3):
            dtype = draw.dtype()
            return DrawnTensor(exact(value.values, dtype), dtype, value.grad and dtype in INEXACT)
        shape = value.shape
        shape = draw.choice([[2, *shape], shape[1:], [*shape[:-1], 5], [5, *shape[1:]]])
        return dataclasses.replace(value, values=np.resize(value.values, shape))
    if isinstance(value, list) and value:
        at = draw.int(0, len(value) - 1)
        return draw.choice([value + value[-1:], value[:-1], [*value[:at], spoil(draw, value[at]), *value[at + 1 :]]])
    if type(value) is int:
        return draw.choice([7, -7, 0, -1])
    if type(value) is float:
        return draw.choice([-1.0, 0.0, 7.5])
    return "unknown" if isinstance(value, str) else value
