"""Products along the edges of a graph, `[2, edges]`, which never hold a row for each edge."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

_ELEMENTS_AT_ONCE = {True: 1 << 17, False: 1 << 26}  # By whether it is a CPU, whose cache should hold them.


def as_coo(indices: Tensor, values: Tensor, shape: tuple[int, ...]) -> Tensor:
    """torch's own sparse tensor."""
    return torch.sparse_coo_tensor(indices, values, shape, check_invariants=False)


class _Sums(torch.autograd.Function):
    """torch's own product, whose gradient for the sparse side would be computed at every position."""

    @staticmethod
    def forward(ctx: Any, edges: Tensor, weights: Tensor, table: Tensor, rows: int) -> Tensor:
        ctx.save_for_backward(edges, weights, table if ctx.needs_input_grad[1] else None)
        ctx.columns = len(table)
        return torch.mm(as_coo(edges, weights, (rows, len(table))), table)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        (edges, weights, table), (_, for_weights, for_table, _) = ctx.saved_tensors, ctx.needs_input_grad
        return (
            None,
            dots_along(edges, gradients[0], table.conj()) if for_weights else None,
            sum_along(edges.flip(0), weights.conj_physical(), gradients[0], ctx.columns) if for_table else None,
            None,
        )


class _Dots(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, edges: Tensor, x: Tensor, y: Tensor) -> Tensor:
        ctx.save_for_backward(edges, x, y)
        parts = edges.split(max(_ELEMENTS_AT_ONCE[x.is_cpu] // max(x.shape[1], 1), 1), 1)
        x, y = x.contiguous(), y.contiguous()
        return torch.cat([(x.index_select(0, rows) * y.index_select(0, columns)).sum(1) for rows, columns in parts])

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        (edges, x, y), (_, for_x, for_y), weights = ctx.saved_tensors, ctx.needs_input_grad, gradients[0].contiguous()
        return (
            None,
            sum_along(edges, weights, y.conj_physical().to(weights), len(x)) if for_x else None,
            sum_along(edges.flip(0), weights, x.conj_physical().to(weights), len(y)) if for_y else None,
        )


def sum_along(edges: Tensor, weights: Tensor, table: Tensor, rows: int) -> Tensor:
    """Row `i` is the weighted sum of the table's rows `j` over the edges `(i, j)`."""
    return _Sums.apply(edges, weights, table, rows)


def dots_along(edges: Tensor, x: Tensor, y: Tensor) -> Tensor:
    """`x[i] @ y[j]` for each edge `(i, j)`."""
    return _Dots.apply(edges, x, y)
