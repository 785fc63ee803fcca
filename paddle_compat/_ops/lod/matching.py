"""Ops of text matching and of trees, where each sample is an image or a graph of its own size."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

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
    return _as_columns([torch.einsum("ltj,rj->tlr", *pair) for pair in pairs]), mapped.reshape(-1, 1)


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


def _tree_shares(edges: Tensor, nodes: int, max_depth: int, like: Tensor) -> Tensor:
    """`[3, root, node]`: how much each node counts as a left, right and top part of the subtree at each root."""
    parents, children = (edges[(edges != 0).all(1)].long() - 1).T  # Nodes count from 1, and 0 is padding.
    below = like.new_zeros(nodes, nodes).index_put((parents, children), like.new_ones(()))
    siblings = parents[:, None] == parents
    before, others = siblings.tril(-1).sum(1), siblings.sum(1) - 1
    across = like.new_full([nodes], 0.5).index_put((children,), torch.where(others > 0, before / others, 0.5).to(like))
    reached = torch.diag(torch.arange(nodes, device=like.device) <= len(parents)).to(like)
    shares = like.new_zeros(3, nodes, nodes)
    for depth in range(max_depth):
        left = depth / max_depth * across
        parts = torch.stack([left, depth / max_depth * (1 - left), torch.full_like(left, 1 - depth / max_depth)])
        shares, reached = shares + reached * parts[:, None], reached @ below
    return shares


@lod_op(lambda vectors, edges, weight, _: Declared([*vectors.shape[:2], *weight.shape[2:]], vectors.dtype))
def tree_conv(vectors: Tensor, edges: Tensor, weight: Tensor, max_depth: int) -> Tensor:
    """For each node, the filters' answer to its subtree down to `max_depth`."""
    shares = torch.stack([_tree_shares(own, vectors.shape[1], max_depth, vectors) for own in edges])
    return torch.einsum("bprn,bnf,fpok->brok", shares, vectors, weight)
