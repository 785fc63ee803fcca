"""The branches and loops of rewritten code: plain Python, until a condition is a Variable."""

from __future__ import annotations

import copy
import dataclasses
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NoReturn

import torch

from ... import tensor as ops
from ..._core import errors, nested
from ..._core.dtype import VarType
from ..._core.tensor import Tensor
from ..._ir import control
from ..._ir.program import Block, default_main_program
from ..._ir.variable import Variable

_TENSORS = (Variable, Tensor)
_VALUES = (*_TENSORS, bool, int, float)


class CannotTrace(BaseException):
    """The code cannot become a program. Not an Exception, so that the code's own `except` cannot hide it."""

    def __init__(self, why: str) -> None:
        frame = errors.user_frame()[0]
        super().__init__(f"{frame.f_code.co_filename}:{frame.f_lineno}: {why}")


class TraceAgain(BaseException):
    """A loop has learned more about one of its variables, in `widenings`."""


@dataclasses.dataclass
class _Widening:
    dtype: Any = None
    sizes: tuple[int, ...] | None = None


widenings: dict[tuple[int, int], _Widening] = {}
# The loop variables that were Python numbers.
numbers: weakref.WeakValueDictionary[int, Variable] = weakref.WeakValueDictionary()


class Unusable:
    """Stands for a value that a program cannot hold. That only matters if the code goes on to use it."""

    def __init__(self, why: str) -> None:
        self._why = why

    def refuse(self, *args: Any) -> NoReturn:
        raise CannotTrace(self._why)

    __bool__ = __iter__ = __call__ = __getitem__ = __eq__ = __getattr__ = __index__ = refuse
    __hash__ = object.__hash__


UNDEFINED = Unusable("a name is used before it has a value")


def _variable(value: Any, like: Any = None) -> Variable:
    """A tensor or number as a Variable of the current block. With no value yet, anything of the right kind will do."""
    if isinstance(value, Variable):
        return value
    if value is UNDEFINED:
        if getattr(like, "type", None) is VarType.DENSE_TENSOR_ARRAY:
            return ops.create_array(like.dtype)
        like = _variable(like)
        return ops.zeros([size if size >= 0 else 1 for size in like._sizes], like.dtype)
    if (
        isinstance(like, _TENSORS)
        and not isinstance(value, Tensor)
        and (like.is_floating_point() or value == int(value))
    ):
        return ops.full([1] * like.ndim, value, like.dtype)
    return ops.to_tensor(value, "float64" if isinstance(value, float) else None)


def _join(a: Any, b: Any, name: str, pair: Callable[[Any, Any], Any]) -> Any:
    """One value for two: equal parts stay, and `pair` makes something of each two tensors or numbers that differ."""
    if a is b or (type(a) is type(b) and isinstance(a, (bool, int, float, str)) and a == b):
        return a
    given = [one for one in (a, b) if one is not UNDEFINED]
    if all(isinstance(one, _VALUES) for one in given):
        return pair(a, b)
    first = given[0]
    if all(isinstance(one, dict) and one.keys() == first.keys() for one in given):
        joined = copy.copy(first)
        for key in first:
            joined[key] = _join(a if a is UNDEFINED else a[key], b if b is UNDEFINED else b[key], name, pair)
        return joined
    if all(isinstance(one, (list, tuple)) and len(one) == len(first) for one in given):
        sides = [[one] * len(first) if one is UNDEFINED else one for one in (a, b)]
        return getattr(first, "_make", type(first))([_join(x, y, name, pair) for x, y in zip(*sides)])
    if len(given) == 1:
        return first
    label = "the result" if name.startswith("_jit_") else repr(name)
    return Unusable(f"{label} is {type(a).__name__} or {type(b).__name__}, depending on a tensor's value")


def condition(value: Variable) -> Variable:
    """A Variable's truth, as a 0-D bool Variable."""
    value = value if value._dtype is torch.bool else value.astype("bool")
    return value.reshape([]) if value.ndim else value


def _contents(value: Any) -> list[int] | None:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, (list, set)) else None
    return None if items is None else list(map(id, items))


