"""Layers of text matching and of trees, and others that are each one op type."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...._ops.spatial._geometry import per_axis
from ....base.layer_helper import LayerHelper
from ...layers._adapter import one_op

__all__ = [
    "fused_elemwise_activation", "match_matrix_tensor", "sequence_topk_avg_pooling", "tree_conv",
    "var_conv_2d",
]  # fmt: skip


def fused_elemwise_activation(
    x: Any, y: Any, functor_list: Any, axis: int = -1, scale: float = 0.0, save_intermediate_out: bool = True
) -> Any:
    """An elementwise op and an activation, as `outer(x, inner(y))` or `outer(inner(x, y))`."""
    functors = functor_list.split(",") if isinstance(functor_list, str) else functor_list
    if not isinstance(functors, list) or len(functors) != 2:
        raise ValueError(f"functor_list must name two functions, but is {functor_list!r}")
    options = {"axis": axis, "scale": scale, "functor_list": functors, "save_intermediate_out": save_intermediate_out}
    return one_op(LayerHelper("fused_elemwise_activation"), {"X": x, "Y": y}, options)[0]


def match_matrix_tensor(
    x: Any,
    y: Any,
    channel_num: int,
    act: str | None = None,
    param_attr: Any = None,
    dtype: Any = "float32",
    name: str | None = None,
) -> tuple[Any, Any]:
    """For each pair of sequences, an image of bilinear scores between their words; and `x` times the weight."""
    helper = LayerHelper("match_matrix_tensor", name=name)
    weight = helper.create_parameter(param_attr, [x.shape[-1], channel_num, y.shape[-1]], dtype)
    scores, mapped = one_op(helper, {"X": x, "Y": y, "W": weight}, {"dim_t": channel_num}, ["Out", "Tmp"])
    mapped.stop_gradient = True
    return helper.append_activation(scores, act), mapped


def var_conv_2d(
    input: Any,
    row: Any,
    col: Any,
    input_channel: int,
    output_channel: int,
    filter_size: Any,
    stride: Any = 1,
    param_attr: Any = None,
    act: str | None = None,
    dtype: Any = "float32",
    name: str | None = None,
) -> Any:
    """A convolution of images whose heights and widths are the lengths of the sequences in `row` and `col`."""
    helper, size = LayerHelper("var_conv_2d", name=name), per_axis(filter_size, 2, "filter_size")
    weight = helper.create_parameter(param_attr, [output_channel, input_channel * size[0] * size[1]], dtype)
    options = dict(zip(("KernelH", "KernelW", "StrideH", "StrideW"), (*size, *per_axis(stride, 2, "stride"))))
    options.update(InputChannel=input_channel, OutputChannel=output_channel)
    out, _ = one_op(helper, {"X": input, "ROW": row, "COLUMN": col, "W": weight}, options, ["Out", "Col"])
    return helper.append_activation(out, act)


def sequence_topk_avg_pooling(input: Any, row: Any, col: Any, topks: Sequence[int], channel_num: int) -> Any:
    """For each row and channel of such images, the mean of its k largest values, for each k of `topks`."""
    inputs, options = {"X": input, "ROW": row, "COLUMN": col}, {"topks": topks, "channel_num": channel_num}
    return one_op(LayerHelper("sequence_topk_avg_pooling"), inputs, options, ["Out", "pos"])[0]


def tree_conv(
    nodes_vector: Any,
    edge_set: Any,
    output_size: int,
    num_filters: int = 1,
    max_depth: int = 2,
    act: str | None = "tanh",
    param_attr: Any = None,
    bias_attr: Any = None,
    name: str | None = None,
) -> Any:
    """A convolution over each node's subtree. `edge_set` holds pairs of parent and child, which count from 1."""
    helper = LayerHelper("tree_conv", name=name, bias_attr=bias_attr)
    shape = [nodes_vector.shape[2], 3, output_size, num_filters]
    weight = helper.create_parameter(param_attr, shape, nodes_vector.dtype)
    (out,) = one_op(
        helper, {"NodesVector": nodes_vector, "EdgeSet": edge_set, "Filter": weight}, {"max_depth": max_depth}
    )
    return helper.append_activation(helper.append_bias_op(out), act)
