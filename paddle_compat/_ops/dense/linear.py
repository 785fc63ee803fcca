"""Linear maps."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._dispatch import op

__all__ = ["linear"]


@op(method=False)
def linear(x: Tensor, weight: Tensor, bias: Tensor | None = None, name: str | None = None) -> Tensor:
    """`x @ weight + bias`. The weight is [in, out], the transpose of torch's."""
    if bias is None:
        return torch.matmul(x, weight)
    if x.ndim == weight.ndim == 2 and bias.ndim == 1:
        return torch.addmm(bias, x, weight)
    return torch.matmul(x, weight) + bias
