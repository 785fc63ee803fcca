"""Ops that combine the rows of a sequence: all of them, or those in a sliding window."""

from __future__ import annotations

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import errors
from .._large import is_large
from ..graph.rows import reduce_rows
from ..spatial.patches import unfold
from .ragged import Ragged, per_row
from .recording import Declared, level_of, lod_op, rows_of, same_as

__all__ = ["im2sequence", "row_conv", "sequence_conv", "sequence_enumerate", "sequence_pool", "sequence_softmax"]

POOL_TYPES = ("average", "sum", "sqrt", "max", "last", "first")


def _maxima(x: Ragged) -> Tensor:
    """The first of equal maxima gets the whole gradient, as in Paddle; `scatter_reduce` would share it."""
    table, count = x.values.reshape(len(x.values), x.values.shape[1:].numel()), len(x.values)
    if table.dtype is torch.float32 and is_large(table) and count <= 2**24:
        # Passes by vectors, where `embedding_bag` takes one number at a time. Only that lets a NaN lose.
        tops = reduce_rows(table.detach(), x.owners, x.count, "max")
        if not tops.sum().isnan():
            if not (table.requires_grad and torch.is_grad_enabled()):
                return tops
            rows_left = torch.arange(count - 1, -1, -1, dtype=table.dtype, device=table.device)[:, None]
            marks = tops.index_select(0, x.owners).eq_(table.detach()).mul_(rows_left)
            return table.gather(0, (count - 1 - reduce_rows(marks, x.owners, x.count, "max")).long())
    return F.embedding_bag(torch.arange(count, device=table.device), table, x.starts, mode="max")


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
        pooled = _maxima(x).view(x.count, *x.values.shape[1:])
    else:
        rows = x.starts if pool_type == "first" else x.offsets[1:] - 1
        pooled = x.values.index_select(0, rows.clamp(0, len(x.values) - 1))
    return Ragged(pooled.masked_fill(lengths == 0, pad_value), x.lod[:-1])


@lod_op(same_as)
def sequence_softmax(x: Ragged) -> Ragged:
    """A softmax over each sequence of single numbers."""
    if x.values.numel() != len(x.values):
        raise errors.invalid_argument(f"sequence_softmax takes one number in a row, not {list(x.values.shape)}.")
    scores = x.values.flatten()
    tops = scores.new_full([x.count], -torch.inf).scatter_reduce_(0, x.owners, scores.detach(), "amax")
    powers = (scores - tops.index_select(0, x.owners)).exp_()
    return x.holding((powers / x.sums(powers).index_select(0, x.owners)).view_as(x.values))


def _spaced(x: Ragged, start: int, size: int, fill: float | Tensor = 0) -> tuple[Tensor, Tensor]:
    """The rows with so much room between sequences that no window meets two, and where each row's window starts.

    The room holds `fill`: a number, or the rows that come before a sequence and then those after it.
    """
    before, device = max(-start, 0), x.values.device
    room = before + max(start + size - 1, 0)
    shape = (len(x.values) + x.count * room, *x.values.shape[1:])
    if isinstance(fill, Tensor):
        steps, firsts = torch.arange(room, device=device), x.starts + torch.arange(x.count, device=device) * room
        gaps = firsts[:, None] + steps + x.lengths[:, None] * (steps >= before)
        spaced = x.values.new_zeros(shape).index_put_((gaps,), fill[:room])
    else:
        spaced = x.values.new_full(shape, fill)
    places = torch.arange(before, before + len(x.values), device=device).add_(x.owners, alpha=room)
    return spaced.index_copy_(0, places, x.values), places + start


@lod_op(lambda x, weight, *_: Declared([x.shape[0], weight.shape[1]], x.dtype, level_of(x)))
def sequence_conv(x: Ragged, weight: Tensor, start: int, size: int, padding: Tensor | float = 0) -> Ragged:
    """Each row's window of `size` rows from `start` steps after it, flattened and multiplied by `weight`."""
    spaced, firsts = _spaced(x, start, size, padding)
    rows = firsts[:, None] + torch.arange(size, device=firsts.device)
    return x.holding(spaced.index_select(0, rows.flatten()).unflatten(0, rows.shape).flatten(1) @ weight)


@lod_op(same_as)
def row_conv(x: Ragged, weight: Tensor) -> Ragged:
    """Each row and those after it, summed with one weight for each step and feature."""
    spaced, firsts = _spaced(x, 0, len(weight))
    if not len(firsts):
        return x.holding(x.values * weight[0])
    # As one image with its channels last, which is how the rows lie. oneDNN convolves one row of pixels twice as
    # quickly as one column, but takes four times as long over the weight's gradient.
    axis = int(weight.requires_grad and torch.is_grad_enabled())
    image, filters = spaced.unsqueeze(axis)[None].permute(0, 3, 1, 2), weight.T[:, None].unsqueeze(2 + axis)
    sums = F.conv2d(image, filters, groups=weight.shape[1])
    return x.holding(sums.permute(0, 2, 3, 1).flatten(0, 2).index_select(0, firsts))


@lod_op(lambda x, size, _: Declared([x.shape[0], size], x.dtype, level_of(x)), grad=False)
def sequence_enumerate(x: Ragged, size: int, pad_value: int) -> Ragged:
    """Each id with those that follow it."""
    columns, lasts = [x.values.reshape(len(x.values))], x.offsets[1:] - 1
    for _ in range(size - 1):
        following = columns[-1].roll(-1)
        columns.append(following.index_fill_(0, lasts, pad_value) if len(following) else following)
    return x.holding(torch.stack(columns, 1))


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

    (top, left, bottom, right), sizes = paddings, torch.tensor(x.shape[2:], device=x.device)
    if len(x) == 1:  # Paddle ignores the size of a single image.
        real_sizes = None
    real = sizes[None] if real_sizes is None else -(-real_sizes.long() // sizes.new_tensor(shrinkage))
    taller, wider = (real.amax(0) - sizes).clamp(min=0).tolist()  # Paddle reads zeros beyond the image.
    patches = unfold.kernel(F.pad(x, (left, right + wider, top, bottom + taller)), kernel, strides).mT
    everything = Ragged.with_lengths(patches.flatten(0, 1), [patches.shape[1]] * len(x))
    if real_sizes is None:
        return everything
    full, used = grid(sizes.maximum(real.amax(0))), grid(real)
    cells = torch.stack([everything.positions // full[1], everything.positions % full[1]], 1)
    return everything.where((cells < used[everything.owners]).all(1))
