"""For ops whose gradient is written out, and which have no second derivative in Paddle either."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from .._core import errors

Backward = Callable[..., tuple[Tensor | None, ...]]


class _Refusal(torch.autograd.Function):
    """A zero that depends on the given tensors, and raises if a gradient comes through it."""

    @staticmethod
    def forward(ctx: Any, op: str, *sources: Tensor) -> Tensor:
        ctx.op = op
        return sources[0].new_zeros(())

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> None:
        raise errors.unimplemented(f"{ctx.op} has no second derivative.")


def first_order(op: str) -> Callable[[Backward], Backward]:
    """Decorate the `backward` of a Function that saves its result or all its inputs.

    torch's `once_differentiable` is not tied to the inputs, so `grad` would silently leave its terms out.
    """

    def decorate(backward: Backward) -> Backward:
        def run(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
            with torch.no_grad():
                found = backward(ctx, *gradients)
            if not torch.is_grad_enabled():
                return found
            zero = _Refusal.apply(op, *ctx.saved_tensors, *gradients)
            return tuple(None if one is None else one + zero for one in found)

        return run

    return decorate
