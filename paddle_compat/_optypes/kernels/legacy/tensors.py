"""Op types that make, cut and reshape tensors, and that PIR has in another form or not at all."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .... import tensor as ops
from ...._core import errors
from ...._dispatch import op
from ...._ops import rules
from ...._ops import tensor_array as arrays
from ...calls import Call, DType, IntArray, Scalar, Tensor, call, is_array
from ...op_type import PROGRAM_DESC
from .. import creation
from ..elementwise import is_integer
from ..reductions import unique_in_order

PROGRAM_DESC.relay("diag", ops.diag, "Diagonal")


def _exact(value: Scalar, text: str) -> Scalar:
    """`value` is stored as float32, and the text keeps every digit."""
    if text in ("True", "False"):
        return text == "True"
    return int(text) if text.lstrip("-").isdigit() else float(text) if text else value


@PROGRAM_DESC.kernel()
def fill_constant(ValueTensor: Scalar | None, *, shape: IntArray, value: float, str_value: str, dtype: DType) -> Call:
    return call(ops.full, shape, _exact(value, str_value) if ValueTensor is None else ValueTensor, dtype)


@PROGRAM_DESC.kernel()
def fill_constant_batch_size_like(Input: Tensor, *, value: float, str_value: str, dtype: DType, **sizes: Any) -> Call:
    return call(creation.full_batch_size_like, Input, dtype=dtype, value=_exact(value, str_value), **sizes)


@PROGRAM_DESC.kernel()
def assign_value(*, shape: Sequence[int], dtype: DType, **lists: Any) -> Call:
    """Each dtype has a list of its own for the values, as in `fp32_values`."""
    return creation.assign_value(shape, dtype, [value for values in lists.values() for value in values])


@PROGRAM_DESC.kernel()
def fill_any(X: Tensor, *, value: Scalar, value_float: float = 0.0, value_int: int = 0) -> Call:
    return call(ops.full_like, X, value or (value_int if is_integer(X) else value_float))


@PROGRAM_DESC.kernel()
def assign(X: Tensor) -> Call:
    return call(arrays.copy_array if is_array(X) else ops.clone, X)


@PROGRAM_DESC.kernel(names="range")
def arange(Start: Tensor, End: Tensor, Step: Tensor) -> Call:
    return call(ops.arange, Start, End, Step, Start.dtype)


@PROGRAM_DESC.kernel()
def tril_triu(X: Tensor, *, diagonal: int, lower: bool = False) -> Call:
    return call(ops.tril if lower else ops.triu, X, diagonal)


@PROGRAM_DESC.kernel(names="flatten flatten2")
def as_matrix(X: Tensor, axis: int) -> Tensor:
    """`X` with the axes before `axis` merged into one, and the others into a second."""
    if X.ndim == 0:
        return ops.unsqueeze(X, 0)
    if not 0 <= axis <= X.ndim:
        raise ValueError(f"axis must be in [0, {X.ndim}], but received {axis}")
    if axis in (0, X.ndim):
        return ops.reshape(X, [-1, 1] if axis else [1, -1])
    rows = ops.flatten(X, axis) if X.ndim - axis > 1 else X
    return ops.flatten(rows, 0, axis - 1) if axis > 1 else rows


@PROGRAM_DESC.kernel()
@op(method=False, shape=rules.grown)
def expand_as(x: Tensor, target_tensor: Tensor, name: str | None = None) -> Tensor:
    """`x` repeated along each axis until it has the shape of `target_tensor`."""
    pairs = list(zip(x.shape, target_tensor.shape))
    if x.ndim != target_tensor.ndim or any(wanted % size for size, wanted in pairs):
        raise errors.invalid_argument(f"{list(target_tensor.shape)} is no multiple of the shape {list(x.shape)}.")
    return x.repeat([wanted // size for size, wanted in pairs])


@PROGRAM_DESC.kernel("Out")
def split(X: Tensor, *, sections: IntArray, num: int, axis: Scalar) -> Call:
    return call(ops.split, X, num or sections, axis)


def select(candidates: Sequence[Any], mask: Tensor) -> Any:
    return candidates[int(mask)]


PROGRAM_DESC.relay("select_input", select, "X Mask")


@PROGRAM_DESC.kernel()
def write_to_array(X: Tensor, I: Tensor, Out: Tensor) -> Call:  # noqa: E741
    """A file has the array only as the output. Its reader passes it in as well."""
    return call(arrays._array_write, X, I, Out)


@PROGRAM_DESC.kernel()
def fill(*, value: Sequence[float], shape: Sequence[int], dtype: DType) -> Call:
    return creation.assign_value(shape, dtype, value)


@PROGRAM_DESC.kernel()
def unique_with_counts(X: Tensor, *, dtype: DType) -> tuple[Tensor, Tensor, Tensor]:
    return unique_in_order(X, dtype)
