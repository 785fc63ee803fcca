"""The loads, comparisons and logic of rewritten code. They act as plain Python unless they meet a stand-in."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Mapping
from typing import Any

from ..._core import nested
from ..._ir.variable import Variable, holds_variable
from ...nn import LayerList, ParameterList, Sequential
from .arrays import Array
from .flow import choose
from .handles import UNKNOWN_TEXT, Number, TracedVariable, is_number, negated, truth, type_of
from .heap import PLAIN
from .interrupts import UNDEFINED, CannotTrace, Unusable, active, current, user_line
from .jumps import RUNTIME

USES_UNKNOWN_TEXT = "the text of a value that is not known until the program runs is used, and not just shown"
_SEQUENCES = (list, tuple, range, str, LayerList, ParameterList, Sequential)


def enter(namespace: dict[str, Any], names: tuple[str, ...]) -> None:
    """A function starts, and can reach these variables of its module."""
    if (run := active.run) is None:
        return
    run.search.origin.watch_globals(namespace, names)
    run.search.adopt_layers(run)
    for statement in run.statements:
        statement.watch_globals(namespace, names)


def loaded(value: Any) -> Any:
    """What the code gets for a value that it loads, or that a call returns."""
    if type(value) in PLAIN or (run := active.run) is None:
        return value
    if isinstance(value, Variable):
        is_own = not isinstance(value, TracedVariable) and value.block.program is run.program
        return run.handle(value) if is_own else value
    key = id(value)
    run.search.classes.adopt(value if isinstance(value, type) else type(value))
    for group in run.copies.get(key, ()):
        group.check(value)
    for statement in run.statements:
        statement.loaded.add(key)
        if key in statement.snapshot.streams:
            raise CannotTrace("an iterator or random generator is used under a condition on a tensor", run.blame)
    if key in run.spent:
        run.spent[key][1].refuse()
    if key in run.search.origin.streams and hasattr(value, "__next__"):
        run.search.spent_iterator = user_line()
    if key in run.lists and not (value and all(type(item) is Unusable for item in value)):
        run.lists[key][1].refuse()  # Code that is not rewritten has changed it.
    return run.stand_in(value)


def own_names(scope: dict[str, Any]) -> dict[str, Any]:
    """`locals()`, without what the rewriting has added."""
    names = {name: value for name, value in scope.items() if not name.startswith(RUNTIME) and value is not UNDEFINED}
    for value in names.values():
        if type(value) is Unusable:
            value.refuse()
    return names


def holds_unknown_text(value: Any) -> bool:
    """Whether the value has the text of a tensor or Number in it."""
    return any(UNKNOWN_TEXT in text for text in nested.find(str, value))


def used(value: Any) -> Any:
    """A value that something is going to depend on."""
    if type(value) is Unusable:
        value.refuse()
    if isinstance(value, (str, tuple)) and holds_unknown_text(value):
        raise CannotTrace(USES_UNKNOWN_TEXT)
    return value


def unpacked(value: Any) -> Any:
    """What follows a `*`."""
    return used(value) if isinstance(value, str) else value


def matched(value: Any) -> Any:
    """The subject of a `match` that tests types, which Python does with no regard for what a stand-in stands for."""
    if any(True for _ in nested.find((Variable, Unusable), used(value))):
        raise CannotTrace("a `match` tests the type of a tensor or of a size that is not known yet")
    return value


def both(first: Any, second: Callable[[], Any]) -> Any:
    """`first and second()`."""
    test = truth(first)
    return choose(test, second, lambda: False if first is test else first)


def either(first: Any, second: Callable[[], Any]) -> Any:
    """`first or second()`."""
    test = truth(first)
    return choose(test, lambda: True if first is test else first, second)


def asserted(test: Any) -> Any:
    """The test of an `assert`. One that is not known yet becomes a check in the program."""
    if not isinstance(test := truth(test), Number) or current().handlers:
        return test
    current().require(test)
    return True


def _are_symbolic_lists(first: Any, second: Any) -> bool:
    are_sequences = isinstance(first, (list, tuple)) and isinstance(second, (list, tuple))
    return are_sequences and holds_variable((first, second))


def same(first: Any, second: Any) -> Any:
    """`first == second`. Shapes are lists, and those that hold unknown sizes are equal on a condition."""
    if not _are_symbolic_lists(first, second):
        return first == second
    if len(first) != len(second) or first[:0] != second[:0]:  # A list equals no tuple, unless it is a shape.
        return False
    if not all(map(is_number, (*first, *second))):
        return _all_same(list(zip(first, second)))
    return functools.reduce(operator.and_, (truth(one == other) for one, other in zip(first, second)))


def _is_equal_item(one: Any, other: Any) -> Any:
    return one is other or truth(same(one, other))


def _all_same(pairs: list[tuple[Any, Any]]) -> Any:
    return not pairs or both(_is_equal_item(*pairs[0]), lambda: _all_same(pairs[1:]))


def check_key(key: Any, container: Any) -> None:
    """A tensor is found in a dict or set by identity, which for a merged one depends on the run."""
    for one in container if isinstance(key, Variable) and isinstance(container, (Mapping, set, frozenset)) else ():
        if isinstance(one, Variable) and not isinstance(key, Number):
            _is(key, one)


def _contains(item: Any, container: Any) -> Any:
    check_key(item, container)
    is_hashed = isinstance(container, (Mapping, set, frozenset))
    if isinstance(container, range) and isinstance(item, Number):
        steps = operator.sub(item, container.start) / container.step
        return (steps >= 0) & (steps < len(container)) & (steps % 1 == 0)
    if not (is_hashed or isinstance(container, (list, tuple, type({}.keys())))):
        return item in container
    if isinstance(item, str) and isinstance(container, list):
        used(tuple(container))
    if not any(True for _ in nested.find(Number, item if is_hashed else (item, container))):
        return item in container
    return functools.reduce(operator.or_, (_is_equal_item(item, one) for one in container), False)


def _is(first: Any, second: Any) -> Any:
    if first is second or (run := active.run) is None:
        return first is second
    if isinstance(first, Number) or isinstance(second, Number):  # As in `flag is True`.
        if all(is_number(one) and type_of(one) is int for one in (first, second)):
            raise CannotTrace("`is` compares an unknown int, for which Python's answer depends on its size: use ==")
        return all(is_number(one) and type_of(one) is bool for one in (first, second)) and first == second
    if isinstance(first, Variable) and isinstance(second, Variable) and run.memory.may_be_one(first, second):
        site = run.memory.site_of(first) or run.memory.site_of(second)
        raise CannotTrace("whether two tensors are one depends on another tensor", site)
    for group in run.copies.get(id(first), ()):
        if any(holder.subject is second for holder in group.holders):
            raise CannotTrace("whether two lists or dicts are one depends on a tensor", group.site)
    return False


_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "Eq": same,
    "NotEq": lambda a, b: negated(same(a, b)) if _are_symbolic_lists(a, b) else a != b,
    "Lt": operator.lt,
    "LtE": operator.le,
    "Gt": operator.gt,
    "GtE": operator.ge,
    "In": _contains,
    "NotIn": lambda item, container: negated(_contains(item, container)),
    "Is": _is,
    "IsNot": lambda a, b: negated(_is(a, b)),
}


def compare(left: Any, name: str, right: Any, *rest: Any) -> Any:
    """A comparison. In a chain, `rest` has the next comparison's name and a function for its operand, and so on."""
    if isinstance(left, list) and isinstance(right, list):
        used((left, right))
    result = _COMPARISONS[name](used(left), used(right))
    return both(result, lambda: compare(right, rest[0], rest[1](), *rest[2:])) if rest else result


def _selected(key: Any, choices: list[tuple[Any, Any]], error: type[Exception]) -> Any:
    """The value for the first key that equals `key`, which one must."""
    (own, value), *others = choices
    if others:
        return choose(_is_equal_item(key, own), lambda: loaded(value), lambda: _selected(key, others, error))
    if current().handlers and not _is_equal_item(key, own):
        raise error(key)
    current().require(_is_equal_item(key, own))
    return loaded(value)


def item(container: Any, key: Any) -> Any:
    """`container[key]`. A position or key that is not known yet becomes a branch."""
    container, key = used(container), used(key)
    check_key(key, container)
    if isinstance(key, Array) and not isinstance(container, Array):
        key = key.operand
    if isinstance(container, Mapping) and container and any(True for _ in nested.find(Number, key)):
        if not hasattr(container, "__missing__"):
            return _selected(key, list(container.items()), KeyError)
    elif isinstance(key, TracedVariable) and isinstance(container, _SEQUENCES) and len(container):
        position: Any = key if isinstance(key, Number) else key.item()
        return _selected(position + (position < 0) * len(container), list(enumerate(container)), IndexError)
    return loaded(container[key])
