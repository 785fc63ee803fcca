"""The common dtype of two tensors. Paddle promotes much less than torch does."""

from __future__ import annotations

import torch

from .._core import era, errors
from .._core.dtype import name_of


def common_dtype(x: torch.Tensor, y: torch.Tensor) -> torch.dtype:
    """Floats promote among themselves, and anything to complex. Other mixtures need a 0-D side."""
    left, right = x.dtype, y.dtype
    has_scalar = era.ZERO_DIM_PROMOTES and (x.ndim == 0 or y.ndim == 0)
    if left.is_complex or right.is_complex:
        return torch.promote_types(left, right)
    if has_scalar:
        return torch.result_type(x, y)
    if left.is_floating_point and right.is_floating_point:
        return torch.promote_types(left, right)
    raise errors.invalid_type(
        "Type promotion only support calculations between floating-point numbers and between complex and real "
        f"numbers, but x is {name_of(left)} and y is {name_of(right)}.",
        "Convert one side with astype.",
    )


def promote(x: torch.Tensor, y: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Both tensors in their common dtype."""
    if x.dtype is y.dtype:
        return x, y
    common = common_dtype(x, y)
    return x.to(common), y.to(common)
