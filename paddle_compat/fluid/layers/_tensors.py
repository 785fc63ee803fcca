"""New tensors and variables."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from ... import static
from ... import tensor as ops
from ..._core import dtype as dtypes
from ..._core import era, mode, nested, place
from ..._ir.variable import Variable
from ..._optypes.kernels import creation
from ._adapter import VALUES, adapter, written
from ._default_mode import in_default_mode

__all__ = [
    "arange", "assign", "cast", "create_global_var", "create_parameter", "create_tensor", "diag", "diag_embed", "eye",
    "fill_constant", "fill_constant_batch_size_like", "full", "full_like", "linspace", "ones", "ones_like", "range",
    "tril", "triu", "zeros", "zeros_like",
]  # fmt: skip

create_global_var = in_default_mode(static.create_global_var)
create_parameter = in_default_mode(static.create_parameter)
create_tensor = in_default_mode(ops.create_tensor)


def _dtype(spec: Any) -> torch.dtype:
    """For a name that is no dtype's, Paddle 1 raises ValueError."""
    try:
        return dtypes.to_torch(spec)
    except TypeError as error:
        is_bad_name = isinstance(spec, str) and era.UNKNOWN_DTYPE_IS_VALUE_ERROR
        raise (ValueError if is_bad_name else TypeError)(*error.args) from None


def _flat(shape: Any) -> Any:
    if isinstance(shape, (list, tuple)) and not shape and mode.current.static and era.CHECKS_ARGUMENTS_AS == "1.8":
        raise AssertionError("A shape of Paddle 1 needs at least one size.")
    return ops.flatten(shape) if isinstance(shape, VALUES) and shape.ndim > 1 else shape


@adapter
def fill_constant(
    shape: Any, dtype: Any, value: Any, force_cpu: bool = False, out: Any = None, name: str | None = None
) -> Any:
    """A tensor of one value, written to `out` if that is given."""
    kind = _dtype(dtype)
    if not isinstance(shape, (list, tuple, *VALUES)):
        raise TypeError(f"shape must be a list, tuple or Variable, but received {type(shape).__name__}")
    for size in nested.find(Variable, shape):
        if size._dtype not in (torch.int32, torch.int64):
            raise TypeError(f"A Variable in shape must be int32 or int64, but {size.name} is {size.dtype}")
    if out is not None and not (isinstance(out, VALUES) and dtypes.to_torch(out.dtype) is kind):
        raise TypeError(f"out must be a Variable of dtype {dtypes.name_of(kind)}")
    return ops.full(_flat(shape), value, kind, out=out)


@adapter
def fill_constant_batch_size_like(
    input: Any,
    shape: Sequence[int],
    dtype: Any,
    value: Any,
    input_dim_idx: int = 0,
    output_dim_idx: int = 0,
    force_cpu: bool = False,
) -> Any:
    """A tensor of one value that takes one of its sizes from `input`. For sequences, the first size is their number."""
    return creation.full_batch_size_like(input, shape, dtype, value, input_dim_idx, output_dim_idx)


@adapter
def zeros(shape: Any, dtype: Any, force_cpu: bool = False, name: str | None = None) -> Any:
    """A tensor of zeros."""
    return ops.zeros(shape, dtype)


@adapter
def ones(shape: Any, dtype: Any, force_cpu: bool = False) -> Any:
    """A tensor of ones."""
    return ops.ones(shape, dtype)


@adapter
def zeros_like(x: Any, out: Any = None) -> Any:
    """Zeros in the shape and dtype of `x`."""
    return written(ops.zeros_like(x), out)


@adapter
def ones_like(x: Any, out: Any = None) -> Any:
    """Ones in the shape and dtype of `x`."""
    return written(ops.ones_like(x), out)


def with_factory_options(made: Any, out: Any, device: str | None, stop_gradient: bool) -> Any:
    """Apply the arguments that the newest factories of Paddle 1 have. A program runs on its Executor's device."""
    if device not in (None, "cpu", "gpu"):
        raise ValueError(f"device must be 'cpu', 'gpu' or None, but received {device!r}")
    if device and not isinstance(made, Variable):
        made._t = made._t.to(place.to_torch(device))
    made = written(made, out)
    made.stop_gradient = stop_gradient
    return made


@adapter
def full(
    shape: Any,
    fill_value: Any,
    out: Any = None,
    dtype: Any = None,
    device: str | None = None,
    stop_gradient: bool = True,
    name: str | None = None,
) -> Any:
    """A tensor of one value, float32 by default."""
    made = ops.full(_flat(shape), fill_value, _dtype(dtype or "float32"))
    return with_factory_options(made, out, device, stop_gradient)


@adapter
def full_like(
    input: Any,
    fill_value: Any,
    out: Any = None,
    dtype: Any = None,
    device: str | None = None,
    stop_gradient: bool = True,
    name: str | None = None,
) -> Any:
    """One value in the shape and dtype of `input`."""
    made = ops.full_like(input, fill_value, None if dtype is None else _dtype(dtype))
    return with_factory_options(made, out, device, stop_gradient)


@adapter
def assign(input: Any, output: Any = None) -> Any:
    """A copy of a tensor or an array, written to `output` if that is given."""
    return ops.assign(input, output)


@adapter
def cast(x: Any, dtype: Any) -> Any:
    """`x` in another dtype."""
    return ops.cast(x, dtype)


@adapter
def range(start: Any, end: Any, step: Any, dtype: Any, name: str | None = None) -> Any:
    """The numbers from `start` up to but not including `end`."""
    return ops.arange(start, end, step, dtype)


@adapter
def arange(start: Any, end: Any, step: Any = 1, dtype: Any = None, name: str | None = None) -> Any:
    """`range`, in float32 by default."""
    return ops.arange(start, end, step, dtype or "float32")


@adapter
def linspace(start: Any, stop: Any, num: Any, dtype: Any = "float32", name: str | None = None) -> Any:
    """`num` evenly spaced numbers, both ends included."""
    return ops.linspace(start, stop, num, dtype)


@adapter
def eye(
    num_rows: int,
    num_columns: int | None = None,
    batch_shape: Sequence[int] | None = None,
    dtype: Any = "float32",
    name: str | None = None,
) -> Any:
    """An identity matrix, or a batch of them."""
    if batch_shape is not None and not (
        isinstance(batch_shape, (list, tuple)) and all(size > 0 for size in batch_shape)
    ):
        raise TypeError(f"batch_shape must be a list of positive ints, but is {batch_shape!r}")
    matrix = ops.eye(num_rows, num_columns, dtype)
    return matrix if batch_shape is None else ops.tile(matrix, [*batch_shape, 1, 1])


@adapter
def diag(diagonal: Any) -> Any:
    """The square matrix with this vector or array on its diagonal."""
    return ops.diag(diagonal if isinstance(diagonal, VALUES) else ops.assign(diagonal))


@adapter
def diag_embed(input: Any, offset: int = 0, dim1: int = -2, dim2: int = -1) -> Any:
    """Matrices on the axes `dim1` and `dim2`, with the last axis of `input` on their diagonals."""
    return ops.diag_embed(input if isinstance(input, VALUES) else ops.assign(input), offset, dim1, dim2)


@adapter
def tril(input: Any, diagonal: int = 0, name: str | None = None) -> Any:
    """`input` with zeros above a diagonal."""
    return ops.tril(input, diagonal)


@adapter
def triu(input: Any, diagonal: int = 0, name: str | None = None) -> Any:
    """`input` with zeros below a diagonal."""
    return ops.triu(input, diagonal)
