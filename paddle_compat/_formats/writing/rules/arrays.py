"""Rules for tensor arrays."""

from __future__ import annotations

from typing import Any

import torch

from .... import tensor as ops
from ...._ir import control
from ...._ops import tensor_array
from .table import END, Native, Size, Var, cast, lowers, size_of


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


def concatenated_in_a_loop(array: Var, axis: int, result: Var) -> Var:
    """For tensors whose sizes differ on the axis, which Paddle 3's `array_to_tensor` refuses.

    A row of padding keeps the loop's tensor from being empty, which Paddle would not pass on.
    """
    count, head = ops.array_length(array), ops.array_read(array, 0)
    padding = ops.zeros([1 if at == axis else size_of(head, at) for at in range(head.ndim)], head.dtype)
    first = [ops.zeros([1], "int64"), padding]
    condition = first[0] < count
    with control.sub_block() as block:
        inside: list[Var] = [control.declare_like(one, "loop_var") for one in (first[0], result)]
        at, whole = inside
        following = [at + 1, ops.concat([whole, ops.array_read(array, at)], axis)]
        next_condition = following[0] < count
    _, whole = control.add_loop(condition, block, next_condition, first, inside, following)
    return ops.slice(whole, [axis], [1], [END])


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
