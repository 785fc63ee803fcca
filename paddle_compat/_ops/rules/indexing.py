"""Rules for ops that pick or replace a part of a tensor."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from ..._ir.sizes import (
    Outline,
    Size,
    Sizes,
    Unchecked,
    Unknown,
    UnknownRank,
    alike,
    at_least,
    broadcast,
    equal,
    follows,
    is_known,
    pin,
    replaced,
)

__all__ = [
    "crop", "embedding", "gather", "gather_along", "gather_nd", "multiplex", "narrow", "ranges", "scatter_into_zeros",
    "select", "selection", "subscript", "update",
]  # fmt: skip


def _number(value: Any) -> Any:
    return value.numbers().item() if isinstance(value, Outline) else value


def _sliced(size: Size, bounds: slice) -> Size:
    start, stop, step = map(_number, (bounds.start, bounds.stop, bounds.step))
    is_whole = stop is None and is_known(start, step) and start in (None, 0) and step in (None, 1)
    return size if is_whole else follows(size, start, stop, step)


def _index_array(item: Any) -> Outline | None:
    """The outline of an index that is an array or a mask."""
    if isinstance(item, (bool, np.bool_, list, range, np.ndarray)) or type(item) is tuple:
        array = np.asarray(item)
        item = Outline.of(array.shape, torch.bool if array.dtype == bool else torch.int64, array)
    return item if isinstance(item, Outline) and (len(item) or item.dtype is torch.bool) else None


def subscript(x: Outline, index: Any, /) -> Sizes:
    """`x[index]`. Index arrays are broadcast. They stay in place if they are side by side, and else go first."""
    items = list(index) if type(index) is tuple else [index]
    if not any(item is Ellipsis for item in items):
        items.append(Ellipsis)
    arrays = [_index_array(item) for item in items]
    widths = [
        len(array) if array is not None and array.dtype is torch.bool else item is not None and item is not Ellipsis
        for item, array in zip(items, arrays)
    ]
    result: list[Size] = []
    picks: list[Sizes] = []
    places, axes = set(), iter(x)
    for item, array, width in zip(items, arrays, widths):
        sizes = [next(axes) for _ in range(len(x) - sum(widths) if item is Ellipsis else width)]
        if array is not None and array.dtype is torch.bool:
            alike(sizes, array)
            picks.append((Unknown() if array.elements is None else int(np.count_nonzero(array.elements)),))
        elif array is not None:
            picks.append(array)
        elif item is None or item is Ellipsis:
            result += [1] if item is None else sizes
        elif isinstance(item, slice):
            result.append(_sliced(sizes[0], item))
        elif is_known(position := _number(item)):
            at_least(sizes[0], abs(int(position)) + 1)
        else:
            at_least(sizes[0], 2)
        if array is not None:
            places.add(len(result))
    place = places.pop() if len(places) == 1 else 0
    return (*result[:place], *broadcast(*picks), *result[place:])


def ranges(
    x: Outline, /, axes: Sequence[int], starts: Sequence[Size], ends: Sequence[Size], strides: Sequence[Size] = ()
) -> Sizes:
    """A range on each of some axes."""
    result = list(x)
    for at, axis in enumerate(axes):
        result[axis] = follows(x[axis], starts[at], ends[at], strides[at : at + 1])
    return tuple(result)


def narrow(x: Outline, /, axis: int, start: Size, length: Size) -> Sizes:
    """`length` positions on an axis."""
    pin(start, 0)
    at_least(x[axis], (abs(start) if is_known(start) else 0) + length)
    return replaced(x, axis, length)


def crop(x: Outline, /, shape: Sequence[Size] | None, offsets: Sequence[Size] | None) -> Sizes | Unchecked:
    """A box, in which a size of -1 reaches to the end."""
    box = zip(x, shape or x, offsets or [0] * len(x), strict=True)
    sizes = tuple(
        Unknown() if not is_known(size) else whole - start if size == -1 else size for whole, size, start in box
    )
    return sizes if is_known(x, shape, offsets) else Unchecked(sizes)


def select(x: Outline, index: Outline, /, axis: int | None = None) -> Sizes:
    """One axis gets the length of the index."""
    for size in index[1:]:
        pin(size, 1)
    return replaced(x, axis or 0, index[0] if len(index) == 1 else math.prod(index))


def gather(x: Outline, index: Outline, /, axis: int | None = None) -> Sizes:
    """`select`, in which a 0-D index drops the axis."""
    return select(x, index, axis) if index else replaced(x, axis or 0)


def gather_nd(x: Outline, index: Outline, /) -> Sizes:
    """The last axis of the index stands for as many leading axes."""
    if not is_known(index[-1]):
        raise UnknownRank("gather_nd must know how many coordinates an index has.")
    return (*index[:-1], *x[index[-1] :])


def gather_along(x: Outline, index: Outline, /, axis: int, **options: Any) -> Sizes:
    """The shape of the index, if asked broadcast against the tensor on the other axes."""
    others = broadcast(replaced(x, axis, 1), replaced(index, axis, 1))
    return replaced(others, axis, index[axis]) if options["broadcast"] else index


def embedding(ids: Outline, table: Outline, /) -> Sizes:
    """A row of the table for each id."""
    return (*ids, *table[1:])


def multiplex(inputs: Sequence[Outline], index: Outline, /) -> Sizes:
    """A row for each row of the index."""
    rows, *rest = alike(*inputs)
    pin(index[1], 1)
    pin(rows, index[0])
    pin(index[0], rows)
    return (index[0], *rest)


def selection(x: Outline, mask: Outline, /) -> Sizes:
    """Any number of elements."""
    broadcast(x, mask)
    return (Unknown(),)


def update(x: Outline, /, *tensors: Outline, **options: Any) -> Sizes | Unchecked:
    """The first tensor, with a part replaced. Whether the new values fit can be told only if that part is known."""
    bounds = [one.numbers().item() for one in tensors[1:] if not one and not one.dtype.is_floating_point]
    return x if is_known(tensors, options, bounds) or not x else Unchecked(tuple(x))


def scatter_into_zeros(index: Outline, updates: Outline, /, shape: Sequence[Size]) -> Sizes:
    """The shape that is asked for, whose last sizes are those of each update."""
    alike(index[:-1], updates[: len(index) - 1])
    each = updates[len(index) - 1 :]
    depth = equal(len(shape) - len(each), index[-1])
    return (*shape[:depth], *alike(shape[depth:], each))
