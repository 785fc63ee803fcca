"""Products along the edges of a graph, `[2, edges]`, which never hold a row for each edge."""

from __future__ import annotations

import math
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import row_sparse
from ..._core.torch_private import paired_dots
from .._large import is_large
from .._positions import are_within

RADIX_SORT_FROM = 1 << 15  # torch sorts so many integers several times quicker than a few less.
_ELEMENTS_AT_ONCE = {True: 1 << 17, False: 1 << 26}  # By whether it is a CPU, whose cache should hold them.


def as_coo(indices: Tensor, values: Tensor, shape: tuple[int, ...]) -> Tensor:
    """torch's own sparse tensor."""
    return torch.sparse_coo_tensor(indices, values, shape, check_invariants=False)


def _sums_as_bags(edges: Tensor, weights: Tensor, table: Tensor, rows: int) -> Tensor | None:
    """A quicker kernel, for many edges that are in the order of their rows or quick to bring into it."""
    is_plain = is_large(weights, 4096) and is_large(table, 1) and weights.dtype is table.dtype is torch.float32
    if not (is_plain and are_within(edges[0], rows)):
        return None
    owners, columns = edges
    if (owners[1:] < owners[:-1]).any():
        if len(owners) < RADIX_SORT_FROM:
            return None
        order = owners.argsort(stable=True)
        columns, weights = columns.index_select(0, order), weights.index_select(0, order)
    counts = owners.bincount(minlength=rows)
    starts, shares = counts.cumsum(0).sub_(counts), weights.detach().contiguous()
    return F.embedding_bag(columns, table.detach().contiguous(), starts, mode="sum", per_sample_weights=shares)


class _Sums(torch.autograd.Function):
    """torch's own product, whose gradient for the sparse side would be computed at every position."""

    @staticmethod
    def forward(ctx: Any, edges: Tensor, weights: Tensor, table: Tensor, rows: int) -> Tensor:
        ctx.save_for_backward(edges, weights, table if ctx.needs_input_grad[1] else None)
        ctx.columns = len(table)
        if (sums := _sums_as_bags(edges, weights, table, rows)) is not None:
            return sums
        matrix = as_coo(edges, weights, (rows, len(table)))
        if table.is_cpu:  # `mm` would fill its result with zeros twice.
            return table.new_zeros(rows, table.shape[1]).addmm_(matrix, table)
        return torch.mm(matrix, table)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        (edges, weights, table), (_, for_weights, for_table, _) = ctx.saved_tensors, ctx.needs_input_grad
        return (
            None,
            dots_along(edges, gradients[0], table.conj()) if for_weights else None,
            sum_along(edges.flip(0), weights.conj_physical(), gradients[0], ctx.columns) if for_table else None,
            None,
        )


def _are_plain(edges: Tensor, x: Tensor, y: Tensor) -> bool:
    are_alike = x.dtype is y.dtype in (torch.float32, torch.float64) and x.shape[1] == y.shape[1]
    return are_alike and is_large(x, 1) and is_large(y, 1) and all(map(are_within, edges, (len(x), len(y))))


class _Dots(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, edges: Tensor, x: Tensor, y: Tensor) -> Tensor:
        ctx.save_for_backward(edges, x, y)
        edges, x, y = edges.contiguous(), x.contiguous(), y.contiguous()
        if (
            is_large(edges, 1024)
            and _are_plain(edges, x, y)
            and (dots := paired_dots(x, edges[0], y, edges[1])) is not None
        ):
            return dots
        parts = edges.split(max(_ELEMENTS_AT_ONCE[x.is_cpu] // max(x.shape[1], 1), 1), 1)
        return torch.cat([(x.index_select(0, rows) * y.index_select(0, columns)).sum(1) for rows, columns in parts])

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        (edges, x, y), (_, for_x, for_y), weights = ctx.saved_tensors, ctx.needs_input_grad, gradients[0].contiguous()
        return (
            None,
            sum_along(edges, weights, y.conj_physical().to(weights), len(x)) if for_x else None,
            sum_along(edges.flip(0), weights, x.conj_physical().to(weights), len(y)) if for_y else None,
        )


class _Extremes(torch.autograd.Function):
    """Each edge that ties for the extreme gets the whole gradient, as in Paddle."""

    @staticmethod
    def forward(ctx: Any, edges: Tensor, table: Tensor, rows: int, reduction: str) -> Tensor:
        size, start = max(_ELEMENTS_AT_ONCE[True] // table.shape[1], 1), -math.inf if reduction == "max" else math.inf
        result = table.new_zeros(rows, table.shape[1]).index_fill_(0, edges[0], start)
        for targets, sources in edges.split(size, 1):
            sent = table.index_select(0, sources)
            result.scatter_reduce_(0, targets[:, None].expand_as(sent), sent, f"a{reduction}")
        if ctx.needs_input_grad[1]:
            lost = (result.index_select(0, to).ne_(table.index_select(0, of)).bool() for to, of in edges.split(size, 1))
            ctx.save_for_backward(edges, *lost)
        ctx.size, ctx.shape = size, table.shape
        return result

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        (edges, *lost), total = ctx.saved_tensors, gradients[0].new_zeros(ctx.shape)
        for (targets, sources), is_lost in zip(edges.split(ctx.size, 1), lost):
            total.index_add_(0, sources, gradients[0].index_select(0, targets).masked_fill_(is_lost, 0))
        return None, total, None, None


def extreme_along(edges: Tensor, table: Tensor, rows: int, reduction: str) -> Tensor:
    """Row `i` is the "max" or "min" of the table's rows `j` over the edges `(i, j)`, or zeros if there are none."""
    return _Extremes.apply(edges, table, rows, reduction)


def sum_along(edges: Tensor, weights: Tensor, table: Tensor, rows: int) -> Tensor:
    """Row `i` is the weighted sum of the table's rows `j` over the edges `(i, j)`."""
    return _Sums.apply(edges, weights, table, rows)


def dots_along(edges: Tensor, x: Tensor, y: Tensor) -> Tensor:
    """`x[i] @ y[j]` for each edge `(i, j)`."""
    return _Dots.apply(edges, x, y)


def dots_with_rows(x: Tensor, table: Tensor, ids: Tensor, is_sparse: bool) -> Tensor:
    """`x[i] @ table[ids[i, j]]` at `[i, j]`. With `is_sparse`, the table's gradient is row-sparse."""
    if is_sparse or not (table.dtype is x.dtype is torch.float32 and is_large(x, 4096) and ids.numel()):
        return (x.unsqueeze(1) @ row_sparse.lookup(table, ids, is_sparse).mT).squeeze(1)
    rows = torch.arange(len(x), device=ids.device)[:, None].expand_as(ids)
    return dots_along(torch.stack([rows, ids]).flatten(1), x, table).view(ids.shape)
