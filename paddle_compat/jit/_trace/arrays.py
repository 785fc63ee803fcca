"""`x.numpy()`, as far as code uses it to look at a tensor: for a condition, a count or an element."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import torch

from ... import tensor as ops
from ..._core.dtype import to_torch
from ..._core.tensor import Tensor
from ..._ir.variable import Variable
from .handles import Number, TracedVariable, cast
from .interrupts import Unusable, current, user_line

_ARITHMETIC = {
    np.add: "add",
    np.subtract: "sub",
    np.multiply: "mul",
    np.true_divide: "truediv",
    np.bitwise_and: "and",
    np.bitwise_or: "or",
    np.bitwise_xor: "xor",
}
_COMPARISONS = {
    np.equal: "eq",
    np.not_equal: "ne",
    np.less: "lt",
    np.less_equal: "le",
    np.greater: "gt",
    np.greater_equal: "ge",
}
_OPERATORS = {ufunc: getattr(operator, f"__{stem}__") for ufunc, stem in (_ARITHMETIC | _COMPARISONS).items()}


class Array(Unusable):
    """A NumPy array or scalar with the values of `tensor`, and with NumPy's dtypes. Any other use is refused."""

    def __init__(self, tensor: Any) -> None:
        super().__init__(f"NumPy needs the values of a tensor at {user_line()}, which are not known yet")
        self.tensor = tensor

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        if method != "__call__" or options or ufunc not in _OPERATORS:
            self.refuse()
        return _computed(_OPERATORS[ufunc], self, *inputs)

    @property
    def operand(self) -> Any:
        """What an op takes this for."""
        return self.tensor if self.ndim else self.item()

    @property
    def dtype(self) -> np.dtype[Any]:
        return torch.empty(0, dtype=self.tensor._dtype).numpy().dtype

    @property
    def ndim(self) -> int:
        return self.tensor.ndim

    @property
    def shape(self) -> tuple[Any, ...]:
        return tuple(self.tensor.shape)

    @property
    def size(self) -> Any:
        return self.tensor.size

    def item(self, *position: int) -> Any:
        return self.tensor.item(*position)

    def tolist(self) -> Any:
        return self.tensor.tolist()

    def any(self) -> Array:
        return Array(self.tensor.astype("bool").any().reshape([]))

    def all(self) -> Array:
        return Array(self.tensor.astype("bool").all().reshape([]))

    def sum(self) -> Array:
        return Array(self.tensor.astype(np.ones(1, self.dtype).sum().dtype).sum().reshape([]))

    def truth(self) -> Any:
        return self.item() != 0

    def __bool__(self) -> bool:
        return current().decide(self.truth())

    def __len__(self) -> int:
        return len(self.tensor)

    def __iter__(self) -> Iterator[Array]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: Any) -> Array:
        if isinstance(index, Array) and index.ndim:  # A mask or positions.
            return Array(self.tensor[index.tensor])
        items = index if isinstance(index, tuple) else (index,)
        items = tuple(one.operand if isinstance(one, Array) else one for one in items)
        positions = sum(not isinstance(one, slice) for one in items)
        if not all(isinstance(one, slice) or _is_position(one) for one in items):
            self.refuse()
        part = self.tensor[items]
        return Array(part.reshape([]) if positions == self.ndim else part)


def _as_array(self: TracedVariable) -> Array:
    if isinstance(self, Number):
        raise AttributeError("A number has no attribute 'numpy'")
    return Array(ops.clone(self).detach())


TracedVariable.numpy = _as_array  # type: ignore[assignment]


def _is_position(value: Any) -> bool:
    return value.ndim == 0 and value.is_integer() if isinstance(value, Variable) else type(value) is int


def _sample(value: Any) -> Any:
    """What NumPy takes the dtype of a result from."""
    if isinstance(value, Array):
        return np.ones([1] * value.ndim, value.dtype)
    return torch.ones([], dtype=value._dtype).item() if isinstance(value, Variable) else value


def _computed(function: Callable[..., Any], own: Array, a: Any, b: Any) -> Any:
    other = b if a is own else a
    if isinstance(other, (Variable, Tensor)) and not isinstance(other, Number):
        return function(*(own.operand if one is own else one for one in (a, b)))
    if not isinstance(other, (Array, Variable, np.ndarray, np.generic, int, float)):
        own.refuse()
    samples = _sample(a), _sample(b)
    with np.errstate(all="ignore"):
        result = np.asarray(function(*samples)).dtype
    dtype = to_torch(np.result_type(*samples) if result.kind == "b" else result)

    def converted(one: Any) -> Any:
        one = one.tensor if isinstance(one, Array) else one
        if not isinstance(one, Variable):
            return ops.to_tensor(np.asarray(one), dtype)
        return current().handle(cast(current().read(one), dtype))

    return Array(function(converted(a), converted(b)))


def _define(name: str, function: Callable[..., Any], is_reflected: bool) -> None:
    def method(self: Array, other: Any) -> Any:
        return _computed(function, self, other, self) if is_reflected else _computed(function, self, self, other)

    setattr(Array, name, method)


for _stem in _ARITHMETIC.values():
    _define(f"__r{_stem}__", getattr(operator, f"__{_stem}__"), True)
for _stem in (_ARITHMETIC | _COMPARISONS).values():
    _define(f"__{_stem}__", getattr(operator, f"__{_stem}__"), False)
