"""Matrix decompositions. LAPACK leaves its results in column order, and Paddle gives them in row order."""

from __future__ import annotations

from typing import Any, Literal

import torch
from torch import Tensor

from ..._core import era, errors
from ..._core.inplace import defensive_copy
from ..._core.tensor import describe
from ..._dispatch import op
from .. import rules
from .._empty import refuse_empty
from .._half import widened

__all__ = ["cholesky", "eigvalsh"]


def _in_row_order(*parts: Tensor) -> tuple[Tensor, ...]:
    return tuple(part.resolve_conj().contiguous() for part in parts)


def _check_square(x: Tensor, triangle: str = "L") -> None:
    if x.ndim < 2 or x.shape[-1] != x.shape[-2]:
        raise ValueError(f"x must hold square matrices, but received {describe(x)}")
    if triangle not in ("L", "U"):
        raise ValueError(f"UPLO must be 'L' or 'U', but received {triangle!r}")


@op(shape=rules.square)
def cholesky(x: Tensor, upper: bool = False, name: str | None = None) -> Tensor:
    """The triangular factor of positive definite matrices: `L @ L.T == x`, or `U.T @ U == x`."""
    if x.ndim < 2 or x.shape[-1] != x.shape[-2]:
        raise AssertionError(f"cholesky takes square matrices, but received {describe(x)}")
    return torch.linalg.cholesky(x, upper=upper).contiguous()


@op(shape=rules.qr)
def qr(
    x: Tensor, mode: Literal["reduced", "complete", "r"] = "reduced", name: str | None = None
) -> Tensor | tuple[Tensor, ...]:
    """An orthogonal Q and an upper triangular R with `Q @ R == x`. Mode "r" gives R alone."""
    q, r = torch.linalg.qr(x, "reduced" if mode == "r" and x.requires_grad else mode)  # Backward needs Q.
    return r.contiguous() if mode == "r" else _in_row_order(q, r)


@op(method=False, out=True, aliases={"A": "x"}, shape=rules.svd)
def svd(x: Tensor, full_matrices: bool = False, name: str | None = None) -> tuple[Tensor, ...]:
    """U, the descending singular values S, and VH, with `U @ diag(S) @ VH == x`."""
    refuse_empty("svd", x)
    return _in_row_order(*torch.linalg.svd(x, full_matrices))


@op(method=False, shape=rules.signature("... m n -> ... f(m+n)"))
def svdvals(x: Tensor, name: str | None = None) -> Tensor:
    """The singular values, descending."""
    return defensive_copy(torch.linalg.svdvals(x))


def _sketch_size(x: Tensor, q: int | None, niter: int) -> int:
    most = min(x.shape[-2:])
    if q is not None and not 0 <= q <= most:
        raise ValueError(f"q must be in [0, {most}] for {describe(x)}, but received {q}")
    if niter < 0:
        raise ValueError(f"niter must not be negative, but received {niter}")
    return min(6, most) if q is None else q


@op(shape=rules.low_rank)
def svd_lowrank(
    x: Tensor, q: int | None = None, niter: int = 2, M: Tensor | None = None, name: str | None = None
) -> tuple[Tensor, ...]:
    """U, S and V of the `q` largest singular values of `x - M`, estimated from a random sketch."""
    return _in_row_order(*torch.svd_lowrank(x if M is None else x - M, _sketch_size(x, q, niter), niter))


@op(shape=rules.low_rank)
def pca_lowrank(
    x: Tensor, q: int | None = None, center: bool = True, niter: int = 2, name: str | None = None
) -> tuple[Tensor, ...]:
    """`svd_lowrank` of the centred rows: the columns of V are the principal directions."""
    return svd_lowrank.kernel(x, q, niter, x.mean(-2, keepdim=True) if center else None)


class _Eig(torch.autograd.Function):
    """torch refuses the gradient of a loss that depends on the eigenvectors' phase. Paddle takes the phase as fixed."""

    @staticmethod
    def forward(ctx: Any, x: Tensor) -> tuple[Tensor, ...]:
        values, vectors = _in_row_order(*torch.linalg.eig(x))
        ctx.is_real = not x.is_complex()
        ctx.save_for_backward(values, vectors)
        return values, vectors

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> Tensor:
        (values, vectors), (by_values, by_vectors) = ctx.saved_tensors, gradients
        inner = vectors.mH @ by_vectors
        inner = inner - vectors.mH @ (vectors * inner.diagonal(dim1=-2, dim2=-1).real.unsqueeze(-2))
        gaps = (values.unsqueeze(-2) - values.unsqueeze(-1)).conj()
        # Repeated eigenvalues have no gap, which matters only if the loss reads their vectors.
        gaps = gaps.where(inner != 0, 1).diagonal_scatter(torch.ones_like(values), dim1=-2, dim2=-1)
        inner = (inner / gaps).diagonal_scatter(by_values, dim1=-2, dim2=-1)
        gradient = torch.linalg.solve(vectors.mH, inner @ vectors.mH)
        return gradient.real if ctx.is_real else gradient


