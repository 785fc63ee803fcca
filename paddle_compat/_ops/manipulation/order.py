"""The same elements with the axes, or the positions along them, in another order."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Integral
from typing import Any

import torch
from torch import Tensor

from ..._core import era, errors
from ..._dispatch import Axes, Shape, alias, attach, inplace, op, varargs
from .. import rules
from .._axes import check_axis
from ..linear import matrix_transpose

__all__ = [
    "flip", "moveaxis", "permute", "reverse", "roll", "rot90", "swapaxes", "swapdims", "t", "t_", "transpose",
    "transpose_",
]  # fmt: skip

_AXIS_KEYWORDS = ("dim0", "axis0", "dim1", "axis1")


def _two_axes_as_perm(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """`x.transpose(0, 1)` swaps two axes."""
    if not (kwargs or len(args) == 3) or not era.TORCH_SPELLINGS:
        return args, kwargs
    pair = [*args[1:], *(kwargs[key] for key in _AXIS_KEYWORDS if key in kwargs)]
    if len(pair) != 2 or not all(isinstance(axis, Integral) for axis in pair):
        return args, kwargs
    rank = (args[0] if args else kwargs["x" if "x" in kwargs else "input"]).ndim
    if not all(-rank <= axis < rank for axis in pair):
        raise IndexError(f"transpose cannot swap the axes {pair} of a tensor of rank {rank}.")
    perm, (first, second) = list(range(rank)), pair
    perm[first], perm[second] = perm[second], perm[first]
    others = {key: value for key, value in kwargs.items() if key not in _AXIS_KEYWORDS}
    return ((args[0], perm), others) if args else ((), {**others, "perm": perm})


@op(view=True, respell=_two_axes_as_perm, shape=rules.permute)
def transpose(x: Tensor, perm: Shape, name: str | None = None) -> Tensor:
    """Reorder the axes. Those past the end of a short `perm` stay. `transpose(x, a, b)` swaps two."""
    if perm is None:
        raise errors.invalid_type("transpose needs a list of axes.")  # On this, `np.transpose` takes the array.
    return torch.permute(x, perm if len(perm) == x.ndim else [*perm, *range(len(perm), x.ndim)])


@op(view=True, respell=varargs(1, "dims"), shape=rules.permute)
def permute(input: Tensor, dims: Shape) -> Tensor:
    """Reorder the axes."""
    return transpose.kernel(input, dims)


@op(view=True, keeps_input=True, shape=rules.matrix_transpose)
def t(input: Tensor, name: str | None = None) -> Tensor:
    """The transpose of a matrix. Vectors and scalars stay as they are."""
    return input if input.ndim < 2 else input.t()


def _reversed_axes(self: Any) -> Any:
    """This tensor with its axes in reverse order."""
    return self if self.ndim < 2 else transpose(self, list(range(self.ndim))[::-1])


def _as_list(axes: Axes) -> list[int]:
    return [axes] if isinstance(axes, int) else list(axes or ())


@op(view=True, shape=rules.moveaxis)
def moveaxis(x: Tensor, source: Axes, destination: Axes, name: str | None = None) -> Tensor:
    """Move the axes at `source` to `destination`. The others keep their order."""
    source, destination = _as_list(source), _as_list(destination)
    if len(source) != len(destination) or not all(-x.ndim <= axis < x.ndim for axis in source + destination):
        raise AssertionError(f"moveaxis cannot move the axes {source} to {destination} in a tensor of rank {x.ndim}.")
    return x.movedim(source, destination)


@op(shape=rules.same, moves=True)
def flip(x: Tensor, axis: Axes, name: str | None = None) -> Tensor:
    """Reverse the order along the given axes."""
    return x.flip(_as_list(axis))


@op(aliases={"dims": "axis"}, shape=rules.same)
def roll(x: Tensor, shifts: Axes, axis: Axes = None, name: str | None = None) -> Tensor:
    """Shift elements along axes, or through the flattened tensor. What leaves at the end comes in at the front."""
    shifts, axes = _as_list(shifts), [check_axis(one, x.ndim) for one in _as_list(axis)]
    if len(shifts) != max(len(axes), 1):
        raise errors.invalid_argument(f"roll needs one shift for each axis, but got {shifts} for {axis}.")
    return x.roll(shifts, axes if x.ndim else [])


@op(keeps_input=True, shape=rules.rotate)
def rot90(x: Tensor, k: int = 1, axes: Sequence[int] = [0, 1], name: str | None = None) -> Tensor:
    """Rotate `k` times by 90 degrees, from the first of `axes` towards the second."""
    if len(axes) != 2 or len({check_axis(axis, x.ndim) for axis in axes}) != 2:
        raise ValueError(f"rot90 needs two different axes, but got {axes}.")
    return x.rot90(k, list(axes)) if k % 4 else x


attach("T", property(_reversed_axes))
attach("mT", property(matrix_transpose))
reverse = alias(flip, "reverse")
swapaxes = alias(transpose, "swapaxes")
swapdims = alias(transpose, "swapdims")
t_ = inplace(t)
transpose_ = inplace(transpose)
