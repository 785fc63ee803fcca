"""The one type of variable that can hold either of two values, as a branch's result or a loop's variable must."""

from __future__ import annotations

from typing import Any, NamedTuple

import torch

from ... import tensor as ops
from ..._core import era, names
from ..._core.tensor import Tensor
from ..._ir.program import default_main_program
from ..._ir.variable import Variable
from .handles import TYPES, cast, dtype_of, is_array, is_number

_NO_AXES = (1,) if era.SCALARS_HAVE_ONE_AXIS else ()


class Kind(NamedTuple):
    """A dtype and sizes, and whether the values are Python numbers in dynamic mode."""

    dtype: torch.dtype
    sizes: tuple[int, ...]
    is_number: bool
    # The type of Python number that some of the values are, if not all.
    may_be: type | None = None


def is_leaf(value: Any) -> bool:
    """Whether one variable can hold the value."""
    return is_number(value) or (isinstance(value, (Variable, Tensor)) and not is_array(value))


def kind_of(leaf: Any) -> Kind:
    """The kind of a tensor or number."""
    if isinstance(leaf, Tensor):
        return Kind(leaf._t.dtype, tuple(leaf._t.shape), False)
    may_be = vars(leaf).get("_may_be") if isinstance(leaf, Variable) else None
    return (
        Kind(dtype_of(leaf), _NO_AXES, True, may_be)
        if is_number(leaf)
        else Kind(leaf._dtype, leaf._sizes, False, may_be)
    )


def common(a: Kind, b: Kind, broadcasts: bool = False) -> Kind | None:
    """The kind that holds both, if there is one.

    A number may stand beside a 0-D tensor, as a sum that starts at 0 does. With `broadcasts`, beside any tensor.
    """
    types = [one.may_be or TYPES[one.dtype] for one in (a, b) if one.may_be or one.is_number]
    may_be = min(types, key=[bool, int, float].index, default=None)
    if a.is_number and b.is_number:
        dtype = torch.promote_types(a.dtype, b.dtype)
        return a._replace(dtype=dtype, may_be=None if TYPES[dtype] is may_be else may_be)
    if a.is_number or b.is_number:
        number, tensor = (a, b) if a.is_number else (b, a)
        if not torch.can_cast(number.dtype, tensor.dtype) or not (broadcasts or tensor.sizes == _NO_AXES):
            return None
        a, b = tensor, tensor._replace(sizes=(1,) * len(tensor.sizes))
    if a.dtype is not b.dtype or len(a.sizes) != len(b.sizes):
        return None
    return a._replace(sizes=tuple(one if one == other else -1 for one, other in zip(a.sizes, b.sizes)), may_be=may_be)


def as_kind(value: Any, kind: Kind) -> Variable:
    """A Variable or Python number as a Variable of this kind. For None, any value will do."""
    if value is None:
        return ops.zeros([abs(size) for size in kind.sizes], kind.dtype)
    if not isinstance(value, Variable):
        return ops.full([1] * len(kind.sizes), value, kind.dtype)
    value = cast(value, kind.dtype)
    return value if value.ndim == len(kind.sizes) else value.reshape([1] * len(kind.sizes))


def declare(kind: Kind, stem: str, *values: Variable) -> Variable:
    """A new variable of the current block, which takes one of these values."""
    block, lod_level = default_main_program().current_block(), max(value.lod_level for value in values)
    new = Variable(block, name=f"{names.generate(stem)}.tmp_0", shape=kind.sizes, dtype=kind.dtype, lod_level=lod_level)
    new._inherits_stop = all(value.stop_gradient for value in values)
    return new
