"""Cross entropies whose gradient, softmax - label, is made in one tensor. torch's would take two or three.

Each takes the logits, which get that gradient, and their log-probabilities, through which a second derivative passes.
"""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from .._large import is_large


def are_many(x: Tensor) -> bool:
    """Whether these logits get a gradient, and are so many that memory counts."""
    return x.requires_grad and is_large(x, 1 << 21) and x.dtype is torch.float32 and x.shape[-1] >= 64


class AgainstClasses(torch.autograd.Function):
    """Each label's loss, which `pick` finds in the log-probabilities."""

    @staticmethod
    def forward(
        ctx: Any, _logits: Tensor, logs: Tensor, classes: Tensor, axis: int, ignore_index: int, pick: Any
    ) -> Tensor:
        ctx.axis, ctx.ignore_index, ctx.pick = axis, ignore_index, pick
        ctx.save_for_backward(logs, classes)
        return pick(logs).clone()

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        logs, classes = ctx.saved_tensors
        counted, chances = classes != ctx.ignore_index, logs.softmax(ctx.axis)
        shares, places = (one.where(counted, 0).unsqueeze(ctx.axis) for one in (gradients[0], classes))
        spread = chances * shares if torch.is_grad_enabled() else chances.mul_(shares)
        return spread.scatter_add_(ctx.axis, places, -shares), None, None, None, None, None

    @staticmethod
    def jvp(ctx: Any, *tangents: Any) -> Tensor:
        return ctx.pick(tangents[1])


class AgainstShares(torch.autograd.Function):
    """The loss against each distribution, which need not sum to 1."""

    @staticmethod
    def forward(ctx: Any, _logits: Tensor, logs: Tensor, label: Tensor, axis: int) -> Tensor:
        ctx.axis = axis
        ctx.save_for_backward(logs, label)
        ctx.save_for_forward(logs, label)
        return -(label * logs).sum(axis, keepdim=True)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        logs, label = ctx.saved_tensors
        chances = logs.softmax(ctx.axis)
        gaps = chances - label if torch.is_grad_enabled() else chances.sub_(label)
        return gaps.mul_(gradients[0]), None, None, None

    @staticmethod
    def jvp(ctx: Any, *tangents: Any) -> Tensor:
        logs, label = ctx.saved_tensors
        return ((logs.exp() - label) * tangents[0]).sum(ctx.axis, keepdim=True)
