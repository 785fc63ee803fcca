"""A list that grows in a traced loop, where torch carries only tensors of one shape.

The list becomes one tensor: a row that holds its length, a spare row, and then room for its items. The loop runs
twice, first with no room at all, to learn how much it needs.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch

from ..._core import errors
from ..._core.tensor import Tensor, wrap
from ..._ops import tensor_array

_HEAD = 2


def required(condition: torch.Tensor, value: torch.Tensor) -> torch.Tensor:
    """`value`, by a way that raises unless the condition holds. ONNX would drop an assertion."""
    return value[None].index_select(0, (~condition).long().reshape(1))[0]


def packed(items: list[Any], room: int) -> torch.Tensor:
    """A list of one or more tensors, with room for so many."""
    if not items or any(item is None or item._t.dtype is torch.bool or item._t.element_size() < 4 for item in items):
        raise errors.unimplemented("A loop grows a list that is empty after its first round, or holds narrow dtypes.")
    first = items[0]._t
    rows = first.new_zeros(room + _HEAD, *first.shape)
    for position, item in enumerate(items):
        rows = _written(rows, item._t, torch.full([1], position))
    return rows


def length(rows: torch.Tensor) -> torch.Tensor:
    return rows[0].reshape(-1).index_select(0, torch.zeros(1, dtype=torch.int64)).long()


def _position(rows: torch.Tensor, at: Any) -> torch.Tensor:
    at = (
        at._t.reshape(1).long()
        if isinstance(at, Tensor)
        else at
        if isinstance(at, torch.Tensor)
        else torch.full([1], at)
    )
    return torch.where(at < 0, at + length(rows), at)


def _row(rows: torch.Tensor, position: torch.Tensor) -> torch.Tensor:
    return torch.minimum(position + _HEAD, torch.full([1], rows.shape[0] - 1))


def _written(rows: torch.Tensor, item: torch.Tensor, position: torch.Tensor) -> torch.Tensor:
    count = torch.maximum(length(rows), position + 1).to(item.dtype).reshape(()).expand(item.shape)
    where = torch.cat([torch.zeros_like(position), _row(rows, position)])
    return rows.index_copy(0, where, torch.stack([count, item]))


def _write(x: Tensor, i: Any, array: Tensor) -> Tensor:
    return wrap(_written(array._t, x._t, _position(array._t, i)))


def _read(array: Tensor, i: Any) -> Tensor:
    position = _position(array._t, i)
    is_inside = (position >= 0) & (position < length(array._t))
    return wrap(required(is_inside, array._t.index_select(0, _row(array._t, position))[0]))


def _joined(input: Tensor, axis: int = 1, use_stack: bool = False) -> tuple[Tensor, Tensor]:
    items = input._t.index_select(0, torch.arange(_HEAD, input._t.shape[0]))
    axis %= items.ndim - (not use_stack)
    each = torch.full([items.shape[0]], items.shape[axis + 1] if axis + 1 < items.ndim else 1)
    items = items.movedim(0, axis)
    return wrap(items.contiguous() if use_stack else items.flatten(axis, axis + 1)), wrap(each)


def _either(usual: Callable[..., Any], for_packed: Callable[..., Any], at: int) -> Callable[..., Any]:
    return lambda _, *args, **kwargs: (for_packed if isinstance(args[at], Tensor) else usual)(*args, **kwargs)


# What takes the place of each function on lists while torch traces.
TRACED = {
    usual: _either(usual, for_packed, at)
    for usual, for_packed, at in (
        (tensor_array._array_write, _write, 2),
        (tensor_array._array_read, _read, 0),
        (tensor_array._array_length, lambda array: wrap(length(array._t)), 0),
        (tensor_array.tensor_array_to_tensor, _joined, 0),
    )
}
