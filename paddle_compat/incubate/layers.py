"""Layers for recommendation, which were first in `fluid.contrib.layers`."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from .. import static
from .. import tensor as ops
from .._alias.namespaces import resolver as _resolver
from .._core import mode, nested
from .._dispatch import op
from .._ir.sizes import Outline, Unchecked, Unknown, is_known
from .._ops import rules
from .._ops.creation import draws
from .._ops.lod import detection
from ..nn import functional as F
from ..nn.initializer import Constant
from ..static.nn._building import Builder, building

__all__ = [
    "batch_fc", "bilateral_slice", "ctr_metric_bundle", "fused_embedding_seq_pool", "multiclass_nms2", "partial_concat",
    "partial_sum", "pow2_decay_with_linear_warmup", "rank_attention", "shuffle_batch", "tdm_child", "tdm_sampler",
]  # fmt: skip


@op(method=False, shape=rules.same)
def shuffle_batch(x: Tensor, seed: Any = None) -> Tensor:
    """`x` with its vectors along the last axis in a new order at each run. The order follows `paddle.seed`."""
    rows = x.flatten(0, -2)
    return rows.index_select(0, draws.permutation(rows.shape[0], device=x.device)).view_as(x)


def _columns(input: Any, start_index: int, length: int) -> list[Any]:
    tails = [one[:, start_index:] for one in nested.as_list(input)]
    return tails if length < 0 else [one[:, :length] for one in tails]


def partial_concat(input: Any, start_index: int = 0, length: int = -1) -> Any:
    """The same columns of several matrices, side by side."""
    return ops.concat(_columns(input, start_index, length), 1)


def partial_sum(input: Any, start_index: int = 0, length: int = -1) -> Any:
    """The sum of the same columns of several matrices."""
    return ops.add_n(_columns(input, start_index, length))


def fused_embedding_seq_pool(
    input: Any,
    size: Sequence[int],
    is_sparse: bool = False,
    padding_idx: int | None = None,
    combiner: str = "sum",
    param_attr: Any = None,
    dtype: Any = "float32",
) -> Any:
    """The sum of the embeddings of each sequence of ids."""
    if combiner != "sum":
        raise ValueError(f"The only combiner is 'sum', not {combiner!r}.")
    with building("fused_embedding_seq_pool") as layer:
        table = layer.create_parameter(param_attr, list(size), dtype)
        rows = ops.flatten(F.embedding(input, table, padding_idx, sparse=is_sparse), 1)
        return layer.finish(static.nn.sequence_pool(rows, "sum"))


def batch_fc(
    input: Any,
    param_size: Sequence[int],
    param_attr: Any,
    bias_size: Sequence[int],
    bias_attr: Any,
    act: str | None = None,
) -> Any:
    """A fully connected layer of its own for each slot of `input`, which is [slots, samples, width]."""
    with building("batch_fc") as layer:
        weight = layer.create_parameter(param_attr, param_size, input.dtype)
        bias = layer.create_parameter(bias_attr, bias_size, input.dtype)  # Paddle initializes it as a weight.
        return layer.finish(ops.add(ops.bmm(input, weight), ops.unsqueeze(bias, 1)), act)


def rank_attention(
    input: Any,
    rank_offset: Any,
    rank_param_shape: Sequence[int],
    rank_param_attr: Any,
    max_rank: int = 3,
    max_size: int = 0,
) -> Any:
    """For each sample, the sum of its page's samples, each times the weight for their two ranks.

    A row of `rank_offset` holds the sample's rank, then the rank and row of each on its page. Ranks count from 1.
    """
    if rank_param_shape[0] != input.shape[1] * max_rank**2:
        raise AssertionError(f"The weight needs {input.shape[1] * max_rank**2} rows, not {rank_param_shape[0]}.")
    with building("rank_attention") as layer:
        weight = layer.create_parameter(rank_param_attr, rank_param_shape, input.dtype)
        own, others, rows = rank_offset[:, :1] - 1, rank_offset[:, 1::2] - 1, rank_offset[:, 2::2]
        is_present = ops.logical_and(own >= 0, others >= 0).astype(rank_offset.dtype)
        blocks = ops.reshape(weight, [max_rank**2, input.shape[1], -1])
        blocks = ops.gather_nd(blocks, ops.unsqueeze((own * max_rank + others) * is_present, -1))
        # Paddle passes no gradient to the input.
        samples = ops.gather_nd(input.detach(), ops.unsqueeze(rows * is_present, -1))
        samples = samples * ops.unsqueeze(is_present.astype(input.dtype), -1)
        return layer.finish(ops.einsum("nki,nkio->no", samples, blocks))


def ctr_metric_bundle(input: Any, label: Any) -> tuple[Any, ...]:
    """Running sums of the squared error, the absolute error, the prediction, its sigmoid, the label, and of 1."""
    error = input - label
    terms = error * error, ops.abs(error), input, ops.sigmoid(input), label, ops.ones_like(label[:, :1])
    totals = [static.create_global_var([1], 0.0, "float32", persistable=True) for _ in terms]
    return tuple(ops.assign(total + ops.sum(term), total) for total, term in zip(totals, terms))


def multiclass_nms2(
    bboxes: Any,
    scores: Any,
    score_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    nms_threshold: float = 0.3,
    normalized: bool = True,
    nms_eta: float = 1.0,
    background_label: int = 0,
    return_index: bool = False,
    name: str | None = None,
) -> Any:
    """`multiclass_nms` that gives no rows if it finds nothing, and with `return_index` also each box's position."""
    options = (score_threshold, nms_top_k, keep_top_k, nms_threshold, normalized, nms_eta, background_label)
    with building("multiclass_nms2", name) as layer:
        found, index = map(layer.named, detection.multiclass_nms(bboxes, scores, options, False))
    return (found, index) if return_index else found


