"""The error, gamma and Bessel functions. Integers give float32."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._core import errors
from ..._core.inplace import defensive_copy
from ..._dispatch import inplace, op
from .. import rules
from ._shared import check_same_dtype, floating

__all__ = [
    "digamma", "digamma_", "erf", "erf_", "erfinv", "erfinv_", "gammainc", "gammainc_", "gammaincc", "gammaincc_",
    "gammaln", "gammaln_", "i0", "i0_", "i0e", "i1", "i1e", "lgamma", "lgamma_", "multigammaln", "multigammaln_",
    "polygamma", "polygamma_",
]  # fmt: skip


@op(shape=rules.same)
def erf(x: Tensor, name: str | None = None) -> Tensor:
    """The error function."""
    return x.erf()


@op(shape=rules.same)
def erfinv(x: Tensor, name: str | None = None) -> Tensor:
    """The inverse of `erf`. It is infinite at -1 and 1, and beyond them."""
    bounded = floating(x).clone()
    bounded.detach().clamp_(-1, 1)  # Unseen by autograd, so that the gradient there is infinite too.
    return bounded.erfinv()


@op(shape=rules.same)
def lgamma(x: Tensor, name: str | None = None) -> Tensor:
    """`log(abs(gamma(x)))`."""
    return x.lgamma()


@op(shape=rules.same)
def gammaln(x: Tensor, name: str | None = None) -> Tensor:
    """`log(abs(gamma(x)))`."""
    return x.lgamma()


@op(shape=rules.same)
def digamma(x: Tensor, name: str | None = None) -> Tensor:
    """The derivative of `lgamma`."""
    return x.digamma()


@op(shape=rules.same)
def polygamma(x: Tensor, n: int, name: str | None = None) -> Tensor:
    """The `n`-th derivative of `digamma`."""
    if not isinstance(n, int):
        raise errors.invalid_type(f"polygamma: n must be an int, but is {n!r}.")
    if n < 0:
        raise ValueError(f"polygamma: n cannot be negative, but is {n}.")
    result = x.polygamma(n)
    if n == 1:  # At the poles, torch's trigamma is only large.
        result.detach().masked_fill_(x == x.detach().floor().clamp_(max=0), torch.inf)
    return result


@op(shape=rules.same)
def multigammaln(x: Tensor, p: int, name: str | None = None) -> Tensor:
    """The logarithm of the gamma function of dimension `p`."""
    if p < 1:
        raise AssertionError(f"multigammaln: p must be at least 1, but is {p}.")
    return defensive_copy(x).mvlgamma(p)


def _incomplete_gamma_arguments(name: str, x: Tensor, y: Tensor) -> tuple[Tensor, Tensor]:
    check_same_dtype(name, x, y)
    if not x.is_meta and not ((x >= 0).all() and (y >= 0).all()):
        raise ValueError(f"{name} takes no negative numbers or nan.")
    return x.detach(), y  # Neither library can differentiate by the shape parameter, but only torch refuses to try.


@op(shape=rules.broadcast)
def gammaincc(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The regularised upper incomplete gamma function with the shape parameter `x`, from `y` to infinity."""
    x, y = _incomplete_gamma_arguments("gammaincc", x, y)
    corner = (x == 1) & (y == 0)  # There, torch's slope has 0 * log(0) in it.
    return torch.where(corner, 1 - y, torch.special.gammaincc(x, y.where(~corner, 1))).masked_fill(x == 0, 1)


@op(shape=rules.broadcast)
def gammainc(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The regularised lower incomplete gamma function with the shape parameter `x`, from 0 to `y`."""
    x, y = _incomplete_gamma_arguments("gammainc", x, y)
    corner = (x == 1) & (y == 0)  # As in `gammaincc`.
    return torch.where(corner, y, torch.special.gammainc(x, y.where(~corner, 1))).masked_fill(x == 0, 0)


@op(shape=rules.same)
def i0(x: Tensor, name: str | None = None) -> Tensor:
    """The modified Bessel function of the first kind, of order 0."""
    return torch.special.i0(x)


@op(shape=rules.same)
def i0e(x: Tensor, name: str | None = None) -> Tensor:
    """`i0(x) * exp(-abs(x))`."""
    result = torch.special.i0e(x)
    if x.requires_grad:  # At the kink, Paddle takes the slope on the right, and torch zero.
        return torch.where(x == 0, 1 - x, result)
    return result


@op(shape=rules.same)
def i1(x: Tensor, name: str | None = None) -> Tensor:
    """The modified Bessel function of the first kind, of order 1."""
    return torch.special.i1(x)


@op(shape=rules.same)
def i1e(x: Tensor, name: str | None = None) -> Tensor:
    """`i1(x) * exp(-abs(x))`."""
    return torch.special.i1e(x)


erf_ = inplace(erf, native=Tensor.erf_)
lgamma_ = inplace(lgamma, native=Tensor.lgamma_)
digamma_ = inplace(digamma, native=Tensor.digamma_)
i0_ = inplace(i0, native=Tensor.i0_)
erfinv_ = inplace(erfinv)
gammaln_ = inplace(gammaln)
polygamma_ = inplace(polygamma)
multigammaln_ = inplace(multigammaln)
gammainc_ = inplace(gammainc)
gammaincc_ = inplace(gammaincc)
