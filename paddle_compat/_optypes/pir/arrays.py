"""Op types on arrays of tensors."""

from __future__ import annotations

from ..._ir.values import TensorArray
from ..._ops import tensor_array as arrays
from ..calls import Call, DType, Tensor, call, composed
from ..table import PIR


@PIR.define()
def create_array(dtype: DType = None) -> Call:
    return call(arrays._create_array)


@PIR.define()
def array_write_(array: Tensor, x: Tensor, i: Tensor) -> Call:
    return call(arrays._array_write, x, i, array)


@PIR.define(names="array_read slice_array_dense")
def array_read(array: Tensor, i: Tensor) -> Call:
    return call(arrays._array_read, array, i)


@PIR.define()
def array_length(x: Tensor) -> Call:
    return call(arrays._array_length, x)


@PIR.define(0, 1)
@composed
def array_pop(input: Tensor, index: int = -1) -> tuple[TensorArray, Tensor]:
    rest = TensorArray(input)
    return rest, rest.pop(index)


def copy_array(array: Tensor) -> Tensor:
    """No op changes an array, so the same one serves as its copy."""
    return array


@PIR.define()
def assign_array(x: Tensor) -> Call:
    return call(copy_array, x)


@PIR.define(0, 1)
def array_to_tensor(x: Tensor, axis: int = 0, use_stack: bool = False) -> Call:
    return call(arrays.tensor_array_to_tensor, x, axis, use_stack)
