"""Reshaping, joining, splitting, repeating and padding."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from torch import Tensor

from ... import tensor as ops
from ..._core import errors, nested
from ..._dispatch import op
from ..._ir.variable import Variable
from ..._ops import rules
from ..._optypes import evaluate
from ..._optypes.calls import is_array
from ..._optypes.kernels import spatial
from ..._optypes.kernels.legacy import images, sequences, tensors
from ...nn._by_name import activate
from ._adapter import VALUES, adapter

__all__ = [
    "concat", "crop", "crop_tensor", "expand", "expand_as", "flatten", "flip", "meshgrid", "pad", "pad_constant_like",
    "rank", "reshape", "reverse", "roll", "shape", "size", "slice", "split", "squeeze", "stack", "strided_slice", "t",
    "transpose", "unsqueeze", "unstack",
]  # fmt: skip

expand_as, slice, t, transpose, unstack = map(
    adapter, (tensors.expand_as, ops.slice, ops.t, ops.transpose, ops.unstack)
)


_FRONT = -(2**31)


@adapter
def shape(input: Any) -> Any:
    """The sizes, as an int32 vector."""
    return ops.shape(input).astype("int32")


@adapter
def rank(input: Any) -> Any:
    """The number of axes, as int32."""
    return ops.full([1], input.ndim, "int32")


@adapter
def size(input: Any) -> Any:
    """The number of elements, as int64."""
    return ops.numel(input)


@adapter
def reshape(
    x: Any, shape: Any, actual_shape: Any = None, act: str | None = None, inplace: bool = False, name: str | None = None
) -> Any:
    """`x` with another shape, in which 0 keeps that axis's size. `actual_shape` overrides a shape of plain ints."""
    if actual_shape is not None and next(nested.find(VALUES, shape), None) is None:
        shape = actual_shape
    return activate(ops.reshape(x, shape), act)


@adapter
def flatten(x: Any, axis: int = 1, name: str | None = None) -> Any:
    """Always a matrix: the axes before `axis` make its rows, and the others its columns."""
    return tensors.as_matrix(x, axis)


@op(method=False, shape=rules.squeeze)
def squeeze_unknown(x: Tensor, axes: Sequence[int]) -> Tensor:
    """`squeeze` for axes whose length a program does not know yet. They go, so they must turn out to be 1."""
    if any(x.shape[axis] != 1 for axis in axes):
        raise errors.invalid_argument(f"The axes {axes} cannot be squeezed from the shape {list(x.shape)}.")
    return x.squeeze(list(axes))


@adapter
def squeeze(input: Any, axes: Sequence[int], name: str | None = None) -> Any:
    """`input` without these axes of length 1, or for an empty list without all such axes."""
    if any(input.shape[axis] < 0 for axis in axes):
        return squeeze_unknown(input, list(axes))
    return ops.squeeze(input, list(axes) or None)


@adapter
def unsqueeze(input: Any, axes: Any, name: str | None = None) -> Any:
    """`input` with new axes of length 1, inserted one after the other."""
    return ops.unsqueeze(input, axes)


@adapter
def concat(input: Any, axis: Any = 0, name: str | None = None) -> Any:
    """The tensors of a list or an array, joined along `axis`."""
    if isinstance(input, Variable) and is_array(input):
        return ops.tensor_array_to_tensor(input, axis)[0]
    return evaluate(sequences.concat([input] if isinstance(input, VALUES) else input, axis=axis))


@adapter
def stack(x: Any, axis: int = 0, name: str | None = None) -> Any:
    """The tensors of a list or an array, joined along a new `axis`."""
    if isinstance(x, Variable) and is_array(x):
        return ops.tensor_array_to_tensor(x, axis, use_stack=True)[0]
    return ops.stack([x] if isinstance(x, VALUES) else x, axis)


@adapter
def split(input: Any, num_or_sections: Any, dim: Any = -1, name: str | None = None) -> Any:
    """Equal parts, or parts of the given sizes, along `dim`, which is the last axis by default."""
    # `layers.data` gives a number the shape [-1, 1].
    numbers = nested.replace(Variable, lambda x: ops.reshape(x, [1]) if -1 in x.shape else x, (num_or_sections, dim))
    return list(ops.split(input, *numbers))


@adapter
def expand(x: Any, expand_times: Any, name: str | None = None) -> Any:
    """`x` repeated so many times along each axis: today's `tile`, not today's `expand`."""
    if isinstance(expand_times, (list, tuple)) and len(expand_times) != x.ndim:
        raise errors.invalid_argument(f"expand_times needs a number for each of {x.ndim} axes, but is {expand_times}.")
    return ops.tile(x, expand_times)


@adapter
def meshgrid(input: Sequence[Any], name: str | None = None) -> Any:
    """For each vector of the list, the grid of its coordinate."""
    return list(ops.meshgrid(input))


@adapter
def reverse(x: Any, axis: Any) -> Any:
    """`x` in the opposite order along the given axes."""
    return ops.flip(x, axis)


@adapter
def flip(input: Any, dims: Sequence[int], name: str | None = None) -> Any:
    """The same as `reverse`."""
    return ops.flip(input, dims)


@adapter
def roll(input: Any, shifts: Any, dims: Any = None) -> Any:
    """`input` shifted along `dims`, or as if it were flat. What leaves at one end comes back at the other."""
    return ops.roll(input, shifts, dims)


def _ends_at_front(end: Any, stride: Any) -> bool:
    return isinstance(end, int) and isinstance(stride, int) and end == -1 and stride < 0


@adapter
def strided_slice(input: Any, axes: Sequence[int], starts: Any, ends: Any, strides: Any) -> Any:
    """`input[start:end:stride]` on each of `axes`. Going backwards, an end of -1 reaches the front."""
    if not isinstance(ends, VALUES) and not isinstance(strides, VALUES):
        ends = [_FRONT if _ends_at_front(end, step) else end for end, step in zip(ends, strides)]
    return ops.strided_slice(input, axes, starts, ends, strides)


@adapter
def crop_tensor(x: Any, shape: Any = None, offsets: Any = None, name: str | None = None) -> Any:
    """The box of `shape` that starts at `offsets`. A size of -1 reaches to the end."""
    return ops.crop(x, shape, offsets)


@adapter
def crop(x: Any, shape: Any = None, offsets: Any = None, name: str | None = None) -> Any:
    """`crop_tensor`, but a tensor given as `shape` stands for its shape, not its values."""
    return ops.crop(x, ops.shape(shape) if isinstance(shape, VALUES) else shape, offsets)


@adapter
def pad(x: Any, paddings: Sequence[int], pad_value: float = 0.0, name: str | None = None) -> Any:
    """`x` padded by a pair of sizes, before and after, for each axis from the first on."""
    return evaluate(spatial.pad(x, list(paddings), pad_value))


@adapter
def pad_constant_like(x: Any, y: Any, pad_value: float = 0.0, name: str | None = None) -> Any:
    """`y`, padded at the end of each axis to the shape of `x`."""
    return images.padded_to(y, x, pad_value)