class _Statement:
    """An `if` or `while` that assigns `names`, of which the `wanted` are read elsewhere."""

    is_recorded = False

    def __init__(self, names: Sequence[str], wanted: Sequence[str], obstacle: str | None) -> None:
        self._names, self._wanted, self._obstacle = names, wanted, obstacle

    def _values(self, scope: Mapping[str, Any]) -> list[Any]:
        return [scope.get(name, UNDEFINED) for name in self._names]

    def _start(self, test: Variable, scope: Mapping[str, Any]) -> None:
        if self._obstacle:
            raise CannotTrace(f"{self._obstacle} is assigned under a condition on a tensor. Use a local name")
        self.is_recorded, self._condition, self._before = True, condition(test), self._values(scope)
        self._containers = [(name, value, _contents(value)) for name, value in scope.items()]

    def _leave_block(self) -> None:
        for name, value, contents in self._containers:
            if _contents(value) != contents:
                raise CannotTrace(f"the {type(value).__name__} {name!r} is changed under a condition on a tensor")
        default_main_program()._rollback()


def _in_block(block: Block, value: Any, like: Any) -> Variable:
    with control.inside(block):
        return _variable(value, like)


def _with_an_axis(block: Block, value: Variable) -> Variable:
    with control.inside(block):
        return value if value.ndim else value.reshape([1])


def _in_one_dtype(*sides: tuple[Block, Variable]) -> Iterator[Variable]:
    tensors = [value for _, value in sides if id(value) not in numbers]
    kind = tensors[0]._dtype if tensors else torch.promote_types(*(value._dtype for _, value in sides))
    for block, value in sides:
        with control.inside(block):
            value = value.astype(kind) if kind.is_floating_point and value._dtype != kind else value
        yield value


class Branch(_Statement):
    """An `if`. A recorded one runs both sides, each in a block of its own."""

    takes_second = False

    def takes_first(self, test: Any, scope: Mapping[str, Any]) -> bool:
        if not isinstance(test, Variable):
            self.takes_second = not test
            return not self.takes_second
        self._start(test, scope)
        self._first_block, self.takes_second = default_main_program()._create_block(), True
        return True

    def switch(self, scope: Mapping[str, Any]) -> list[Any]:
        self._first_values = self._values(scope)
        self._leave_block()
        self._second_block = default_main_program()._create_block()
        return self._before

    def merge(self, scope: Mapping[str, Any]) -> list[Any]:
        self._leave_block()
        results: tuple[list[Variable], list[Variable]] = ([], [])
        outputs = []

        def pair(a: Any, b: Any) -> Any:
            a, b = _in_block(self._first_block, a, b), _in_block(self._second_block, b, a)
            if id(a) in numbers or id(b) in numbers:  # A count that starts as 0 takes the dtype of what is added to it.
                a, b = _in_one_dtype((self._first_block, a), (self._second_block, b))
            if {a.ndim, b.ndim} == {0, 1} and a.type is b.type is VarType.DENSE_TENSOR:  # Once, both had one axis.
                a, b = _with_an_axis(self._first_block, a), _with_an_axis(self._second_block, b)
            if (a.dtype, a.type) != (b.dtype, b.type):
                return Unusable(f"a value is {a.dtype} or {b.dtype}, depending on a tensor's value")
            results[0].append(a)
            results[1].append(b)
            outputs.append(control.declare_like(a, "cond", b))
            return outputs[-1]

        merged = [
            _join(a, b, name, pair) if name in self._wanted else UNDEFINED
            for name, a, b in zip(self._names, self._first_values, self._values(scope))
        ]
        control.add_branch(self._condition, (self._first_block, self._second_block), results, outputs)
        return merged


def choose(test: Any, first: Callable[[], Any], second: Callable[[], Any]) -> Any:
    """`first() if test else second()`."""
    if not isinstance(test, Variable):
        return first() if test else second()
    branch = Branch(["_jit_value"], ["_jit_value"], None)
    branch.takes_first(test, {})
    branch.switch({"_jit_value": first()})
    return branch.merge({"_jit_value": second()})[0]


