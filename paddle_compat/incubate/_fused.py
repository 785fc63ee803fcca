"""Masked softmax, and the marker for a loss."""

from __future__ import annotations

import math

import torch
from torch import Tensor

from .._core import errors
from .._dispatch import op
from .._ops import rules

__all__ = ["identity_loss", "softmax_mask_fuse", "softmax_mask_fuse_upper_triangle"]

_REDUCTIONS = {"sum": 0, "mean": 1, "none": 2}


@op(method=False, shape=rules.broadcast)
def softmax_mask_fuse(x: Tensor, mask: Tensor, name: str | None = None) -> Tensor:
    """The softmax of `x + mask` along the last axis, computed in at least float32."""
    return (x.to(torch.promote_types(x.dtype, torch.float32)) + mask).softmax(-1).to(x.dtype)


@op(method=False, shape=rules.same)
def softmax_mask_fuse_upper_triangle(x: Tensor) -> Tensor:
    """Softmax along the last axis, in which each row sees the columns up to its own."""
    return x.masked_fill(x.new_ones(x.shape[-2:], dtype=torch.bool).triu_(1), -math.inf).softmax(-1)


@op(method=False, shape=lambda x, reduction: x if reduction in ("none", 2) else ())
def identity_loss(x: Tensor, reduction: str | int = "none") -> Tensor:
    """The "sum" (0) or "mean" (1) of `x`, or for "none" (2) its copy."""
    code = _REDUCTIONS.get(reduction.lower()) if isinstance(reduction, str) else reduction
    if code is None or code not in _REDUCTIONS.values():
        raise errors.invalid_argument(f"reduction must be one of {list(_REDUCTIONS)} or its number, not {reduction!r}.")
    return (x.sum, x.mean, x.clone)[code]()
