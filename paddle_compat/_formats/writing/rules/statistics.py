"""Rules for order statistics, histograms, sums over graphs and reductions that skip NaN."""

from __future__ import annotations

import math
from typing import Any

import torch

from .... import tensor as ops
from ...._core import nested
from ...._ir.variable import Variable
from ...._ops import graph
from .table import END, Native, Var, axes_of, axis_of, cast, integer, lowers, shape_of, size_of


def _without_nan(x: Var, filler: float) -> Var:
    return ops.masked_fill(x, ops.isnan(x), filler) if x._dtype.is_floating_point else x


lowers(ops.nansum)(lambda x, axis, dtype, keepdim, result: ops.sum(_without_nan(x, 0), axis, result.dtype, keepdim))
lowers(ops.msort)(lambda input: ops.sort(input, 0))


@lowers(ops.nanmean)
def nanmean(x: Var, axis: Any, keepdim: bool) -> Any:
    return ops.nansum(x, axis, keepdim=keepdim) / ops.sum(cast(~ops.isnan(x), x._dtype), axis, keepdim=keepdim)


def _as_rows(x: Var, axis: Any, keepdim: bool) -> tuple[Var, list[Any]]:
    """`x` with the axes that are reduced as one last axis, and the shape of the result."""
    axes, sizes = axes_of(x, axis), shape_of(x)
    others = [size for at, size in enumerate(sizes) if at not in axes]
    rows = ops.reshape(ops.moveaxis(x, axes, list(range(-len(axes), 0))) if x.ndim else x, [*others, -1])
    return rows, [1 if at in axes else size for at, size in enumerate(sizes)] if keepdim else others


def _ordered(rows: Var) -> tuple[Var, Var, Var]:
    """The rows sorted with NaN last, the order, and how many of each row's elements are numbers."""
    order = ops.argsort(_without_nan(rows, math.inf), -1)
    counts = ops.sum(cast(~ops.isnan(cast(rows, torch.float64)), torch.int64), -1, keepdim=True)
    return _at(rows, order), order, counts


def _at(rows: Var, places: Var) -> Var:
    return ops.take_along_axis(rows, cast(places, torch.int64), -1, broadcast=False)


def _spoilt(found: Var, rows: Var, counts: Var, skips_nan: bool) -> Var:
    """NaN for the rows that hold one, or nothing else."""
    if not found._dtype.is_floating_point:
        return found
    return ops.masked_fill(found, counts == 0 if skips_nan else counts < integer(size_of(rows, -1)), math.nan)


