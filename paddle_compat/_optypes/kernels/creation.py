"""Op types that make tensors. Those with a `place` make them on the current device all the same."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ... import tensor as ops
from ..._ops.indexed import regions
from ..._ops.lod import sequence_count
from ..calls import Call, DType, IntArray, Scalar, Tensor, call, has_lod
from ..op_type import PIR
from .random import batch_sized

PIR.same(ops, "assign=clone tril triu diag diag_embed triu_indices zeros ones zeros_like ones_like")
PIR.same(regions, "fill_diagonal_tensor")
PIR.same(ops, "empty empty_like arange range_v2=range logspace")
PIR.same(ops, "assign_out_=clone", ignores="output")
# Ops move their operands to the device that they run on.
PIR.same(ops, "memcpy=clone memcpy_d2h=clone memcpy_h2d=clone", ignores="dst_place_type")
PIR.relay("full_int_array", ops.to_tensor, "value dtype")
PIR.relay("fill", ops.full_like, "x value")
PIR.relay("tril_indices", ops.tril_indices, "rows cols offset dtype")


@PIR.kernel(names="full full_ full_with_tensor", ignores="output")
def full(shape: IntArray, value: Scalar, dtype: DType) -> Call:
    return call(ops.full, shape, value, dtype)


@PIR.kernel()
def full_like(x: Tensor, value: Scalar = 0.0, dtype: DType = None) -> Call:
    return call(ops.full_like, x, value, dtype)  # `fill_zeros_like` has no value.


@PIR.kernel()
def full_batch_size_like(
    input: Tensor, shape: Sequence[int], dtype: DType, value: Scalar, input_dim_idx: int = 0, output_dim_idx: int = 0
) -> Tensor:
    sizes = batch_sized(input, shape, input_dim_idx, output_dim_idx)
    if input_dim_idx == 0 and has_lod(input):  # The batch is then one of sequences.
        sizes[output_dim_idx] = sequence_count(input)
    return ops.full(sizes, value, dtype)


@PIR.kernel(names="assign_value assign_value_", ignores="output")
def assign_value(shape: Sequence[int], dtype: DType, values: Sequence[Any]) -> Call:
    return call(ops.to_tensor, np.array(values).reshape(shape), dtype)


@PIR.kernel()
def share_data(x: Tensor) -> Tensor:
    return x.detach()


@PIR.kernel(ignores="blocking")
def copy_to(x: Tensor, place: Any) -> Tensor:
    return x.to(place)


@PIR.kernel()
def eye(num_rows: Scalar, num_columns: Scalar = -1, dtype: DType = "float32") -> Call:
    is_square = isinstance(num_columns, (int, float)) and num_columns == -1
    return call(ops.eye, *map(_whole, (num_rows, None if is_square else num_columns)), dtype)


def _whole(number: Scalar) -> Scalar:
    return int(number) if isinstance(number, float) else number


@PIR.kernel()
def linspace(start: Scalar, stop: Scalar, number: Scalar, dtype: DType | None) -> Call:
    """Paddle 1.8's has no dtype but that of its bounds."""
    return call(ops.linspace, start, stop, number, getattr(start, "dtype", None) if dtype is None else dtype)


@PIR.kernel()
def meshgrid(inputs: Sequence[Tensor]) -> Call:
    return call(ops.meshgrid, *inputs)


@PIR.kernel()
def fill_diagonal(x: Tensor, value: float, offset: int, wrap: bool) -> Tensor:
    return ops.clone(x).fill_diagonal_(value, offset, wrap)
