"""Activations that turn scores along an axis into probabilities."""

from __future__ import annotations

import math
from typing import Any

import torch
from torch import Tensor

from ..._core import errors
from ..._core.inplace import unseen
from ..._core.torch_private import surely
from ..._dispatch import inplace, op
from .. import rules
from .._large import is_large
from ..creation import draws

__all__ = ["gumbel_softmax", "log_softmax", "softmax", "softmax_"]

# On the CPU, Paddle counts no score as more than this far below the best, so `log(softmax(x))` is always finite.
# The floor is written into torch's result unseen by autograd: both take the gradient from the result alone.
_DEEPEST = 64.0


def _may_be_below(result: Tensor, floor: float) -> bool:
    """Looking takes one pass over the result, and raising it takes two."""
    if not result.is_cpu or surely(result.numel() == 0):
        return False
    return not is_large(result, 1) or not result.detach().min().item() >= floor


@op(method=False, out=True, shape=rules.same)
def softmax(x: Tensor, axis: int = -1, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """`exp(x)`, scaled to sum to 1 along `axis`. With `dtype`, `x` is cast first."""
    result = torch.softmax(x, axis, dtype)
    if _may_be_below(result, math.exp(-_DEEPEST)):
        values = unseen(result)
        values.clamp_min_(values.amax(axis, keepdim=True).mul_(math.exp(-_DEEPEST)))
    return result


@op(method=False, shape=rules.same)
def log_softmax(x: Tensor, axis: int = -1, dtype: torch.dtype | None = None, name: str | None = None) -> Tensor:
    """`log(softmax(x))`, without its loss of precision."""
    result = torch.log_softmax(x, axis, dtype)
    if _may_be_below(result, -_DEEPEST):
        values = unseen(result)
        values.clamp_min_(values.amax(axis, keepdim=True).sub_(_DEEPEST))
    return result


@op(method=False, shape=rules.same)
def gumbel_softmax(
    x: Tensor, temperature: float = 1.0, hard: bool = False, axis: int = -1, name: str | None = None
) -> Tensor:
    """A differentiable sample from the categories scored by `x`. A `hard` sample is one-hot."""
    if temperature <= 0:
        raise errors.invalid_argument(f"The temperature must be above 0, but received {temperature}.")
    even = draws.uniform(x.shape, torch.promote_types(x.dtype, torch.float32), 1e-20, device=x.device)
    noise = -(-even.log()).log().to(x.dtype)
    soft = softmax.kernel((x + noise) / temperature, axis)
    if not hard or not soft.numel():
        return soft
    chosen = torch.zeros_like(soft).scatter_(axis, soft.argmax(axis, keepdim=True), 1.0)
    return chosen + (soft - soft.detach())


_softmax_in_place = inplace(softmax)


def softmax_(x: Any, axis: int = -1, dtype: Any = None, name: str | None = None) -> Any:
    """`softmax`, in place. With `dtype` it works on the cast copy, and leaves `x` alone."""
    return _softmax_in_place(x, axis) if dtype is None else softmax(x, axis, dtype)
