"""Ops that move entries or add them up."""

from __future__ import annotations

from collections.abc import Sequence

import torch

from ..._core import errors
from ..._core.dtype import is_inexact
from ..._dispatch import Axes, Shape
from .._axes import check_axis
from .entries import Entries, unravel
from .tensor import sparse_op

__all__ = ["reshape", "slice", "sum", "transpose"]


def _rearranged(x: Entries, indices: torch.Tensor, values: torch.Tensor, shape: Sequence[int]) -> Entries:
    """COO entries keep their order. Those of a CSR tensor are sorted into rows again."""
    moved = x.moved(indices, values.clone(memory_format=torch.contiguous_format), shape)
    if not x.is_csr:
        return moved
    return moved.in_order() if x.is_coalesced else moved.coalesced()


@sparse_op
def transpose(x: Entries, perm: Sequence[int], name: str | None = None) -> Entries:
    """`x` with its axes in the order `perm`. Sparse axes stay before dense ones."""
    rank, sparse = len(x.shape), len(x.indices)
    perm = [check_axis(axis, rank) for axis in perm]
    if sorted(perm) != list(range(rank)):
        raise errors.invalid_argument(f"perm must name each of the {rank} axes once, but received {perm}.")
    if max(perm[:sparse]) >= sparse:
        raise errors.unimplemented("transpose cannot swap a sparse axis with a dense one.")
    values = x.values.permute(0, *[axis - sparse + 1 for axis in perm[sparse:]])
    return _rearranged(x, x.indices[perm[:sparse]], values, [x.shape[axis] for axis in perm])


@sparse_op
def reshape(x: Entries, shape: Shape, name: str | None = None) -> Entries:
    """`x` with other sparse axes. A size of 0 keeps that of `x`, and one of -1 takes what is left."""
    sizes = [x.shape[axis] if size == 0 else size for axis, size in enumerate(shape)]
    new = tuple(torch.empty(x.shape, device="meta").view(sizes).shape)
    sparse = len(new) - (x.values.ndim - 1)
    if sparse < 1 or new[sparse:] != x.values.shape[1:] or (x.is_csr and sparse not in (2, 3)):
        raise errors.invalid_argument(
            f"A sparse tensor of shape {list(x.shape)} cannot take the shape {shape}.",
            "Dense axes must stay as they are, and a CSR tensor has 2 or 3 axes.",
        )
    reshaped = x.moved(unravel(x.keys(), new[:sparse]), x.values.clone(), new, x.is_coalesced)
    return reshaped.coalesced() if x.is_csr else reshaped


@sparse_op
def slice(
    x: Entries, axes: Sequence[int], starts: Sequence[int], ends: Sequence[int], name: str | None = None
) -> Entries:
    """The part of `x` from `starts` up to `ends` on the given axes."""
    if not len(axes) == len(starts) == len(ends):
        raise errors.invalid_argument(f"axes, starts and ends need one length, but are {axes}, {starts} and {ends}.")
    indices, values, shape = x.indices, x.values, list(x.shape)
    corner = [0] * len(indices)
    is_kept = indices.new_ones(indices.shape[1], dtype=torch.bool)
    for given, start, end in zip(axes, starts, ends):
        axis = check_axis(given, len(shape))
        span = range(shape[axis])[start:end]
        shape[axis] = len(span)
        if axis < len(indices):
            corner[axis] += span.start
            is_kept &= (indices[axis] >= corner[axis]) & (indices[axis] < corner[axis] + len(span))
        else:
            values = values.narrow(axis - len(indices) + 1, span.start, len(span))
    kept = is_kept.nonzero()[:, 0]
    indices = torch.stack([along.index_select(0, kept).sub_(start) for along, start in zip(indices, corner)])
    return x.moved(indices, values.index_select(0, kept), shape)


@sparse_op
def sum(
    x: Entries, axis: Axes = None, dtype: torch.dtype | None = None, keepdim: bool = False, name: str | None = None
) -> Entries:
    """The sum over some axes, or all. A result keeps as many axes of size 1 as its format needs."""
    rank, sparse = len(x.shape), len(x.indices)
    axes = {check_axis(one, rank) for one in ([axis] if isinstance(axis, int) else axis or [])}
    dtype = dtype or (x.values.dtype if is_inexact(x.values.dtype) else torch.int64)
    values = x.values.to(dtype, copy=True)
    if not axes:
        shape = [1] * (rank if keepdim else 2 if x.is_csr else 1)
        total = x.moved(x.indices.new_zeros(len(shape), 1), values.sum(dtype=dtype).view(1), shape, x.is_coalesced)
        return total._replace(is_total=len(shape) == 1 and not keepdim)
    if dense_axes := [one - sparse + 1 for one in axes if one >= sparse]:
        values = values.sum(dense_axes, keepdim, dtype=dtype)
    kept = [one for one in range(sparse) if one not in axes]
    if keepdim or (x.is_csr and len(kept) < 2):
        kept = list(range(sparse))
    kept = kept or [0]
    indices = x.indices[kept] * x.indices.new_tensor([[one not in axes] for one in kept])
    shape = [*(1 if one in axes else x.shape[one] for one in kept), *values.shape[1:]]
    return x.moved(indices, values, shape).coalesced()._replace(is_coalesced=x.is_coalesced)
