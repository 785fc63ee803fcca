"""Rules for ops that work along some axes: reductions, scans and searches."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from ..._core import era
from ..._core.nested import as_list
from ..._ir.sizes import (
    Outline,
    Size,
    Sizes,
    Unknown,
    UnknownRank,
    alike,
    at_least,
    broadcast,
    follows,
    is_known,
    pin,
    replaced,
)

__all__ = [
    "along", "counts", "difference", "fused_norm", "histogram", "histograms", "insertions", "integral", "nonzero",
    "quantile", "reduce", "reduce_as", "reduce_last", "reduce_pair", "running_integral", "scan", "spectrum", "top",
    "unique",
]  # fmt: skip


def reduce(x: Sizes, /, axis: Any = None, keepdim: bool = False) -> Sizes:
    """The given axes go or become 1. None and an empty list mean all."""
    axes = {one % max(len(x), 1) for one in as_list(axis)} or range(len(x))
    return tuple(1 if at in axes else size for at, size in enumerate(x) if keepdim or at not in axes)


def reduce_last(x: Outline, /, axis: int | None = None, keepdim: bool = False, k: Size = 1) -> Sizes:
    """`reduce` over one axis, by default the last."""
    at_least(x[-1 if axis is None else axis], k)
    return reduce(x, -1 if axis is None else axis, keepdim)


def reduce_pair(x: Outline, y: Outline, /, axis: int = -1, keepdim: bool = False) -> Sizes:
    """`reduce` of two tensors that are broadcast together."""
    return reduce(broadcast(x, y), axis, keepdim)


def quantile(x: Outline, /, q: Any, axis: Any, keepdim: bool) -> Sizes:
    """`reduce`, with a first axis for several fractions."""
    count = math.prod(q) if isinstance(q, Outline) else len(as_list(q))
    return (*[count] * (count != 1), *reduce(x, axis, keepdim))


def scan(x: Outline, /, axis: int | None = None) -> Sizes:
    """The same shape, or with no axis the flattened one."""
    return (math.prod(x),) if axis is None else x


def along(default: int) -> Callable[..., Sizes]:
    """For an op that changes the size of one axis, by its options and that size alone."""

    def rule(x: Outline, /, axis: int | None = None, **options: Any) -> Sizes:
        axis = default if axis is None else axis
        return replaced(x, axis, follows(x[axis], options))

    return rule


def top(x: Outline, /, k: Size, axis: int | None = None) -> Sizes:
    """`k` elements along an axis, by default the last."""
    axis = -1 if axis is None else axis
    at_least(x[axis], k)
    return replaced(x, axis, k)


def difference(*tensors: Outline, axis: int, n: Size) -> Sizes:
    """Tensors joined along an axis, which `n` then shortens."""
    rest, axis = alike(*(replaced(one, axis) for one in tensors)), axis % len(tensors[0])
    return (*rest[:axis], follows([one[axis] for one in tensors], n), *rest[axis:])


def spectrum(x: Outline, /, n: Size = None, axis: Any = None, s: Any = None, axes: Any = None) -> Sizes:
    """A Fourier transform: the length on each of its axes follows from the one asked for, or else from the input's."""
    lengths = as_list(n) + as_list(s)
    result = list(x)
    for at, one in enumerate(as_list(axis) + as_list(axes) or range(-len(lengths or x), 0)):
        result[one] = follows(lengths[at] if lengths else x[one])
    return tuple(result)


def nonzero(x: Outline, /, as_tuple: bool = False) -> Sizes:
    """Any number of coordinates."""
    return (Unknown(), *([1] * era.NONZERO_TUPLE_IS_2D if as_tuple else [len(x)]))


def unique(x: Outline, /, axis: int | None, return_inverse: bool, return_index: bool = False) -> list[Sizes | None]:
    """Any number of elements or slices. Only the inverse is as long as the input."""
    values = None if axis is None else replaced(x, axis, Unknown())
    return [values, *[None] * return_index, *[(math.prod(x) if axis is None else x[axis],)] * return_inverse]


def reduce_as(x: Outline, target: Outline, /) -> Sizes:
    """The shape of the second tensor."""
    broadcast(x, target)
    return target


def running_integral(y: Outline, x: Outline | None, dx: Any, /, axis: int) -> Sizes:
    """An area between each two samples along an axis."""
    if x is not None and len(x) == 1:
        pin(x[0], y[axis])
        pin(y[axis], x[0])
    widths = x if x is not None and len(x) > 1 else dx if isinstance(dx, Outline) else ()
    if widths is x:
        return replaced(broadcast(y, x), axis % len(y) - len(y), follows(y[axis], x[axis % len(y) - len(y)]))
    return broadcast(replaced(y, axis, y[axis] - 1), widths)


def integral(y: Outline, x: Outline | None, dx: Any, /, axis: int) -> Sizes:
    """`running_integral` without its axis."""
    return replaced(running_integral(y, x, dx, axis), axis)


def insertions(sequences: Outline, values: Outline, /) -> Sizes:
    """A position for each value, in one sequence for all or in one for each row."""
    return (*alike(sequences[:-1], values[:-1]), values[-1]) if len(sequences) > 1 else values


def counts(*tensors: Outline) -> Sizes:
    """As many counts as the data asks for."""
    alike(*tensors)
    return (Unknown(),)


def histogram(*tensors: Outline, bins: Size) -> Sizes:
    """A count for each bin."""
    alike(*tensors)
    return (bins,)


def histograms(x: Outline, bins: Any, /, weights: Outline | None) -> list[Sizes]:
    """A count for each cell, then the edges along each axis."""
    if weights is not None:
        alike(x[:-1], weights)
    if isinstance(bins, int) and not is_known(x[-1]):
        raise UnknownRank("histogramdd must know how many coordinates a point has.")
    cells = [
        one[0] - 1 if isinstance(one, Outline) else one for one in ([bins] * x[-1] if isinstance(bins, int) else bins)
    ]
    pin(x[-1], len(cells))
    return [tuple(cells), *((count + 1,) for count in cells)]


def fused_norm(*, flat: bool) -> Callable[..., list[Sizes]]:
    """The input, once more if there is a residual, then statistics of each row."""

    def rule(
        x: Outline, /, begin_norm_axis: int = -1, residual: Outline | None = None, norm_weight: Outline | None = None
    ) -> list[Sizes]:
        broadcast(x, residual or ())
        if norm_weight and len(x[begin_norm_axis:]) == 1:
            broadcast(x, norm_weight)
        rows = (follows(x[:begin_norm_axis]),) if flat else x[:begin_norm_axis]
        return [x, *[x] * (residual is not None), rows, rows]

    return rule
