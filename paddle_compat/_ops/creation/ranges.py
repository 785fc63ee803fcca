"""Evenly spaced values."""

from __future__ import annotations

import math

import numpy as np
import torch
from torch import Tensor

from ..._core import dtype as dtypes
from ..._core import era, errors, place
from ..._dispatch import op
from .. import rules
from ._factories import factory

__all__ = ["arange", "linspace", "logspace", "range"]


def _rounded(dtype: torch.dtype, *numbers: float) -> list[float]:
    """Paddle converts the bounds to the result's dtype first, and counts the elements in that arithmetic."""
    if not dtypes.is_inexact(dtype):
        return [int(number) for number in numbers]
    return [(np.float64 if dtype is torch.float64 else np.float32)(number) for number in numbers]  # type: ignore[misc]


def _steps(start: float, end: float | None, step: float, dtype: torch.dtype, *, closed: bool) -> Tensor:
    start, end = (0, start) if end is None else (start, end)
    if not closed and torch.SymInt in (type(start), type(end)):  # A size, while torch traces.
        return torch.arange(start, end, step, device=place.default()).to(dtype)
    if not all(map(math.isfinite, (start, end, step))):
        raise ValueError(f"start, end and step must be finite, but received {start}, {end} and {step}.")
    start, end, step = _rounded(dtype, start, end, step)
    if step == 0:
        raise errors.invalid_argument(f"The step must not be 0 in {dtypes.name_of(dtype)}.")
    if isinstance(step, int):
        count = (end - start) // step + 1 if closed else -((start - end) // step)
    else:
        count = math.floor((end - start) / step + 1) if closed else math.ceil((end - start) / step)
        # Half a step short of the next element, so that torch's own rounding cannot change the count.
        start, step, count = float(start), float(step), count - 0.5
    return torch.arange(start, start + max(count, 0) * step, step, dtype=dtype, device=place.default())


# Before 3.2, `name` could be the fifth positional argument.
@factory(
    out=True,
    respell=lambda args, kwargs: (args[:4] if len(args) == 5 else args, kwargs),
    shape=rules.signature("-> f()"),
)
def arange(
    start: float = 0,
    end: float | None = None,
    step: float = 1,
    dtype: torch.dtype | None = None,
    *,
    name: str | None = None,
) -> Tensor:
    """Values from `start` up to, and without, `end`: int64 unless one of the three numbers is a float."""
    if dtype is None:
        has_float = any(isinstance(number, float) for number in (start, end, step))
        dtype = dtypes.default() if has_float and not era.ARANGE_IS_INT64 else torch.int64
    return _steps(start, end, step, dtype, closed=False)


@factory(out=True, pins=False, shape=rules.signature("-> f()"))
def range(
    start: float = 0,
    end: float | None = None,
    step: float = 1,
    dtype: torch.dtype | None = None,
    *,
    name: str | None = None,
) -> Tensor:
    """Values from `start` up to, and with, `end`, in the default float dtype."""
    return _steps(start, end, step, dtype or dtypes.default(), closed=True)


def _widest(device: torch.device) -> torch.dtype:
    return torch.float32 if device.type == "mps" else torch.float64


@factory(out=True, pins=False, aliases={"end": "stop", "steps": "num"}, shape=lambda num: (num,))
def linspace(start: float, stop: float, num: int, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """`num` values from `start` to `stop`, both included."""
    dtype = dtype or dtypes.default_for_fills()
    start, stop = (number if isinstance(number, int) else float(number) for number in _rounded(dtype, start, stop))
    return torch.linspace(start, stop, int(num), dtype=dtype, device=place.default())


@op(grad=False, shape=lambda num: (num,))
def logspace(
    start: float, stop: float, num: int, base: float = 10.0, dtype: torch.dtype | None = None, name: str | None = None
) -> Tensor:
    """`base` to the power of `num` values from `start` to `stop`. An integer dtype truncates these three first."""
    if num <= 0:
        raise errors.invalid_argument(f"num must be positive, but received {num}.")
    dtype, device = dtype or dtypes.default(), place.default()
    start, stop, base = map(float, _rounded(dtype, start, stop, base))
    return torch.logspace(start, stop, int(num), base, dtype=_widest(device), device=device).to(dtype)
