"""`paddle.softmax` and `Tensor.softmax`, which follow torch and not `nn.functional.softmax`."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._dispatch import op
from .. import rules
from .softmax import softmax as functional_softmax

__all__ = ["softmax"]


@op(out=True, shape=rules.same)
def softmax(input: Tensor, dim: int | None = None, dtype: torch.dtype | None = None) -> Tensor:
    """`exp(input)`, scaled to sum to 1 along `dim`. The default is 0 for ranks 0, 1 and 3, and otherwise 1."""
    if dim is None:
        dim = 0 if input.ndim in (0, 1, 3) else 1
    return functional_softmax.kernel(input, dim, dtype)
