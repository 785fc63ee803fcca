"""A torch tensor together with the offsets of the sequences in its rows."""

from __future__ import annotations

import dataclasses
import functools
import itertools
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import errors
from ..._core.tensor import Tensor as PaddleTensor
from ..._core.tensor import wrap
from ..._ir.scope import Lod
from .._large import is_large
from .._positions import spans


def offsets_of(lengths: Tensor | Sequence[int]) -> list[int]:
    """Where each sequence starts, and where the last ends."""
    return [
        0,
        *(lengths.flatten().cumsum(0).tolist() if isinstance(lengths, Tensor) else itertools.accumulate(lengths)),
    ]


def per_row(numbers: Tensor, like: Tensor) -> Tensor:
    """The numbers with axes of length 1 added, so that they broadcast over the later axes of `like`."""
    return numbers.reshape(*numbers.shape, *[1] * (like.ndim - numbers.ndim))


class _Sums(torch.autograd.Function):
    """`embedding_bag` adds twice as quickly as `index_add`, but its own backward sorts the rows."""

    @staticmethod
    def forward(ctx: Any, values: Tensor, x: Ragged) -> Tensor:
        ctx.lengths, rows = x.lengths, torch.arange(len(values), device=values.device)
        sums = F.embedding_bag(rows, values.detach().reshape(len(rows), -1), x.starts, mode="sum")
        return sums.view(x.count, *values.shape[1:]).clone()

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return gradients[0].contiguous().repeat_interleave(ctx.lengths, 0), None


