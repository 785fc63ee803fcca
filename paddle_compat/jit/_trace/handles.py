"""What traced code holds in the place of a Tensor: a second object for a Variable, with the manners of a Tensor.

The program keeps the Variable itself. So `x.unsqueeze_(0)` can point the handle elsewhere, and no op changes.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator
from typing import Any, NoReturn, TypeVar

import numpy as np
import torch

from ... import tensor as ops
from ..._core import era, place
from ..._core.dtype import VarType
from ..._core.size import ElementCount, make_shape
from ..._core.tensor import Tensor, wrap
from ..._ir.variable import Parameter, Variable
from .interrupts import CannotTrace, Site, Unusable, active, current

V = TypeVar("V", bound=Variable)

# In the text of a tensor or Number. Such text may be printed, and nothing may depend on it.
UNKNOWN_TEXT = "<known at run time>"
PYTHON_NUMBERS = (bool, int, float, np.bool_, np.integer, np.floating)
_DTYPES = {bool: torch.bool, int: torch.int64, float: torch.float64}
_DIVISIONS = (operator.truediv, operator.floordiv, operator.mod)
TYPES = {dtype: kind for kind, dtype in _DTYPES.items()}


def handle_for(variable: Variable, kind: type[V]) -> V:
    """A new object of this class that shares all of the variable's attributes."""
    handle = object.__new__(kind)
    handle.__dict__ = variable.__dict__
    return handle


def may_be(value: V, kind: type | None, site: Site | None) -> V:
    """Note that on some ways through the code, the value is a Python number of this type."""
    if kind is not None and not (isinstance(value, Number) and type_of(value) is kind):
        vars(value).update(_may_be=kind, _decided_at=site)
    return value


def narrowest(*values: Any) -> tuple[type, Site | None]:
    """The narrowest type that arithmetic on these numbers may give, and the condition that it depends on."""
    kinds = [getattr(one, "_may_be", None) or type_of(one) for one in values]
    sites = [one._decided_at for one in values if getattr(one, "_may_be", None)]
    return max(kinds, key=list(_DTYPES).index), next(iter(sites), None)


def is_array(value: Any) -> bool:
    """Whether the value is a Variable that holds a list of tensors."""
    return isinstance(value, Variable) and value.type is VarType.DENSE_TENSOR_ARRAY


