"""Rules for ops that give the same elements another shape or order, or repeat them."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from typing import Any

from ..._core.nested import as_list
from ..._ir.sizes import (
    Outline,
    Size,
    Sizes,
    Unchecked,
    Unknown,
    equal,
    follows,
    inserted,
    is_known,
    pin,
    replaced,
)

__all__ = [
    "diagonal", "expand", "flatten", "grown", "matrix_transpose", "moveaxis", "permute", "repeat_each", "reshape",
    "reshape_as", "rotate", "squeeze", "tile", "trace", "unflatten", "unsqueeze", "view",
]  # fmt: skip


def _is(size: Size, number: int) -> bool:
    return is_known(size) and size == number


def reshape(x: Sizes, shape: Sequence[Size], /) -> Sizes | Unchecked | None:
    """The shape that is asked for. Its -1 is known if all unknown sizes are on both sides."""
    if is_known(x, shape):
        return (follows(),) * len(shape)
    wanted = [x[axis] if _is(size, 0) and axis < len(x) else size for axis, size in enumerate(shape)]
    if sum(is_known(size) and size < 0 for size in wanted) > any(_is(size, -1) for size in wanted):
        return None
    left, result, divisors = list(x), [], []
    for size in wanted:
        own = next((at for at, one in enumerate(left) if one is size and not is_known(size)), None)
        if own is not None:
            result.append(left.pop(own))
        else:  # Any other unknown number may turn out to be 0 or -1.
            result.append(size if is_known(size) else Unknown())
            divisors += [] if _is(size, -1) else [size]
    rest, extra = (Unknown(), 0) if not is_known(left, divisors) else divmod(math.prod(left), math.prod(divisors))
    result = [rest if _is(size, -1) else size for size in result]
    if extra or not result:
        for size in x:
            pin(size, 1)
        return tuple(result)
    return Unchecked(tuple(result))


def view(x: Outline, shape_or_dtype: Any, /) -> Sizes | Unchecked | None:
    """`reshape`, or the last axis in another unit."""
    return reshape(x, shape_or_dtype) if isinstance(shape_or_dtype, list) else (*x[:-1], follows(x[-1]))


def unflatten(x: Outline, /, axis: int, shape: Sequence[Size]) -> Sizes | Unchecked | None:
    """`reshape` of one axis."""
    return reshape(x, replaced(x, axis, *shape))


def flatten(x: Outline, /, start_axis: int = 0, stop_axis: int = -1) -> Sizes:
    """A run of axes becomes one."""
    start, stop = (axis % len(x) for axis in (start_axis, stop_axis))
    return x if start == stop else (*x[:start], math.prod(x[start : stop + 1]), *x[stop + 1 :])


def squeeze(x: Outline, axis: Any, /) -> Sizes:
    """Axes of size 1 go. As in Paddle, an unknown size is taken to be 1 if its axis is named, and else not to be."""
    named = {one % len(x) for one in as_list(axis)}
    for one in named:
        pin(x[one], 1)
    goes = [
        (at in named if not is_known(size) else size == 1 and (at in named or not named)) for at, size in enumerate(x)
    ]
    return tuple(size for size, is_gone in zip(x, goes) if not is_gone)


def unsqueeze(x: Sizes, /, axis: Any) -> Sizes:
    """New axes of size 1."""
    for one in as_list(axis):
        x = inserted(x, one, 1)
    return x


def permute(x: Outline, order: Sequence[int], /) -> Sizes:
    """The axes in another order."""
    return (*(x[axis] for axis in order), *x[len(order) :])


def matrix_transpose(x: Sizes, /) -> Sizes:
    """The last two axes swap."""
    return (*x[:-2], *x[-2:][::-1])


def moveaxis(x: Outline, /, source: Any, destination: Any) -> Sizes:
    """Some axes go to other places."""
    moved = {to % len(x): at % len(x) for at, to in zip(as_list(source), as_list(destination))}
    others = (size for at, size in enumerate(x) if at not in moved.values())
    return tuple(x[moved[to]] if to in moved else next(others) for to in range(len(x)))


def rotate(x: Outline, /, k: int, axes: Sequence[int]) -> Sizes:
    """An odd number of quarter turns swaps two axes."""
    return replaced(replaced(x, axes[0], x[axes[1]]), axes[1], x[axes[0]]) if k % 2 else x


def trace(x: Outline, /, axis1: int, axis2: int) -> Sizes:
    """Two axes go."""
    return tuple(size for at, size in enumerate(x) if at not in (axis1 % len(x), axis2 % len(x)))


def diagonal(x: Outline, /, offset: Size, axis1: int, axis2: int) -> Sizes:
    """Two axes become a last one."""
    return (*trace(x, axis1, axis2), follows(x[axis1], x[axis2], offset))


def expand(x: Outline, shape: Any, /) -> Sizes:
    """The shape that is asked for, in which -1 keeps a size. Only a size of 1 can change."""
    result = []
    for own, wanted in itertools.zip_longest(x[::-1], as_list(shape)[::-1], fillvalue=1):
        if _is(wanted, -1):
            result.append(own)
        elif is_known(own) and own != 1:
            result.append(equal(own, wanted))
        else:
            pin(own, wanted)
            result.append(int(wanted) if is_known(wanted) else Unknown())
    return tuple(result[::-1])


def tile(x: Outline, counts: Any, /) -> Sizes:
    """Each size times its count, lined up at the last axis."""
    pairs = itertools.zip_longest(x[::-1], as_list(counts)[::-1], fillvalue=1)
    return tuple(size if _is(count, 1) else follows(size, count) for size, count in pairs)[::-1]


def repeat_each(x: Outline, repeats: Any, /, axis: int | None, output_size: Size) -> Sizes:
    """One axis, or the flattened tensor, grows."""
    whole, axis = ((math.prod(x),), 0) if axis is None else (x, axis)
    if not isinstance(repeats, Outline):
        return replaced(whole, axis, follows(whole[axis], repeats))
    if repeats:
        pin(whole[axis], repeats[0])
        pin(repeats[0], whole[axis])
    return replaced(whole, axis, Unknown() if output_size is None or _is(output_size, -1) else output_size)


def reshape_as(x: Outline, other: Outline, /) -> Sizes | Unchecked:
    """The shape of the second tensor."""
    return other if is_known(x, other) or not other else Unchecked(tuple(other))


def grown(x: Outline, like: Outline, /) -> Sizes:
    """The shape of the second tensor, which the first is tiled or padded to."""
    for own, wanted in zip(x, like, strict=True):
        pin(own, wanted)
        pin(wanted, own)
    return like
