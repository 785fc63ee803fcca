"""Op types on arrays of tensors."""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from ... import tensor as ops
from ..._ir.values import TensorArray
from ..._ops import tensor_array as arrays
from ..calls import Call, Tensor, call
from ..op_type import PIR

PIR.same(arrays, "create_array=_create_array", ignores="dtype")
PIR.relay("array_length", arrays._array_length, "x")
PIR.relay("assign_array", arrays.copy_array, "x")
PIR.relay("array_to_tensor", arrays.tensor_array_to_tensor, "x axis use_stack")


@PIR.kernel()
def array_write_(array: Tensor, x: Tensor, i: Tensor) -> Call:
    return call(arrays._array_write, x, i, array)


@PIR.kernel(ignores="X_W")
def array_read(array: Tensor, i: Tensor) -> Call:
    return call(arrays._array_read, array, i)


@PIR.kernel()
def slice_array_dense(input: Tensor, starts: Tensor) -> Call:
    return array_read(input, starts)


@PIR.kernel()
def array_pop(array: Tensor, index: int = -1) -> tuple[TensorArray, Tensor]:
    rest = TensorArray(array)
    return rest, rest.pop(index)


@PIR.kernel()
def create_array_like(input: Tensor, val: float) -> TensorArray:
    return TensorArray(ops.full_like(one, val) for one in input)


@PIR.kernel()
def slice_array(input: Tensor, starts: Sequence[int], ends: Sequence[int]) -> TensorArray:
    return TensorArray(input[starts[0] : ends[0]])


@PIR.kernel()
def add_n_array(inputs: Sequence[Tensor]) -> TensorArray:
    return TensorArray(ops.add_n([one for one in items if one is not None]) for items in itertools.zip_longest(*inputs))
