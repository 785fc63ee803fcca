"""Ops that combine the rows of a sequence: all of them, or those in a sliding window."""

from __future__ import annotations

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import errors
from ..spatial.patches import unfold
from .ragged import Ragged, per_row
from .recording import Declared, level_of, lod_op, rows_of, same_as

__all__ = ["im2sequence", "row_conv", "sequence_conv", "sequence_enumerate", "sequence_pool", "sequence_softmax"]

POOL_TYPES = ("average", "sum", "sqrt", "max", "last", "first")


def _maxima(x: Ragged) -> Tensor:
    """The first of equal maxima gets the whole gradient, as in Paddle; `scatter_reduce` would share it."""
    rows = torch.arange(len(x.values), device=x.values.device)
    table = x.values.reshape(len(rows), x.values.shape[1:].numel())
    return F.embedding_bag(rows, table, x.starts, mode="max").view(x.count, *x.values.shape[1:])


@lod_op(lambda x, *_: rows_of(x, level_of(x) - 1))
def sequence_pool(x: Ragged, pool_type: str, pad_value: float) -> Ragged:
    """One row for each sequence, which is `pad_value` for an empty one."""
    lengths = per_row(x.lengths, x.values)
    if pool_type in ("average", "sum", "sqrt") or not len(x.values):
        pooled = x.sums(x.values)
        if pool_type != "sum":
            divisors = lengths.clamp(min=1).to(pooled)
            pooled = pooled / (divisors.sqrt() if pool_type == "sqrt" else divisors)
    elif pool_type == "max":
        pooled = _maxima(x)
    else:
        rows = x.starts if pool_type == "first" else x.offsets[1:] - 1
        pooled = x.values.index_select(0, rows.clamp(0, len(x.values) - 1))
    return Ragged(pooled.masked_fill(lengths == 0, pad_value), x.lod[:-1])


@lod_op(same_as)
def sequence_softmax(x: Ragged) -> Ragged:
    """A softmax over each sequence of single numbers."""
    if x.values.numel() != len(x.values):
        raise errors.invalid_argument(f"sequence_softmax takes one number in a row, not {list(x.values.shape)}.")
    powers = (x.values - _maxima(x).detach()[x.owners]).exp()
    return x.holding(powers / x.sums(powers).index_select(0, x.owners))


def _windows(x: Ragged, start: int, size: int, fill: float = 0) -> Tensor:
    """`[rows, size, ...]`: the rows from `start` steps after each one. Those outside its sequence are `fill`."""
    shifts = torch.arange(start, start + size, device=x.values.device)
    positions = x.positions[:, None] + shifts
    is_inside = (positions >= 0) & (positions < x.lengths[x.owners, None])
    rows = torch.where(is_inside, x.starts[x.owners, None] + positions, len(x.values))
    table = torch.cat([x.values, x.values.new_full((1, *x.values.shape[1:]), fill)])
    return table.index_select(0, rows.flatten()).unflatten(0, rows.shape)


@lod_op(lambda x, weight, *_: Declared([x.shape[0], weight.shape[1]], x.dtype, level_of(x)))
def sequence_conv(x: Ragged, weight: Tensor, start: int, size: int) -> Ragged:
    """Each row's window, flattened and multiplied by `weight`."""
    return x.holding(_windows(x, start, size).flatten(1) @ weight)


@lod_op(same_as)
def row_conv(x: Ragged, weight: Tensor) -> Ragged:
    """Each row and those after it, summed with one weight for each step and feature."""
    return x.holding((_windows(x, 0, len(weight)) * weight).sum(1))


@lod_op(lambda x, size, _: Declared([x.shape[0], size], x.dtype, level_of(x)), grad=False)
def sequence_enumerate(x: Ragged, size: int, pad_value: int) -> Ragged:
    """Each id with those that follow it."""
    return x.holding(_windows(x, 0, size, pad_value).reshape(len(x.values), size))


@lod_op(lambda x, sizes, kernel, *_: Declared([-1, max(x.shape[1] * kernel[0] * kernel[1], -1)], x.dtype, 1))
def im2sequence(
    x: Tensor,
    real_sizes: Tensor | None,
    kernel: Sequence[int],
    strides: Sequence[int],
    paddings: Sequence[int],
    shrinkage: Sequence[int],
) -> Ragged:
    """Each image as the sequence of its patches. With `real_sizes`, only those within `real_sizes / shrinkage`."""

    def grid(sizes: Tensor) -> Tensor:
        margins = sizes.new_tensor(paddings).view(2, 2).sum(0)
        return (sizes + margins - sizes.new_tensor(kernel)) // sizes.new_tensor(strides) + 1

    top, left, bottom, right = paddings
    patches = unfold.kernel(F.pad(x, (left, right, top, bottom)), kernel, strides).mT
    full = grid(torch.tensor(x.shape[2:], device=x.device))
    everything = Ragged.with_lengths(patches.flatten(0, 1), [patches.shape[1]] * len(x))
    if real_sizes is None or len(x) == 1:  # Paddle ignores the size of a single image.
        return everything
    used = grid(-(-real_sizes.long() // full.new_tensor(shrinkage)))
    if (used > full).any():
        raise errors.invalid_argument(f"The real sizes {real_sizes.tolist()} exceed the images {list(x.shape)}.")
    cells = torch.stack([everything.positions // full[1], everything.positions % full[1]], 1)
    return everything.where((cells < used[everything.owners]).all(1))
