"""One tensor from several."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor

from ..._core import era, errors
from ..._core.tensor import describe
from ..._core.torch_private import surely
from ..._dispatch import op
from ..._dispatch.decorator import Args, Kwargs
from .. import rules

__all__ = ["cat", "column_stack", "concat", "concatenate", "dstack", "hstack", "row_stack", "stack", "vstack"]


def of_one_dtype(tensors: Sequence[Tensor]) -> list[Tensor]:
    """The tensors, which torch would promote and Paddle refuses to."""
    if len({tensor.dtype for tensor in tensors}) != 1:
        shown = ", ".join(map(describe, tensors[:8]))
        raise errors.invalid_argument(f"The list must hold one or more tensors of one dtype, but got [{shown}].")
    return list(tensors)


def _without_misfits(tensors: Sequence[Tensor], axis: int) -> list[Tensor]:
    """Leave out empty tensors of another dtype or shape, such as the `[]` that a script starts collecting from."""

    def kind(tensor: Tensor) -> tuple[object, ...]:
        along = axis % max(tensor.ndim, 1)
        return tensor.dtype, tensor.ndim, tensor.shape[:along], tensor.shape[along + 1 :]

    model = next((tensor for tensor in tensors if tensor.numel()), tensors[0])
    kept = [tensor for tensor in tensors if tensor.numel() or kind(tensor) == kind(model)]
    if len(kept) < len(tensors) and not (era.CONCAT_SKIPS_EMPTY and model.numel()):
        raise errors.invalid_argument(f"concat cannot join {', '.join(map(describe, tensors[:8]))} on axis {axis}.")
    return kept


@op(out=True, aliases={"tensors": "x"}, shape=rules.concat, moves=True)
def concat(x: Sequence[Tensor], axis: int = 0, name: str | None = None) -> Tensor:
    """Join tensors along an axis that they have."""
    if era.CONCAT_TAKES_SCALARS and not all(map(Tensor.dim, x)):
        x = [torch.atleast_1d(part) for part in x]
    if any(surely(part.numel() == 0) for part in x):
        x = _without_misfits(x, axis)
        if era.EMPTY_PARTS_GET_NO_GRADIENT:
            x = [part if part.numel() else part.detach() for part in x]
    return torch.cat(of_one_dtype(x), axis)


@op(out=True, aliases={"tensors": "x"}, shape=rules.stack, moves=True)
def stack(x: Sequence[Tensor], axis: int = 0, name: str | None = None) -> Tensor:
    """Join tensors of one shape along a new axis."""
    return torch.stack(of_one_dtype(x), axis)


def _from_iterable(args: Args, kwargs: Kwargs) -> tuple[Args, Kwargs]:
    """NumPy's stacks take anything that yields tensors: a generator, or a tensor's rows."""
    return ((list(args[0]), *args[1:]) if args else args), kwargs


@op(method=False, respell=_from_iterable, shape=rules.hstack)
def hstack(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """Join along the second axis, or vectors end to end."""
    return concat.kernel(torch.atleast_1d(x), 1 if x[0].ndim > 1 else 0)


@op(method=False, respell=_from_iterable, shape=rules.vstack)
def vstack(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """Join along the first axis, with vectors as rows."""
    return concat.kernel(torch.atleast_2d(x), 0)


@op(method=False, respell=_from_iterable, shape=rules.dstack)
def dstack(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """Join along the third axis, after `atleast_3d`."""
    return concat.kernel(torch.atleast_3d(x), 2)


@op(method=False, respell=_from_iterable, shape=rules.column_stack)
def column_stack(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """Join along the second axis, with vectors as columns."""
    return concat.kernel([part if part.ndim > 1 else part.reshape(part.numel(), 1) for part in x], 1)


cat = concatenate = concat
row_stack = vstack
