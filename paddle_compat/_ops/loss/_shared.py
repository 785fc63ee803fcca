"""What all losses share: the reduction, and checks of shapes that torch would broadcast."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._core import errors
from ..._core.tensor import describe

REDUCTIONS = ("sum", "mean", "none")


def check_reduction(reduction: str, allowed: tuple[str, ...] = REDUCTIONS, error: type[Exception] = ValueError) -> str:
    """The reduction, if it is a known one."""
    if reduction not in allowed:
        raise error(f"reduction must be one of {allowed}, but received {reduction!r}")
    return reduction


def reduced(losses: Tensor, reduction: str) -> Tensor:
    """The mean or sum of the losses, or all of them."""
    if check_reduction(reduction) == "none":
        return losses
    return losses.mean() if reduction == "mean" else losses.sum()


def ratio_or_zero(total: Tensor, count: Tensor) -> Tensor:
    """A mean over what was not ignored. Where torch gives nan for nothing left, Paddle gives 0."""
    return total / (count + (count == 0))


def check_same_shape(op_name: str, input: Tensor, label: Tensor) -> None:
    """Refuse a label that would be broadcast."""
    if input.shape != label.shape:
        received = f"{describe(input)} and {describe(label)}"
        raise errors.invalid_argument(f"{op_name} takes an input and a label of one shape, but received {received}.")


def is_free_to_read(x: Tensor) -> bool:
    """Whether looking at the values neither waits for a device nor breaks a compiled graph."""
    return x.is_cpu and x.numel() > 0 and not torch.compiler.is_compiling()
