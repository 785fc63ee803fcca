"""What sparse kernels work on: coordinates and values, as two dense torch tensors.

torch's sparse tensors cannot stand in. They have no batched CSR whose matrices differ in their number of entries, no
int32 COO, and no gradient for values that are unsorted or repeated. Paddle has all three.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from ..._core import errors
from .._large import is_large
from ..graph.edges import RADIX_SORT_FROM
from ..graph.rows import reduce_rows


class Entries(NamedTuple):
    """A sparse tensor. One in CSR format is held as coordinates too, in the order of its rows."""

    indices: Tensor  # int64, [sparse axes, entries]
    values: Tensor  # [entries, *dense axes]
    shape: tuple[int, ...]
    is_csr: bool = False
    is_coalesced: bool = False  # known to be sorted and free of repeats
    index_dtype: torch.dtype = torch.int64
    is_total: bool = False  # Paddle shows the sum of all elements without the axis of entries.

    @property
    def sparse_shape(self) -> tuple[int, ...]:
        return self.shape[: len(self.indices)]

    def keys(self) -> Tensor:
        """Each entry's position in the flattened sparse axes."""
        return ravel(self.indices, self.sparse_shape)

    def with_values(self, values: Tensor) -> Entries:
        return self._replace(values=values)

    def moved(self, indices: Tensor, values: Tensor, shape: Sequence[int], is_coalesced: bool = False) -> Entries:
        """Other entries in the same format."""
        return Entries(indices, values, tuple(shape), self.is_csr, is_coalesced, self.index_dtype)

    def coalesced(self) -> Entries:
        """Sorted, with the values of a repeated position added up."""
        if self.is_coalesced:
            return self
        keys = self.keys()
        if (keys[1:] > keys[:-1]).all():
            return self._replace(values=self.values.clone(), is_coalesced=True)
        keys, slots = distinct(keys)
        values = reduce_rows(self.values, slots, len(keys), "sum")
        return self.moved(unravel(keys, self.sparse_shape), values, self.shape, True)

    def in_order(self) -> Entries:
        """`coalesced`, for entries that are known to have no repeats."""
        order = _quick_to_sort(self.keys()).argsort(stable=True)[: len(self.values)]
        indices = torch.stack([along.index_select(0, order) for along in self.indices])
        return self.moved(indices, self.values.index_select(0, order), self.shape, True)

    def at(self, keys: Tensor) -> Tensor:
        """The values at flat positions, with zeros where nothing is stored."""
        own = self.coalesced()
        slots, is_stored = find(own.keys(), keys)
        padded = torch.cat([own.values, own.values.new_zeros(1, *own.values.shape[1:])])
        return padded[slots.where(is_stored, len(own.values))]

    def dense(self) -> Tensor:
        """Every element. Of the values of a repeated position, Paddle shows the last and gives each the gradient."""
        keys, values = self.keys(), self.values
        if not (self.is_coalesced or (keys[1:] > keys[:-1]).all()):
            ordered, order = keys.sort(stable=True)
            last = order[torch.searchsorted(ordered, keys, right=True) - 1]
            values = values.clone()
            values.detach().copy_(self.values.detach()[last])
        flat = values.new_zeros(math.prod(self.sparse_shape), *values.shape[1:])
        return flat.index_put_((keys,), values).view(self.shape)


def distinct(keys: Tensor) -> tuple[Tensor, Tensor]:
    """The keys sorted and without repeats, and where each went. They often come sorted."""
    if not (keys[1:] < keys[:-1]).any():
        return keys.unique_consecutive(return_inverse=True)
    found, slots = _quick_to_sort(keys).unique(return_inverse=True)
    return found.long(), slots[: len(keys)]


def _quick_to_sort(keys: Tensor) -> Tensor:
    """The keys, and perhaps repeats of the greatest after them."""
    if is_large(keys, RADIX_SORT_FROM // 3) and len(keys) < RADIX_SORT_FROM and (most := int(keys.max())) < 2**31:
        return torch.constant_pad_nd(keys.int(), (0, RADIX_SORT_FROM - len(keys)), most)
    return keys


def _strides(sizes: Sequence[int]) -> list[int]:
    if math.prod(sizes) >= 2**63:
        raise errors.unimplemented(f"Sparse axes of sizes {list(sizes)} have too many positions to count in int64.")
    return [max(math.prod(sizes[axis + 1 :]), 1) for axis in range(len(sizes))]


def ravel(indices: Tensor, sizes: Sequence[int]) -> Tensor:
    """Flat positions from coordinates."""
    keys = indices[-1].clone() if len(indices) else indices.new_zeros(indices.shape[1])
    for along, stride in zip(indices[:-1], _strides(sizes)[:-1], strict=True):
        keys.add_(along, alpha=stride)
    return keys


def unravel(keys: Tensor, sizes: Sequence[int]) -> Tensor:
    """Coordinates from flat positions."""
    indices = keys.repeat(len(sizes), 1)
    for along, stride in zip(indices[:-1], _strides(sizes)):  # The last row keeps the remainder.
        torch.div(indices[-1], stride, rounding_mode="trunc", out=along)
        indices[-1].sub_(along, alpha=stride)
    return indices


def find(ordered: Tensor, keys: Tensor) -> tuple[Tensor, Tensor]:
    """Where each key is in a sorted vector, and whether it is there at all."""
    slots = torch.searchsorted(ordered, keys)
    return slots, torch.constant_pad_nd(ordered, (0, 1), -1)[slots] == keys
