"""Batch normalization."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ..._core.inplace import unseen
from ..._dispatch import op
from .. import rules
from ..spatial._geometry import along, in_format
from . import _large_batches
from ._channels import channels_first

__all__ = ["batch_norm"]


def _fused(x: Tensor, weight: Tensor | None, bias: Tensor | None, *settings: Any) -> Tensor:
    """torch's kernel. The settings are the mean, variance, whether to learn, the share of new statistics, and eps."""
    return torch.batch_norm(x, weight, bias, *settings, torch.backends.cudnn.enabled)  # type: ignore[call-arg]


def _learn(
    x: Tensor, mean: Tensor, variance: Tensor, weight: Tensor | None, bias: Tensor | None, momentum: float, eps: float
) -> Tensor:
    """Normalize by the batch's own statistics, and move the running ones towards them, unseen by autograd."""
    count = x.numel() // max(x.shape[1], 1)
    if count <= 1:  # Paddle passes a lone value through, and gives the parameters zero gradients.
        return sum((0 * along(part, 1, x.ndim).to(x.dtype) for part in (weight, bias) if part is not None), x.clone())
    if momentum == 1:
        return _fused(x, weight, bias, None, None, True, 0.0, eps)
    if _large_batches.gains(x, mean, variance, weight, bias):
        out, *own = _large_batches.Normalize.apply(x, weight, bias, eps)
        for running, new in zip((mean, variance), own):
            unseen(running).mul_(momentum).add_(new, alpha=1 - momentum)
        return out
    # torch tracks the unbiased variance and Paddle the biased one. Converting there and back keeps the fused kernel.
    correction = count / (count - 1)
    unbiased = unseen(variance) * correction
    out = _fused(x, weight, bias, unseen(mean), unbiased, True, 1 - momentum, eps)
    torch.div(unbiased, correction, out=unseen(variance))
    return out


@op(method=False, updates=("running_mean", "running_var"), shape=rules.normalization)
def batch_norm(
    x: Tensor,
    running_mean: Tensor,
    running_var: Tensor,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    training: bool = False,
    momentum: float = 0.9,
    epsilon: float = 1e-05,
    data_format: str = "NCHW",
    use_global_stats: bool | None = None,
    name: str | None = None,
) -> Tensor:
    """Normalize each channel over the batch. `momentum` is the share of the running statistics that is kept.

    `use_global_stats`, unless it is None, overrides `training`: True always uses the running statistics, False never.
    """
    x = channels_first(x, data_format)
    if training if use_global_stats is None else not use_global_stats:
        out = _learn(x, running_mean, running_var, weight, bias, momentum, epsilon)
    else:
        out = _fused(x, weight, bias, unseen(running_mean), unseen(running_var), False, 0.0, epsilon)
    return in_format(out, data_format)
