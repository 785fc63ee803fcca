"""Ops that keep values within bounds."""

from __future__ import annotations

import math
from typing import Any

import torch
from torch import Tensor

from ..._core import era, errors
from ..._core.inplace import defensive_copy
from ..._dispatch import alias, inplace, op
from .. import rules
from .._clamping import clamped
from ._shared import filled

__all__ = [
    "clamp", "clamp_", "clip", "clip_", "fmax", "fmin", "maximum", "minimum", "nan_to_num", "nan_to_num_",
]  # fmt: skip


@op(promote=True, out=True, shape=rules.broadcast)
def maximum(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The larger of each pair, or nan if either is."""
    return x.where(x > y, y) if era.MAXIMUM_TIES_GO_TO_Y else x.maximum(y)


@op(promote=True, out=True, shape=rules.broadcast)
def minimum(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The smaller of each pair, or nan if either is."""
    return x.where(x < y, y) if era.MAXIMUM_TIES_GO_TO_Y else x.minimum(y)


@op(promote=True, shape=rules.broadcast)
def fmax(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The larger of each pair, ignoring nan."""
    # A tie gives the whole gradient to x. Since torch 2.14, torch's own shares it.
    return x.where((x >= y) | y.isnan(), y) if x.requires_grad or y.requires_grad else x.fmax(y)


@op(promote=True, shape=rules.broadcast)
def fmin(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The smaller of each pair, ignoring nan."""
    return x.where((x <= y) | y.isnan(), y) if x.requires_grad or y.requires_grad else x.fmin(y)


@op(out=True, rows="merged", shape=rules.same)
def clip(
    x: Tensor, min: Tensor | float | None = None, max: Tensor | float | None = None, name: str | None = None
) -> Tensor:
    """`x` within `[min, max]`. A missing bound is the dtype's finite limit, and a floating one makes integers float32.

    A bound that is a Tensor holds one number, and gets no gradient.
    """
    if not (x.is_floating_point() or era.CLIP_KEEPS_INTEGERS) and (_is_floating(min) or _is_floating(max)):
        x = x.float()
    return _clip_in_own_dtype.kernel(x, min, max)


@op(method=False, shape=rules.same)
def _clip_in_own_dtype(
    x: Tensor, min: Tensor | float | None = None, max: Tensor | float | None = None, name: str | None = None
) -> Tensor:
    """`clip`, with the bounds converted to the dtype of `x`."""
    low, high = _bounds(x, min, max)
    if era.CLIP_STOPS_GRADIENT_AT_BOUNDS and x.requires_grad:
        x = x.where((x > low) & (x < high), x.detach())
    return clamped(x, low, high)


def _clip_into(
    x: Tensor, min: Tensor | float | None = None, max: Tensor | float | None = None, name: str | None = None
) -> Tensor:
    return x.clamp_(*_bounds(x, min, max))


def _bounds(x: Tensor, min: Tensor | float | None, max: Tensor | float | None) -> tuple[Any, Any]:
    limits = torch.finfo(x.dtype) if x.is_floating_point() else torch.iinfo(x.dtype)
    low: Any = limits.min if min is None else _bound(x, min, limits)
    high: Any = limits.max if max is None else _bound(x, max, limits)
    if isinstance(low, Tensor) or isinstance(high, Tensor):
        low, high = filled(x, low), filled(x, high)
        is_reversed = x.is_cpu and bool(low > high)  # Elsewhere, looking would stall the device.
    else:
        is_reversed = low > high
    if is_reversed:
        raise errors.invalid_argument(f"clip: max should be greater than or equal to min, but {high} < {low}.")
    return low, high


def _is_floating(bound: Tensor | float | None) -> bool:
    return bound.is_floating_point() if isinstance(bound, Tensor) else isinstance(bound, float)


def _bound(x: Tensor, given: Tensor | float, limits: torch.finfo | torch.iinfo) -> Any:
    if isinstance(given, Tensor):
        return given.detach().reshape(()).to(x, copy=True)
    if not x.is_floating_point():
        return int(min(max(given, limits.min), limits.max))
    # torch refuses a finite number that the dtype cannot hold, such as 1e10 for float16.
    return math.copysign(math.inf, given) if abs(given) > limits.max else given


@op(shape=rules.same)
def nan_to_num(
    x: Tensor, nan: float = 0.0, posinf: float | None = None, neginf: float | None = None, name: str | None = None
) -> Tensor:
    """`x` with nan and the infinities replaced, the latter by default with the dtype's finite limits."""
    if not x.is_floating_point():
        raise AssertionError("nan_to_num takes a floating tensor.")
    if math.isinf(nan):  # Paddle replaces nan first, so its stand-in is replaced in turn.
        x = x.masked_fill(x.isnan(), nan)
    return defensive_copy(x).nan_to_num(nan, posinf, neginf)


clip_ = inplace(_clip_in_own_dtype, "clip_", into=_clip_into)
clip_.__doc__ = "`clip`, in place. The dtype stays, so integers truncate the bounds."
nan_to_num_ = inplace(nan_to_num)
clamp = alias(clip, "clamp")
clamp_ = alias(clip_, "clamp_")
