"""Functions as layers, so that quantization can find them among a model's sublayers."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ... import tensor as ops
from .._layer import Layer

__all__ = [
    "FloatFunctionalLayer",
    "add",
    "concat",
    "divide",
    "flatten",
    "matmul",
    "multiply",
    "reshape",
    "subtract",
    "transpose",
]


class FloatFunctionalLayer(Layer):
    """The base class of these layers."""


def _calling(function: Callable[..., Any]) -> type[FloatFunctionalLayer]:
    members = {"forward": staticmethod(function), "__doc__": f"`paddle.{function.__name__}` as a layer."}
    return type(function.__name__, (FloatFunctionalLayer,), {**members, "__module__": __name__})


add, subtract, multiply, divide = map(_calling, (ops.add, ops.subtract, ops.multiply, ops.divide))
reshape, transpose, flatten = map(_calling, (ops.reshape, ops.transpose, ops.flatten))
concat, matmul = map(_calling, (ops.concat, ops.matmul))
