"""The largest and smallest elements, and where they are."""

from __future__ import annotations

import builtins
import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from ..._core import era, errors
from ..._core.dtype import to_torch
from ..._dispatch import Axes, op
from .. import rules
from .._axes import reduced_axes
from .._large import is_large
from ._spellings import refuse_torch_keywords

__all__ = ["amax", "amin", "argmax", "argmin", "max", "min"]


def _extreme(pick: Callable[..., Tensor], x: Tensor, axis: Axes, keepdim: bool) -> Tensor:
    axes = reduced_axes(x, axis)
    if era.MAX_SKIPS_NAN:
        x = _without_nan(x, -math.inf if pick is torch.amax else math.inf)
    if era.MAX_TIES_GET_FULL_GRADIENT:
        return with_full_gradient_at_ties(pick, x, axes, keepdim)
    return pick(x, axes, keepdim)


def with_full_gradient_at_ties(pick: Callable[..., Tensor], x: Tensor, axes: list[int], keepdim: bool) -> Tensor:
    """The extremes, with the gradient of Paddle 1 and 2: each tied element gets all of it."""
    if not x.requires_grad:
        return pick(x, axes, keepdim)
    ties = x == pick(x, axes, True)
    zero = (x - x.detach()).where(ties & x.isfinite(), 0).sum(axes, keepdim)
    return pick(x.detach(), axes, keepdim) + zero


@op(respell=refuse_torch_keywords("max"), shape=rules.reduce)
def max(x: Tensor, axis: Axes = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """The largest values, without their indices. Ties share the gradient."""
    return _extreme(torch.amax, x, axis, keepdim)


@op(respell=refuse_torch_keywords("min"), shape=rules.reduce)
def min(x: Tensor, axis: Axes = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """The smallest values, without their indices. Ties share the gradient."""
    return _extreme(torch.amin, x, axis, keepdim)


@op(out=True, shape=rules.reduce)
def amax(x: Tensor, axis: Axes = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """Like `max`, but zero over an empty axis."""
    axes = reduced_axes(x, axis)
    return x.amax(axes, keepdim) if x.numel() else x.sum(axes, keepdim, dtype=x.dtype)


@op(out=True, shape=rules.reduce)
def amin(x: Tensor, axis: Axes = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """Like `min`, but zero over an empty axis."""
    axes = reduced_axes(x, axis)
    return x.amin(axes, keepdim) if x.numel() else x.sum(axes, keepdim, dtype=x.dtype)


_LONG_ROW = 128  # Along a shorter one, torch's reductions use no vectors.


def _without_nan(x: Tensor, stand_in: float) -> Tensor:
    """`x` with NaN replaced, and infinities kept."""
    return x.nan_to_num(stand_in, math.inf, -math.inf) if x.is_floating_point() else x


def index_dtype(dtype: Any) -> torch.dtype:
    """The dtype that an op was asked to give indices in, checked."""
    if dtype is None or (kind := to_torch(dtype)) not in (torch.int32, torch.int64):
        raise errors.invalid_argument(f"The dtype of indices must be int32 or int64, but received {dtype}.")
    return kind


def _by_vectors(x: Tensor, loser: float, axis: int | None) -> Tensor | None:
    """The first extreme's index by `amax`, ten times as quick as `max`. None for NaN or an unsuitable shape."""
    extreme = torch.amax if loser < 0 else torch.amin
    if axis is None:  # Find the row first.
        flat, pick, width = x.flatten(), torch.argmax if loser < 0 else torch.argmin, math.isqrt(x.numel())
        tops = torch.cat([extreme(flat.unfold(0, width, width), 1), extreme(flat[-width:], 0, True)])
        start = builtins.min(int(pick(tops)) * width, len(flat) - width)
        return None if tops.isnan().any() else (start + pick(flat[start : start + width])).view([1] * x.ndim)
    size, inner = x.size(axis), x.shape[axis % x.ndim + 1 :].numel()
    if not (x.is_contiguous() and size <= 2**24 and (size if inner == 1 else inner) >= _LONG_ROW):
        return None
    if (tops := extreme(x, axis, True)).amax().isnan():
        return None
    left = torch.arange(size, 0, -1, dtype=x.dtype, device=x.device).view(-1, *[1] * (x.ndim - axis % x.ndim - 1))
    return size - torch.eq(x, tops, out=torch.empty_like(x)).mul_(left).amax(axis, True).long()


def _position(pick: Callable[..., Any], loser: float, x: Tensor, axis: int | None, keepdim: bool) -> Tensor:
    # In Paddle a NaN never wins. In torch it always does.
    x = x.detach() if x.requires_grad else x
    if x.dtype is torch.float32 and is_large(x) and (found := _by_vectors(x, loser, axis)) is not None:
        return found if keepdim else found.view(()) if axis is None else found.squeeze(axis)
    x = _without_nan(x, loser)
    if axis is None:
        return pick(x.reshape(-1), 0).indices.reshape([1] * x.ndim if keepdim else [])
    return pick(x if x.ndim else x[None], axis, keepdim).indices  # Faster than torch.argmax.


@op(grad=False, shape=rules.reduce)
def argmax(
    x: Tensor,
    axis: int | None = None,
    keepdim: bool = False,
    dtype: Any = "int64",
    name: str | None = None,
) -> Tensor:
    """The index of the first largest element along `axis`, or in the flattened tensor."""
    return _position(torch.max, -math.inf, x, axis, keepdim).to(index_dtype(dtype))


@op(grad=False, shape=rules.reduce)
def argmin(
    x: Tensor,
    axis: int | None = None,
    keepdim: bool = False,
    dtype: Any = "int64",
    name: str | None = None,
) -> Tensor:
    """The index of the first smallest element along `axis`, or in the flattened tensor."""
    return _position(torch.min, math.inf, x, axis, keepdim).to(index_dtype(dtype))
