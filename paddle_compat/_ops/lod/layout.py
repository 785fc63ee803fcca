"""Ops that move the rows of sequences about, or draw their borders anew."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ..._core import errors
from .._positions import spans
from .ragged import Items, Ragged
from .recording import Declared, level_of, lod_op, rows_of, same_as

__all__ = [
    "concat_items",
    "fill_for_sequences",
    "filter_by_instag",
    "lod_append",
    "lod_reset",
    "merge_lod_tensor",
    "sequence_concat",
    "sequence_count",
    "sequence_expand",
    "sequence_expand_as",
    "sequence_pad",
    "sequence_reshape",
    "sequence_reverse",
    "sequence_scatter",
    "sequence_slice",
    "sequence_unpad",
    "split_lod_tensor",
]


def check_items(x: Ragged, wanted: int) -> None:
    """Refuse another number of items."""
    if (count := len(x.lod[0]) - 1 if x.lod else len(x.values)) != wanted:
        raise errors.invalid_argument(f"The input must have {wanted} {'sequences' if x.lod else 'rows'}, not {count}.")


def _same_rows(x: Any, *_: Any) -> Declared:
    return rows_of(x, level_of(x))


@lod_op(_same_rows)
def sequence_expand(x: Items, y: Ragged, ref_level: int) -> Ragged:
    """Each sequence of `x`, or each row if it has none, as often as that level of `y` says."""
    if y.lod and not -1 <= ref_level < len(y.lod):
        raise errors.invalid_argument(f"ref_level is {ref_level}, but y has {len(y.lod)} levels of LoD.")
    if len(x.lod) > 1:  # A decoder's state gets these from `fc([state, words])`, where Paddle gives it no LoD.
        x = Ragged(x.values, [])
    repeats = y.level(ref_level).diff()
    if not len(repeats):
        return x
    check_items(x, len(repeats))
    return x.take(torch.repeat_interleave(repeats))


@lod_op(lambda x, y: rows_of(x, level_of(y)))
def sequence_expand_as(x: Tensor, y: Ragged) -> Ragged:
    """Each row of `x`, once for each row in the matching sequence of `y`."""
    check_items(Ragged(x, []), y.count)
    return y.holding(x.index_select(0, y.owners))


@lod_op(lambda parts: rows_of(parts[0], 1))
def sequence_concat(parts: Sequence[Ragged]) -> Ragged:
    """The first sequences of all parts as one, then the second ones, and so on."""
    if len({part.count for part in parts}) != 1:
        raise errors.invalid_argument(f"The inputs differ in their numbers of sequences: {[p.count for p in parts]}.")
    lengths = torch.stack([part.lengths for part in parts], 1)
    starts = lengths.flatten().cumsum(0).view_as(lengths) - lengths
    joined = parts[0].values.new_empty(sum(len(part.values) for part in parts), *parts[0].values.shape[1:])
    for part, own in zip(parts, starts.unbind(1)):
        joined.index_copy_(0, own.index_select(0, part.owners) + part.positions, part.values)
    return Ragged.with_lengths(joined, lengths.sum(1))


def _padded(x: Any, pad_value: Any, width: int | None) -> tuple[Declared, Declared]:
    return Declared([-1, width or -1, *x.shape[1:]], x.dtype), Declared([-1], "int64")


@lod_op(_padded)
def sequence_pad(x: Ragged, pad_value: Tensor, width: int | None) -> tuple[Tensor, Tensor]:
    """The sequences as `[batch, time, ...]`, and their lengths."""
    if width is not None and width < x.longest:
        raise errors.invalid_argument(f"maxlen is {width}, but the longest sequence has {x.longest} steps.")
    return x.padded(pad_value.detach(), width), x.lengths


@lod_op(lambda x, _: Declared([-1, *(x.shape[2:] or [1])], x.dtype, 1))
def sequence_unpad(x: Tensor, lengths: Tensor) -> Ragged:
    """The first `lengths` steps of each sample, as sequences."""
    return Ragged.unpadded(x if x.ndim > 2 else x[..., None], lengths)


@lod_op(same_as)
def sequence_reverse(x: Ragged) -> Ragged:
    """Each sequence backwards."""
    return x.holding(x.values.index_select(0, x.mirrored))


@lod_op(_same_rows)
def sequence_slice(x: Ragged, offsets: Tensor, lengths: Tensor) -> Ragged:
    """One stretch of each sequence."""
    offsets, lengths = offsets.flatten().long(), lengths.flatten().long()
    if {len(offsets), len(lengths)} != {x.count} or ((offsets < 0) | (offsets + lengths > x.lengths)).any():
        raise errors.invalid_argument(
            f"Cannot take {lengths.tolist()} steps from {offsets.tolist()} on, of sequences of {x.lengths.tolist()}."
        )
    return Ragged.with_lengths(x.values.index_select(0, spans(x.starts + offsets, lengths)[1]), lengths)


@lod_op(lambda x, width: Declared([-1, width], x.dtype, 1))
def sequence_reshape(x: Ragged, width: int) -> Ragged:
    """The numbers of each sequence in rows of another width."""
    numbers = x.lengths * x.values.shape[1]
    if (numbers % width).any():
        raise errors.invalid_argument(f"Sequences of {numbers.tolist()} numbers do not fill rows of {width}.")
    return Ragged.with_lengths(x.values.reshape(-1, width).clone(), numbers // width)


@lod_op(lambda x, *_: Declared(x.shape, x.dtype))
def sequence_scatter(x: Tensor, columns: Ragged, updates: Tensor) -> Tensor:
    """`x`, with each sequence of `updates` added to its row at the given columns."""
    check_items(columns, len(x))
    return x.index_put((columns.owners, columns.values.flatten().long()), updates.flatten(), accumulate=True)


def _checked_offsets(given: Ragged | Sequence[int], rows: int) -> list[int]:
    offsets = given.values.flatten().tolist() if isinstance(given, Ragged) else [int(offset) for offset in given]
    if len(offsets) < 2 or offsets[0] or offsets[-1] != rows or any(a > b for a, b in itertools.pairwise(offsets)):
        raise errors.invalid_argument(f"A LoD must be offsets that rise from 0 to {rows}, but is {offsets}.")
    return offsets


@lod_op(lambda x, source: Declared(x.shape, x.dtype, max(level_of(source), 1)))
def lod_reset(x: Tensor, source: Ragged | Sequence[int]) -> Ragged:
    """`x` with the LoD of `source`, or with its numbers as offsets if it has none."""
    if isinstance(source, Ragged) and source.lod:
        _checked_offsets(source.lod[-1], len(x))
        return source.holding(x.clone())
    return Ragged(x.clone(), [_checked_offsets(source, len(x))])


@lod_op(lambda x, _: Declared(x.shape, x.dtype, level_of(x) + 1))
def lod_append(x: Items, offsets: Items | Sequence[int]) -> Ragged:
    """`x` with one more level, as its innermost."""
    if isinstance(offsets, Ragged) and offsets.lod:
        raise errors.invalid_argument("lod_append takes a plain tensor of offsets, not one that has a LoD.")
    return Ragged(x.values.clone(), [*x.lod, _checked_offsets(offsets, len(x.values))])


@lod_op(lambda parts: _same_rows(parts[0]))
def concat_items(parts: Sequence[Items]) -> Ragged:
    """The items of all parts. They stay sequences if all have the same depth."""
    joined = Ragged.joined(parts)
    return joined if len({len(part.lod) for part in parts}) == 1 else Ragged(joined.values, [])


@lod_op(lambda x: Declared([1], "int64"), grad=False)
def sequence_count(x: Items) -> Tensor:
    """The number of innermost sequences, or of rows if there is no LoD."""
    return torch.tensor([x.count if x.lod else len(x.values)])


@lod_op(lambda x, level, shape, value, dtype: Declared([-1, *shape], dtype), grad=False)
def fill_for_sequences(x: Ragged, level: int, shape: Sequence[int], value: float, dtype: torch.dtype) -> Tensor:
    """One row full of `value` for each sequence at this level."""
    return x.values.new_full((len(x.level(level)) - 1, *shape), value, dtype=dtype)


@lod_op(lambda x, _: (_same_rows(x), _same_rows(x)))
def split_lod_tensor(x: Items, mask: Tensor) -> tuple[Ragged, Ragged]:
    """The items where the mask holds, and the others."""
    mask = mask.flatten().bool()
    check_items(x, len(mask))
    return x.take(mask.nonzero()[:, 0]), x.take((~mask).nonzero()[:, 0])


@lod_op(_same_rows)
def merge_lod_tensor(if_true: Items, if_false: Items, mask: Tensor) -> Ragged:
    """The inverse of `split_lod_tensor`."""
    mask = mask.flatten().bool()
    chosen = int(mask.sum())
    parts = [(part, count) for part, count in ((if_true, chosen), (if_false, len(mask) - chosen)) if count]
    for part, count in parts:
        check_items(part.first(count), count)
    order = (~mask).argsort(stable=True).argsort()
    return Ragged.joined([part.first(count) for part, count in parts] or [if_true]).take(order)


@lod_op(lambda x, *_: (rows_of(x, 1), Declared([-1, 1], "float32", 1)))
def filter_by_instag(x: Items, tags: Ragged, wanted: Tensor, is_lod: bool, filler: float) -> tuple[Ragged, Ragged]:
    """The items that have a wanted tag, and a weight of 1 for each. If none has, one row of `filler` of weight 0."""
    items = Ragged(x.values, [x.lod[0]] if is_lod else [])
    check_items(items, tags.count)
    kept = tags.sums(torch.isin(tags.values.flatten(), wanted).long()).nonzero()[:, 0]
    weights = x.values.new_full((max(len(kept), 1), 1), float(len(kept) > 0), dtype=torch.float32)
    singly = [list(range(len(weights) + 1))]
    found = items.take(kept) if len(kept) else Ragged(torch.full_like(x.values[:1], filler), [])
    return Ragged(found.values, found.lod or singly), Ragged(weights, singly)
