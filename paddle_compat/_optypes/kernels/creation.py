"""Op types that make tensors. Those with a `place` make them on the current device all the same."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ... import tensor as ops
from ..._ops.creation.random_tensors import gaussian as _gaussian
from ..calls import Call, DType, IntArray, Scalar, Tensor, call
from ..op_type import PIR

PIR.same(ops, "assign=clone tril triu diag diag_embed bernoulli poisson multinomial")


@PIR.kernel()
def full(shape: IntArray, value: Scalar, dtype: DType = "float32") -> Call:
    return call(ops.full, shape, value, dtype)


@PIR.kernel()
def full_with_tensor(value: Scalar, shape: IntArray, dtype: DType = "float32") -> Call:
    return call(ops.full, shape, value, dtype)


@PIR.kernel()
def full_int_array(value: Sequence[int], dtype: DType = "int64") -> Call:
    return call(ops.to_tensor, value, dtype)


@PIR.kernel()
def full_like(x: Tensor, value: Scalar = 0.0, dtype: DType = None) -> Call:
    return call(ops.full_like, x, value, dtype)


@PIR.kernel()
def full_batch_size_like(
    input: Tensor,
    shape: Sequence[int],
    dtype: DType,
    value: Scalar,
    input_dim_idx: int = 0,
    output_dim_idx: int = 0,
) -> Tensor:
    sizes = list(shape)
    sizes[output_dim_idx] = ops.shape(input)[input_dim_idx]
    return ops.full(sizes, value, dtype)


@PIR.kernel(names="assign_value assign_value_", ignores="output")
def assign_value(shape: Sequence[int], dtype: DType, values: Sequence[Any]) -> Call:
    return call(ops.to_tensor, np.array(values).reshape(shape), dtype)


@PIR.kernel(ignores="output")
def assign_out_(x: Tensor) -> Call:
    return call(ops.clone, x)


@PIR.kernel()
def fill(x: Tensor, value: Scalar = 0) -> Call:
    return call(ops.full_like, x, value)


@PIR.kernel()
def share_data(x: Tensor) -> Tensor:
    return x.detach()


@PIR.kernel()
def empty(shape: IntArray, dtype: DType = "float32") -> Call:
    return call(ops.empty, shape, dtype)


@PIR.kernel()
def empty_like(x: Tensor, dtype: DType = None) -> Call:
    return call(ops.empty_like, x, dtype)


@PIR.kernel()
def eye(num_rows: Scalar, num_columns: Scalar = -1, dtype: DType = "float32") -> Call:
    is_square = isinstance(num_columns, (int, float)) and num_columns == -1
    return call(ops.eye, *map(_whole, (num_rows, None if is_square else num_columns)), dtype)


def _whole(number: Scalar) -> Scalar:
    return int(number) if isinstance(number, float) else number


@PIR.kernel()
def arange(start: Scalar, end: Scalar, step: Scalar, dtype: DType) -> Call:
    return call(ops.arange, start, end, step, dtype)


@PIR.kernel()
def linspace(start: Scalar, stop: Scalar, number: Scalar, dtype: DType) -> Call:
    return call(ops.linspace, start, stop, number, dtype)


@PIR.kernel()
def meshgrid(inputs: Sequence[Tensor]) -> Call:
    return call(ops.meshgrid, *inputs)


@PIR.kernel()
def uniform(shape: IntArray, dtype: DType = "float32", min: Scalar = -1.0, max: Scalar = 1.0, seed: int = 0) -> Call:
    return call(ops.uniform, shape, dtype, min, max, seed)


@PIR.kernel()
def gaussian(shape: IntArray, mean: float = 0.0, std: float = 1.0, seed: int = 0, dtype: DType = "float32") -> Call:
    return call(_gaussian, shape, mean, std, seed, dtype)


@PIR.kernel()
def randint(low: int, high: int, shape: IntArray, dtype: DType = "int64") -> Call:
    return call(ops.randint, low, high, shape, dtype)


@PIR.kernel()
def randperm(n: int, dtype: DType = "int64") -> Call:
    return call(ops.randperm, n, dtype)
