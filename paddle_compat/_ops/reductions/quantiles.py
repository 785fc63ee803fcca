"""Medians and quantiles."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Literal

import torch
from torch import Tensor

from ..._core import era
from ..._dispatch import Axes, op
from .. import rules
from .._axes import as_rows
from .._empty import refuse_empty
from ._spellings import lower_median_for_torch

__all__ = ["median", "nanmedian", "nanquantile", "quantile"]

_PICKS = {"lower": torch.floor, "higher": torch.ceil, "nearest": torch.round}


def _shared_among_ties(middle: Tensor, rows: Tensor) -> Tensor:
    """`middle`, with its gradient divided among the elements of its row that equal it, if any do."""
    if not middle.requires_grad:
        return middle
    ties = (rows == middle) | (rows.isnan() & middle.isnan())
    count = ties.sum(-1, keepdim=True)
    average = (rows.where(ties, 0) / count.clamp(min=1)).sum(-1, keepdim=True)
    exact = torch.where(middle.isfinite(), middle.detach() + (average - average.detach()), average)
    return torch.where(count > 0, exact, middle)


def _median(x: Tensor, axis: Axes, keepdim: bool, mode: str, skip_nan: bool) -> Tensor | tuple[Tensor, Tensor]:
    if mode not in ("avg", "min"):
        raise ValueError(f"mode must be 'avg' or 'min', but received {mode!r}")
    if axis == []:
        raise ValueError("The list of axes must not be empty.")
    rows, shape = as_rows(x, axis, keepdim)
    if rows.shape[-1] == 0:
        rows = rows.sum(-1, keepdim=True, dtype=x.dtype) + (math.nan if x.is_floating_point() else 0)
    lower_of = torch.nanmedian if skip_nan else torch.median
    middle, index = lower_of(rows, -1, keepdim=True)
    if mode == "min" and isinstance(axis, int):
        return middle.reshape(shape), index.reshape(shape)
    if mode == "avg" and (skip_nan or rows.shape[-1] % 2 == 0):
        mirrored = -rows.detach() if x.is_floating_point() else ~rows
        upper = rows.gather(-1, lower_of(mirrored, -1, keepdim=True).indices)
        middle = (middle + upper) / 2 if x.is_floating_point() else (middle + upper).div(2, rounding_mode="trunc")
    middle = _shared_among_ties(middle, rows)
    if skip_nan and middle.requires_grad and not era.NANMEDIAN_OF_NANS_HAS_GRADIENT:
        middle = torch.where(rows.isnan().all(-1, keepdim=True), math.nan, middle)
    return middle.reshape(shape)


@op(out=True, respell=lower_median_for_torch, shape=rules.reduce)
def median(
    x: Tensor,
    axis: int | None = None,
    keepdim: bool = False,
    mode: Literal["avg", "min"] = "avg",
    name: str | None = None,
) -> Tensor | tuple[Tensor, Tensor]:
    """The mean of the two middle values, or with `mode="min"` the lower one, and its index if there is an axis."""
    refuse_empty("median", x)
    if mode == "avg" and x.dtype is not torch.float64:
        x = x.float()
    return _median(x, axis, keepdim, mode, skip_nan=False)


@op(shape=rules.reduce)
def nanmedian(
    x: Tensor,
    axis: Axes = None,
    keepdim: bool = era.NANMEDIAN_KEEPS_AXES,
    mode: Literal["avg", "min"] = "avg",
    name: str | None = None,
) -> Tensor | tuple[Tensor, Tensor]:
    """The median of the elements that are not NaN, in the dtype of `x`. Only a bare int as `axis` gives indices."""
    return _median(x, axis, keepdim, mode, skip_nan=True)


def _fractions(q: Tensor | float | Sequence[float], device: torch.device) -> Tensor:
    fractions = q if isinstance(q, Tensor) else torch.tensor(q, dtype=torch.float64, device="cpu")
    if fractions.ndim > 1 or fractions.numel() == 0:
        raise ValueError(f"q must be a number or a list of some, but has shape {list(fractions.shape)}")
    if not fractions.is_meta and not ((fractions >= 0) & (fractions <= 1)).all():
        raise ValueError(f"q must be in [0, 1], but received {fractions.tolist()}")
    return fractions.reshape(-1).to(device, torch.float64)


def _quantile(
    x: Tensor, q: Tensor | float | Sequence[float], axis: Axes, keepdim: bool, interpolation: str, skip_nan: bool
) -> Tensor:
    """torch.quantile takes one axis, and refuses more than 2**24 elements."""
    if interpolation not in ("linear", "midpoint", *_PICKS):
        raise ValueError(f"interpolation must be linear, lower, higher, midpoint or nearest, not {interpolation!r}")
    fractions = _fractions(q, x.device)
    if era.QUANTILE_IS_FLOAT64:
        x = x.double()
    rows, shape = as_rows(x if x.is_floating_point() else x.float(), axis, keepdim)
    if rows.shape[-1] == 0:
        rows = rows.sum(-1, keepdim=True)
    ordered, last = rows.sort(stable=True).values, rows.shape[-1] - 1
    missing = rows.isnan().sum(-1, keepdim=True)  # NaN sorts last.
    ranks = fractions * (last - missing).clamp(min=0) if skip_nan else torch.where(missing > 0, last, fractions * last)
    if interpolation in _PICKS:
        found = ordered.gather(-1, _PICKS[interpolation](ranks).long())
    else:
        below, above = ordered.gather(-1, ranks.floor().long()), ordered.gather(-1, ranks.ceil().long())
        weights = (ranks - ranks.floor()).to(rows.dtype)
        found = below.lerp(above, weights) if interpolation == "linear" else (below + above) / 2
    return found.movedim(-1, 0).reshape(shape if len(fractions) == 1 else [len(fractions), *shape])


@op(out=True, shape=rules.quantile)
def quantile(
    x: Tensor,
    q: Tensor | float | Sequence[float],
    axis: Axes = None,
    keepdim: bool = False,
    interpolation: Literal["linear", "lower", "higher", "midpoint", "nearest"] = "linear",
    name: str | None = None,
) -> Tensor:
    """The values below which the fractions `q` of the elements lie. Several fractions make a new first axis."""
    return _quantile(x, q, axis, keepdim, interpolation, skip_nan=False)


@op(shape=rules.quantile)
def nanquantile(
    x: Tensor,
    q: Tensor | float | Sequence[float],
    axis: Axes = None,
    keepdim: bool = False,
    interpolation: Literal["linear", "lower", "higher", "midpoint", "nearest"] = "linear",
) -> Tensor:
    """The quantiles of the elements that are not NaN."""
    return _quantile(x, q, axis, keepdim, interpolation, skip_nan=True)
