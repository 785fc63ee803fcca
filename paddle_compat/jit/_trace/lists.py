"""A Python list that grows under a condition on a tensor becomes a tensor array."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from typing import Any

from ... import tensor as ops
from ..._ir.variable import Variable
from . import kinds
from .handles import Number, as_number, is_number, not_negative
from .interrupts import Site, Unusable, current, user_line


@dataclasses.dataclass
class ListLesson:
    """The kind that holds every item which has been seen in a list."""

    kind: kinds.Kind
    holds_elements: bool = False


class Element(Unusable):
    """A tensor of shape [] or [1], by a condition, held as `vector`. Only `concat` takes both alike.

    Code for Paddle 2.4 and earlier, in which `x[i]` had one axis, makes these.
    """

    def __init__(self, vector: Variable, line: str, site: Site | None) -> None:
        super().__init__(f"a tensor has the shape [] or [1], depending on a tensor at {line}", site)
        self.vector = vector


def as_vector(item: Any) -> Any:
    """What `concat` takes the item for."""
    return item.vector if isinstance(item, Element) else item


def item_kind(items: Iterable[Any]) -> kinds.Kind | None:
    """The one kind of these items, if they are all tensors or all numbers."""
    found: kinds.Kind | None = None
    for item in map(as_vector, items):
        if not kinds.is_leaf(item) or (found and found.is_number != is_number(item)):
            return None
        if (found := kinds.common(found or kinds.kind_of(item), kinds.kind_of(item))) is None:
            return None
    return found


class TensorList(Unusable):
    """Takes the place of a list wherever rewritten code loads it. What an array cannot do is refused."""

    def __init__(self, items: Iterable[Any], lesson: ListLesson, taught_at: Site) -> None:
        why = f"this cannot be done with a list whose length depends on a tensor, at {user_line()}"
        super().__init__(why, current().blame)
        self._lesson, self._taught_at, self.holds_numbers = lesson, taught_at, lesson.kind.is_number
        self.holds_elements = lesson.holds_elements
        self.array: Variable = ops.create_array(lesson.kind.dtype)
        self.array._sizes = lesson.kind.sizes
        self.extend(items)

    def length(self) -> Number:
        return not_negative(as_number(ops.array_length(self.array)))

    truth = length

    def append(self, item: Any) -> None:
        self._write(item, ops.array_length(self.array))

    def __setitem__(self, position: Any, item: Any) -> None:
        if not is_number(position):
            self.refuse()
        length = self.length()
        position = position + (position < 0) * length
        current().require((position >= 0) & (position < length))
        self._write(item, position)

    def _write(self, item: Any, position: Variable) -> None:
        run, kind = current(), self._lesson.kind
        if isinstance(item, Element) and not self._lesson.holds_elements:
            self._lesson.holds_elements = True
            run.learn(self._taught_at)
        item = as_vector(item)
        wider = kinds.is_leaf(item) and is_number(item) == kind.is_number and kinds.common(kind, kinds.kind_of(item))
        if not wider:
            self.refuse()
        if wider != kind:
            self._lesson.kind = wider
            run.learn(self._taught_at)
        ops.array_write(run.as_kind(item, kind), position, self.array)
        self.array._sizes = kind.sizes
        run.memory.may_lie_in(self.array, (), self._site)

    def extend(self, items: Iterable[Any]) -> None:
        for item in items:
            self.append(item)

    def __iadd__(self, items: Iterable[Any]) -> TensorList:
        self.extend(items)
        return self

    def __getitem__(self, position: Any) -> Variable:
        if not kinds.is_leaf(position) or self.holds_elements:
            self.refuse()
        return current().handle_of_kind(ops.array_read(self.array, position), self._lesson.kind, self._site)