@op(shape=rules.signature("... n n -> ... n, ... n n"))
def eig(x: Tensor, name: str | None = None) -> tuple[Tensor, ...]:
    """The complex eigenvalues, and the eigenvectors as columns."""
    refuse_empty("eig", x)
    return _Eig.apply(x)


@op(grad=False, shape=rules.signature("... n n -> ... n, ... n n"))
def eigvals(x: Tensor, name: str | None = None) -> Tensor:
    """The complex eigenvalues, without a gradient."""
    _check_square(x)
    return torch.linalg.eigvals(x.detach().mT)  # The transpose gives them in Paddle's order.


@op(method=False, shape=rules.signature("... n n -> ... n, ... n n"))
def eigh(x: Tensor, UPLO: Literal["L", "U"] = "L", name: str | None = None) -> tuple[Tensor, ...]:
    """The ascending eigenvalues and the eigenvectors of Hermitian matrices, read from one triangle."""
    _check_square(x, UPLO)
    return _in_row_order(*torch.linalg.eigh(x, UPLO))


@op(shape=rules.signature("... n n -> ... n, ... n n"))
def eigvalsh(x: Tensor, UPLO: Literal["L", "U"] = "L", name: str | None = None) -> Tensor:
    """The ascending eigenvalues of Hermitian matrices, read from one triangle."""
    _check_square(x, UPLO)
    return defensive_copy(torch.linalg.eigvalsh(x, UPLO))


@op(shape=rules.signature("... m n -> ... m n, ... f(m+n), ..."))
def lu(x: Tensor, pivot: bool = True, get_infos: bool = False, name: str | None = None) -> tuple[Tensor, ...]:
    """L and U packed in one matrix, the row swaps counted from 1, and on request the place of a zero pivot."""
    packed, pivots, infos = torch.linalg.lu_factor_ex(x, pivot=pivot)
    infos = torch.atleast_1d(infos) if era.LU_INFO_HAS_AN_AXIS else infos
    return _in_row_order(packed, pivots, infos) if get_infos else _in_row_order(packed, pivots)


@op(shape=rules.lu_parts)
def lu_unpack(
    x: Tensor, y: Tensor, unpack_ludata: bool = True, unpack_pivots: bool = True, name: str | None = None
) -> tuple[Tensor, ...]:
    """P, L and U from the results of `lu`. The parts that are not asked for are empty."""
    if unpack_pivots and y.shape != (*x.shape[:-2], min(x.shape[-2:], default=0)):  # torch would read past the end.
        raise errors.invalid_argument(f"{describe(y)} does not hold the pivots of {describe(x)}.")
    return _in_row_order(
        *torch.lu_unpack(x, y.clone(memory_format=torch.contiguous_format), unpack_ludata, unpack_pivots)
    )


@op(shape=rules.reflectors)
def householder_product(x: Tensor, tau: Tensor, name: str | None = None) -> Tensor:
    """The first columns of the product of the Householder reflectors stored under the diagonal of `x`."""
    is_tall = x.ndim >= 2 and x.shape[-2] >= x.shape[-1]
    if not is_tall or x.shape[:-2] != tau.shape[:-1] or tau.ndim != x.ndim - 1 or tau.shape[-1] > x.shape[-1]:
        raise AssertionError(f"x must be [*, m, n] and tau [*, k], m >= n >= k, not {describe(x)} and {describe(tau)}")
    return torch.linalg.householder_product(widened(x), widened(tau)).contiguous().to(x.dtype)


@op(shape=rules.reflected)
def ormqr(
    x: Tensor, tau: Tensor, y: Tensor, left: bool = True, transpose: bool = False, name: str | None = None
) -> Tensor:
    """`Q @ y` or `y @ Q` for `Q = householder_product(x, tau)`. Unlike LAPACK's, Q is as narrow as `x`."""
    q = householder_product.kernel(x, tau)
    if transpose:
        q = q.mH
    first, second = (q, y) if left else (y, q)
    if y.ndim != x.ndim or first.shape[-1] != second.shape[-2]:
        raise AssertionError(f"ormqr cannot multiply {describe(first)} by {describe(second)}")
    return first @ second
