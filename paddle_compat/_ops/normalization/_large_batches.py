"""Batch norm in training on a CPU, where torch's kernel takes the variance one element at a time."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from .._large import is_large
from ..spatial._geometry import along

_FEWEST_ELEMENTS = 2**17
_PLANE = range(64, 2**18 + 1)  # A smaller one fills few vectors, and the float32 norm of a larger one loses digits.


def gains(x: Tensor, *parameters: Tensor | None) -> bool:
    """Whether `Normalize` takes these, and is quicker."""
    return (
        is_large(x, _FEWEST_ELEMENTS)
        and x.shape[2:].numel() in _PLANE
        and x.dtype is torch.float32
        and x.is_contiguous()
        and all(
            type(one) is Tensor and (one.dtype, one.shape, one.is_cpu) == (x.dtype, x.shape[1:2], True)
            for one in parameters
        )
    )


class Normalize(torch.autograd.Function):
    """The result, and each channel's mean and biased variance."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, weight: Tensor, bias: Tensor, eps: float) -> tuple[Tensor, Tensor, Tensor]:
        count = x.numel() // len(weight)
        mean = x.flatten(2).sum(2).sum(0).div_(count)
        centered = x - along(mean, 1, x.ndim)
        variance = torch.linalg.vector_norm(centered.flatten(2), dim=2).square_().sum(0).div_(count)
        factor, ctx.eps = (variance + eps).rsqrt_(), eps
        ctx.save_for_backward(x, weight, mean, factor)
        ctx.mark_non_differentiable(mean, variance)
        return centered.mul_(along(factor * weight, 1, x.ndim)).add_(along(bias, 1, x.ndim)), mean, variance

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        x, weight, *statistics = ctx.saved_tensors
        settings = (None, None, *statistics, True, ctx.eps, list(ctx.needs_input_grad[:3]))
        return *torch.ops.aten.native_batch_norm_backward.default(gradients[0].contiguous(), x, weight, *settings), None
