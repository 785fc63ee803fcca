"""Slices and elements that an index picks."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor

from ..._core import errors
from ..._core.tensor import describe
from ..._dispatch import op
from .. import rules
from .._positions import positions
from ..manipulation.joining import of_one_dtype
from ._operands import as_vector, axis_size, flat_positions
from ._spellings import axis_first, or_with_dim, out_at
from .along_axis import gather_with_dim

__all__ = ["gather", "gather_nd", "index_select", "multiplex", "shard_index", "take"]


@or_with_dim(gather_with_dim)
@op(method=False, out=True, respell=out_at(4), shape=rules.gather, moves=True)
def gather(
    x: Tensor, index: Tensor, axis: int | None = None, name: str | None = None, out: Tensor | None = None
) -> Tensor:
    """The slices at `index` along an axis, which a 0-D index drops. `gather(x, dim, index)` is torch's instead."""
    axis = axis or 0
    slices = x.index_select(axis, positions(as_vector(index), axis_size(x, axis), errors.out_of_range))
    return slices if index.ndim else slices.squeeze(axis)


@op(out=True, respell=axis_first("index"), shape=rules.select, moves=True)
def index_select(x: Tensor, index: Tensor, axis: int = 0, name: str | None = None) -> Tensor:
    """The slices at `index` along an axis."""
    return x.index_select(axis, positions(as_vector(index), axis_size(x, axis)))


@op(shape=rules.gather_nd)
def gather_nd(x: Tensor, index: Tensor, name: str | None = None) -> Tensor:
    """The slices or elements at the coordinates that lie along the last axis of `index`."""
    rows, flat = flat_positions(x, index, errors.invalid_argument)
    return rows.index_select(0, flat).reshape(index.shape[:-1] + rows.shape[1:])


@op(shape=lambda index: index)
def take(x: Tensor, index: Tensor, mode: str = "raise", name: str | None = None) -> Tensor:
    """The elements at flat positions. Those out of range are refused, wrapped round ("wrap") or clipped ("clip")."""
    if mode not in ("raise", "wrap", "clip"):
        raise ValueError(f"mode must be 'raise', 'wrap' or 'clip', but is {mode!r}.")
    if index.dtype not in (torch.int32, torch.int64):
        raise TypeError(f"The index must be int32 or int64, but got {describe(index)}.")
    if mode != "raise":
        index = index.remainder(x.numel()) if mode == "wrap" else index.clamp(0, x.numel() - 1)
    return x.reshape(-1).index_select(0, positions(index, x.numel()).reshape(-1)).reshape(index.shape)


@op(shape=rules.multiplex)
def multiplex(inputs: Sequence[Tensor], index: Tensor, name: str | None = None) -> Tensor:
    """Row `i` of the result is row `i` of `inputs[index[i]]`."""
    if index.shape[1:] != (1,):
        raise errors.precondition_not_met(f"The index must be a column, but got {describe(index)}.")
    if len({tensor.shape for tensor in inputs}) != 1:
        raise errors.precondition_not_met("The inputs of multiplex must have one shape.")
    count, chosen = index.shape[0], positions(index, len(inputs), errors.precondition_not_met).flatten()
    rows = torch.cat([tensor.narrow(0, 0, count) for tensor in of_one_dtype(inputs)])
    return rows.index_select(0, chosen * count + torch.arange(count, device=chosen.device))


@op(grad=False, shape=rules.signature("... 1 -> ... 1"))
def shard_index(input: Tensor, index_num: int, nshards: int, shard_id: int, ignore_value: int = -1) -> Tensor:
    """Each index counted from the start of one of `nshards` equal shards, or `ignore_value` if it is in another."""
    if not 0 <= shard_id < nshards or input.ndim < 2 or input.shape[-1] != 1:
        raise errors.invalid_argument(f"shard_index cannot take shard {shard_id} of {nshards} from {describe(input)}.")
    positions(input, index_num)
    size = -(-index_num // nshards)
    return torch.where(input // size == shard_id, input % size, ignore_value)
