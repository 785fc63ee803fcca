"""From samples to a batch."""

from __future__ import annotations

import numbers
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import torch

from .._core.tensor import Tensor, wrap

__all__ = ["default_collate_fn", "default_convert_fn"]


def default_collate_fn(batch: Sequence[Any]) -> Any:
    """Stack the samples' arrays, tensors and numbers field by field. Strings stay lists."""
    sample = batch[0]
    if isinstance(sample, np.ndarray):
        return np.stack(batch)
    if isinstance(sample, Tensor):
        return wrap(torch.stack([tensor._t for tensor in batch]))
    if isinstance(sample, (numbers.Number, np.bool_)):
        return np.array(batch)
    if isinstance(sample, (str, bytes)):
        return list(batch)
    if isinstance(sample, Mapping):
        return {key: default_collate_fn([one[key] for one in batch]) for key in sample}
    if isinstance(sample, Sequence):
        if any(len(one) != len(sample) for one in batch):
            raise RuntimeError(f"The samples of a batch must have as many fields, but have {list(map(len, batch))}")
        return [default_collate_fn(field) for field in zip(*batch)]
    raise TypeError(f"A sample holds tensors, arrays, numbers, strings, dicts and lists, but not {type(sample)}")


def default_convert_fn(batch: Any) -> Any:
    """A sample that is not batched, with its sequences as lists."""
    return each_field(lambda field: field, batch)


def each_field(change: Callable[[Any], Any], batch: Any) -> Any:
    """The batch with `change` applied to each field. As in Paddle, tuples become lists, and mappings dicts."""
    if isinstance(batch, Mapping):
        return {key: each_field(change, field) for key, field in batch.items()}
    if isinstance(batch, (list, tuple)):
        return [each_field(change, field) for field in batch]
    return change(batch)
