"""Op types that make, cut and reshape tensors, and that PIR has in another form or not at all."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .... import tensor as ops
from ...._core.dtype import VarType
from ...._ops import tensor_array as arrays
from ...calls import Call, DType, IntArray, Scalar, Tensor, call
from ...op_type import PROGRAM_DESC
from .. import creation, indexing
from ..elementwise import is_integer
from ..reductions import unique_in_order


def _first(*candidates: Any) -> Any:
    """Slots come before their attribute."""
    return next(one for one in candidates if one is not None)


def _is_array(value: Tensor) -> bool:
    return isinstance(value, list) or getattr(value, "type", None) is VarType.DENSE_TENSOR_ARRAY


def _exact(value: Scalar, text: str) -> Scalar:
    """`value` is stored as float32, and the text keeps every digit."""
    if text in ("True", "False"):
        return text == "True"
    return int(text) if text.lstrip("-").isdigit() else float(text) if text else value


@PROGRAM_DESC.kernel()
def fill_constant(
    ShapeTensor: IntArray | None = None,
    ShapeTensorList: IntArray | None = None,
    ValueTensor: Scalar | None = None,
    *,
    shape: Sequence[int] = (),
    value: float = 0.0,
    str_value: str = "",
    dtype: DType = VarType.FP32,
) -> Call:
    sizes = _first(ShapeTensor, ShapeTensorList, list(shape))
    return call(ops.full, sizes, _first(ValueTensor, _exact(value, str_value)), dtype)


@PROGRAM_DESC.kernel()
def fill_constant_batch_size_like(
    Input: Tensor,
    *,
    shape: Sequence[int],
    input_dim_idx: int = 0,
    output_dim_idx: int = 0,
    dtype: DType = VarType.FP32,
    value: float = 0.0,
    str_value: str = "",
) -> Call:
    settings = (shape, dtype, _exact(value, str_value), input_dim_idx, output_dim_idx)
    return call(creation.full_batch_size_like, Input, *settings)


@PROGRAM_DESC.kernel()
def assign_value(
    *,
    shape: Sequence[int],
    dtype: DType,
    values: Sequence[Any] = (),
    bool_values: Sequence[int] = (),
    fp32_values: Sequence[float] = (),
    fp64_values: Sequence[float] = (),
    int32_values: Sequence[int] = (),
    int64_values: Sequence[int] = (),
) -> Call:
    listed = [*values, *bool_values, *fp32_values, *fp64_values, *int32_values, *int64_values]
    return creation.assign_value(shape, dtype, listed)


@PROGRAM_DESC.kernel()
def fill_any(X: Tensor, *, value: Scalar = 0, value_float: float = 0.0, value_int: int = 0) -> Call:
    return call(ops.full_like, X, value or (value_int if is_integer(X) else value_float))


@PROGRAM_DESC.kernel()
def assign(X: Tensor) -> Call:
    return call(arrays.copy_array if _is_array(X) else ops.clone, X)


@PROGRAM_DESC.kernel(names="range")
def arange(Start: Tensor, End: Tensor, Step: Tensor) -> Call:
    return call(ops.arange, Start, End, Step, Start.dtype)


@PROGRAM_DESC.kernel()
def tril_triu(X: Tensor, *, diagonal: int = 0, lower: bool = False) -> Call:
    return call(ops.tril if lower else ops.triu, X, diagonal)


@PROGRAM_DESC.kernel(names="flatten flatten2")
def as_matrix(X: Tensor, *, axis: int = 1) -> Tensor:
    if X.ndim == 0:
        return ops.unsqueeze(X, 0)
    padded = ops.unsqueeze(X, [0, X.ndim + 1])  # Either side of the axis may be empty.
    return ops.flatten(ops.flatten(padded, axis + 1), 0, axis)


@PROGRAM_DESC.kernel()
def expand_as(X: Tensor, target_tensor: Tensor) -> Tensor:
    return ops.tile(X, ops.shape(target_tensor) // ops.shape(X))


@PROGRAM_DESC.kernel("Out")
def split(
    X: Tensor,
    AxisTensor: Scalar | None = None,
    SectionsTensorList: IntArray | None = None,
    *,
    sections: Sequence[int] = (),
    num: int = 0,
    axis: int = 0,
) -> Call:
    return call(ops.split, X, _first(SectionsTensorList, num or sections), _first(AxisTensor, axis))


def _slice_array(array: list[Tensor], starts: IntArray, ends: IntArray, is_item: bool) -> Any:
    start = int(starts[0])
    return array[start] if is_item else type(array)(array[start : int(ends[0])])


@PROGRAM_DESC.kernel(ignores="infer_flags")
def slice(
    Input: Tensor,
    StartsTensor: IntArray | None = None,
    EndsTensor: IntArray | None = None,
    StartsTensorList: IntArray | None = None,
    EndsTensorList: IntArray | None = None,
    *,
    axes: Sequence[int],
    starts: Sequence[int] = (),
    ends: Sequence[int] = (),
    decrease_axis: Sequence[int] = (),
) -> Call:
    bounds = _first(StartsTensor, StartsTensorList, starts), _first(EndsTensor, EndsTensorList, ends)
    if _is_array(Input):
        return call(_slice_array, Input, *bounds, bool(decrease_axis))
    return indexing.slice(Input, axes, *bounds, decrease_axis)


@PROGRAM_DESC.kernel(ignores="infer_flags")
def strided_slice(
    Input: Tensor,
    StartsTensor: IntArray | None = None,
    EndsTensor: IntArray | None = None,
    StridesTensor: IntArray | None = None,
    StartsTensorList: IntArray | None = None,
    EndsTensorList: IntArray | None = None,
    StridesTensorList: IntArray | None = None,
    *,
    axes: Sequence[int],
    starts: Sequence[int] = (),
    ends: Sequence[int] = (),
    strides: Sequence[int] = (),
    decrease_axis: Sequence[int] = (),
) -> Call:
    bounds = (
        _first(StartsTensorList, StartsTensor, starts),
        _first(EndsTensorList, EndsTensor, ends),
        _first(StridesTensorList, StridesTensor, strides),
    )
    return indexing.read_ranges(Input, axes, bounds, decrease_axis, stops_at_front=True)


@PROGRAM_DESC.kernel(ignores="dtype")
def set_value(
    Input: Tensor,
    ValueTensor: Tensor | None = None,
    StartsTensorList: IntArray | None = None,
    EndsTensorList: IntArray | None = None,
    StepsTensorList: IntArray | None = None,
    *,
    axes: Sequence[int],
    starts: Sequence[int] = (),
    ends: Sequence[int] = (),
    steps: Sequence[int] = (),
    decrease_axes: Sequence[int] = (),
    none_axes: Sequence[int] = (),
    shape: Sequence[int] = (),
    values: Sequence[Any] = (),
    bool_values: Sequence[int] = (),
    fp16_values: Sequence[float] = (),
    fp32_values: Sequence[float] = (),
    fp64_values: Sequence[float] = (),
    int32_values: Sequence[int] = (),
    int64_values: Sequence[int] = (),
) -> Call:
    listed = [*values, *bool_values, *fp16_values, *fp32_values, *fp64_values, *int32_values, *int64_values]
    value = indexing.listed_value(listed, shape) if ValueTensor is None else ValueTensor
    bounds = (
        _first(StartsTensorList, starts),
        _first(EndsTensorList, ends),
        _first(StepsTensorList, steps or [1] * len(axes)),
    )
    return indexing.write_ranges(Input, value, axes, bounds, decrease_axes, none_axes, stops_at_front=True)


def select(candidates: Sequence[Any], mask: Tensor) -> Any:
    return candidates[int(mask)]


@PROGRAM_DESC.kernel()
def select_input(X: Sequence[Tensor], Mask: Tensor) -> Call:
    return call(select, X, Mask)


@PROGRAM_DESC.kernel()
def write_to_array(X: Tensor, I: Tensor, Out: Tensor) -> Call:  # noqa: E741
    """A file has the array only as the output. Its reader passes it in as well."""
    return call(arrays._array_write, X, I, Out)


@PROGRAM_DESC.kernel()
def fill(*, value: Sequence[float], shape: Sequence[int], dtype: DType) -> Call:
    return creation.assign_value(shape, dtype, value)


@PROGRAM_DESC.kernel()
def diag(Diagonal: Tensor) -> Call:
    return call(ops.diag, Diagonal)


@PROGRAM_DESC.kernel()
def unique_with_counts(X: Tensor, *, dtype: DType) -> tuple[Tensor, Tensor, Tensor]:
    return unique_in_order(X, dtype)
