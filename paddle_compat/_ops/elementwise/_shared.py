"""Small conversions and checks that several elementwise ops need."""

from __future__ import annotations

import numpy as np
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
    try:
        return torch.scalar_tensor(value, dtype=like.dtype, device=like.device)
    except RuntimeError:  # torch checks the range of a number, but not that of a tensor.
        return torch.tensor(np.array(value), device=like.device).to(like.dtype)


def round_halves_away(x: Tensor) -> Tensor:
    """Rounded as C does it: halves go away from zero."""
    whole = x.trunc()
    return torch.where((x - whole).abs() == 0.5, whole + x.sign(), x.round())


def check_same_dtype(op_name: str, first: Tensor, *others: Tensor) -> None:
    """Refuse mixed dtypes in an op that torch would promote and Paddle does not."""
    if any(other.dtype is not first.dtype for other in others):
        found = " and ".join(map(describe, (first, *others)))
        raise errors.invalid_argument(f"{op_name}: the dtypes must be equal, but got {found}.", "Convert with astype.")
