"""Matrix and vector products."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._dispatch import op

__all__ = ["matmul"]


@op(out=True)
def matmul(
    x: Tensor, y: Tensor, transpose_x: bool = False, transpose_y: bool = False, name: str | None = None
) -> Tensor:
    """The matrix product, batched over leading axes, in the dtype of `x`."""
    if transpose_x and x.ndim > 1:
        x = x.mT
    if transpose_y and y.ndim > 1:
        y = y.mT
    return torch.matmul(x, y if y.dtype is x.dtype else y.to(x.dtype))