def pow2_decay_with_linear_warmup(
    warmup_steps: int, total_steps: int, base_lr: float, end_lr: float, dtype: Any = "float32", name: str | None = None
) -> Any:
    """A learning rate that each run advances: up to `base_lr` on a line, then down to `end_lr` on a parabola."""
    if not mode.current.static:
        raise NotImplementedError("pow2_decay_with_linear_warmup is for static mode.")
    if not 0 < warmup_steps <= total_steps:
        raise AssertionError(f"warmup_steps must be from 1 to total_steps, but is {warmup_steps} of {total_steps}.")
    rate = static.create_global_var([1], base_lr / warmup_steps, dtype, persistable=True)
    step = ops.increment(static.create_global_var([1], 0, "int64", persistable=True)).astype("float64")
    left = ops.clip(1 - (step - warmup_steps) / max(total_steps - warmup_steps, 1), 0.0)
    value = ops.where(step <= warmup_steps, step * (base_lr / warmup_steps), (base_lr - end_lr) * left * left + end_lr)
    return ops.assign(value.astype(dtype), rate)


def _bilateral_sizes(x: Outline, /, grid: Outline, has_offset: bool) -> Unchecked:
    channels = grid[1] // (x[1] + has_offset) if is_known([grid[1], x[1]]) else Unknown()
    return Unchecked((x[0], channels, *x[2:]))


@op(method=False, shape=_bilateral_sizes)
def bilateral_slice(x: Tensor, guide: Tensor, grid: Tensor, has_offset: bool, name: str | None = None) -> Tensor:
    """Each pixel times a matrix, which is read from `grid` at the pixel's position and at the depth in `guide`."""
    height, width = x.shape[2:]
    down, across = ((torch.arange(size).to(x) + 0.5) / size for size in (height, width))
    points = torch.stack(torch.broadcast_tensors(across, down[:, None], guide), -1).unsqueeze(1)
    matrices = torch.nn.functional.grid_sample(grid, 2 * points - 1, padding_mode="border", align_corners=False)
    x = torch.cat([x, torch.ones_like(x[:, :1])], 1) if has_offset else x
    return (matrices.view(len(x), -1, *x.shape[1:]) * x.unsqueeze(1)).sum(2)


