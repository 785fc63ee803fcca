"""Activations, softmax and attention over stored values."""

from __future__ import annotations

import math

import torch
from torch import Tensor

from ..._core import errors
from .. import activation as dense
from .._axes import check_axis
from .._large import is_large
from ..graph.rows import reduce_rows
from .entries import Entries, distinct, ravel
from .products import sampled_product, times_dense
from .tensor import sparse_op

__all__ = ["attention", "leaky_relu", "relu", "relu6", "softmax"]


@sparse_op
def relu(x: Entries, name: str | None = None) -> Entries:
    """`max(x, 0)`. The zeros that it makes stay stored."""
    return x.with_values(dense.relu.kernel(x.values))


@sparse_op
def relu6(x: Entries, name: str | None = None) -> Entries:
    """The stored values clipped to `[0, 6]`."""
    return x.with_values(dense.relu6.kernel(x.values))


@sparse_op
def leaky_relu(x: Entries, negative_slope: float = 0.01, name: str | None = None) -> Entries:
    """`x`, with its negative values multiplied by `negative_slope`."""
    return x.with_values(dense.leaky_relu.kernel(x.values, negative_slope))


def _needs_only_sums(values: Tensor, rows: int) -> bool:
    """Whether many values fill their rows, need no gradient, and are too small for their powers to overflow."""
    is_plain = values.dtype in (torch.float32, torch.float64) and not (values.requires_grad and torch.is_grad_enabled())
    return is_plain and is_large(values, max(rows, 4096)) and all(abs(one) < 50 for one in values.aminmax())


def _softmax(x: Entries, axis: int) -> Entries:
    sparse = len(x.indices)
    if axis >= sparse:
        return x.with_values(x.values.softmax(axis - sparse + 1))
    if x.is_csr and axis == sparse - 1 and _needs_only_sums(x.values, math.prod(x.shape[:-1])):
        rows, powers = ravel(x.indices[:-1], x.shape[:-1]), x.values.exp()
        bounds = torch.searchsorted(rows, torch.arange(math.prod(x.shape[:-1]) + 1, device=rows.device))
        return x.with_values(powers.div_(torch.segment_reduce(powers, "sum", offsets=bounds).index_select(0, rows)))
    others = [one for one in range(sparse) if one != axis]
    lines, slots = distinct(ravel(x.indices[others], [x.shape[one] for one in others]))
    powers = (x.values - reduce_rows(x.values.detach(), slots, len(lines), "max").index_select(0, slots)).exp()
    return x.with_values(powers / reduce_rows(powers, slots, len(lines), "sum").index_select(0, slots))


@sparse_op
def softmax(x: Entries, axis: int = -1, name: str | None = None) -> Entries:
    """Softmax over the values that are stored along an axis. The other positions count as minus infinity."""
    return _softmax(x, check_axis(axis, len(x.shape)))


@sparse_op
def attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    sparse_mask: Entries,
    key_padding_mask: Tensor | None = None,
    attn_mask: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """Attention on `[batch, heads, length, size]`, at the pairs stored in a `[batch * heads, length, length]` mask.

    A zero in `key_padding_mask`, `[batch, length]`, or in `attn_mask`, `[length, length]`, removes a pair too.
    """
    if not query.ndim == key.ndim == value.ndim == 4 or len(sparse_mask.indices) != 3:
        raise errors.invalid_argument("query, key and value must be 4-D, and sparse_mask must have 3 sparse axes.")
    matrices, rows, cols = sparse_mask.indices
    is_kept = torch.ones_like(rows, dtype=torch.bool)
    if key_padding_mask is not None:
        is_kept &= key_padding_mask[matrices // query.shape[1], cols].bool()
    if attn_mask is not None:
        is_kept &= attn_mask[rows, cols].bool()
    pairs = sparse_mask.moved(sparse_mask.indices[:, is_kept], sparse_mask.values[is_kept], sparse_mask.shape)
    scores = sampled_product(query.flatten(0, 1) / math.sqrt(query.shape[-1]), key.flatten(0, 1).mT, pairs)
    return times_dense(_softmax(scores, 2), value.flatten(0, 1)).unflatten(0, query.shape[:2])
