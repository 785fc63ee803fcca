"""Activations that combine several channels into one."""

from __future__ import annotations

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import errors
from ..._core.inplace import defensive_copy
from ..._dispatch import op
from .. import rules

__all__ = ["glu", "maxout", "swiglu"]


def _halves(x: Tensor, axis: int) -> tuple[Tensor, ...]:
    if not -x.ndim <= axis < x.ndim:
        raise ValueError(f"The axis must be in [{-x.ndim}, {x.ndim}), but received {axis}.")
    if x.shape[axis] % 2:
        raise errors.invalid_argument(f"Axis {axis} of shape {list(x.shape)} cannot be split into two equal halves.")
    return x.tensor_split(2, axis)


@op(method=False, shape=rules.along(-1))
def glu(x: Tensor, axis: int = -1, name: str | None = None) -> Tensor:
    """The first half of `x` along `axis`, times the sigmoid of the second half."""
    value, gate = _halves(x, axis)
    return defensive_copy(value) * torch.sigmoid(gate)


@op(method=False, shape=lambda x, y: (*x[:-1], x[-1] // 2) if y is None else rules.alike(x, y))
def swiglu(x: Tensor, y: Tensor | None = None, name: str | None = None) -> Tensor:
    """`silu(x) * y`. Without `y`, the two are the halves of the last axis of `x`."""
    if y is None:
        x, y = _halves(x, -1)
    if x.shape != y.shape:
        raise errors.invalid_argument(f"swiglu needs equal shapes, but received {list(x.shape)} and {list(y.shape)}.")
    return F.silu(x) * y


@op(method=False, shape=rules.along(-1))
def maxout(x: Tensor, groups: int, axis: int = 1, name: str | None = None) -> Tensor:
    """The largest of each `groups` neighbouring channels."""
    if axis not in (1, -1, 3):
        raise errors.invalid_argument(f"The axis of maxout must be 1 for NCHW, or -1 or 3 for NHWC, not {axis}.")
    if x.ndim != 4 or groups < 2 or x.shape[axis] % groups:
        raise errors.invalid_argument(f"maxout needs a 4-D input in groups of 2 or more, not {list(x.shape)}/{groups}.")
    axis %= 4
    rivals = x.unflatten(axis, (x.shape[axis] // groups, groups))
    # `amax` is quicker, but would share the gradient among equal maxima.
    return rivals.max(axis + 1).values if x.requires_grad and torch.is_grad_enabled() else rivals.amax(axis + 1)
