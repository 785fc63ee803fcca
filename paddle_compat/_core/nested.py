"""Walks the containers that op arguments and results are made of."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

T = TypeVar("T")
PLAIN = frozenset[type]({int, float, bool, complex, str, type(None)})
_DEEPEST = 9  # The most axes that a tensor has.


def find(kind: type[T] | tuple[type[T], ...], value: Any) -> Iterator[T]:
    """Each instance of `kind` in nested lists, tuples, dicts and slices, in order."""
    if isinstance(value, kind):
        yield value
    elif isinstance(value, (list, tuple, dict)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from find(kind, item)
    elif isinstance(value, slice):
        yield from find(kind, (value.start, value.stop, value.step))


def replace(kind: type[T] | tuple[type[T], ...], change: Callable[[T], Any], value: Any) -> Any:
    """The same nesting, with `change` applied to each instance of `kind`."""
    if isinstance(value, kind):
        return change(value)
    if isinstance(value, list):
        return [replace(kind, change, item) for item in value]
    if isinstance(value, tuple):
        items = [replace(kind, change, item) for item in value]
        return value._make(items) if hasattr(value, "_make") else tuple(items)
    if isinstance(value, dict):
        return {key: change(one) if isinstance(one, kind) else replace(kind, change, one) for key, one in value.items()}
    if isinstance(value, slice):
        return slice(*replace(kind, change, (value.start, value.stop, value.step)))
    return value


def is_plain(values: Any) -> bool:
    """Whether lists nest evenly, and end in `PLAIN` values. For long ones, this is far quicker than `find`."""
    for _ in range(_DEEPEST):
        if not (found := set(map(type, values))) or not found <= {list, tuple}:
            return found <= PLAIN
        values = [item for part in values for item in part]
    return False


def as_list(value: Any) -> list[Any]:
    """None, one value, or a list or tuple of values, as a list."""
    return [] if value is None else list(value) if isinstance(value, (list, tuple)) else [value]
