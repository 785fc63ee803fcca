"""Half precision holds values well enough, but not their sums: float16 ends at 65504, and bfloat16 counts to 256."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

HALVES = (torch.float16, torch.bfloat16)


def widened(value: Any) -> Any:
    """A half-precision tensor as float32, and anything else as it is."""
    return value.float() if isinstance(value, Tensor) and value.dtype in HALVES else value


def in_float32(kernel: Callable[..., Tensor], x: Tensor, *others: Any) -> Tensor:
    """The kernel's result for a half-precision `x`, computed in float32 and rounded once."""
    return kernel(x.float(), *map(widened, others)).to(x.dtype)
