"""Op types that reduce, scan, sort and search."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import torch

from ... import linalg
from ... import tensor as ops
from ..._core.dtype import to_torch
from ..._dispatch import op
from ..._ir.stand_ins import unknown_size
from ..._ops.graph.neighbors import renumber
from ..calls import Call, DType, IntArray, Results, Scalar, Tensor, call, or_none
from ..op_type import PIR

PIR.same(ops, "mean_all=mean trace dist searchsorted bincount renorm reduce_as histogram")
PIR.same(ops, "topk kthvalue mode cummax cummin", results=2)


def _reduction(function: Callable[..., Tensor]) -> Callable[..., Call]:
    def reduce(x: Tensor, axis: IntArray = (), keepdim: bool = False, reduce_all: bool = False) -> Call:
        return call(function, x, None if reduce_all else or_none(axis), keepdim=keepdim)

    return reduce


for _name in ("mean", "max", "min", "amax", "amin", "prod", "any", "all", "logsumexp"):
    PIR.kernel(names=_name, ignores="out_dtype")(_reduction(getattr(ops, _name)))


@PIR.kernel()
def sum(x: Tensor, axis: IntArray, dtype: DType, keepdim: bool, reduce_all: bool = False) -> Call:
    return call(ops.sum, x, None if reduce_all else or_none(axis), dtype, keepdim)


@PIR.kernel()
def nansum(x: Tensor, axis: IntArray, dtype: DType, keepdim: bool) -> Call:
    return call(ops.nansum, x, or_none(axis), dtype, keepdim)


@PIR.kernel(ignores="out_dtype")
def frobenius_norm(x: Tensor, axis: IntArray = (), keep_dim: bool = False, reduce_all: bool = False) -> Call:
    return call(linalg.vector_norm, x, 2.0, None if reduce_all else or_none(axis), keep_dim)


@PIR.kernel(ignores="epsilon")  # That only guards a gradient.
def p_norm(x: Tensor, porder: float, axis: int, keepdim: bool, asvector: bool) -> Call:
    return call(linalg.vector_norm, x, porder, None if asvector else axis, keepdim)


@PIR.kernel()
def squared_l2_norm(x: Tensor) -> Tensor:
    return ops.reshape(ops.sum(ops.square(x)), [1])


@PIR.kernel(ignores="is_test")
def norm(x: Tensor, axis: int, epsilon: float = 1e-10) -> tuple[Tensor, Tensor]:
    lengths = ops.sqrt(ops.sum(ops.square(x), axis, keepdim=True) + epsilon)
    return x / lengths, lengths


@PIR.kernel(ignores="unbiased")
def var(x: Tensor, axis: Sequence[int], keepdim: bool, correction: float) -> Call:
    return call(ops.var, x, or_none(axis), keepdim=keepdim, correction=correction)


@PIR.kernel(ignores="unbiased")
def std(x: Tensor, axis: Sequence[int], keepdim: bool, correction: float) -> Tensor:
    return ops.sqrt(ops.var(x, or_none(axis), keepdim=keepdim, correction=correction))


@PIR.kernel()
def variance(x: Tensor, axis: Sequence[int], keepdim: bool) -> Call:
    return call(ops.var, x, or_none(axis), False, keepdim)


@PIR.kernel()
def l1_norm(x: Tensor) -> Tensor:
    return ops.sum(ops.abs(x))


def _with_index(choose: Callable[..., Tensor]) -> Callable[..., Any]:
    def extreme(x: Tensor, dim: Scalar, keepdim: bool, flatten: bool) -> tuple[Tensor, Tensor]:
        x, axis = (ops.flatten(x), 0) if flatten else (x, dim)
        places = choose(x, axis, keepdim=True)
        values = ops.take_along_axis(x, places, axis, broadcast=False)
        return (values, places) if keepdim else (ops.squeeze(values, axis), ops.squeeze(places, axis))

    return extreme


PIR.kernel(names="max_with_index")(_with_index(ops.argmax))
PIR.kernel(names="min_with_index")(_with_index(ops.argmin))


def _median_and_place(x: Tensor, axes: Sequence[int], keepdim: bool, mode: str, *, function: Any) -> Results:
    """The mean of two elements has no place."""
    result = function(x, axes[0] if len(axes) == 1 else axes or None, keepdim, mode)
    return result if isinstance(result, tuple) else (result, None)


def _median(*arguments: Any, function: Any) -> Tensor:
    return _median_and_place(*arguments, function=function)[0]


for _name in ("median", "nanmedian"):
    for _outputs, _kernel in (("out", _median), ("out medians", _median_and_place)):
        PIR.relay(_name, _kernel, "x axis keepdim mode", outputs=_outputs, function=getattr(ops, _name))


def _place_of_extreme(function: Callable[..., Tensor]) -> Callable[..., Call]:
    def place(x: Tensor, axis: Scalar, keepdims: bool, flatten: bool, dtype: DType) -> Call:
        return call(function, x, None if flatten else axis, keepdims, dtype or "int64")

    return place


PIR.kernel(names="argmax")(_place_of_extreme(ops.argmax))
PIR.kernel(names="argmin")(_place_of_extreme(ops.argmin))


@PIR.kernel()
def argsort(x: Tensor, axis: int, descending: bool, stable: bool) -> tuple[Tensor, Tensor]:
    order = ops.argsort(x, axis, descending, stable)
    return ops.take_along_axis(x, order, axis, broadcast=False) if x.ndim else ops.clone(x), order


def _scan_variant(
    x: Tensor, scan: Callable[..., Tensor], start: float, axis: Scalar, exclusive: bool, reverse: bool
) -> Tensor:
    """A scan from the far end, or one that leaves out each element itself and so begins with `start`."""
    x, axis = (ops.flatten(x), 0) if axis is None else (x, int(axis))
    out = ops.cast(scan(ops.flip(x, axis) if reverse else x, axis), x.dtype)
    if exclusive:
        first = ops.full_like(ops.slice(out, [axis], [0], [1]), start)
        out = ops.concat([first, ops.slice(out, [axis], [0], [-1])], axis)
    return ops.flip(out, axis) if reverse else out


@PIR.kernel()
def cumsum(x: Tensor, axis: Scalar, flatten: bool, exclusive: bool, reverse: bool) -> Call:
    if exclusive or reverse:
        return call(_scan_variant, x, ops.cumsum, 0, None if flatten else axis, exclusive, reverse)
    return call(ops.cumsum, x, None if flatten else axis, x.dtype)


@PIR.kernel()
def cumprod(x: Tensor, dim: int, exclusive: bool, reverse: bool) -> Call:
    if exclusive or reverse:
        return call(_scan_variant, x, ops.cumprod, 1, dim, exclusive, reverse)
    return call(ops.cumprod, x, dim)


@PIR.kernel()
def logcumsumexp(x: Tensor, axis: int, flatten: bool, exclusive: bool, reverse: bool) -> Call:
    if exclusive or reverse:
        least = torch.finfo(to_torch(x.dtype)).min
        return call(_scan_variant, x, ops.logcumsumexp, least, None if flatten else axis, exclusive, reverse)
    return call(ops.logcumsumexp, x, None if flatten else axis)


@op(method=False, grad=False, shape=lambda x: [None, (math.prod(x),), None])
def unique_in_order(x: torch.Tensor, dtype: torch.dtype) -> tuple[Tensor, Tensor, Tensor]:
    """The values in the order in which they first appear, each element's place among them, and their counts."""
    if x.is_meta:
        return x.new_empty(size := unknown_size()), x.new_empty(x.numel(), dtype=dtype), x.new_empty(size, dtype=dtype)
    values, places = renumber(x.flatten(), dtype)
    return values, places, places.new_zeros(values.shape).index_add_(0, places, torch.ones_like(places))


def _unique_unsorted(x: Tensor, dtype: DType) -> tuple[Tensor, ...]:
    values, places, counts = unique_in_order(x, dtype)
    return values, ops.sort(ops.unique(x, True, dtype=dtype)[1]), places, counts


# Each output is given, whether or not an attribute asks for it.
@PIR.kernel(ignores="return_index return_inverse return_counts")
def unique(x: Tensor, axis: Sequence[int], dtype: DType, is_sorted: bool) -> Call:
    if not is_sorted:
        return call(_unique_unsorted, x, dtype)
    return call(ops.unique, x, True, True, True, axis[0] if axis else None, dtype)


@PIR.kernel(ignores="return_inverse return_counts")
def unique_consecutive(x: Tensor, axis: Sequence[int], dtype: DType) -> Call:
    return call(ops.unique_consecutive, x, True, True, axis[0] if axis else None, dtype)
