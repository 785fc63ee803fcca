"""Layers of click-through models. They pass statistics to the optimizer in the place of gradients."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ..._core import errors
from ..._dispatch import op
from ..._ops import rules
from ..._ops.lod import sequence_expand_as
from ...nn._parameters import ParamAttr
from ...nn.initializer import Constant
from ._building import building
from ._normalization import channel_count

__all__ = ["continuous_value_model", "data_norm"]


class _Report(torch.autograd.Function):
    """Passes `result` on, and gives `receiver` the gradient `report`, whatever the loss is."""

    @staticmethod
    def forward(ctx: Any, result: Tensor, receiver: Tensor, report: Tensor) -> Tensor:
        ctx.save_for_backward(report)
        return result.clone()

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None]:
        return gradient, ctx.saved_tensors[0], None


@op(method=False, shape=rules.signature("n k -> n f(k)"))
def log_counts(input: Tensor, cvm: Tensor, use_cvm: bool) -> Tensor:
    """`continuous_value_model`, with a row of `cvm` for each row of `input`."""
    shows, clicks = input[:, :2].detach().log1p().split(1, 1)
    out = torch.cat([shows, clicks - shows, input[:, 2:]], 1) if use_cvm else input[:, 2:]
    if not out.requires_grad:
        return out
    return _Report.apply(out, input[:, :2], cvm)


def continuous_value_model(input: Any, cvm: Any, use_cvm: bool = True) -> Any:
    """Turn the first two columns, shows and clicks, into log shows and log click rate, or drop them.

    The gradient of those two columns is `cvm`, which has a row for each sequence, or with no LoD for each row.
    """
    return log_counts(input, sequence_expand_as(cvm, input) if getattr(input, "lod_level", 0) else cvm, use_cvm)


@op(method=False, shape=rules.same)
def normalize_by_sums(x: Tensor, count: Tensor, total: Tensor, squares: Tensor, epsilon: float) -> Tensor:
    """Normalize the columns by running sums, whose gradients are this batch's own sums."""
    centred = x - (total / count).detach()
    out = centred * (count / squares).detach().sqrt()
    if not torch.is_grad_enabled():
        return out
    report = torch.stack([torch.ones_like(x), x, centred.square() + epsilon]).sum(1).detach()
    return _Report.apply(out, torch.stack([count, total, squares]), report)


def data_norm(
    input: Any,
    act: str | None = None,
    epsilon: float = 1e-05,
    param_attr: Any = None,
    data_layout: str = "NCHW",
    in_place: bool = False,
    name: str | None = None,
    moving_mean_name: str | None = None,
    moving_variance_name: str | None = None,
    do_model_average_for_mean_and_var: bool = True,
    slot_dim: int = -1,
    sync_stats: bool = False,
    summary_decay_rate: float = 0.9999999,
    enable_scale_and_shift: bool = False,
) -> Any:
    """Normalize each column by the sums of all data so far. `param_attr` is a dict of the parameters' first values."""
    if slot_dim > 0 or input.ndim != 2:
        raise errors.unimplemented("data_norm takes a matrix here, and no slot_dim.")
    firsts = {"batch_size": 1e4, "batch_sum": 0.0, "batch_square": 1e4, "scale_w": 1.0, "bias": 0.0}
    firsts.update(param_attr if isinstance(param_attr, dict) else {})
    with building("data_norm", name) as layer:

        def parameter(key: str, suffix: str = "") -> Any:
            attr = ParamAttr(f"{name or 'dn'}.{key}{suffix}", Constant(float(firsts[key])))
            attr.do_model_average = do_model_average_for_mean_and_var
            return layer.create_parameter(attr, [channel_count(input, data_layout)], input.dtype)

        affine = [parameter("scale_w"), parameter("bias")] if enable_scale_and_shift else None
        sums = parameter("batch_size"), parameter("batch_sum"), parameter("batch_square", "_sum")
        out = normalize_by_sums(input, *sums, epsilon)
        return layer.finish(out * affine[0] + affine[1] if affine else out, act)
