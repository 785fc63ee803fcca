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
    shows, clicks = input[:, :2].detach().T.contiguous().log1p().unsqueeze(2)  # Rows fill vectors.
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
def normalize_by_sums(
    x: Tensor,
    count: Tensor,
    total: Tensor,
    squares: Tensor,
    epsilon: float,
    slot_dim: int,
    scale: Tensor | None,
    bias: Tensor | None,
) -> Tensor:
    """Normalize the columns by running sums, whose gradients are this batch's own sums.

    With `slot_dim`, each group of so many columns starts with its shows. One with none gives zeros, and is not counted.
    """
    if x.ndim != 2:
        raise errors.invalid_argument(f"data_norm takes a matrix, but received shape {list(x.shape)}.")
    centred = x - (total / count).detach()
    deviations = centred.detach().square() if torch.is_grad_enabled() else None
    out = centred.mul_((count / squares).detach().sqrt())
    out = out if scale is None or bias is None else out * scale + bias
    shown = (x[:, ::slot_dim].abs() >= 1e-7).repeat_interleave(slot_dim, 1) if slot_dim > 0 else None
    out = out if shown is None else out.where(shown, 0)
    if deviations is None:
        return out
    rows = x.new_full(x.shape[1:], x.shape[0]) if shown is None else shown.sum(0, dtype=x.dtype)
    report = torch.stack([rows, *((one if shown is None else one * shown).sum(0) for one in (x.detach(), deviations))])
    if shown is not None:  # Paddle then reports means.
        report /= rows.clamp(min=1)
    report[2] += rows * epsilon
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
    firsts = {"batch_size": 1e4, "batch_sum": 0.0, "batch_square": 1e4, "scale_w": 1.0, "bias": 0.0}
    firsts.update(param_attr if isinstance(param_attr, dict) else {})
    with building("data_norm", name) as layer:

        def parameter(key: str, suffix: str = "") -> Any:
            attr = ParamAttr(f"{name or 'dn'}.{key}{suffix}", Constant(float(firsts[key])))
            attr.do_model_average = do_model_average_for_mean_and_var
            return layer.create_parameter(attr, [channel_count(input, data_layout)], input.dtype)

        affine = [parameter("scale_w"), parameter("bias")] if enable_scale_and_shift else [None, None]
        sums = parameter("batch_size"), parameter("batch_sum"), parameter("batch_square", "_sum")
        return layer.finish(normalize_by_sums(input, *sums, epsilon, slot_dim, *affine), act)
