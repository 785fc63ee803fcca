"""Op types that rearrange, join and split tensors."""

from __future__ import annotations

from collections.abc import Sequence

from ... import tensor as ops
from ..._core import era
from ..._ops.manipulation.windows import unfold as _windows
from ..calls import Call, IntArray, Tensor, call, or_none
from ..op_type import PIR

PIR.same(ops, "reshape transpose trans_layout=transpose flatten unsqueeze concat stack unbind broadcast_tensors")
PIR.same(ops, "tile expand flip numel is_empty diagonal")
PIR.relay("split", ops.split, "x sections axis")
PIR.relay("split_with_num", ops.split, "x num axis")
PIR.relay("view_shape", ops.reshape, "input dims")
PIR.relay("view_dtype", ops.view, "input dtype")
PIR.relay("as_strided", ops.as_strided, "input dims stride offset")
PIR.relay("tensor_unfold", _windows, "input axis size step")


def _cast_shape(input: Tensor) -> Tensor:
    return ops.cast(ops.shape(input), "int64" if era.SHAPE_IS_INT32 else "int32")


PIR.relay("shape", ops.shape if era.SHAPE_IS_INT32 else _cast_shape, "input")
PIR.relay("shape64", _cast_shape if era.SHAPE_IS_INT32 else ops.shape, "input")


@PIR.kernel()
def squeeze(x: Tensor, axis: IntArray) -> Call:
    return call(ops.squeeze, x, or_none(axis))


@PIR.kernel()
def unstack(x: Tensor, axis: int, num: int) -> Call:
    return call(ops.unstack, x, axis, num or None)


@PIR.kernel()
def expand_as(x: Tensor, y: Tensor | None, target_shape: Sequence[int]) -> Call:
    return call(ops.expand, x, target_shape) if y is None else call(ops.expand_as, x, y)


@PIR.kernel()
def roll(x: Tensor, shifts: IntArray, axis: Sequence[int]) -> Call:
    return call(ops.roll, x, shifts, or_none(axis))


@PIR.kernel(names="repeat_interleave repeat_interleave_with_tensor_index", ignores="output_size")
def repeat_interleave(x: Tensor, repeats: Tensor, axis: int) -> Call:
    return call(ops.repeat_interleave, x, repeats, axis)


@PIR.kernel()
def crop(x: Tensor, shape: IntArray, offsets: IntArray) -> Call:
    return call(ops.crop, x, or_none(shape), or_none(offsets))


@PIR.kernel()
def view_slice(input: Tensor, begin_idx: int, end_idx: int) -> Tensor:
    return input[begin_idx:end_idx]


@PIR.kernel()
def index_select_strided(x: Tensor, index: int, axis: int) -> Tensor:
    return x[(*[slice(None)] * (axis % x.ndim), index)]


def _columns(x: Sequence[Tensor], start: int, length: int) -> list[Tensor]:
    return [one[:, start:] if length < 0 else one[:, start:][:, :length] for one in x]


@PIR.kernel()
def partial_concat(x: Sequence[Tensor], start_index: int, length: int) -> Tensor:
    return ops.concat(_columns(x, start_index, length), 1)


@PIR.kernel()
def partial_sum(x: Sequence[Tensor], start_index: int, length: int) -> Tensor:
    return ops.add_n(_columns(x, start_index, length))
