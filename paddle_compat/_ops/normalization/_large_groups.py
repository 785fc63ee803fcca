"""Group norm with the channels last on a CPU, without the copies that would put them first and back."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ..._core.torch_private import run_backward
from .._large import is_large


def gains(x: Tensor, groups: int, *parameters: Tensor | None) -> bool:
    """Whether `normalize` takes these, and is quicker."""
    is_plain = is_large(x, 1 << 17) and x.ndim > 2 and x.dtype is torch.float32 and x.shape[-1] >= 16
    fit = (
        one is None or (is_large(one, 1) and (one.dtype, one.shape) == (x.dtype, x.shape[-1:])) for one in parameters
    )
    return is_plain and groups > 0 and x.shape[-1] % groups == 0 and all(fit)


def normalize(x: Tensor, groups: int, weight: Tensor | None, bias: Tensor | None, eps: float) -> Tensor:
    """`group_norm`, for channels on the last axis."""
    weight = x.new_ones(x.shape[-1]) if weight is None else weight
    return _Normalize.apply(x, weight, torch.zeros_like(weight) if bias is None else bias, groups, eps)


def _sums(x: Tensor) -> Tensor:
    """Of each channel of each sample, shaped to broadcast."""
    return x.sum(tuple(range(1, x.ndim - 1)), True)


def _means(sums: Tensor, x: Tensor, groups: int) -> Tensor:
    """For each channel, the mean of its group."""
    grouped = sums.unflatten(-1, (groups, -1))
    return (grouped.mean(-1, True) / x.shape[1:-1].numel()).expand_as(grouped).flatten(-2)


class _Normalize(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, weight: Tensor, bias: Tensor, groups: int, eps: float) -> Tensor:
        mean = _means(_sums(x), x, groups)
        centered = x - mean
        factor = _means(_sums(centered.square()), x, groups).add(eps).rsqrt_()
        ctx.groups, ctx.eps = groups, eps
        ctx.save_for_backward(x, weight, mean, factor)
        return torch.addcmul(bias, centered, factor * weight, out=centered)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        (x, weight, mean, factor), gradient = ctx.saved_tensors, gradients[0]
        sums = _sums(gradient)
        if torch.is_grad_enabled():  # Through views, so that the hooks of the inputs do not run.
            x, weight = (one.view_as(one).requires_grad_() for one in (x, weight))
            result = torch.group_norm(x.movedim(-1, 1).contiguous(), ctx.groups, weight, None, ctx.eps).movedim(1, -1)
            for_x, for_weight = run_backward([result], [gradient], True, True, [x, weight])
        else:
            for_x = (x - mean).mul_(gradient)
            products = _sums(for_x).mul_(factor)
            slope, level = (_means(one * weight, x, ctx.groups) * -factor for one in (products * factor, sums))
            torch.sub(x, mean, out=for_x).mul_(slope).add_(level).addcmul_(gradient, factor * weight)
            for_weight = products.flatten(0, -2).sum(0)
        return for_x, for_weight, sums.flatten(0, -2).sum(0), None, None
