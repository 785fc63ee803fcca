"""Questions about shapes."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ..._core import dtype, era, errors, mode
from ..._dispatch import attach, op
from ..._ir.variable import Variable
from .. import rules

__all__ = ["broadcast_shape", "broadcast_shapes", "check_shape", "is_empty", "numel", "rank", "shape"]


@op(method=False, grad=False, shape=rules.sizes_of)
def shape(input: Tensor) -> Tensor:
    """The shape as a tensor, which in a static graph is known only at run time."""
    return torch.tensor(input.shape, dtype=torch.int32 if era.SHAPE_IS_INT32 else torch.int64, device="cpu")


@op(grad=False, shape=rules.rank_of)
def rank(input: Tensor) -> Tensor:
    """The number of axes, as an int32 tensor."""
    return torch.tensor(input.ndim, dtype=torch.int32, device="cpu")


@op(grad=False, shape=rules.scalar)
def numel(x: Tensor, name: str | None = None) -> Tensor:
    """The number of elements, as an int64 tensor."""
    return torch.tensor(x.numel(), device="cpu")


@op(grad=False, shape=rules.scalar)
def is_empty(x: Tensor, name: str | None = None) -> Tensor:
    """Whether there are no elements, as a bool tensor."""
    return torch.tensor(x.numel() == 0, device="cpu")


def broadcast_shape(x_shape: Sequence[int], y_shape: Sequence[int]) -> list[int]:
    """The shape that two shapes broadcast to. A size of -1 is unknown."""
    sizes = []
    for pair in itertools.zip_longest(reversed(x_shape), reversed(y_shape), fillvalue=1):
        fixed = set(map(int, pair)) - {1, -1}
        if len(fixed) > 1:
            raise errors.invalid_argument(f"Broadcast dimension mismatch between {list(x_shape)} and {list(y_shape)}.")
        sizes.append(fixed.pop() if fixed else int(min(pair)))
    return sizes[::-1]


def broadcast_shapes(*shapes: Sequence[int]) -> list[int]:
    """The shape that any number of shapes broadcast to."""
    common: list[int] = []
    for one in shapes:
        common = broadcast_shape(common, one)
    return common


def check_shape(
    shape: Any,
    op_name: str,
    expected_shape_type: Any = (list, tuple, Variable),
    expected_element_type: Any = (int, Variable),
    expected_tensor_dtype: Sequence[str] = ("int32", "int64"),
) -> None:
    """In static mode, refuse what cannot stand for a shape. In dynamic mode the op itself does."""
    if not mode.current.static:
        return
    if not isinstance(shape, expected_shape_type):
        raise TypeError(f"The shape of {op_name} must be a list, tuple or Variable, but got {type(shape).__name__}.")
    for size in [shape] if isinstance(shape, Variable) else shape:
        if size is not shape and not isinstance(size, expected_element_type):
            raise TypeError(f"The shape of {op_name} must hold ints or Variables, but got {type(size).__name__}.")
        if isinstance(size, Variable) and dtype.name_of(dtype.to_torch(size.dtype)) not in expected_tensor_dtype:
            raise TypeError(f"The shape of {op_name} must have a dtype in {expected_tensor_dtype}, not {size.dtype}.")


attach("broadcast_shape", broadcast_shape)
attach("broadcast_shapes", broadcast_shapes)
