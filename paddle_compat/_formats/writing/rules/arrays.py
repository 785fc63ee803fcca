"""Rules for tensor arrays."""

from __future__ import annotations

from typing import Any

import torch

from .... import tensor as ops
from ...._ops import tensor_array
from .table import Native, Size, Var, cast, lowers, size_of


def _position(i: Size) -> Var:
    return ops.reshape(cast(i, torch.int64), [1])


@lowers(tensor_array._create_array)
def create_array(result: Var) -> Any:
    return Native("create_array", dtype=result._dtype)


@lowers(tensor_array._array_write)
def array_write(x: Var, i: Size, array: Var) -> Any:
    return Native("array_write_", array, x, _position(i))


@lowers(tensor_array._array_read)
def array_read(array: Var, i: Size) -> Any:
    position = _position(i)
    if not isinstance(i, int) or i < 0:
        position = position + cast(position < 0, torch.int64) * ops.array_length(array)
    return Native("array_read", array, position)


@lowers(tensor_array._array_length)
def array_length(array: Var) -> Any:
    return Native("array_length", array)


def joined(array: Var, axis: int, stacks: bool, result: Var) -> Var:
    """An array's tensors, concatenated or stacked."""
    stacks = stacks or not array.ndim  # Older code concatenates single numbers.
    return Native("array_to_tensor", array, axis=axis % result.ndim, use_stack=stacks).giving(
        result._sizes, result._dtype
    )


@lowers(tensor_array.tensor_array_to_tensor)
def tensor_array_to_tensor(input: Var, axis: int, use_stack: bool, result: Var) -> Any:
    if isinstance(input, (list, tuple)):
        sizes = [ops.reshape(cast(size_of(x, axis) if axis < x.ndim else 1, torch.int64), [1]) for x in input]
        return (ops.stack if use_stack else ops.concat)(input, axis), ops.concat(sizes)
    native = Native("array_to_tensor", input, axis=axis % result.ndim, use_stack=use_stack)
    whole, sizes = native.giving_all((result._sizes, result._dtype), ((-1,), torch.int32))
    return whole, cast(sizes, torch.int64)