class TracedVariable(Variable):
    """A tensor of the traced code."""

    # After `total = 0` and `if ...: total += x`, this is int: on some ways, the value is a Python number of that type.
    _may_be: type | None = None
    _decided_at: Site | None = None

    def check_type_is_known(self) -> None:
        """Refuse a use for which it matters what this is in dynamic mode."""
        if self._may_be is not None:
            why = f"whether a value is a Python {self._may_be.__name__} depends on a tensor, and changes the result"
            raise CannotTrace(why, self._decided_at)

    @property
    def shape(self) -> Any:
        """The size of each axis: an int, or a Number if it is not known yet."""
        sizes: list[Any] = [size if size >= 0 else _size(self, axis) for axis, size in enumerate(self._sizes)]
        return make_shape(sizes)

    @property
    def size(self) -> Any:
        count = math.prod(shape := self.shape)
        if not isinstance(count, Number):
            return ElementCount.of(shape)
        with current().untraced():  # A variable of its own, since it knows the shape.
            own = handle_for(ops.clone(current().read(count)), UnknownCount)
        own._shape = shape
        return not_negative(own)

    @property
    def place(self) -> place.Place:
        return place.Place(place.default())

    @property
    def device(self) -> Any:
        return wrap(torch.empty(0, device=place.default())).device

    @property
    def is_cuda(self) -> bool:
        return place.default().type != "cpu"

    requires_grad, requires_grad_ = Tensor.requires_grad, Tensor.requires_grad_

    @property
    def data(self) -> Variable:
        return self if era.DATA_IS_THE_TENSOR else self.detach()

    def item(self: Any, *position: int) -> Number:
        return as_number(self.flatten()[position] if len(position) == 1 else self[position] if position else self)

    def tolist(self) -> Any:
        return [row.tolist() for row in self] if self.ndim else self.item()

    def contiguous(self) -> Variable:
        current().memory.make_contiguous(current().read(self))
        return self

    def copy_(self, other: Any, blocking: bool = True, non_blocking: bool = False) -> Variable:
        return ops.assign(other, self)

    def set_value(self, value: Any, scope: Any = None) -> None:
        self[...] = value

    def __setattr__(self, name: str, value: Any) -> None:
        is_ours = name.startswith("_") or name in ("block", "lod_level") or hasattr(Tensor, name)
        if not is_ours and (run := active.run) and run.statements and self.block is not run.program.current_block():
            raise CannotTrace("an attribute of a tensor is set under a condition on a tensor", run.blame)
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"Tensor(shape={list(self._sizes)}, dtype={self.dtype}, {UNKNOWN_TEXT})"

    def __format__(self, spec: str) -> str:
        return repr(self)

    def __copy__(self, memo: Any = None) -> Variable:
        return self if isinstance(self, Number) else self.clone()

    __deepcopy__ = __copy__

    def __bool__(self) -> bool:
        return current().decide(truth(self))

    def __len__(self) -> int:
        if not self._sizes:
            raise AssertionError("A 0-D tensor has no len().")
        if self._sizes[0] < 0 or is_array(self):
            raise CannotTrace("Python needs the length of a tensor, which is not known until the program runs")
        return self._sizes[0]

    def __iter__(self) -> Iterator[Variable]:
        return map(self.__getitem__, range(len(self)))

    def _has_no_value(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise CannotTrace("Python or NumPy needs a value that is not known until the program runs")

    __int__ = __index__ = __float__ = __array__ = _has_no_value


class TracedParameter(TracedVariable, Parameter):
    """A parameter of the traced code."""


class Number(TracedVariable):
    """What is a Python bool, int or float in dynamic mode, such as a size. It computes as they do."""

    def __hash__(self) -> NoReturn:
        raise CannotTrace("a number that is not known until the program runs is used as a key or a member of a set")

    def __repr__(self) -> str:
        return UNKNOWN_TEXT

    def __neg__(self: Any) -> Any:
        return 0 - self

    def __pos__(self: Any) -> Any:
        return 0 + self

    def __invert__(self: Any) -> Any:
        return -1 - self

    def __abs__(self) -> Any:
        return not_negative(may_be(compute(ops.abs, _wider(self, 0), self), *narrowest(self, 0)))

    def __floor__(self) -> Any:
        return whole(compute(ops.floor, float, self)) if type_of(self) is float else self

    def __ceil__(self) -> Any:
        return whole(compute(ops.ceil, float, self)) if type_of(self) is float else self

    def __trunc__(self) -> Any:
        return whole(self)

    def __round__(self, digits: int | None = None) -> Any:
        if type_of(self) is not float and (digits or 0) >= 0:
            return self
        if digits is not None:
            raise CannotTrace("a number that is not known until the program runs is rounded to decimal digits")
        low = math.floor(self)
        return low + ((self - low > 0.5) | ((self - low == 0.5) & (low % 2 == 1)))  # Halves go to the even side.

    def __divmod__(self, other: Any) -> Any:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> Any:
        return other // self, other % self


class UnknownCount(Number):
    """`x.size`, which can also be called as torch's `x.size(0)`."""

    _shape: Any

    def __call__(self, dim: int | None = None) -> Any:
        return self._shape if dim is None else self._shape[dim]


def is_number(value: Any) -> bool:
    """Whether the value is a number in dynamic mode."""
    return isinstance(value, (Number, *PYTHON_NUMBERS))


def type_of(number: Any) -> type:
    """bool, int or float."""
    if isinstance(number, Number):
        return TYPES[number._dtype]
    return bool if isinstance(number, (bool, np.bool_)) else int if isinstance(number, (int, np.integer)) else float


def dtype_of(number: Any) -> torch.dtype:
    """The dtype that holds a number as Python does."""
    return _DTYPES[type_of(number)]


def _wider(*numbers: Any) -> type:
    return max(map(type_of, numbers), key=list(_DTYPES).index)


def cast(x: Variable, dtype: torch.dtype) -> Variable:
    """`x` in this dtype, with no op if it has it."""
    return x if x._dtype is dtype else ops.cast(x, dtype)


def _remembered(key: tuple[Any, ...], make: Callable[[], Variable]) -> Number:
    """One Number for equal computations, so that what is found out about it holds wherever it comes up again."""
    run = current()
    if (number := run.numbers.get(key)) is None or not run.sees(number.block):
        with run.untraced():
            number = run.numbers[key] = handle_for(make(), Number)
    return number


def compute(function: Callable[..., Variable], kind: type, *operands: Any) -> Number:
    """The result of ops on numbers, which get them as this type."""

    def converted(one: Any) -> Any:
        return cast(current().read(one), _DTYPES[kind]) if isinstance(one, Number) else kind(one)

    key = function, kind, *(one.name if isinstance(one, Number) else one for one in operands)
    return _remembered(key, lambda: function(*map(converted, operands)))


def _size(x: Variable, axis: int) -> Number:
    run = current()
    x = run.read(x)
    size = _remembered((x.name, axis, run.memory.version(x)), lambda: cast(ops.shape(x)[axis], torch.int64))
    return not_negative(size)


def not_negative(number: Any) -> Any:
    """Note that a number is never below zero."""
    if isinstance(number, Number):
        current().not_negative.add(number.name)
    return number


def is_not_negative(number: Any) -> bool:
    """Whether a number is known never to be below zero."""
    return number.name in current().not_negative if isinstance(number, Number) else number >= 0


def as_number(x: Variable) -> Number:
    """A tensor's only element."""
    run = current()
    x, kind = run.read(x), bool if x._dtype is torch.bool else float if x._dtype.is_floating_point else int
    with run.untraced():  # A copy, since the tensor may be written later.
        return handle_for(cast(x.reshape([]) if x.ndim else ops.clone(x), _DTYPES[kind]), Number)


def whole(number: Any) -> Any:
    """`int(number)`."""
    if not isinstance(number, Number):
        return int(number)
    return number if type_of(number) is int and number._may_be is None else compute(ops.clone, int, number)


def real(number: Any) -> Any:
    """`float(number)`."""
    return compute(ops.clone, float, number) if isinstance(number, Number) else float(number)


def truth(value: Any) -> Any:
    """`bool(value)`: a bool, or a Number if that is not known yet."""
    if isinstance(value, Unusable):
        value = value.truth()
    if not isinstance(value, Variable):
        return bool(value)
    if is_array(value):
        value = as_number(ops.array_length(value))
    if not isinstance(value, Number):  # As in Paddle, a negative tensor is false.
        if isinstance(value, TracedVariable) and value._dtype is not torch.bool:
            value.check_type_is_known()
        return as_number(value if value._dtype is torch.bool else value > 0)
    return current().known(value if type_of(value) is bool else value != 0)


def negated(value: Any) -> Any:
    """`not value`."""
    if not isinstance(value := truth(value), Number):
        return not value
    opposites = current().opposites
    if (opposite := opposites.get(value.name)) is None or not current().sees(opposite.block):
        opposite = opposites[value.name] = compute(ops.logical_not, bool, value)
        opposites[opposite.name] = value
    return opposite


def _remainder(a: Any, b: Any) -> Variable:
    return (a % b + b) % b


def _arithmetic(function: Callable[..., Any], a: Any, b: Any) -> Any:
    kind, has_no_sign = _wider(a, b, 0), is_not_negative(a) and is_not_negative(b)
    if function in _DIVISIONS and current().handlers and b == 0:  # A program would not reach the handler.
        raise ZeroDivisionError("division by zero")
    truncates = era.FLOOR_DIVIDE_TRUNCATES and kind is int and not has_no_sign
    if function is operator.truediv or (function is operator.pow and not is_not_negative(b)):
        result = compute(function, float, a, b)
    elif function is operator.floordiv and kind is float:
        result = compute(ops.floor, float, (a - a % b) / b + 0.5)
    elif function is operator.floordiv and truncates:
        result = compute(function, kind, a - a % b, b)
    else:
        result = compute(_remainder if function is operator.mod and truncates else function, kind, a, b)
    if function is not operator.truediv:
        may_be(result, *narrowest(a, b, 0))
    has_no_sign = is_not_negative(b) if function is operator.mod else has_no_sign and function is not operator.sub
    return not_negative(result) if has_no_sign else result


def _comparison(function: Callable[..., Any], a: Any, b: Any) -> Any:
    if a is b and type_of(a) is not float:
        return function(0, 0)
    if not isinstance(b, Number) and b <= 0 and type_of(a) is int and is_not_negative(a):
        at_zero, above = function(0, b), function(1, b)
        if at_zero == above:  # Code for static graphs asks whether a size is -1.
            return bool(at_zero)
    return compute(function, _wider(a, b, 0), a, b)


_LOGIC = {operator.and_: ops.logical_and, operator.or_: ops.logical_or, operator.xor: ops.logical_xor}


def _bitwise(function: Callable[..., Any], a: Any, b: Any) -> Any:
    if _wider(a, b) is not bool:
        return compute(function, int, a, b)
    if isinstance(a, Number) and isinstance(b, Number):
        return compute(_LOGIC[function], bool, a, b)
    number, constant = (a, bool(b)) if isinstance(a, Number) else (b, bool(a))
    if_true, if_false = function(True, constant), function(False, constant)
    return if_true if if_true == if_false else number if if_true else negated(number)


def _shift(function: Callable[..., Any], a: Any, b: Any) -> Any:
    factor = whole(2**b)
    return a * factor if function is operator.lshift else a // factor


def _define(name: str, rule: Callable[..., Any], function: Callable[..., Any], is_reflected: bool) -> None:
    with_tensor = getattr(Variable, name)

    def method(self: Number, other: Any) -> Any:
        if not is_number(other):
            return with_tensor(self, other)
        return rule(function, other, self) if is_reflected else rule(function, self, other)

    setattr(Number, name, method)


for _rule, _stems in [
    (_arithmetic, "add sub mul truediv floordiv mod pow"),
    (_bitwise, "and or xor"),
    (_shift, "lshift rshift"),
    (_comparison, "eq ne lt le gt ge"),
]:
    for _stem in _stems.split():
        _define(f"__{_stem}__", _rule, getattr(operator, f"__{_stem}__"), False)
        if _rule is not _comparison:
            _define(f"__r{_stem}__", _rule, getattr(operator, f"__{_stem}__"), True)
