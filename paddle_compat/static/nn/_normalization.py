"""Normalizations that make their own parameters."""

from __future__ import annotations

from typing import Any

from ... import tensor as ops
from ..._core import dtype as dtypes
from ..._core import era
from ..._ops.normalization.spectral import spectral_norm as by_power_iteration
from ...nn import functional as F
from ...nn._parameters import ParamAttr
from ...nn.initializer import Constant, Normal
from ._building import Builder, building, known_size

__all__ = ["batch_norm", "group_norm", "instance_norm", "layer_norm", "spectral_norm"]


def _parameter_dtype(x: Any) -> Any:
    if not hasattr(x, "ndim") or not ops.is_floating_point(x):
        raise TypeError(f"A normalization takes a floating-point Variable, but received {x!r}")
    return "float32" if dtypes.to_torch(x.dtype).itemsize < 4 else x.dtype


def channel_count(x: Any, data_layout: str) -> int:
    """The length of axis 1 for "NCHW", and of the last axis for "NHWC"."""
    if data_layout not in ("NCHW", "NHWC"):
        raise ValueError(f"data_layout must be 'NCHW' or 'NHWC', but received {data_layout!r}")
    return known_size(x, 1 if data_layout == "NCHW" else -1)


def scale_and_shift(layer: Builder, x: Any, count: int, param_attr: Any, bias_attr: Any) -> tuple[Any, Any]:
    """A weight of ones and a bias of zeros. An attribute that is False gives None."""
    dtype = _parameter_dtype(x)
    weight = layer.create_parameter(param_attr, [count], dtype, default_initializer=Constant(1.0))
    return weight, layer.create_parameter(bias_attr, [count], dtype, is_bias=True)


def normalize_batch(
    layer: Builder,
    x: Any,
    attrs: tuple[Any, Any],
    statistics_names: tuple[str | None, str | None],
    averaged: bool,
    is_test: bool,
    momentum: float,
    epsilon: float,
    data_layout: str,
    use_global_stats: bool,
) -> Any:
    """Batch normalization with new parameters and running statistics."""
    count = channel_count(x, data_layout)
    weight, bias = scale_and_shift(layer, x, count, *attrs)
    mean, variance = (
        layer.create_parameter(
            ParamAttr(name, Constant(first), trainable=False, do_model_average=averaged), [count], _parameter_dtype(x)
        )
        for name, first in zip(statistics_names, (0.0, 1.0))
    )
    settings = momentum, epsilon, data_layout, use_global_stats or None
    return F.batch_norm(x, mean, variance, weight, bias, not is_test, *settings)


def batch_norm(
    input: Any,
    act: str | None = None,
    is_test: bool = False,
    momentum: float = 0.9,
    epsilon: float = 1e-05,
    param_attr: Any = None,
    bias_attr: Any = None,
    data_layout: str = "NCHW",
    in_place: bool = False,
    name: str | None = None,
    moving_mean_name: str | None = None,
    moving_variance_name: str | None = None,
    do_model_average_for_mean_and_var: bool = True,
    use_global_stats: bool = False,
) -> Any:
    """Normalize each channel over the batch, or with `is_test` or `use_global_stats` by the running statistics."""
    parameters = (param_attr, bias_attr), (moving_mean_name, moving_variance_name), do_model_average_for_mean_and_var
    with building("batch_norm", name) as layer:
        out = normalize_batch(layer, input, *parameters, is_test, momentum, epsilon, data_layout, use_global_stats)
        return layer.finish(out, act, 2 if era.BATCH_NORM_NAMES_NO_RESERVE or is_test else 3)


def layer_norm(
    input: Any,
    scale: bool = True,
    shift: bool = True,
    begin_norm_axis: int = 1,
    epsilon: float = 1e-05,
    param_attr: Any = None,
    bias_attr: Any = None,
    act: str | None = None,
    name: str | None = None,
) -> Any:
    """Normalize over the axes from `begin_norm_axis` on. The parameters are flat."""
    count = known_size(input, slice(begin_norm_axis, None))
    with building("layer_norm", name) as layer:
        weight, bias = scale_and_shift(layer, input, count, bool(scale) and param_attr, bool(shift) and bias_attr)
        return layer.finish(F.layer_norm(input, list(input.shape[begin_norm_axis:]), weight, bias, epsilon), act, 2)


def group_norm(
    input: Any,
    groups: int,
    epsilon: float = 1e-05,
    param_attr: Any = None,
    bias_attr: Any = None,
    act: str | None = None,
    data_layout: str = "NCHW",
    name: str | None = None,
) -> Any:
    """Normalize groups of channels in each sample. There is a weight or a bias only if its attribute is given."""
    count = channel_count(input, data_layout)
    with building("group_norm", name) as layer:
        weight, bias = scale_and_shift(layer, input, count, param_attr or False, bias_attr or False)
        return layer.finish(F.group_norm(input, groups, epsilon, weight, bias, data_layout), act)


def instance_norm(
    input: Any, epsilon: float = 1e-05, param_attr: Any = None, bias_attr: Any = None, name: str | None = None
) -> Any:
    """Normalize each channel of each sample. There are parameters only if both attributes are given."""
    attrs = (param_attr, bias_attr) if param_attr and bias_attr else (False, False)
    with building("instance_norm", name) as layer:
        weight, bias = scale_and_shift(layer, input, known_size(input, 1), *attrs)
        return layer.finish(F.instance_norm(input, weight=weight, bias=bias, eps=epsilon), None, 2)


def spectral_norm(weight: Any, dim: int = 0, power_iters: int = 1, eps: float = 1e-12, name: str | None = None) -> Any:
    """`weight` over its largest singular value, estimated anew on each run from the same random vectors."""
    rows = known_size(weight, dim)
    with building("spectral_norm", name) as layer:
        u, v = (
            layer.create_parameter(ParamAttr(trainable=False), [size], weight.dtype, default_initializer=Normal())
            for size in (rows, known_size(weight, slice(None)) // rows)
        )
        return layer.finish(by_power_iteration(weight, u, v, dim, power_iters, eps))
