"""Weighted sums of pixels, from a table with one row for each. No sample gets its own copy of the features."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from .._large import is_large

_ROWS_AT_ONCE = 1 << 16


class _TableGradient(torch.autograd.Function):
    """Passes the sums on. The table's gradient is the same sum the other way round, which is quicker than torch's."""

    @staticmethod
    def forward(ctx: Any, sums: Tensor, table: Tensor, rows: Tensor, shares: Tensor, starts: Tensor) -> Tensor:
        ctx.shape = table.shape
        ctx.save_for_backward(rows.int(), shares, starts)
        return sums.detach()

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        (rows, shares, starts), (gradient,), total = ctx.saved_tensors, gradients, None
        bounds, each = F.pad(starts, (0, 1), value=len(rows)), len(starts) // len(gradient)
        # Sorting takes much memory, and each piece makes a whole table.
        pieces = len(rows) // max(_ROWS_AT_ONCE, ctx.shape.numel() // 8) + 1
        step = -(-len(gradient) // pieces)
        for number, piece in enumerate(gradient.split(step)):
            edges = bounds[number * step * each :][: len(piece) * each + 1]
            own, weights = rows[edges[0] : edges[-1]], shares[edges[0] : edges[-1]]
            order, counts = own.argsort(stable=True), own.bincount(minlength=ctx.shape[0])
            bags, weights = (one.index_select(0, order) for one in (torch.repeat_interleave(edges.diff()), weights))
            seeds = piece.movedim(1, -1).reshape(-1, ctx.shape[1]).contiguous()
            part = F.embedding_bag(bags, seeds, counts.cumsum(0) - counts, mode="sum", per_sample_weights=weights)
            total = part if total is None else total.add_(part)
        return gradient, total, None, None, None


def as_grids(bags: Tensor, grid: Sequence[int]) -> Tensor:
    """`[batch, columns, *grid]` from one row for each place of each grid."""
    return bags.unflatten(0, (-1, *grid)).movedim(-1, 1)


def weighted_sums(
    table: Tensor, rows: Tensor, shares: Tensor, starts: Tensor | int, grid: Sequence[int] = ()
) -> Tensor:
    """The sum of each bag of the table's `rows`, `as_grids`. The bags begin at `starts`, or all have that length."""
    rows, shares = rows.flatten(), shares.flatten().to(table.dtype)
    if isinstance(starts, int):
        starts = torch.arange(0, rows.shape[0], starts, device=rows.device)
    is_ours = table.requires_grad and torch.is_grad_enabled() and is_large(rows) and len(table) < 2**31
    sums = F.embedding_bag(rows, table.detach() if is_ours else table, starts, mode="sum", per_sample_weights=shares)
    sums = as_grids(sums, grid)
    return _TableGradient.apply(sums.contiguous(), table, rows, shares, starts) if is_ours else sums
