"""Layer and RMS normalization, with the residual sum that comes before them."""

from __future__ import annotations

import torch
from torch import Tensor

from ...._core import errors
from ...._dispatch import op
from ...._ops import rules

__all__ = ["fast_ln", "fast_rms_norm", "fused_layer_norm", "fused_rms_norm", "fused_rms_norm_ext"]


def _wide(x: Tensor) -> Tensor:
    return x.to(torch.promote_types(x.dtype, torch.float32))


def _summed(x: Tensor, bias: Tensor | None, residual: Tensor | None, alpha: float, quant_scale: float) -> Tensor:
    if quant_scale > 0:
        raise errors.unimplemented("A fused normalization cannot quantize its result.")
    if residual is None:
        if bias is not None:
            raise errors.unimplemented("A fused normalization takes a bias only together with a residual.")
        return _wide(x)
    total = _wide(x).add(residual, alpha=alpha)
    return total if bias is None else total + bias


def _scaled(rows: Tensor, weight: Tensor | None, bias: Tensor | None, like: Tensor) -> Tensor:
    rows = rows if weight is None else rows * weight.flatten()
    return (rows if bias is None else rows + bias.flatten()).view(like.shape).to(like.dtype)


@op(method=False, shape=rules.fused_norm(flat=False))
def fused_rms_norm(
    x: Tensor,
    norm_weight: Tensor,
    norm_bias: Tensor | None,
    epsilon: float,
    begin_norm_axis: int = 1,
    bias: Tensor | None = None,
    residual: Tensor | None = None,
    quant_scale: float = -1,
    quant_round_type: int = 0,
    quant_max_bound: float = 0,
    quant_min_bound: float = 0,
) -> tuple[Tensor, Tensor | None, Tensor]:
    """The RMS norm of `x + bias + residual`; that sum, if there is a residual; and one over each row's root."""
    total = _summed(x, bias, residual, 1.0, quant_scale)
    rows = total.flatten(begin_norm_axis)
    inverse = (rows.square().mean(-1, keepdim=True) + epsilon).rsqrt()
    out = _scaled(rows * inverse, norm_weight, norm_bias, x)
    return out, None if residual is None else total.to(residual.dtype), inverse.squeeze(-1).detach()


@op(method=False, shape=rules.fused_norm(flat=True))
def fused_layer_norm(
    x: Tensor,
    norm_weight: Tensor | None,
    norm_bias: Tensor | None,
    epsilon: float,
    residual_alpha: float = 1.0,
    begin_norm_axis: int = 1,
    bias: Tensor | None = None,
    residual: Tensor | None = None,
    quant_scale: float = -1,
    quant_round_type: int = 0,
    quant_max_bound: float = 0,
    quant_min_bound: float = 0,
) -> tuple[Tensor, Tensor | None, Tensor, Tensor]:
    """The layer norm of `x + bias + residual_alpha * residual`; that sum; and each row's mean and variance.

    With neither `norm_weight` nor `norm_bias`, the first result is the sum itself.
    """
    total = _summed(x, bias, residual, residual_alpha, quant_scale)
    rows = total.flatten(begin_norm_axis)
    variance, mean = torch.var_mean(rows.detach(), -1, correction=0)
    if norm_weight is not None or norm_bias is not None:
        rows = torch.layer_norm(rows, rows.shape[-1:], eps=epsilon)
    out = _scaled(rows, norm_weight, norm_bias, x)
    return out, None if residual is None else total.to(residual.dtype, copy=True), mean.flatten(), variance.flatten()


@op(method=False, shape=rules.fused_norm(flat=True))
def fused_rms_norm_ext(
    x: Tensor, scale: Tensor, epsilon: float = 1e-05, name: str | None = None
) -> tuple[Tensor, Tensor]:
    """The RMS norm over the last axis in the dtype of `scale`, and one over each row's root."""
    out, _, inverse = fused_rms_norm.kernel(_wide(x), scale, None, epsilon, -1)
    return out.to(scale.dtype), inverse.flatten()


@op(method=False, shape=rules.fused_norm(flat=False))
def fast_rms_norm(x: Tensor, scale: Tensor, epsilon: float = 1e-05) -> tuple[Tensor, Tensor]:
    """The RMS norm over the last axis in the dtype of `scale`, and one over each row's root."""
    out, inverse = fused_rms_norm_ext.kernel(x, scale, epsilon)
    return out, inverse.view(x.shape[:-1])


@op(method=False, shape=rules.fused_norm(flat=False))
def fast_ln(x: Tensor, scale: Tensor, bias: Tensor, epsilon: float = 1e-05) -> tuple[Tensor, Tensor, Tensor]:
    """The layer norm over the last axis in the dtype of `scale`, each row's mean, and one over its deviation."""
    out, _, mean, variance = fused_layer_norm.kernel(_wide(x), scale, bias, epsilon, begin_norm_axis=-1)
    return out.to(scale.dtype), mean.view(x.shape[:-1]), (variance + epsilon).rsqrt().view(x.shape[:-1])
