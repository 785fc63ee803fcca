"""Inverses and linear systems."""

from __future__ import annotations

from typing import Literal

import torch
from torch import Tensor

from ..._core import era
from ..._core.inplace import defensive_copy
from ..._core.tensor import describe
from ..._dispatch import op
from .. import rules
from .._empty import refuse_empty

__all__ = ["inverse"]

_DEFAULT_RCOND = {torch.float32: 1e-7, torch.float64: 1e-15}


@op(shape=rules.square)
def inverse(x: Tensor, name: str | None = None) -> Tensor:
    """The inverse of each square matrix."""
    return torch.linalg.inv(x.mT).mT  # The transposes leave the result in row order without a copy.


@op(shape=rules.matrix_transpose)
def pinv(x: Tensor, rcond: float = 1e-15, hermitian: bool = False, name: str | None = None) -> Tensor:
    """The pseudo-inverse. Singular values up to `rcond` times the largest count as zero."""
    refuse_empty("pinv", x)
    if x.numel() == 0 or (not hermitian and rcond <= torch.finfo(x.dtype).eps):
        return defensive_copy(torch.linalg.pinv(defensive_copy(x), rtol=rcond).contiguous())
    # torch's own gradient is wrong once values are cut off, and is not symmetric for a Hermitian matrix.
    if hermitian:
        values, u = torch.linalg.eigh(x)
        vh = u.mH
    else:
        u, values, vh = torch.linalg.svd(x, full_matrices=False)
    counts = values.abs() > rcond * values.abs().amax(-1, keepdim=True)
    return vh.mH / values.where(counts, torch.inf).unsqueeze(-2) @ u.mH


@op(shape=rules.square)
def cholesky_inverse(x: Tensor, upper: bool = False, name: str | None = None) -> Tensor:
    """The inverse of the matrix that has the Cholesky factor `x`."""
    if x.ndim != 2 or x.shape[0] != x.shape[1]:
        raise ValueError(f"cholesky_inverse takes one square matrix, but received {describe(x)}")
    # Paddle reads both triangles, and gives both a gradient.
    root = torch.linalg.inv(x)
    return root @ root.T if upper else root.T @ root


@op(out=True, aliases={"A": "x", "B": "y"}, shape=rules.solve)
def solve(x: Tensor, y: Tensor, left: bool = True, name: str | None = None) -> Tensor:
    """The solution of `x @ out == y`, or of `out @ x == y`. On the left, `y` may hold vectors."""
    if not left and (min(x.ndim, y.ndim) < 2 or x.shape[-1] != y.shape[-1]):
        raise ValueError(f"out @ x == y has no solution for x {describe(x)} and y {describe(y)}")
    return torch.linalg.solve(x if left else defensive_copy(x), y, left=left).resolve_conj().contiguous()


@op(method=False, shape=rules.signature("... n n, ... n k -> ... n k"))
def triangular_solve(
    x: Tensor,
    y: Tensor,
    upper: bool = True,
    transpose: bool = False,
    unitriangular: bool = False,
    name: str | None = None,
) -> Tensor:
    """The solution of `x @ out == y`, or of `x.T @ out == y`, with only one triangle of `x` read."""
    if transpose:
        x, upper = x.mT, not upper
    return torch.linalg.solve_triangular(x, y, upper=upper, unitriangular=unitriangular).contiguous()


@op(shape=rules.signature("... n k, ... n n -> ... n k"))
def cholesky_solve(x: Tensor, y: Tensor, upper: bool = False, name: str | None = None) -> Tensor:
    """The solution of `A @ out == x`, where `y` is the Cholesky factor of A."""
    # torch would give a gradient to the triangle that it does not read.
    factor = y.triu() if upper else y.tril()
    solution = torch.cholesky_solve(x, factor, upper)
    if factor.requires_grad:
        # Paddle's gradient for the factor also multiplies by the other triangle. This term, which is zero, adds that.
        step, rest = factor - factor.detach(), (y - factor).detach().nan_to_num(0, 0, 0)
        change = step.mH @ rest if upper else step @ rest.mH
        solution = solution - torch.cholesky_solve((change + change.mH) @ solution.detach(), factor.detach(), upper)
    return solution.contiguous()


@op(method=False, shape=rules.lu_solution)
def lu_solve(
    b: Tensor, lu: Tensor, pivots: Tensor, trans: Literal["N", "T", "C"] = "N", name: str | None = None
) -> Tensor:
    """The solution of `A @ out == b` from the results of `lu(A)`. `trans` transposes A, or conjugates it too."""
    if (
        min(b.ndim, lu.ndim) < 2
        or not lu.shape[-2] == lu.shape[-1] == b.shape[-2]
        or pivots.shape[-1:] != lu.shape[-1:]
    ):
        raise ValueError(f"lu_solve cannot use b {describe(b)}, lu {describe(lu)} and pivots {describe(pivots)}")
    if trans not in ("N", "T", "C"):
        raise ValueError(f"trans must be 'N', 'T' or 'C', but received {trans!r}")
    batch = torch.broadcast_shapes(lu.shape[:-2], pivots.shape[:-1])
    # torch reads past pivots in any other layout, and `contiguous()` leaves the strides of axes of size 1 alone.
    lu, pivots = lu.expand(*batch, -1, -1), pivots.expand(*batch, -1).clone(memory_format=torch.contiguous_format)
    solution = torch.linalg.lu_solve(lu.conj() if trans == "T" else lu, pivots, b, adjoint=trans != "N")
    return solution.contiguous()


@op(grad=False, shape=rules.signature("... m n, ... m k -> ... n k, _, _, ... f(m+n)"))
def lstsq(
    x: Tensor,
    y: Tensor,
    rcond: float | None = None,
    driver: Literal["gels", "gelsy", "gelsd", "gelss"] | None = None,
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """The least-squares solution, squared residuals, rank and singular values. What a driver lacks is empty."""
    if min(x.ndim, y.ndim) < 2 or x.shape[-2] != y.shape[-2] or x.dtype is not y.dtype:
        raise ValueError(f"x must be [*, m, n] and y [*, m, k] of one dtype, not {describe(x)} and {describe(y)}")
    drivers = ("gels",) if x.is_cuda else ("gelsy", "gels", "gelsd", "gelss")
    if driver not in (None, *drivers):
        raise ValueError(f"driver must be one of {drivers} on this device, but received {driver!r}")
    if rcond is None:
        rcond = _DEFAULT_RCOND.get(x.dtype.to_real(), 0) * max(x.shape[-2:])
    if y.shape[-1] == 0:  # LAPACK crashes without a right side.
        solution, residuals, *of_x = lstsq.kernel(x, y.new_zeros(*y.shape[:-1], 1), rcond, driver)
        return solution[..., :0], residuals[..., :0], *of_x
    solution, residuals, rank, singular = torch.linalg.lstsq(x.detach(), y.detach(), rcond, driver=driver or drivers[0])
    if era.LSTSQ_ALWAYS_GIVES_RESIDUALS and x.shape[-2] > x.shape[-1]:
        residuals = (x.detach() @ solution - y.detach()).square().sum(-2)
    return solution.contiguous(), residuals, rank if (driver or drivers[0]) == "gels" else rank.int(), singular
