"""Small conversions and checks that several elementwise ops need."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._core import errors
from ..._core.dtype import is_inexact
from ..._core.tensor import describe
from ..._dispatch import Number


def floating(x: Tensor) -> Tensor:
    """`x`, as float32 if it holds integers or bools."""
    return x if is_inexact(x.dtype) else x.float()


def filled(like: Tensor, value: Tensor | Number) -> Tensor:
    """A number as a 0-D tensor beside `like`, converted as C does: it is truncated, wraps round or overflows."""
    if isinstance(value, Tensor):
        return value
    widest = (
        torch.complex128 if isinstance(value, complex) else torch.float64 if isinstance(value, float) else torch.int64
    )
    return torch.scalar_tensor(value, dtype=widest, device=like.device).to(like.dtype)


def check_same_dtype(op_name: str, first: Tensor, *others: Tensor) -> None:
    """Refuse mixed dtypes in an op that torch would promote and Paddle does not."""
    if any(other.dtype is not first.dtype for other in others):
        found = " and ".join(map(describe, (first, *others)))
        raise errors.invalid_argument(f"{op_name}: the dtypes must be equal, but got {found}.", "Convert with astype.")
