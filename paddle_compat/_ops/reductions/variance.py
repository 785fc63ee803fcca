"""Variance, standard deviation and norm limits."""

from __future__ import annotations

import math

import torch
from torch import Tensor

from ..._core import era, errors
from ..._core.dtype import is_inexact
from ..._dispatch import Axes, inplace, op
from .. import rules
from .._axes import as_rows, check_axis, reduced_axes, reduced_count
from .._half import HALVES, in_float32
from .reduce import mean

__all__ = ["renorm", "renorm_", "std", "var"]


@op(out=True, shape=rules.reduce)
def var(
    x: Tensor,
    axis: Axes = None,
    unbiased: bool | None = None,
    keepdim: bool = False,
    name: str | None = None,
    *,
    correction: float = 1,
) -> Tensor:
    """The variance. The divisor is the count less `correction`, which `unbiased` sets to 1 or 0."""
    if unbiased is not None:
        if correction != 1:
            raise ValueError("var takes unbiased or correction, but not both")
        correction = int(bool(unbiased))
    if x.is_complex():
        raise errors.not_found("var and std have no kernel for complex numbers.")
    # Unlike torch.var, this takes integers, and backward does not need x, which a script may go on to overwrite.
    wide = x.float() if x.dtype in (torch.float16, torch.bfloat16) else x
    centered = wide - mean.kernel(wide, axis, True)
    squares = centered.square().sum(reduced_axes(x, axis), keepdim)
    freedom = max(reduced_count(x, axis) - correction, 1 if era.VARIANCE_OF_ONE_IS_ZERO else 0)
    return (squares / freedom).to(x.dtype)


@op(shape=rules.reduce)
def std(x: Tensor, axis: Axes = None, unbiased: bool = True, keepdim: bool = False, name: str | None = None) -> Tensor:
    """The standard deviation."""
    variance = var.kernel(x, axis, unbiased, keepdim)
    return (variance if is_inexact(x.dtype) else variance.float()).sqrt()


@op(shape=rules.same)
def renorm(x: Tensor, p: float, axis: int, max_norm: float) -> Tensor:
    """Scale down each slice along `axis` whose `p`-norm is above `max_norm`."""
    if x.dtype in HALVES:
        return in_float32(renorm.kernel, x, p, axis, max_norm)
    others = [other for other in range(x.ndim) if other != check_axis(axis, x.ndim)]
    rows, shape = as_rows(x, others, True) if others else (x.unsqueeze(-1), list(x.shape))
    norms = torch.linalg.vector_norm(rows, p, -1).reshape(shape)
    # torch.renorm adds 1e-7 to the norm. The inner `where` keeps the gradient of a zero slice finite.
    too_long = norms > max_norm
    return x * torch.where(too_long, max_norm / norms.where(too_long, math.inf), 1)


renorm_ = inplace(renorm)
