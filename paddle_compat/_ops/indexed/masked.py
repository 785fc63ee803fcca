"""Elements that a mask picks."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._core import arrays, era, errors
from ..._core.tensor import describe
from ..._dispatch import Number, inplace, op
from .. import rules
from .._writing import scalar_for
from ..reductions import nonzero
from ._operands import same_dtype

__all__ = ["masked_fill", "masked_fill_", "masked_scatter", "masked_scatter_", "masked_select", "where", "where_"]


def _branch(value: Tensor | Number, device: torch.device) -> Tensor:
    if isinstance(value, Tensor):
        return value
    is_double = era.WHERE_SCALARS_ARE_64_BIT and isinstance(value, float)
    return arrays.from_data(value, torch.float64 if is_double else None, device)


@op(out=True, shape=rules.where)
def where(
    condition: Tensor, x: Tensor | Number | None = None, y: Tensor | Number | None = None, name: str | None = None
) -> Tensor | tuple[Tensor, ...]:
    """`x` where the condition holds and `y` elsewhere. With neither, the coordinates at which it holds."""
    if x is None and y is None:
        return nonzero.kernel(condition, as_tuple=True)
    if x is None or y is None:
        raise ValueError("where takes both x and y, or neither.")
    x, y = _branch(x, condition.device), _branch(y, condition.device)
    if condition.dtype is not torch.bool:
        if not era.WHERE_CASTS_CONDITION or condition.shape == x.shape == y.shape:
            raise ValueError(f"The condition must be a bool tensor, but got {describe(condition)}.")
        condition = condition.bool()
    if x.dtype is not y.dtype:  # Here a number or 0-D tensor has as much say in the dtype as any tensor.
        if not (x.is_complex() or y.is_complex() or (x.is_floating_point() and y.is_floating_point())):
            raise errors.invalid_type(f"Type promotion cannot mix {describe(x)} and {describe(y)}.", "Use astype.")
        common = torch.promote_types(x.dtype, y.dtype)
        x, y = x.to(common), y.to(common)
    return torch.where(condition, x, y)


@op(out=True, shape=rules.selection)
def masked_select(x: Tensor, mask: Tensor, name: str | None = None) -> Tensor:
    """The elements at which the mask holds, on one axis."""
    if mask.dtype is not torch.bool:
        raise errors.invalid_argument(f"The mask must be a bool tensor, but got {describe(mask)}.")
    # Not torch's masked_select, which saves x for backward.
    x, mask = torch.broadcast_tensors(x, mask)
    return x.flatten().index_select(0, mask.flatten().nonzero()[:, 0])


@op(shape=rules.broadcast)
def masked_fill(x: Tensor, mask: Tensor, value: Tensor | Number, name: str | None = None) -> Tensor:
    """`value` where the mask holds and `x` elsewhere."""
    return torch.where(mask.bool(), same_dtype(x, value) if isinstance(value, Tensor) else scalar_for(x, value), x)


@op(shape=rules.broadcast_pair)
def masked_scatter(x: Tensor, mask: Tensor, value: Tensor, name: str | None = None) -> Tensor:
    """A copy of `x` with the elements of `value`, in order, where the mask holds."""
    if value.dtype is not x.dtype or mask.dtype is not torch.bool:
        raise AssertionError(f"masked_scatter cannot write {describe(value)} into {describe(x)} by {describe(mask)}.")
    x, mask = torch.broadcast_tensors(x, mask)
    if mask.is_cpu and value.numel() < x.numel() and value.numel() < mask.count_nonzero():
        raise AssertionError(f"The mask picks more elements than {describe(value)} has.")
    return x.masked_scatter(mask, value)


masked_fill_ = inplace(masked_fill, reshapes=True)
masked_scatter_ = inplace(masked_scatter)
where_ = inplace(where, target=1)
