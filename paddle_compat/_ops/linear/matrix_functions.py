"""Determinants, ranks, powers and covariances."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._core.inplace import defensive_copy
from ..._core.tensor import describe
from ..._dispatch import op
from .. import rules
from .._half import HALVES, in_float32


@op(method=False, shape=rules.signature("... n n -> ..."))
def det(x: Tensor, name: str | None = None) -> Tensor:
    """The determinant of each matrix."""
    return torch.linalg.det(x.float()).to(x.dtype) if x.dtype is torch.float16 else torch.linalg.det(x)


@op(shape=rules.signature("... n n -> 2 ..."))
def slogdet(x: Tensor, name: str | None = None) -> Tensor:
    """The sign of each determinant and the log of its size, stacked along a new first axis."""
    sign, log_size = torch.linalg.slogdet(x)
    return torch.stack([sign, log_size.to(x.dtype)])


@op(method=False, grad=False, shape=rules.matrix_rank)
def matrix_rank(
    x: Tensor,
    tol: Tensor | float | None = None,
    hermitian: bool = False,
    atol: Tensor | float | None = None,
    rtol: Tensor | float | None = None,
    name: str | None = None,
) -> Tensor:
    """How many singular values exceed `tol`, or both `atol` and `rtol` times the largest."""
    if tol is not None:
        if atol is not None or rtol is not None:
            raise ValueError("matrix_rank takes either tol, or atol and rtol")
        atol, rtol = tol, 0.0
    values = torch.linalg.eigvalsh(x.detach()).abs() if hermitian else torch.linalg.svdvals(x.detach())
    if values.shape[-1] == 0:
        return values.sum(-1, dtype=torch.int64)
    absolute = torch.as_tensor(0.0 if atol is None else atol, dtype=values.dtype, device=x.device)
    if rtol is None:  # A positive atol switches the default off.
        rtol = (absolute <= 0).to(values.dtype) * torch.finfo(values.dtype).eps * max(x.shape[-2:])
    return (values > torch.maximum(absolute, rtol * values.amax(-1)).unsqueeze(-1)).sum(-1)


@op(shape=rules.square)
def matrix_power(x: Tensor, n: int, name: str | None = None) -> Tensor:
    """The product of `n` copies of each matrix, or of its inverse."""
    return torch.linalg.matrix_power(x, n).contiguous()


@op(method=False, shape=rules.square)
def matrix_exp(x: Tensor, name: str | None = None) -> Tensor:
    """The matrix exponential."""
    if x.ndim == 0:
        return x.exp()
    if x.ndim < 2 or x.shape[-1] != x.shape[-2]:
        raise ValueError(f"x must hold square matrices, but received {describe(x)}")
    return torch.linalg.matrix_exp(defensive_copy(x).contiguous())


def _checked_weights(weights: Tensor, samples: Tensor, whole: bool) -> Tensor:
    if weights.shape != samples.shape[1:]:
        raise ValueError(f"cov needs a weight for each of {samples.shape[1]} samples, but received {describe(weights)}")
    if not weights.is_meta and ((weights < 0).any() or (whole and (weights % 1).any())):
        raise ValueError("The weights of cov must not be negative, and fweights must be whole numbers")
    return weights.to(samples.dtype)


@op(shape=rules.covariance)
def cov(
    x: Tensor,
    rowvar: bool = True,
    ddof: int = True,
    fweights: Tensor | None = None,
    aweights: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """The covariances of the rows, or of the columns. `fweights` are counts and `aweights` are reliabilities."""
    if x.dtype in HALVES:
        return in_float32(cov.kernel, x, rowvar, ddof, fweights, aweights)
    if x.ndim not in (1, 2):
        raise ValueError(f"cov takes a vector or a matrix, but received {describe(x)}")
    samples = torch.atleast_2d(x)
    if not rowvar and len(samples) != 1:
        samples = samples.T
    weights = samples.new_ones(samples.shape[1])
    if fweights is not None:
        weights = _checked_weights(fweights, samples, whole=True)
    lost: Tensor | int = int(ddof)
    if aweights is not None:
        aweights = _checked_weights(aweights, samples, whole=False)
        weights = weights * aweights
        lost = ddof * (weights * aweights).sum() / weights.sum()
    if (fweights is not None or aweights is not None) and not weights.is_meta and weights.sum() == 0:
        raise ValueError("The weights of cov add up to zero.")
    centred = samples - (samples @ weights / weights.sum()).unsqueeze(1)
    weighted = centred if fweights is None and aweights is None else centred * weights
    freedom = (weights.sum() - lost).real.clamp(min=0)
    return (centred @ weighted.mH / freedom).squeeze()


@op(shape=rules.covariance)
def corrcoef(x: Tensor, rowvar: bool = True, name: str | None = None) -> Tensor:
    """Pearson's correlations of the rows, or of the columns."""
    covariance = cov.kernel(x, rowvar)
    if covariance.ndim == 0:
        return covariance / covariance
    deviation = covariance.diagonal().real.sqrt()
    correlation = covariance / deviation.unsqueeze(1) / deviation
    if correlation.is_complex():
        return torch.view_as_complex(torch.view_as_real(correlation).clamp(-1, 1))
    return correlation.clamp(-1, 1)