@lowers(ops.median, ops.nanmedian)
def median(x: Var, axis: Any, keepdim: bool, mode: str, kernel: Any, result: Var) -> Any:
    rows, shape = _as_rows(cast(x, result._dtype), axis, keepdim)
    ordered, _, counts = _ordered(rows)
    middle = _at(ordered, ops.clip(counts - 1, 0) // 2)
    if mode == "avg":
        middle = cast(cast(middle + _at(ordered, counts // 2), torch.float64) / 2, rows._dtype)
    middle = _spoilt(middle, rows, counts, kernel.__name__ == "nanmedian")
    if mode == "avg" or not isinstance(axis, int):
        return ops.reshape(middle, shape)
    # Of equal elements, the one that a stable sort puts in the middle.
    rank = ops.clip(counts - 1, 0) // 2 - ops.sum(rows < middle, -1, keepdim=True)
    place = ops.argmax(cast(ops.cumsum(cast(rows == middle, torch.int64), -1) > rank, torch.int32), -1)
    return ops.reshape(middle, shape), ops.reshape(place, shape)


_PICKS = {"lower": ops.floor, "higher": ops.ceil, "nearest": ops.round}


@lowers(ops.quantile, ops.nanquantile)
def quantile(x: Var, q: Any, axis: Any, keepdim: bool, interpolation: str, kernel: Any, result: Var) -> Any:
    rows, shape = _as_rows(cast(x, result._dtype), axis, keepdim)
    shares = (
        ops.flatten(cast(q, torch.float64)) if isinstance(q, Variable) else ops.to_tensor(nested.as_list(q), "float64")
    )
    ordered, _, counts = _ordered(rows)
    ranks = ops.multiply(cast(ops.clip(counts - 1, 0), torch.float64), shares)
    if interpolation in _PICKS:
        found = _at(ordered, _PICKS[interpolation](ranks))
    else:
        below, above = _at(ordered, ops.floor(ranks)), _at(ordered, ops.ceil(ranks))
        found = below + (above - below) * (
            cast(ranks - ops.floor(ranks), rows._dtype) if interpolation == "linear" else 0.5
        )
    found = ops.moveaxis(_spoilt(found, rows, counts, kernel.__name__ == "nanquantile"), -1, 0)
    return ops.reshape(found, shape if shares._sizes == (1,) else [size_of(shares, 0), *shape])


@lowers(ops.kthvalue)
def kthvalue(x: Var, k: int, axis: int | None, keepdim: bool) -> Any:
    return Native("kthvalue", x, k=k, axis=-1 if axis is None else axis, keepdim=keepdim)


@lowers(ops.cummax, ops.cummin)
def running_extreme(x: Var, axis: int | None, dtype: Any, kernel: Any) -> Any:
    return Native(kernel.__name__, ops.flatten(x) if axis is None else x, axis=axis or 0, dtype=dtype)


@lowers(ops.logcumsumexp)
def logcumsumexp(x: Var, axis: int | None, dtype: Any, result: Var) -> Any:
    x = x if dtype is None else cast(x, dtype)
    return Native("logcumsumexp", cast(ops.flatten(x) if axis is None else x, result._dtype), axis=axis or 0)


@lowers(ops.trapezoid, ops.cumulative_trapezoid)
def trapezoid(y: Var, x: Var, dx: Any, axis: int, kernel: Any, result: Var) -> Any:
    y, axis = cast(y, result._dtype), axis_of(y, axis)
    if x is not None:
        dx = ops.diff(x, axis=axis) if x.ndim == y.ndim else ops.reshape(ops.diff(x), [-1, *[1] * (y.ndim - axis - 1)])
    heights = (ops.slice(y, [axis], [1], [END]) + ops.slice(y, [axis], [0], [-1])) / 2
    areas = heights if dx is None else ops.multiply(heights, cast(dx, y._dtype))
    return ops.sum(areas, axis) if kernel.__name__ == "trapezoid" else ops.cumsum(areas, axis)


@lowers(ops.histogram_bin_edges)
def histogram_bin_edges(input: Var, bins: int, min: float, max: float, result: Var) -> Any:
    low, high = (
        cast(end, result._dtype) for end in ((ops.min(input), ops.max(input)) if min == max == 0 else (min, max))
    )
    margin = cast(low == high, result._dtype) / 2
    return ops.linspace(low - margin, high + margin, bins + 1, result.dtype)


@lowers(ops.unique_consecutive)
def unique_consecutive(
    x: Var, return_inverse: bool, return_counts: bool, axis: int | None, dtype: Any, result: Var
) -> Any:
    how = {"axis": [] if axis is None else [axis_of(x, axis)], "return_inverse": True, "return_counts": True}
    values, *others = Native("unique_consecutive", x, dtype=dtype, **how).giving_all(
        (result._sizes, x._dtype), *[((-1,), dtype)] * 2
    )
    return values, *(one for one, is_wanted in zip(others, (return_inverse, return_counts)) if is_wanted)


@lowers(graph.segment_sum, graph.segment_mean, graph.segment_max, graph.segment_min)
def segment_pool(data: Var, segment_ids: Var, kernel: Any) -> Any:
    return Native("segment_pool", data, segment_ids, pooltype=kernel.__name__.removeprefix("segment_").upper())


def _message(y: Var, message_op: str) -> tuple[Var, str]:
    """Paddle's ops only add and multiply."""
    operand = -y if message_op == "sub" else 1 / y if message_op == "div" else y
    return operand, "ADD" if message_op in ("add", "sub") else "MUL"


@lowers(graph.send_u_recv)
def send_u_recv(x: Var, src_index: Var, dst_index: Var, reduce_op: str, out_size: Any) -> Any:
    rows = [integer(0 if out_size is None else out_size)]
    return Native("send_u_recv", x, src_index, dst_index, rows, reduce_op=reduce_op.upper())


@lowers(graph.send_ue_recv)
def send_ue_recv(x: Var, y: Var, src_index: Var, dst_index: Var, message_op: str, reduce_op: str, out_size: Any) -> Any:
    if x.ndim == y.ndim == 1:  # The op would give no axis of features.
        return graph.send_ue_recv(
            ops.unsqueeze(x, 1), ops.unsqueeze(y, 1), src_index, dst_index, message_op, reduce_op, out_size
        )
    (y, how), rows = _message(y, message_op), [integer(0 if out_size is None else out_size)]
    return Native("send_ue_recv", x, y, src_index, dst_index, rows, message_op=how, reduce_op=reduce_op.upper())


@lowers(graph.send_uv)
def send_uv(x: Var, y: Var, src_index: Var, dst_index: Var, message_op: str) -> Any:
    if x.ndim == y.ndim == 1:  # The op would give no axis of features.
        return graph.send_uv(ops.unsqueeze(x, 1), ops.unsqueeze(y, 1), src_index, dst_index, message_op)
    y, how = _message(y, message_op)
    return Native("send_uv", x, y, src_index, dst_index, message_op=how)
