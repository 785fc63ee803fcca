"""Values to feed that hold sequences of different lengths."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._core import errors
from .._ir.scope import DenseTensor

__all__ = ["create_lod_tensor", "create_random_int_lodtensor"]


def holding(array: Any, lengths: Sequence[Sequence[int]], place: Any) -> DenseTensor:
    """A copy of the array, whose rows are sequences of these lengths."""
    tensor = DenseTensor()
    tensor.set(array, place)
    tensor.set_recursive_sequence_lengths(lengths)
    if lengths and not tensor.has_valid_recursive_sequence_lengths():
        raise errors.invalid_argument(f"The sequence lengths {lengths} do not add up to {tensor.shape()[0]} rows.")
    return tensor


def unnested(sequences: Sequence[Any], levels: int) -> tuple[Sequence[Any], list[list[int]]]:
    """The items that lie `levels` deep in the sequences, and the lengths at each level."""
    lengths = []
    for _ in range(levels):
        lengths.append([len(sequence) for sequence in sequences])
        sequences = [item for sequence in sequences for item in sequence]
    return sequences, lengths


def create_lod_tensor(data: Any, recursive_seq_lens: Sequence[Sequence[int]], place: Any) -> DenseTensor:
    """Sequences of these lengths, from an array of their rows, or from nested lists, which gain a last axis of 1."""
    if isinstance(data, list):
        items, lengths = unnested(data, len(recursive_seq_lens))
        if lengths != [list(level) for level in recursive_seq_lens]:
            raise AssertionError(f"The lists have the lengths {lengths}, not {recursive_seq_lens}.")
        data = np.array(items)[..., None]
    elif not isinstance(data, (np.ndarray, DenseTensor)):
        raise TypeError(f"data must be an array, a list or a LoDTensor, but received {type(data).__name__}")
    return holding(data, recursive_seq_lens, place)


def create_random_int_lodtensor(
    recursive_seq_lens: Sequence[Sequence[int]], base_shape: Sequence[int], place: Any, low: int, high: int
) -> DenseTensor:
    """Sequences whose rows have `base_shape`, and hold integers from `low` to `high` that NumPy draws."""
    values = np.random.randint(low, high + 1, [sum(recursive_seq_lens[-1]), *base_shape]).astype("int64")
    return holding(values, recursive_seq_lens, place)
