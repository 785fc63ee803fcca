"""Clamping with a gradient that does not depend on torch's version."""

from __future__ import annotations

from typing import Any

from torch import Tensor


def clamped(x: Tensor, low: Any = None, high: Any = None) -> Tensor:
    """`x.clamp`, where an element that lies on a bound keeps its whole gradient. Since torch 2.14 it has none."""
    if not x.requires_grad:
        return x.clamp(low, high)
    bounded = x.detach().clamp(low, high)
    return x.where(x == bounded, bounded)
