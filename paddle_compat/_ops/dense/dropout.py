"""Dropping elements or channels at random in training."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ..._core import era, errors, stream
from ..._core.mode import current
from ..._core.scalars import beside
from ..._dispatch import Axes, op
from ..._ir.program import default_main_program
from .. import rules
from .._large import is_large
from .._switch import switchable
from ..creation import draws

__all__ = ["alpha_dropout", "dropout", "dropout1d", "dropout2d", "dropout3d", "feature_alpha_dropout"]

_op = op(method=False, keeps_input=True, shape=rules.same)

# What selu tends to far below zero.
_SELU_FLOOR = -1.0507009873554805 * 1.6732632423543772


def _check_probability(p: float) -> None:
    if not isinstance(p, (int, float)):
        raise TypeError(f"p must be a number or a Tensor, but received {type(p).__name__}")
    if not 0 <= p <= 1:
        raise ValueError(f"p must be between 0 and 1, but received {p}")


def _kept(x: Tensor, p: float, axes: Sequence[int] | None) -> Tensor:
    """A random mask for `x` that varies along `axes` only."""
    shape = x.shape if axes is None else [size if axis in axes else 1 for axis, size in enumerate(x.shape)]
    if p == 1:
        return x.new_zeros(shape, dtype=torch.bool)
    return draws.uniform(shape, torch.float32, device=x.device) >= p


def _noise_and_bar(x: Tensor, p: float) -> tuple[Tensor, float]:
    """A draw for each element, and what it must exceed. Drawing takes most of the time, on one thread."""
    if not is_large(x, 2**13) or stream.paddles is not None or current.plain_dropout or not 0.01 <= p <= 0.99:
        return draws.unit_like(x), p * (1 - 2**-24)
    return draws.coarse_like(x), p * 2**16 - 2**15 - 0.5  # The share that is dropped is then within 1e-5 of `p`.


def _mode_came_fifth(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    if len(args) > 4 and (isinstance(args[4], str) or not era.TAKES_INPLACE_ARGUMENT):
        return args[:4], {**dict(zip(("mode", "name"), args[4:])), **kwargs}
    return args, kwargs


@switchable
@op(method=False, keeps_input=True, respell=_mode_came_fifth, shape=rules.same)
def dropout(
    x: Tensor,
    p: float = 0.5,
    axis: Axes = None,
    training: bool = True,
    inplace: bool = False,
    mode: str = "upscale_in_train",
    name: str | None = None,
) -> Tensor:
    """Zero each element with probability `p`, or each slice that `axis` picks out.

    `mode` says when the mean is restored: "upscale_in_train" or "downscale_in_infer".
    """
    _check_probability(p)
    if p == 0:
        return x
    if mode not in ("upscale_in_train", "downscale_in_infer"):
        raise ValueError(f"mode must be 'upscale_in_train' or 'downscale_in_infer', but received {mode!r}")
    if not (x.is_floating_point() or x.is_complex()):
        raise errors.not_found(f"dropout has no kernel for {x.dtype}.".replace("torch.", ""))
    if not training or (era.TO_STATIC_SKIPS_DROPOUT_IN_EVAL and axis is None and current.is_test):
        if mode == "downscale_in_infer":
            return x * (1 - p)
        return x.clone() if axis is None else x  # As in Paddle, where only the form with an axis is skipped.
    axes = [axis] if isinstance(axis, int) else axis
    if axes is not None and not (axes and all(0 <= one < x.ndim for one in axes)):
        raise ValueError(f"The axes of dropout must be in [0, {x.ndim}), but received {axis}")
    upscales = mode == "upscale_in_train" and p < 1
    # As in Paddle, each call starts from the default program's seed, if it has one.
    if axes is None and not torch.compiler.is_compiling() and (seed := default_main_program().random_seed):
        result = torch.where(draws.uniform(x.shape, torch.float32, device=x.device, seed=seed) >= p, x, 0)
        return result.mul_(1 / (1 - p)) if upscales else result
    if upscales and axes is None and not x.is_cpu and stream.paddles is None:
        return torch.dropout(x, p, True)  # One fused kernel.
    # A product would turn a dropped inf into nan.
    if p < 1 and axes is None and x.is_cpu and x.dtype is torch.float32 and type(x) is Tensor:
        # `where(u >= p, x, 0)`, which under this name is vectorized.
        result = torch.ops.aten.threshold_backward.default(x, *_noise_and_bar(x, p))
    else:
        result = torch.where(_kept(x, p, axes), x, 0)
    return result.mul_(beside(result, 1 / (1 - p))) if upscales else result


@_op
def dropout1d(input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False) -> Tensor:
    """Zero whole channels of [N, C, L] or [C, L]. As in Paddle, all samples share them and `inplace` is ignored."""
    if input.ndim not in (2, 3):
        raise RuntimeError(f"dropout1d takes a 2-D or 3-D input, but received shape {list(input.shape)}")
    return dropout.kernel(input, p, input.ndim - 2, training)


def _drop_channels(x: Tensor, p: float, training: bool, data_format: str, formats: tuple[str, str]) -> Tensor:
    if x.ndim != len(formats[0]) or data_format not in formats:
        raise ValueError(f"The input must be {' or '.join(formats)}, but is {data_format} of shape {list(x.shape)}")
    return dropout.kernel(x, p, [0, data_format.index("C")], training)


@_op
def dropout2d(
    x: Tensor, p: float = 0.5, training: bool = True, data_format: str = "NCHW", name: str | None = None
) -> Tensor:
    """Zero whole channels of a batch of images."""
    return _drop_channels(x, p, training, data_format, ("NCHW", "NHWC"))


@_op
def dropout3d(
    x: Tensor, p: float = 0.5, training: bool = True, data_format: str = "NCDHW", name: str | None = None
) -> Tensor:
    """Zero whole channels of a batch of volumes."""
    return _drop_channels(x, p, training, data_format, ("NCDHW", "NDHWC"))


def _saturate(x: Tensor, p: float, training: bool, axes: Sequence[int] | None) -> Tensor:
    _check_probability(p)
    if not training:
        return x
    if p == 1:
        return x * 0
    scale = 1 / math.sqrt((1 - p) * (1 + p * _SELU_FLOOR**2))
    return (torch.where(_kept(x, p, axes), x, _SELU_FLOOR) - p * _SELU_FLOOR) * scale


@_op
def alpha_dropout(x: Tensor, p: float = 0.5, training: bool = True, name: str | None = None) -> Tensor:
    """Dropout for use after `selu`: an input with mean 0 and variance 1 keeps both."""
    return _saturate(x, p, training, None)


@_op
def feature_alpha_dropout(x: Tensor, p: float = 0.5, training: bool = True, name: str | None = None) -> Tensor:
    """`alpha_dropout` of whole channels."""
    if training and x.ndim < 2 and p != 1:
        raise ValueError(f"feature_alpha_dropout needs at least 2 axes, but received shape {list(x.shape)}")
    return _saturate(x, p, training, (0, 1))
