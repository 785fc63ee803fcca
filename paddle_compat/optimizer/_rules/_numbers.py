"""The hyperparameters of the update rules."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch

from ..._core.tensor import Tensor
from ..._ir.variable import Variable


def single(value: Any) -> float:
    """Rounded to float32, as Paddle's kernels get it. That changes `1 - 0.999` in the fifth digit."""
    return float(np.float32(float(value)))


def rounded(value: Any, dtype: torch.dtype) -> float:
    """Rounded to float32 or float64."""
    return single(value) if dtype is torch.float32 else float(value)


def check_given(**options: Any) -> None:
    """Refuse None."""
    for name, value in options.items():
        if value is None:
            raise ValueError(f"{name} is not set.")


def check_betas(**options: Any) -> None:
    """Refuse a decay rate outside [0, 1)."""
    check_given(**options)
    for name, value in options.items():
        if not isinstance(value, (Tensor, Variable)) and not 0 <= value < 1:
            raise ValueError(f"Invalid value of {name}: it must be in [0, 1), but is {value}.")


def check_not_negative(**options: Any) -> None:
    """Refuse a negative number."""
    check_given(**options)
    for name, value in options.items():
        if isinstance(value, (int, float)) and not value >= 0:
            raise ValueError(f"Invalid value of {name}: it cannot be negative, but is {value}.")
