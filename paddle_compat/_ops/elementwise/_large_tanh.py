"""The tanh of large float32 tensors, on AMD's CPUs. torch gives it to MKL, which takes its slowest path there."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._core.torch_versions import has_mkl_on_amd
from .._large import Elementwise, is_large

_IS_HELD_BACK = has_mkl_on_amd()
_SCALE = 2.0**-24  # With it, the reciprocal of a subnormal number is finite.


def _by_doubling(x: Tensor) -> Tensor:
    """Eight passes, within 5 units in the last place, where Paddle has 6. They keep -0 and NaN, and never exceed 1.

    For `y = x / 8`, `coth(y)` is nearly `1 / y + 1 / (3 / y + y / 5)`. And `2 coth(2 y)` is `coth(y) + 1 / coth(y)`.
    """
    scale, x = x.new_full((), _SCALE), x.clamp(-10, 10)
    coth = scale / x
    coth.addcdiv_(scale, x.add_(coth, alpha=960 / _SCALE), value=5)  # Times an eighth of the scale.
    for share in (1 / 8, 1 / 4, 1 / 2):
        coth.addcdiv_(scale, coth, value=share * share * _SCALE)
    return torch.div(scale, coth, out=coth)


def hyperbolic_tangent(x: Tensor) -> Tensor:
    """`torch.tanh`, or the same by arithmetic where that is quicker."""
    if _IS_HELD_BACK and is_large(x) and x.dtype is torch.float32:
        return Elementwise.apply(_by_doubling, torch.ops.aten.tanh_backward.default, True, x)
    return torch.tanh(x)
