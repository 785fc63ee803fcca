"""Making sparse tensors, and changing their format."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ..._core import errors, mode
from ..._core.tensor import Tensor as PaddleTensor
from ..creation import to_tensor
from .entries import Entries, unravel
from .tensor import SparseTensor, shared, sparse_op

__all__ = ["coalesce", "is_same_shape", "mask_as", "sparse_coo_tensor", "sparse_csr_tensor"]


def _values(values: Any, dtype: Any, place: Any, stop_gradient: bool) -> Tensor:
    """As in Paddle, a Tensor that needs no conversion is shared, and its own `stop_gradient` is set."""
    if mode.current.static and not isinstance(values, PaddleTensor):
        raise errors.unimplemented("A static program cannot hold sparse tensors here.", "Use dynamic mode.")
    values = values if isinstance(values, PaddleTensor) else to_tensor(values, dtype, place)
    if place is not None:
        values = values.to(device=place)
    if dtype is not None:
        values = values.astype(dtype)
    values.stop_gradient = stop_gradient
    return shared(values._t)


def _positions(given: Any, what: str, rank: int, device: torch.device) -> Tensor:
    positions = (given if isinstance(given, PaddleTensor) else to_tensor(given))._t
    if positions.ndim != rank:
        raise ValueError(f"{what} must be {rank}-D, but has shape {list(positions.shape)}.")
    if positions.dtype not in (torch.int8, torch.int16, torch.int32, torch.int64):
        raise TypeError(f"{what} must hold integers, but holds {str(positions.dtype).removeprefix('torch.')}.")
    return positions.to(device)


def _checked_shape(indices: Tensor, values: Tensor, shape: Any) -> tuple[int, ...]:
    if values.ndim == 0 or len(values) != indices.shape[1]:
        raise ValueError(f"There are {indices.shape[1]} positions, but the values have shape {list(values.shape)}.")
    if (indices < 0).any():
        raise ValueError("The positions in a sparse tensor cannot be negative.")
    least = (*((indices.amax(1) + 1).tolist() if len(values) else [0] * len(indices)), *values.shape[1:])
    shape = least if shape is None else tuple(int(size) for size in shape)
    is_large_enough = len(shape) == len(least) and all(size >= needed for size, needed in zip(shape, least))
    if not is_large_enough or shape[len(indices) :] != values.shape[1:]:
        raise ValueError(f"These positions and values need the shape {list(least)} or more rows, not {list(shape)}.")
    return shape


def sparse_coo_tensor(
    indices: Any,
    values: Any,
    shape: Sequence[int] | None = None,
    dtype: Any = None,
    place: Any = None,
    stop_gradient: bool = True,
) -> PaddleTensor:
    """A sparse tensor with `values[i]` at `indices[:, i]`. The default shape is the smallest that holds them."""
    values = _values(values, dtype or None, place, stop_gradient)
    indices = _positions(indices, "indices", 2, values.device)
    shape = _checked_shape(indices, values, shape)
    return SparseTensor(Entries(indices.to(torch.int64, copy=True), values, shape, index_dtype=indices.dtype))


def sparse_csr_tensor(
    crows: Any,
    cols: Any,
    values: Any,
    shape: Sequence[int] | None = None,
    dtype: Any = None,
    place: Any = None,
    stop_gradient: bool = True,
) -> PaddleTensor:
    """A sparse matrix from compressed rows. For a batch, `crows`, `cols` and `values` each run on through it."""
    values = _values(values, dtype or None, place, stop_gradient)
    crows, cols = _positions(crows, "crows", 1, values.device), _positions(cols, "cols", 1, values.device)
    if shape is None:
        shape = [len(crows) - 1, int(cols.max()) + 1 if len(cols) else 0]
    if len(shape) not in (2, 3) or values.ndim != 1:
        raise ValueError(f"A CSR tensor is 2-D or 3-D with 1-D values, but the shape is {list(shape)}.")
    row_shape = [int(size) for size in shape[:-1]]
    matrices, rows = [1, *row_shape][-2:]
    if len(crows) != matrices * (rows + 1):
        raise ValueError(f"The shape {list(shape)} needs {matrices * (rows + 1)} crows, but there are {len(crows)}.")
    bounds = crows.long().reshape(matrices, rows + 1)
    counts = bounds.diff().flatten()
    if bounds[:, 0].any() or (counts < 0).any() or counts.sum() != len(cols):
        raise ValueError(f"crows must rise from 0 in each matrix, and count the {len(cols)} cols.")
    indices = torch.cat([unravel(torch.repeat_interleave(counts), row_shape), cols.long().unsqueeze(0)])
    return _keeping_gradient(Entries(indices, values, _checked_shape(indices, values, shape), True, False, cols.dtype))


def _keeping_gradient(x: Entries) -> PaddleTensor:
    """A new CSR tensor starts a graph in Paddle, so it has a `grad`. Here its source gets a gradient too."""
    tensor = SparseTensor(x)
    tensor.retain_grads()
    return tensor


@sparse_op
def dense_to_coo(x: Tensor, sparse_dim: int) -> Entries:
    if not 0 < sparse_dim <= x.ndim:
        raise errors.invalid_argument(f"sparse_dim must be in [1, {x.ndim}], but received {sparse_dim}.")
    is_stored = x.ne(0).flatten(sparse_dim).any(-1) if sparse_dim < x.ndim else x
    indices = is_stored.nonzero().T.contiguous()
    return Entries(indices, x[tuple(indices)], tuple(x.shape), is_coalesced=True)


def to_csr(x: PaddleTensor) -> PaddleTensor:
    """A COO tensor in CSR format."""
    entries = x._entries
    if len(entries.shape) not in (2, 3) or entries.values.ndim != 1:
        raise errors.invalid_argument(f"A CSR tensor has 2 or 3 axes, all sparse, but the shape is {list(x.shape)}.")
    return _keeping_gradient(entries.with_values(entries.values.clone()).coalesced()._replace(is_csr=True))


def coalesce(x: PaddleTensor, name: str | None = None) -> PaddleTensor:
    """A COO tensor sorted, with the values of a repeated position added up."""
    return x.coalesce()


def is_same_shape(x: PaddleTensor, y: PaddleTensor) -> bool:
    """Whether two tensors, sparse or dense, have one shape."""
    return x.is_same_shape(y)


@sparse_op
def mask_as(x: Tensor, mask: Entries, name: str | None = None) -> Entries:
    """The elements of a dense tensor at the positions that `mask` stores."""
    if tuple(x.shape) != mask.shape:
        raise errors.invalid_argument(f"x has shape {list(x.shape)}, but the mask has {list(mask.shape)}.")
    return mask.with_values(x[tuple(mask.indices)])
