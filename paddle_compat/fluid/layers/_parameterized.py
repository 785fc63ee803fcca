"""Layers that make their own parameters. Most are those of `static.nn`, some under older argument names."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..._ir.spelling import as_op
from ..._ir.variable import Variable
from ...nn import functional as F
from ...nn._parameters import ParamAttr
from ...static import nn
from ...static.nn import (
    batch_norm,
    bilinear_tensor_product,
    continuous_value_model,
    conv2d,
    conv2d_transpose,
    conv3d,
    conv3d_transpose,
    data_norm,
    group_norm,
    layer_norm,
    row_conv,
    spectral_norm,
)  # fmt: skip
from ...static.nn._building import building
from ...static.nn._conv import deformable_conv
from ...static.nn._dense import without_last_axis
from ...static.nn._normalization import normalize_batch

__all__ = [
    "batch_norm", "bilinear_tensor_product", "continuous_value_model", "conv2d", "conv2d_transpose", "conv3d",
    "conv3d_transpose", "data_norm", "deformable_conv", "embedding", "fc", "group_norm", "inplace_abn", "instance_norm",
    "layer_norm", "prelu", "row_conv", "spectral_norm",
]  # fmt: skip


def fc(
    input: Any,
    size: int,
    num_flatten_dims: int = 1,
    param_attr: Any = None,
    bias_attr: Any = None,
    act: str | None = None,
    name: str | None = None,
) -> Any:
    """A linear layer on the axes from `num_flatten_dims` on. Several inputs each get a weight, and are summed."""
    return nn.fc(input, size, num_flatten_dims, param_attr, bias_attr, act, name)


def embedding(
    input: Any,
    size: Sequence[int],
    is_sparse: bool = False,
    is_distributed: bool = False,
    padding_idx: int | None = None,
    param_attr: Any = None,
    dtype: Any = "float32",
) -> Any:
    """The rows of a new table at the ids `input`, whose last axis of length 1 the rows take the place of."""
    padding = -1 if padding_idx is None else padding_idx % size[0]
    with as_op("lookup_table", Ids=input, padding_idx=padding, is_sparse=bool(is_sparse)) as op:
        rows = nn.embedding(without_last_axis(input), size, is_sparse, is_distributed, padding_idx, param_attr, dtype)
        if isinstance(rows, Variable) and rows._instruction is not None:
            op.arguments["W"], op.outputs["Out"] = rows._instruction.inputs[-1], rows
    return rows


def instance_norm(
    input: Any, epsilon: float = 1e-05, param_attr: Any = None, bias_attr: Any = None, name: str | None = None
) -> Any:
    """Normalize each channel of each sample. Unlike that of `static.nn`, it has parameters by default."""
    return nn.instance_norm(input, epsilon, ParamAttr._to_attr(param_attr), ParamAttr._to_attr(bias_attr), name)


def prelu(x: Any, mode: str, param_attr: Any = None, name: str | None = None, *, data_format: str = "NCHW") -> Any:
    """A leaky ReLU with learnt slopes: one for "all", one for each "channel", or one for each "element"."""
    return nn.prelu(x, mode, param_attr, data_format, name)


def inplace_abn(
    input: Any,
    act: str | None = None,
    is_test: bool = False,
    momentum: float = 0.9,
    epsilon: float = 1e-05,
    param_attr: Any = None,
    bias_attr: Any = None,
    data_layout: str = "NCHW",
    name: str | None = None,
    moving_mean_name: str | None = None,
    moving_variance_name: str | None = None,
    do_model_average_for_mean_and_var: bool = True,
    use_global_stats: bool = False,
    act_alpha: float = 1.0,
) -> Any:
    """`batch_norm`, then "leaky_relu" or "elu" with the setting `act_alpha`. Here the input is not overwritten."""
    if act not in (None, "identity", "leaky_relu", "elu"):
        raise AssertionError(f"act must be None, 'identity', 'leaky_relu' or 'elu', but received {act!r}")
    parameters = (param_attr, bias_attr), (moving_mean_name, moving_variance_name), do_model_average_for_mean_and_var
    with building("inplace_abn", name) as layer:
        out = normalize_batch(layer, input, *parameters, is_test, momentum, epsilon, data_layout, use_global_stats)
        return layer.finish(out if act in (None, "identity") else getattr(F, act or "")(out, act_alpha))
