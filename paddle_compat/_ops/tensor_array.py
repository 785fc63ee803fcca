"""Arrays of tensors, which static loops collect their results in. In dynamic mode an array is a plain list."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from .. import _ir
from .._core import errors, mode, names
from .._core.dtype import VarType, to_torch
from .._core.tensor import Tensor, wrap
from .._dispatch import op
from .._ir.sizes import Outline, ShapeRule, Unchecked, Unknown
from .._ir.values import TensorArray
from .._ir.variable import Variable
from . import rules

__all__ = ["array_length", "array_read", "array_write", "create_array", "tensor_array_to_tensor"]


def _add(function: Any, args: tuple[Any, ...], output: Variable) -> Variable:
    _ir.program.default_main_program().current_block().add(
        _ir.program.Instruction(function.__name__.lstrip("_"), function, args, {}, [output])
    )
    return output


def _check_array(array: Any) -> None:
    if not (isinstance(array, list) or (isinstance(array, Variable) and array.type is VarType.DENSE_TENSOR_ARRAY)):
        raise TypeError(f"array must come from create_array, but is {type(array).__name__}")


def _create_array() -> TensorArray:
    return TensorArray()


def create_array(dtype: Any, initialized_list: Sequence[Any] | None = None) -> Any:
    """An array that starts empty, or with the given tensors."""
    items = list(initialized_list or ())
    if not all(isinstance(item, (Tensor, Variable)) for item in items):
        raise TypeError("initialized_list must hold only Tensors")
    if not mode.current.static:
        return items
    block = _ir.program.default_main_program().current_block()
    array = _add(_create_array, (), Variable(block, VarType.DENSE_TENSOR_ARRAY, names.generate("array"), dtype=dtype))
    for position, item in enumerate(items):
        array_write(item, position, array)
    return array


def assign_array(array: Variable, output: Variable | None = None) -> Variable:
    """Write a static array's items to another array, or to a new one."""
    output = create_array(array.dtype) if output is None else output
    output._sizes, output._dtype, output.lod_level = array._sizes, array._dtype, array.lod_level
    return _add(copy_array, (array,), output)


def copy_array(array: Any) -> Any:
    """No op changes an array, so the same one serves as its copy."""
    return array


def _array_write(x: Tensor, i: Tensor | int, array: list[Any]) -> TensorArray:
    position = int(i)
    if position < 0:
        raise errors.out_of_range(f"An array cannot be written at position {position}.")
    return TensorArray([*array[:position], *[None] * (position - len(array)), x, *array[position + 1 :]])


def array_write(x: Any, i: Any, array: Any = None) -> Any:
    """Put `x` at position `i` of the array, or of a new one, and return the array."""
    array = create_array(x.dtype) if array is None else array
    _check_array(array)
    if isinstance(array, list):
        if int(i) > len(array):
            raise AssertionError(f"Position {int(i)} is past the end of an array of length {len(array)}")
        array[:] = _array_write(x, i, array)
        return array
    sizes = x._sizes if isinstance(x, Variable) else tuple(x.shape)
    if array._instruction is not None and array._instruction.function is not _create_array and array.ndim == x.ndim:
        sizes = _ir.control.common_sizes(array._sizes, sizes)
    array._sizes, array._dtype, array.lod_level = sizes, to_torch(x.dtype), getattr(x, "lod_level", 0)
    return _add(_array_write, (x, i, array), array)


def _array_read(array: list[Any], i: Tensor | int) -> Tensor:
    position = int(i)
    if not -len(array) <= position < len(array) or array[position] is None:
        raise errors.out_of_range(f"Nothing was written at position {position} of an array of length {len(array)}.")
    return array[position]


def _any_item(x: Outline, i: Any, array: Outline) -> Unchecked:
    return Unchecked(
        tuple(Unknown() if size < 0 else size for size in _ir.control.common_sizes(x.declared(), array.declared()))
    )


vars(_array_write)["shape_rule"] = ShapeRule(_any_item)
vars(_array_read)["shape_rule"] = ShapeRule(lambda array, i: Unchecked(tuple(array)))


def array_read(array: Any, i: Any) -> Any:
    """The tensor at position `i`."""
    _check_array(array)
    if isinstance(array, list):
        return _array_read(array, i)
    block, name = _ir.program.default_main_program().current_block(), f"{names.generate('array_read')}.tmp_0"
    item = _ir.composed.new_variable(
        block, name=name, shape=array._sizes, dtype=array._dtype, lod_level=array.lod_level
    )
    return _add(_array_read, (array, i), item)


def _array_length(array: list[Any]) -> Tensor:
    return wrap(torch.tensor([len(array)]))


vars(_array_length)["shape_rule"] = ShapeRule(lambda array: (1,))


def array_length(array: Any) -> Any:
    """How many tensors the array holds: an int, or in static mode an int64 variable of shape [1]."""
    _check_array(array)
    if isinstance(array, list):
        return len(array)
    return _ir.record.record("array_length", _array_length, (array,), {}, differentiable=False)


@op(method=False, shape=rules.join_array)
def tensor_array_to_tensor(
    input: Sequence[torch.Tensor] | Any, axis: int = 1, use_stack: bool = False, name: str | None = None
) -> tuple[torch.Tensor, torch.Tensor]:
    """The array's tensors joined along `axis`, and the size of each on that axis."""
    if not isinstance(input, (list, tuple)):
        raise TypeError(f"input must come from create_array, but is {type(input).__name__}")
    joined = torch.stack(list(input), axis) if use_stack else torch.cat(list(input), axis)
    sizes = [item.shape[axis] if axis < item.ndim else 1 for item in input]
    return joined, torch.tensor(sizes, dtype=torch.int64, device="cpu")