def _tree_table(layer: Builder, attr: Any, shape: list[int], dtype: Any) -> Any:
    table = layer.create_parameter(attr, shape, dtype, default_initializer=Constant(0))
    table.stop_gradient = True
    return table


def tdm_child(x: Any, node_nums: int, child_nums: int, param_attr: Any = None, dtype: Any = "int32") -> tuple[Any, Any]:
    """The children of each node, or zeros, and whether each child is an item.

    A row of the parameter holds a node's item, depth, parent and children.
    """
    with building("tdm_child") as layer:
        tree = _tree_table(layer, param_attr, [node_nums, 3 + child_nums], dtype)
        nodes = ops.unsqueeze(x, -1)
        children = ops.cast(ops.gather_nd(tree[:, 3:], nodes), dtype)
        has_children = ops.logical_and(nodes != 0, children[..., :1] != 0)
        is_item = ops.gather_nd(tree[:, 0], ops.unsqueeze(children, -1)) != 0
        return children * has_children.astype(dtype), ops.logical_and(is_item, has_children).astype(dtype)


@op(method=False, grad=False)
def _other_nodes(positives: Tensor, nodes: Tensor, count: int, seed: int) -> Tensor:
    """For each positive node, `count` different ones of the others."""
    keys = draws.uniform([len(positives), len(nodes)], torch.float32, device=nodes.device, seed=seed)
    return nodes[keys.masked_fill(positives == nodes, -1).topk(count).indices]


def tdm_sampler(
    x: Any,
    neg_samples_num_list: Sequence[int],
    layer_node_num_list: Sequence[int],
    leaf_node_num: int,
    tree_travel_attr: Any = None,
    tree_layer_attr: Any = None,
    output_positive: bool = True,
    output_list: bool = True,
    seed: int = 0,
    tree_dtype: Any = "int32",
    dtype: Any = "int32",
) -> tuple[Any, ...]:
    """At each depth, the node above each leaf of `x` and some others; their labels; a mask that is 0 for padding."""
    counts = list(zip(neg_samples_num_list, layer_node_num_list, strict=True))
    if any(wanted >= nodes for wanted, nodes in counts):
        raise ValueError(f"{neg_samples_num_list} negative samples need more nodes than {layer_node_num_list}.")
    with building("tdm_sampler") as layer:
        travel = _tree_table(layer, tree_travel_attr, [leaf_node_num, len(counts)], tree_dtype)
        nodes = ops.flatten(_tree_table(layer, tree_layer_attr, [sum(layer_node_num_list), 1], tree_dtype))
        # Scripts fill the tables with integers of another width than they declared.
        paths, by_depth = ops.cast(ops.gather(travel, ops.flatten(x)), tree_dtype), []
        for depth, (start, end) in enumerate(itertools.pairwise([0, *itertools.accumulate(layer_node_num_list)])):
            positives = paths[:, depth : depth + 1]
            others = ops.cast(_other_nodes(positives, nodes[start:end], neg_samples_num_list[depth], seed), tree_dtype)
            samples = ops.concat([positives, others], 1) if output_positive else others
            mask = ops.multiply(ops.ones_like(samples), (positives != 0).astype(tree_dtype))
            labels = (samples == positives).astype(tree_dtype)
            by_depth.append([(one * mask).astype(dtype) for one in (samples, labels, mask)])
    if output_list:
        return tuple([ops.unsqueeze(one, 2) for one in kind] for kind in zip(*by_depth))
    return tuple(ops.concat(list(kind), 1) for kind in zip(*by_depth))


__getattr__ = _resolver(__name__)