@dataclasses.dataclass(frozen=True)
class Ragged:
    """A "sequence" is one of the innermost level. An "item" is one of the outermost, or a row if there is no LoD."""

    values: Tensor
    lod: Lod

    @classmethod
    def of(cls, tensor: PaddleTensor) -> Ragged:
        return cls(tensor._t, getattr(tensor, "_lod", []))

    @classmethod
    def with_lengths(cls, values: Tensor, lengths: Tensor | Sequence[int]) -> Ragged:
        return cls(values, [offsets_of(lengths)])

    @classmethod
    def from_sequences(cls, sequences: Sequence[Tensor]) -> Ragged:
        return cls.with_lengths(torch.cat(list(sequences)), [len(rows) for rows in sequences])

    @classmethod
    def unpadded(cls, padded: Tensor, lengths: Tensor) -> Ragged:
        """The first `lengths` steps of each sample of `[batch, time, ...]`."""
        lengths = lengths.flatten().to(padded.device)
        if padded.ndim < 2 or len(lengths) != len(padded) or ((lengths < 0) | (lengths > padded.shape[1])).any():
            raise errors.invalid_argument(f"The lengths {lengths.tolist()} do not fit a batch of {list(padded.shape)}.")
        rows = spans(torch.arange(len(padded), device=padded.device) * padded.shape[1], lengths.long())[1]
        return cls.with_lengths(padded.flatten(0, 1).index_select(0, rows), lengths)

    @classmethod
    def joined(cls, parts: Sequence[Ragged]) -> Ragged:
        """The items of all parts, in order."""
        levels = zip(*(part.lod for part in parts))
        lod = [offsets_of([b - a for one in level for a, b in itertools.pairwise(one)]) for level in levels]
        return cls(torch.cat([part.values for part in parts]), lod)

    def wrapped(self) -> PaddleTensor:
        tensor = wrap(self.values)
        if self.lod:
            vars(tensor)["_lod"] = self.lod
        return tensor

    def holding(self, values: Tensor) -> Ragged:
        """Other rows in the same sequences."""
        return Ragged(values, self.lod)

    def level(self, number: int) -> Tensor:
        """The offsets of one level."""
        if not self.lod:
            raise errors.invalid_argument(
                f"This op takes sequences, but its input of shape {list(self.values.shape)} has no LoD.",
                "Declare the data with lod_level=1, and feed it through DataFeeder or create_lod_tensor.",
            )
        if self.lod[-1][-1] != len(self.values):
            raise errors.invalid_argument(f"The LoD covers {self.lod[-1][-1]} rows, but there are {len(self.values)}.")
        offsets = np.fromiter(self.lod[number], np.int64)  # torch takes eight times as long to read a list.
        if offsets[0] or (offsets[1:] < offsets[:-1]).any():
            raise errors.invalid_argument(f"A LoD must be offsets that rise from 0, but is {offsets}.")
        return torch.from_numpy(offsets).to(self.values.device)

    @functools.cached_property
    def offsets(self) -> Tensor:
        return self.level(-1)

    @property
    def starts(self) -> Tensor:
        return self.offsets[:-1]

    @functools.cached_property
    def lengths(self) -> Tensor:
        return self.offsets.diff()

    @property
    def count(self) -> int:
        """The number of sequences."""
        return len(self.lengths)

    @property
    def longest(self) -> int:
        return int(self.lengths.max()) if self.count else 0

    @functools.cached_property
    def owners(self) -> Tensor:
        """The number of each row's sequence."""
        return torch.repeat_interleave(self.lengths, output_size=len(self.values))

    @functools.cached_property
    def positions(self) -> Tensor:
        """Each row's position in its sequence."""
        return torch.arange(len(self.values), device=self.values.device) - self.starts.index_select(0, self.owners)

    @functools.cached_property
    def mirrored(self) -> Tensor:
        """For each row, the one that is as far from the other end of its sequence."""
        rows = torch.arange(len(self.values), device=self.values.device)
        return (self.starts + self.offsets[1:] - 1).index_select(0, self.owners) - rows

    def sums(self, values: Tensor) -> Tensor:
        """The sum of each sequence's rows of `values`."""
        if values.dtype is torch.float32 and is_large(values, 1 << 14):
            return _Sums.apply(values, self)
        return values.new_zeros(self.count, *values.shape[1:]).index_add(0, self.owners, values)

    def padded(self, fill: Tensor | float = 0, width: int | None = None) -> Tensor:
        """The sequences as `[batch, time, ...]`."""
        shape = (self.count, self.longest if width is None else width, *self.values.shape[1:])
        blank = torch.as_tensor(fill).to(self.values).expand(shape)
        return blank.index_put((self.owners, self.positions), self.values)

    def where(self, kept: Tensor) -> Ragged:
        """The sequences with only some of their rows."""
        return Ragged(self.values[kept], [*self.lod[:-1], offsets_of(self.sums(kept.long()))])

    def take(self, items: Tensor) -> Ragged:
        """These items, in this order."""
        lod = []
        for number in range(len(self.lod)):
            offsets = self.level(number)
            lengths = offsets.diff().index_select(0, items)
            lod.append(offsets_of(lengths))
            items = spans(offsets.index_select(0, items), lengths)[1]
        return Ragged(self.values.index_select(0, items), lod)

    def first(self, items: int) -> Ragged:
        """So many items from the front."""
        lod = []
        for level in self.lod:
            lod.append(level[: items + 1])
            items = lod[-1][-1]
        return Ragged(self.values if items == len(self.values) else self.values[:items], lod)


# For an argument that is as often without a LoD as with one.
Items: TypeAlias = Ragged


class Steps:
    """The order in which a loop over time visits sequences: the longest come first, so a batch only ever shrinks."""

    def __init__(self, offsets: Tensor, reverse: bool = False) -> None:
        lengths = offsets.diff()
        self.order = lengths.argsort(descending=True, stable=True)
        sizes = len(lengths) - lengths.bincount().cumsum(0)[:-1]
        self.sizes: list[int] = sizes.tolist()
        rows = torch.arange(sum(self.sizes), device=offsets.device)
        owners = torch.repeat_interleave(lengths, output_size=len(rows))
        times = (rows - (offsets[1:] - 1 if reverse else offsets).index_select(0, owners)).abs_()
        # What each step visits, one step after another, and the order that undoes that.
        self.restore = (sizes.cumsum(0) - sizes).index_select(0, times) + self.order.argsort().index_select(0, owners)
        self.visits = torch.empty_like(rows).scatter_(0, self.restore, rows)

    def split(self, values: Tensor) -> Sequence[Tensor]:
        """The rows of each step."""
        return values.index_select(0, self.visits).split(self.sizes)

    def join(self, steps: Sequence[Tensor]) -> Tensor:
        """The inverse of `split`."""
        return torch.cat(list(steps)).index_select(0, self.restore)
