"""The same elements in another shape or order of axes. All of these share memory with their input."""

from __future__ import annotations

import torch
from torch import Tensor

from ..._core import era
from ..._dispatch import Axes, Shape, inplace, op, spread
from .._axes import check_axis

__all__ = ["reshape", "reshape_", "shape", "squeeze", "squeeze_", "transpose", "unsqueeze", "unsqueeze_"]


def _reshape_rule(x: Tensor, shape: Shape, name: str | None = None) -> Tensor:
    sizes = [x.shape[axis] if size == 0 else size for axis, size in enumerate(shape)]
    return x.new_empty([max(x.numel(), 1) if size == -1 else size for size in sizes])


@op(view=True, respell=spread(1, "shape"), shape_rule=_reshape_rule)
def reshape(x: Tensor, shape: Shape, name: str | None = None) -> Tensor:
    """`x` in another shape. A size of -1 is worked out, and 0 keeps the input's size on that axis."""
    if 0 in shape and x.numel():
        shape = [x.shape[axis] if size == 0 else size for axis, size in enumerate(shape)]
    return x.reshape(shape)


@op(view=True)
def squeeze(x: Tensor, axis: Axes = None, name: str | None = None) -> Tensor:
    """Drop the given axes, or all, where their size is 1."""
    axes = [axis] if isinstance(axis, int) else axis
    return x.squeeze(sorted({check_axis(one, x.ndim) for one in axes})) if axes else x.squeeze()


@op(view=True)
def unsqueeze(x: Tensor, axis: Axes, name: str | None = None) -> Tensor:
    """Insert axes of size 1, one after the other."""
    for one in [axis] if isinstance(axis, int) else axis or ():
        x = x.unsqueeze(one)
    return x


@op(view=True)
def transpose(x: Tensor, perm: Shape, name: str | None = None) -> Tensor:
    """Reorder the axes."""
    return x.permute(perm)


@op(method=False, grad=False)
def shape(input: Tensor) -> Tensor:
    """The shape as a tensor, which in a static graph is known only at run time."""
    return torch.tensor(input.shape, dtype=torch.int32 if era.SHAPE_IS_INT32 else torch.int64, device="cpu")


reshape_ = inplace(reshape)
squeeze_ = inplace(squeeze)
unsqueeze_ = inplace(unsqueeze)
