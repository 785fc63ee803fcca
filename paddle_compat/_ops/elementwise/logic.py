"""Logical and bitwise ops."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from ..._core import signatures
from ..._dispatch import Op, alias, inplace, op
from .. import rules
from ._shared import check_same_dtype

__all__ = [
    "bitwise_and", "bitwise_and_", "bitwise_invert", "bitwise_invert_", "bitwise_left_shift", "bitwise_left_shift_",
    "bitwise_not", "bitwise_not_", "bitwise_or", "bitwise_or_", "bitwise_right_shift", "bitwise_right_shift_",
    "bitwise_xor", "bitwise_xor_", "logical_and", "logical_and_", "logical_not", "logical_not_", "logical_or",
    "logical_or_", "logical_xor", "logical_xor_",
]  # fmt: skip

_logical = op(promote=True, grad=False, out=True, shape=rules.broadcast)


def _bitwise(kernel: Callable[..., Tensor]) -> Op:
    """An op whose `out` comes just before `name`, and so can be given by position."""
    position = kernel.__code__.co_argcount - 1

    def respell(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
        if len(args) <= position or isinstance(args[position], str):  # The in-place twins have `name` there.
            return args, kwargs
        return args[:position], {"out": args[position], **kwargs}

    def with_out() -> inspect.Signature:
        *leading, last = inspect.signature(kernel).parameters.values()
        out = last.replace(name="out", annotation="Tensor | None")
        return inspect.signature(kernel).replace(parameters=[*leading, out, last])

    function = op(grad=False, out=True, respell=respell, shape=rules.broadcast)(kernel)
    signatures.declare(function, with_out)
    return function


@_logical
def logical_and(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """Whether both are non-zero."""
    return x.logical_and(y)


@_logical
def logical_or(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """Whether either is non-zero."""
    return x.logical_or(y)


@_logical
def logical_xor(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """Whether exactly one is non-zero."""
    return x.logical_xor(y)


@op(grad=False, out=True, shape=rules.same)
def logical_not(x: Tensor, name: str | None = None) -> Tensor:
    """Whether each element is zero."""
    return x.logical_not()


@_bitwise
def bitwise_and(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """`x & y`."""
    check_same_dtype("bitwise_and", x, y)
    return x.bitwise_and(y)


@_bitwise
def bitwise_or(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """`x | y`."""
    check_same_dtype("bitwise_or", x, y)
    return x.bitwise_or(y)


@_bitwise
def bitwise_xor(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """`x ^ y`."""
    check_same_dtype("bitwise_xor", x, y)
    return x.bitwise_xor(y)


@_bitwise
def bitwise_not(x: Tensor, name: str | None = None) -> Tensor:
    """`~x`."""
    return x.bitwise_not()


@_bitwise
def bitwise_left_shift(x: Tensor, y: Tensor, is_arithmetic: bool = True, name: str | None = None) -> Tensor:
    """`x << y`, which is the same as an arithmetic and as a logical shift."""
    check_same_dtype("bitwise_left_shift", x, y)
    return x.bitwise_left_shift(y)


@_bitwise
def bitwise_right_shift(x: Tensor, y: Tensor, is_arithmetic: bool = True, name: str | None = None) -> Tensor:
    """`x >> y`. An arithmetic shift brings in copies of the sign bit, and a logical one zeros."""
    check_same_dtype("bitwise_right_shift", x, y)
    if is_arithmetic or not x.dtype.is_signed:
        return x.bitwise_right_shift(y)
    # The sign bit moves apart from the rest. A shift out of range leaves 0 of both.
    limits = torch.iinfo(x.dtype)
    return (x.clamp(-1, 0).neg_() << (limits.bits - 1 - y)).bitwise_or_((x & limits.max) >> y)


logical_and_ = inplace(logical_and)
logical_or_ = inplace(logical_or)
logical_xor_ = inplace(logical_xor)
logical_not_ = inplace(logical_not)
bitwise_and_ = inplace(bitwise_and)
bitwise_or_ = inplace(bitwise_or)
bitwise_xor_ = inplace(bitwise_xor)
bitwise_not_ = inplace(bitwise_not)
bitwise_left_shift_ = inplace(bitwise_left_shift)
bitwise_right_shift_ = inplace(bitwise_right_shift)
for _twin in (bitwise_left_shift_, bitwise_right_shift_):  # Of all in-place ops, only these have `out`.
    signatures.declare(_twin, lambda: inspect.signature(bitwise_left_shift))
bitwise_invert = alias(bitwise_not, "bitwise_invert")
bitwise_invert_ = alias(bitwise_not_, "bitwise_invert_")
