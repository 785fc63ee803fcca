"""Ops of text matching and of trees, where each sample is an image or a graph of its own size."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import errors
from .._positions import positions
from .ragged import Ragged
from .recording import Declared, lod_op

__all__ = ["match_matrix_tensor", "sequence_topk_avg_pooling", "tree_conv", "var_conv_2d"]


def _sequences(x: Ragged) -> Sequence[Tensor]:
    return x.values.split(x.lengths.tolist())


def _images(x: Ragged, rows: Ragged, columns: Ragged, channels: int) -> list[Tensor]:
    """Each sequence as an image, whose sides are the lengths of its sequences in `rows` and `columns`."""
    sides = zip(rows.lengths.tolist(), columns.lengths.tolist())
    return [flat.reshape(channels, *side) for flat, side in zip(_sequences(x), sides, strict=True)]


def _as_columns(parts: Sequence[Tensor]) -> Ragged:
    return Ragged.from_sequences([part.reshape(-1, 1) for part in parts])


def _two_columns(x: Any, *_: Any) -> tuple[Declared, Declared]:
    return Declared([-1, 1], x.dtype, 1), Declared([-1, 1], x.dtype)


@lod_op(_two_columns)
def match_matrix_tensor(x: Ragged, y: Ragged, weight: Tensor) -> tuple[Ragged, Tensor]:
    """For each pair of sequences an image, with `x[i] @ weight[:, t] @ y[j]` at `[t, i, j]`; and `x @ weight`."""
    mapped = torch.einsum("li,itj->ltj", x.values, weight)
    pairs = zip(_sequences(x.holding(mapped)), _sequences(y), strict=True)
    return _as_columns([own.transpose(0, 1).flatten(0, 1).mm(other.T) for own, other in pairs]), mapped.reshape(-1, 1)


@lod_op(_two_columns)
def var_conv_2d(
    x: Ragged, rows: Ragged, columns: Ragged, weight: Tensor, channels: int, size: Sequence[int], stride: Sequence[int]
) -> tuple[Ragged, Ragged]:
    """A convolution of each image, padded to keep its size; and the patches that the filters met."""
    margins = [margin for side in reversed(size) for margin in (side // 2, (side - 1) // 2)]
    patches = [
        F.unfold(F.pad(one, margins), tuple(size), stride=tuple(stride))
        if one.numel()
        else one.reshape(weight.shape[1], 0)
        for one in _images(x, rows, columns, channels)
    ]
    return _as_columns([weight @ one for one in patches]), _as_columns(patches)


def _pooled(x: Any, rows: Any, columns: Any, topks: Sequence[int], channels: int) -> tuple[Declared, Declared]:
    return Declared([-1, channels * len(topks)], x.dtype, 1), Declared([-1], "int32")


@lod_op(_pooled)
def sequence_topk_avg_pooling(
    x: Ragged, rows: Ragged, columns: Ragged, topks: Sequence[int], channels: int
) -> tuple[Ragged, Tensor]:
    """For each row and channel, the sum of its k largest over k, even where the row has fewer; and where they are."""
    counts, most, means, places = x.values.new_tensor(topks), max(topks), [], []
    for image in _images(x, rows, columns, channels):
        values, order = image.transpose(0, 1).sort(descending=True, stable=True)
        means.append((F.pad(values, [0, most]).cumsum(-1)[..., counts.long() - 1] / counts).flatten(1))
        places.append(F.pad(order, [0, most], value=-1)[..., :most].flatten())
    return Ragged.from_sequences(means), torch.cat(places).int()


def _places_among_siblings(parents: Tensor) -> Tensor:
    """For each edge, from 0 for its parent's first child to 1 for the last. An only child is in the middle."""
    ordered, order = parents.sort(stable=True)
    first = torch.searchsorted(ordered, parents)
    others = torch.searchsorted(ordered, parents, right=True) - first - 1
    return torch.where(others > 0, (order.argsort() - first) / others, 0.5)


@lod_op(lambda vectors, edges, weight, _: Declared([*vectors.shape[:2], *weight.shape[2:]], vectors.dtype))
def tree_conv(vectors: Tensor, edges: Tensor, weight: Tensor, max_depth: int) -> Tensor:
    """For each node, the filters' answer to its subtree down to `max_depth`."""
    if max_depth < 1:
        raise errors.invalid_argument(f"max_depth must be at least 1, but is {max_depth}.")
    is_edge, nodes, rows = (edges != 0).all(2), vectors.shape[1], vectors.flatten(0, 1)
    ends = positions(edges[is_edge].long() - 1, nodes)  # Nodes count from 1, and 0 is padding.
    parents, children = (ends + is_edge.nonzero()[:, :1] * nodes).T.contiguous()
    across = rows.new_full([len(rows)], 0.5).index_put((children,), _places_among_siblings(parents).to(rows))
    # The weights of the left, right and top parts of a subtree, for a node at each depth.
    depths = torch.arange(max_depth, dtype=rows.dtype, device=rows.device)[:, None] / max_depth
    left = depths * across
    deepest, *others = torch.stack([left, depths * (1 - left), (1 - depths).expand_as(left)], 2)[..., None].flip(0)
    sums = deepest * (rows := rows[:, None])
    for parts in others:
        sums = (parts * rows).index_add_(0, parents, sums.index_select(0, children))
    is_node = torch.arange(nodes, device=rows.device) <= is_edge.sum(1, keepdim=True)
    answers = sums.flatten(1) @ weight.transpose(0, 1).flatten(2).flatten(0, 1)
    return answers.view(*is_node.shape, *weight.shape[2:]) * is_node[..., None, None]
