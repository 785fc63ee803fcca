"""The same elements in another shape. These share memory with their input wherever its strides allow."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..._core import dtype as dtypes
from ..._core import era, errors
from ..._core.tensor import Tensor as PaddleTensor
from ..._dispatch import Axes, Shape, attach, inplace, op, varargs
from ..._ir.variable import Variable
from .. import rules
from .._axes import check_axis
from ..creation import to_tensor

__all__ = [
    "atleast_1d", "atleast_2d", "atleast_3d", "flatten", "flatten_", "ravel", "reshape", "reshape_", "squeeze",
    "squeeze_", "unflatten", "unsqueeze", "unsqueeze_", "view", "view_as",
]  # fmt: skip


def _without_zeros(x: Tensor, shape: Shape) -> Shape:
    """What a shape that holds a 0 stands for. For an empty tensor 0 means 0, and -1 is what the other sizes leave."""
    if x.numel():
        return [x.shape[axis] if size == 0 else size for axis, size in enumerate(shape)]
    if era.RESHAPE_ZERO_ALWAYS_COPIES:
        return [x.shape[axis] if size == 0 and axis < x.ndim else size for axis, size in enumerate(shape)]
    if shape.count(-1) != 1:
        return shape
    missing, rest = divmod(math.prod(filter(None, x.shape)), -math.prod(filter(None, shape)))
    if rest or shape.count(0) != x.shape.count(0):
        raise errors.invalid_argument(f"The size -1 in {shape} is ambiguous for a tensor of shape {list(x.shape)}.")
    return [missing if size == -1 else size for size in shape]


@op(view=True, needs_strides=False, keeps_input=True, respell=varargs(1, "shape"), shape=rules.reshape, moves=True)
def reshape(x: Tensor, shape: Shape, name: str | None = None) -> Tensor:
    """`x` in another shape. A size of -1 is worked out, and 0 keeps the input's size on that axis."""
    sizes = x.shape
    if sizes == tuple(shape):
        return x
    if 0 in shape:
        shape = _without_zeros(x, shape)
    if not sizes:  # Paddle copies a 0-D tensor.
        x = x.clone()
    return x.reshape(*shape) if shape else x.reshape(())  # torch parses separate sizes quicker than a list.


class _Reinterpret(torch.autograd.Function):
    """The same bytes as another dtype. Paddle reads the gradient's bytes back, where torch passes no gradient."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, dtype: torch.dtype) -> Tensor:
        ctx.dtype = x.dtype
        return x.detach().view(dtype)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return gradients[0].clone(memory_format=torch.contiguous_format).view(ctx.dtype), None


_varargs_sizes = varargs(1, "shape_or_dtype")


def _sizes_or_dtype(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    if len(args) > 1 and isinstance(args[1], (str, type, dtypes.DType, np.dtype)):
        return args, kwargs
    return _varargs_sizes(args, kwargs)


@op(
    view=True,
    needs_strides=False,
    keeps_input=True,
    respell=_sizes_or_dtype,
    aliases={"size": "shape_or_dtype", "dtype": "shape_or_dtype"},
    shape=rules.view,
)
def view(x: Tensor, shape_or_dtype: Shape | torch.dtype, name: str | None = None) -> Tensor:
    """The memory of `x` in another shape, or read as another dtype."""
    if isinstance(shape_or_dtype, list):
        # Not torch's view: many results that Paddle lays out in order are strided in torch, and it would refuse them.
        return x.reshape(shape_or_dtype)
    dtype = dtypes.to_torch(shape_or_dtype)
    if dtype.itemsize != x.itemsize and x.ndim and x.stride(-1) != 1:
        x = x.clone(memory_format=torch.contiguous_format)
    return x if dtype is x.dtype else _Reinterpret.apply(x.resolve_conj(), dtype)


@op(view=True, needs_strides=False, shape=rules.reshape_as)
def view_as(x: Tensor, other: Tensor, name: str | None = None) -> Tensor:
    """`x` in the shape of `other`."""
    return x.reshape(other.shape)


@op(
    view=True,
    needs_strides=False,
    aliases={"start_dim": "start_axis", "end_dim": "stop_axis"},
    shape=rules.flatten,
    moves=True,
)
def flatten(x: Tensor, start_axis: int = 0, stop_axis: int = -1, name: str | None = None) -> Tensor:
    """Merge the axes from `start_axis` to `stop_axis`, both included."""
    return (x if x.ndim else x.clone()).flatten(start_axis, stop_axis)


@op(view=True, needs_strides=False, shape=rules.flatten)
def ravel(input: Tensor) -> Tensor:
    """All elements on one axis."""
    return reshape.kernel(input, [-1])


@op(view=True, needs_strides=False, keeps_input=True, aliases={"sizes": "shape"}, shape=rules.unflatten)
def unflatten(x: Tensor, axis: int, shape: Shape, name: str | None = None) -> Tensor:
    """Replace one axis by several. Sizes of -1 and 0 are those of `reshape`."""
    axis = check_axis(axis, x.ndim)
    return reshape.kernel(x, [*x.shape[:axis], *shape, *x.shape[axis + 1 :]])


@op(view=True, needs_strides=False, shape=rules.squeeze, moves=True)
def squeeze(x: Tensor, axis: Axes = None, name: str | None = None) -> Tensor:
    """Drop the given axes, or all, where their size is 1."""
    if isinstance(axis, int):
        return x.squeeze(axis)
    return x.squeeze(sorted({check_axis(one, x.ndim) for one in axis})) if axis else x.squeeze()


@op(view=True, needs_strides=False, shape=rules.unsqueeze, moves=True)
def unsqueeze(x: Tensor, axis: Axes, name: str | None = None) -> Tensor:
    """Insert axes of size 1, one after the other."""
    for one in [axis] if isinstance(axis, int) else axis or ():
        x = x.unsqueeze(one)
    return x


def _with_axes(inputs: tuple[Any, ...], rank: int, new_axes: dict[int, list[int]]) -> Any:
    """Each input, with the axes that `new_axes` lists for its rank. One result comes bare, others in a list."""

    def raised(x: Any) -> Any:
        if x.ndim == 0:
            return reshape(x, [1] * rank)
        return x if x.ndim >= rank else unsqueeze(x, new_axes[x.ndim])

    kinds = (PaddleTensor, Variable)
    if len(inputs) == 1 and isinstance(inputs[0], (list, tuple)) and all(isinstance(x, kinds) for x in inputs[0]):
        inputs = tuple(inputs[0]) or inputs
    results = [raised(x if isinstance(x, kinds) else to_tensor(x)) for x in inputs]
    return results[0] if len(results) == 1 else results


def atleast_1d(*inputs: Any, name: str | None = None) -> Any:
    """Each input as a tensor, a scalar with the shape [1]."""
    return _with_axes(inputs, 1, {})


def atleast_2d(*inputs: Any, name: str | None = None) -> Any:
    """Each input as a tensor of two or more axes, a vector as a row."""
    return _with_axes(inputs, 2, {1: [0]})


def atleast_3d(*inputs: Any, name: str | None = None) -> Any:
    """Each input as a tensor of three or more axes: [N] becomes [1, N, 1], and [M, N] becomes [M, N, 1]."""
    return _with_axes(inputs, 3, {1: [0, 2], 2: [2]})


attach("atleast_1d", atleast_1d)
attach("atleast_2d", atleast_2d)
attach("atleast_3d", atleast_3d)
flatten_ = inplace(flatten)
reshape_ = inplace(reshape)
squeeze_ = inplace(squeeze)
unsqueeze_ = inplace(unsqueeze)
