"""Reductions over runs of rows that share an id."""

from __future__ import annotations

from torch import Tensor

from ..._core import errors
from ..._core.tensor import describe
from ..._dispatch import op
from ..._ir.stand_ins import values_of
from .. import rules
from .._half import HALVES, in_float32
from .rows import reduce_rows

__all__ = ["segment_max", "segment_mean", "segment_min", "segment_sum"]


def _reduce(data: Tensor, segment_ids: Tensor, reduction: str) -> Tensor:
    if data.dtype in HALVES:
        return in_float32(_reduce, data, segment_ids, reduction)
    if segment_ids.is_floating_point() or data.ndim == 0 or segment_ids.numel() != len(data):
        raise errors.invalid_argument(
            f"{describe(data)} needs an integer id for each row, not {describe(segment_ids)}."
        )
    ids = segment_ids.flatten().long()
    known = values_of(ids)
    if (known.diff(prepend=known.new_zeros(1)) < 0).any():
        raise errors.invalid_argument("The segment ids should be sorted, and cannot be negative.")
    return reduce_rows(data, ids, int(known[-1]) + 1 if len(ids) else 0, reduction)


@op(method=False, shape=rules.segments)
def segment_sum(data: Tensor, segment_ids: Tensor, name: str | None = None) -> Tensor:
    """Row `i` is the sum of the rows whose id is `i`, or zeros if there are none. The ids must be sorted."""
    return _reduce(data, segment_ids, "sum")


@op(method=False, shape=rules.segments)
def segment_mean(data: Tensor, segment_ids: Tensor, name: str | None = None) -> Tensor:
    """Row `i` is the mean of the rows whose id is `i`, or zeros if there are none. The ids must be sorted."""
    return _reduce(data, segment_ids, "mean")


@op(method=False, shape=rules.segments)
def segment_min(data: Tensor, segment_ids: Tensor, name: str | None = None) -> Tensor:
    """Row `i` is the minimum of the rows whose id is `i`, or zeros if there are none. The ids must be sorted."""
    return _reduce(data, segment_ids, "min")


@op(method=False, shape=rules.segments)
def segment_max(data: Tensor, segment_ids: Tensor, name: str | None = None) -> Tensor:
    """Row `i` is the maximum of the rows whose id is `i`, or zeros if there are none. The ids must be sorted."""
    return _reduce(data, segment_ids, "max")
