"""Groups of rows, for the graph ops and the sparse ones."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ..._core.dtype import is_inexact


class _Extreme(torch.autograd.Function):
    """Each row that ties for the extreme gets the whole gradient in Paddle, where torch shares it out."""

    @staticmethod
    def forward(ctx: Any, rows: Tensor, groups: Tensor, count: int, reduction: str) -> Tensor:
        spread = groups.view(-1, *[1] * (rows.ndim - 1)).expand_as(rows)
        result = rows.new_zeros(count, *rows.shape[1:]).scatter_reduce_(0, spread, rows, reduction, include_self=False)
        if ctx.needs_input_grad[0]:
            ctx.save_for_backward(groups, result.index_select(0, groups).ne_(rows).bool())
        return result

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None, None, None]:
        groups, is_lost = ctx.saved_tensors
        return gradient.index_select(0, groups).masked_fill_(is_lost, 0), None, None, None


def reduce_rows(rows: Tensor, groups: Tensor, count: int, reduction: str) -> Tensor:
    """The "sum", "mean", "max" or "min" of the rows in each of `count` groups. An empty group gives zeros."""
    if reduction in ("max", "min"):
        return _Extreme.apply(rows, groups, count, f"a{reduction}")
    total = rows.new_zeros(count, *rows.shape[1:]).index_add_(0, groups, rows)
    return total if reduction == "sum" else means(total, groups)


def means(total: Tensor, groups: Tensor) -> Tensor:
    """Each group's sum over the number of its rows."""
    sizes = reduce_rows(torch.ones_like(groups), groups, total.shape[0], "sum").clamp_(min=1)
    rounding = None if is_inexact(total.dtype) else "trunc"
    return total.div(sizes.view(-1, *[1] * (total.ndim - 1)), rounding_mode=rounding).to(total.dtype)