class Loop(_Statement):
    """A `while`. From the round in which its condition is a Variable, the body runs once more and is recorded."""

    values: list[Any]

    def __init__(
        self, names: Sequence[str], wanted: Sequence[str], obstacle: str | None, appended: Sequence[str]
    ) -> None:
        super().__init__(names, wanted, obstacle)
        self._appended = appended

    def goes_on(self, test: Any, scope: Mapping[str, Any]) -> bool:
        if self.is_recorded:
            self._finish(test, scope)
            return False
        if not isinstance(test, Variable):
            return bool(test)
        self._start(test, scope)
        self._outer = default_main_program().current_block()
        self._site = default_main_program().num_blocks
        # For each carried variable: its first value, and what earlier attempts have learned.
        self._first: dict[Variable, tuple[Variable, _Widening]] = {}
        starts = [self._as_array(name, value) for name, value in zip(self._names, self._before)]
        self._block = default_main_program()._create_block()
        self._inside = self.values = [
            _join(value, UNDEFINED, name, self._carry) if name in self._wanted else value
            for name, value in zip(self._names, starts)
        ]
        return True

    def _as_array(self, name: str, value: Any) -> Any:
        """A list that the loop appends to has an unknown length."""
        if name in self._appended and type(value) is list and all(isinstance(item, _TENSORS) for item in value):
            return ops.create_array(value[0].dtype if value else "float32", value)
        return value

    def _carry(self, start: Any, _: Any) -> Variable:
        learned = widenings.setdefault((self._site, len(self._first)), _Widening())
        with control.inside(self._outer):
            first = _variable(start)
            first = first.astype(learned.dtype) if learned.dtype and not isinstance(start, _TENSORS) else first
        inside = control.declare_like(first, "loop_var")
        inside._sizes = inside._sizes if learned.sizes is None else learned.sizes
        self._first[inside] = first, learned
        if not isinstance(start, _TENSORS):
            numbers[id(inside)] = inside
        return inside

    def _check_steady(self, inside: Variable, last: Variable) -> None:
        """The body was recorded for the first round's shape and dtype. If those change, it must be recorded again."""
        first, learned = self._first[inside]
        if inside.type is VarType.DENSE_TENSOR_ARRAY:
            first._sizes, first._dtype = last._sizes, last._dtype
            return
        if inside.dtype != last.dtype and (learned.dtype or id(inside) not in numbers):
            raise CannotTrace(f"a loop on a tensor changes a value's dtype from {inside.dtype} to {last.dtype}")
        sizes = tuple(a if a == b else -1 for a, b in zip(inside._sizes, last._sizes))
        if inside.ndim != last.ndim:
            if learned.sizes is not None or inside.ndim > last.ndim:
                raise CannotTrace(f"a loop on a tensor changes a value's rank from {inside.ndim} to {last.ndim}")
            sizes = (-1,) * last.ndim
        if inside.dtype != last.dtype or sizes != inside._sizes:
            learned.dtype, learned.sizes = last.dtype, sizes
            raise TraceAgain

    def _finish(self, test: Any, scope: Mapping[str, Any]) -> None:
        next_condition = condition(_variable(test))
        carried: dict[Variable, tuple[Variable, Variable, Variable]] = {}

        def pair(inside: Any, last: Any) -> Variable:
            last = _variable(last, inside)
            if inside is UNDEFINED:
                inside, first = control.declare_like(last, "loop_var"), _in_block(self._outer, UNDEFINED, last)
            else:
                self._check_steady(inside, last)
                first = self._first[inside][0]
            with control.inside(self._outer):
                carried[inside] = first, last, control.declare_like(last, "while", inside)
            return carried[inside][2]

        self.values = []
        for name, inside, last in zip(self._names, self._inside, self._values(scope)):
            value = _join(inside, last, name, pair) if name in self._wanted else UNDEFINED
            if isinstance(value, Unusable) and value is not UNDEFINED:
                value.refuse()  # The next round would have seen another value.
            self.values.append(value)
        # What the body gave back unchanged, or wrote in place.
        kept = {inside: pair(inside, inside) for inside in self._first if inside not in carried}
        self.values = nested.replace(Variable, lambda variable: kept.get(variable, variable), self.values)
        self._leave_block()
        first, last, outputs = ([parts[at] for parts in carried.values()] for at in range(3))
        control.add_loop(self._condition, self._block, next_condition, first, list(carried), last, outputs)
