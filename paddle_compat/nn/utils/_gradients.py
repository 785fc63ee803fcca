"""Clipping gradients by hand, between `backward()` and `step()`."""

from __future__ import annotations

import math
from collections.abc import Iterable

import torch

from ..._core import dtype as dtypes
from ..._core import mode, place
from ..._core.tensor import Tensor, wrap

__all__ = ["clip_grad_norm_", "clip_grad_value_"]


def _gradients_of(parameters: Tensor | Iterable[Tensor]) -> list[torch.Tensor]:
    if mode.current.static:
        raise RuntimeError("Gradients can only be clipped in place in dynamic mode. Give the optimizer a grad_clip.")
    gradients = (one._gradient_values() for one in ([parameters] if isinstance(parameters, Tensor) else parameters))
    return [gradient for gradient in gradients if gradient is not None]


def clip_grad_norm_(
    parameters: Tensor | Iterable[Tensor], max_norm: float, norm_type: float = 2.0, error_if_nonfinite: bool = False
) -> Tensor:
    """Scale all gradients down together to a norm of at most `max_norm`, and return the norm they had."""
    if norm_type not in (math.inf, 0, 1, 2):
        raise ValueError(f"norm_type must be inf, 0, 1 or 2, but received {norm_type!r}")
    gradients = _gradients_of(parameters)
    if not gradients:
        return wrap(torch.zeros((), dtype=dtypes.default(), device=place.default()))
    total = torch.nn.utils.get_total_norm(gradients, norm_type)
    if error_if_nonfinite and not total.isfinite():
        raise RuntimeError(f"The gradients cannot be clipped: their norm is non-finite ({float(total)}).")
    factor = (float(max_norm) / (total + 1e-6)).clamp(max=1)
    for gradient in gradients:
        gradient.mul_(factor.to(gradient.device))
    return wrap(total)


def clip_grad_value_(parameters: Tensor | Iterable[Tensor], clip_value: float) -> None:
    """Keep each element of each gradient between `-clip_value` and `clip_value`."""
    if mode.current.static:
        raise RuntimeError("clip_grad_value_ is for dynamic mode.")
    if clip_value < 0:
        raise ValueError(f"clip_value cannot be negative, but received {clip_value}")
    for gradient in _gradients_of(parameters):
        gradient.clamp_(-float(clip_value), float(clip_value))
