"""Batch normalization with the statistics of all processes. torch's own runs on accelerators only."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor, distributed

from ...._dispatch import op
from ...._ops import rules


def is_one_of_several_processes() -> bool:
    return distributed.is_available() and distributed.is_initialized() and distributed.get_world_size() > 1


class _MeanOverProcesses(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, value: Tensor) -> Tensor:
        share = (value / distributed.get_world_size()).contiguous()
        distributed.all_reduce(share)
        return share

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> Tensor:
        return _MeanOverProcesses.apply(gradient)


@op(method=False, shape=rules.same)
def sync_batch_norm(
    x: Tensor,
    running_mean: Tensor,
    running_var: Tensor,
    weight: Tensor,
    bias: Tensor,
    momentum: float,
    epsilon: float,
    data_format: str,
) -> Tensor:
    """Normalize each channel over the batches of all processes, each of which counts the same."""
    channel = 1 if data_format == "NCHW" else x.ndim - 1
    values, axes = x.movedim(channel, -1).to(running_mean.dtype), list(range(x.ndim - 1))
    own_variance, own_mean = torch.var_mean(values, axes, correction=0)
    mean = _MeanOverProcesses.apply(own_mean)
    variance = _MeanOverProcesses.apply(own_variance + (own_mean - mean).square())
    running_mean.data.lerp_(mean.detach(), 1 - momentum)
    running_var.data.lerp_(variance.detach(), 1 - momentum)
    scale = weight * (variance + epsilon).rsqrt()
    return torch.addcmul(bias, values - mean, scale).movedim(-1, channel).to(x.dtype)
