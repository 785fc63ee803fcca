"""Normalizations that look at one sample at a time."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core.tensor import describe
from ..._dispatch import op
from .. import rules
from .._half import HALVES, in_float32
from .._large import is_large
from ..spatial._geometry import in_format
from . import _large_groups
from ._channels import channels_first

__all__ = ["group_norm", "instance_norm", "layer_norm", "local_response_norm", "rms_norm"]


def _for(x: Tensor, parameter: Tensor | None) -> Tensor | None:
    """Mixed precision keeps these parameters in float32, which torch's GPU kernels refuse beside a half input."""
    return parameter.to(x.dtype) if parameter is not None and x.dtype in HALVES else parameter


def _trailing_shape(x: Tensor, normalized_shape: Any) -> list[int]:
    shape = [normalized_shape] if isinstance(normalized_shape, int) else normalized_shape
    if list(x.shape[-len(shape) :]) != shape:
        raise ValueError(f"The input's shape must end in normalized_shape {shape}, but it is {describe(x)}.")
    return shape


def _shaped(parameter: Tensor | None, shape: list[int]) -> Tensor | None:
    """Paddle stores the parameters of several axes flat."""
    return parameter if parameter is None or len(shape) == 1 else parameter.reshape(shape)


def _torch_order(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """`group_norm(x, groups, weight, bias, eps)` is accepted too."""
    if len(args) > 2 and not isinstance(args[2], (int, float)):
        return args[:2], {**dict(zip(("weight", "bias", "epsilon"), args[2:], strict=False)), **kwargs}
    return args, kwargs


@op(method=False, aliases={"eps": "epsilon"}, shape=rules.layer_norm)
def layer_norm(
    x: Tensor,
    normalized_shape: int | Sequence[int],
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    epsilon: float = 1e-05,
    name: str | None = None,
) -> Tensor:
    """Give the trailing axes `normalized_shape` zero mean and unit variance, then scale and shift each element."""
    shape = _trailing_shape(x, normalized_shape)
    return torch.layer_norm(x, shape, _shaped(_for(x, weight), shape), _shaped(_for(x, bias), shape), epsilon)


@op(method=False, shape=rules.layer_norm)
def rms_norm(
    input: Tensor,
    normalized_shape: int | Sequence[int],
    weight: Tensor | None = None,
    eps: float = 1e-05,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """Divide the trailing axes `normalized_shape` by their root mean square, then scale each element.

    The second result is one over that root for each row, and has no gradient.
    """
    shape = _trailing_shape(input, normalized_shape)
    rows = input.detach().reshape(-1, math.prod(shape))
    norms = torch.linalg.vector_norm(rows, dim=1, dtype=torch.promote_types(input.dtype, torch.float32))
    inverse = (norms.square() / rows.shape[1] + eps).rsqrt()
    return F.rms_norm(input, shape, _shaped(_for(input, weight), shape), eps), inverse


@op(method=False, aliases={"eps": "epsilon"}, respell=_torch_order, shape=rules.normalization)
def group_norm(
    x: Tensor,
    num_groups: int,
    epsilon: float = 1e-05,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """Give each group of a sample's channels zero mean and unit variance, then scale and shift each channel."""
    if channels_first(x, data_format) is not x and _large_groups.gains(x, num_groups, weight, bias):
        return _large_groups.normalize(x, num_groups, weight, bias, epsilon)
    x = channels_first(x, data_format).contiguous()  # torch's CPU backward can crash on channels-last memory.
    if weight is None and bias is not None:  # torch's backward fails on a bias alone.
        weight = torch.ones_like(bias)
    return in_format(torch.group_norm(x, num_groups, _for(x, weight), _for(x, bias), epsilon), data_format)


@op(method=False, shape=lambda *tensors: rules.normalization(*tensors))
def instance_norm(
    x: Tensor,
    running_mean: Tensor | None = None,
    running_var: Tensor | None = None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    use_input_stats: bool = True,
    momentum: float = 0.9,
    eps: float = 1e-05,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """Normalize each channel of each sample. As in Paddle, it always uses the input's statistics, and axis 1."""
    return group_norm.kernel(x, channels_first(x, "NCHW").shape[1], eps, weight, bias)


@op(method=False, shape=rules.same)
def local_response_norm(
    x: Tensor,
    size: int,
    alpha: float = 0.0001,
    beta: float = 0.75,
    k: float = 1.0,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """Divide by `(k + alpha * mean(x ** 2)) ** beta`, with the mean over `size` neighbouring channels."""
    if x.dtype in HALVES:
        return in_float32(local_response_norm.kernel, x, size, alpha, beta, k, data_format)
    if x.ndim < 3:
        raise ValueError(f"The input must have at least 3 axes, but it is {describe(x)}.")
    x = channels_first(x, data_format)
    if is_large(x) and size > 0:  # torch's goes through a 3-D pool, which takes one element at a time.
        squares = F.pad(x * x, [0, 0] * (x.ndim - 2) + [size // 2, (size - 1) // 2])
        base = squares.unfold(1, size, 1).sum(-1).mul_(alpha / size).add_(k)
        return in_format(x * ((root := base.rsqrt()) * root.sqrt() if beta == 0.75 else base**-beta), data_format)
    x = x.contiguous() if x.ndim > 4 else x  # torch merges the last axes with a view.
    return in_format(F.local_response_norm(x, size, alpha, beta, k), data_format)
