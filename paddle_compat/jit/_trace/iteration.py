"""What a `for` loop runs over, when its length or its end depends on a tensor."""

from __future__ import annotations

import dataclasses
import gc
from collections.abc import Callable, Iterator
from typing import Any

from ... import tensor as ops
from ..._ir.variable import Variable
from .arrays import Array
from .expressions import used
from .handles import Number, as_number, is_array, negated, not_negative, truth
from .heap import Snapshot
from .interrupts import CannotTrace, Unusable, current
from .lists import TensorList

# A loop over Python objects goes on after a recorded `break`, with each round under a condition.
_MOST_UNROLLED_OF_RANGE, _MOST_UNROLLED = 64, 1000


@dataclasses.dataclass
class Counted:
    """A sequence whose length is a Number."""

    length: Callable[[], Any]
    item: Callable[[Any], Any]

    def __iter__(self) -> Iterator[Any]:
        raise CannotTrace("only a `for` statement can run over something whose length is not known yet")


def length_of(value: Any) -> Any:
    """`len(value)`, which may be a Number."""
    if isinstance(value, (TensorList, Counted)):
        return value.length()
    if isinstance(value, Array):
        value = value.tensor
    if is_array(value):
        return not_negative(as_number(ops.array_length(value)))
    return value.shape[0] if isinstance(value, Variable) and value.ndim else len(value)


def has_unknown_length(value: Any) -> bool:
    """Whether a loop over the value must be recorded."""
    value = value.tensor if isinstance(value, Array) else value
    is_tensor = isinstance(value, Variable) and (is_array(value) or value._sizes[:1] == (-1,))
    return is_tensor or isinstance(value, (TensorList, Counted))


def as_counted(source: Any) -> Counted:
    """Any sequence as one that takes a Number for a position."""
    if isinstance(source, Counted):
        return source
    if isinstance(source, range):
        return Counted(lambda: len(source), lambda at: at * source.step + source.start)
    if not isinstance(source, (Variable, TensorList, Array)):
        raise CannotTrace(f"a {type(source).__name__} is run over beside something whose length is not known yet")
    return Counted(lambda: length_of(source), source.__getitem__)


def _iterators_behind(iterator: Any) -> list[Any]:
    """The iterator, and those that it draws from."""
    found = {id(iterator): iterator}
    pending = [iterator]
    while pending:
        for part in gc.get_referents(pending.pop()):
            if id(part) not in found and isinstance(part, (Iterator, tuple)):
                found[id(part)] = part
                pending.append(part)
    return [one for one in found.values() if isinstance(one, Iterator)]


class Items:
    """The items of one `for` statement."""

    def __init__(self, source: Any) -> None:
        self._source = used(source)
        self._counted = as_counted(source) if has_unknown_length(source) else None
        self._iterator = iter(()) if self._counted else iter(source)
        self._unrolled = 0

    def has(self, position: Any, ended: Any) -> Any:
        """Whether there is another round."""
        source, ended = self._source, truth(ended)
        if isinstance(ended, Number) and isinstance(source, range) and len(source) > _MOST_UNROLLED_OF_RANGE:
            self._counted = as_counted(source)
        if ended is True:
            return False
        if self._counted:
            return negated(ended) & (position < self._counted.length())
        self._item = self._next_after_a_break() if isinstance(ended, Number) else next(self._iterator, self)
        for item in self._item if type(self._item) is tuple else [self._item]:
            if type(item) is Unusable:
                item.refuse()
        return self._item is not self

    def _next_after_a_break(self) -> Any:
        """The next item, which dynamic mode may never ask for. Nothing else may notice that it is taken."""
        run = current()
        self._unrolled += 1
        if self._unrolled > _MOST_UNROLLED:
            raise CannotTrace(f"a loop that a tensor ends runs over more than {_MOST_UNROLLED} Python objects")
        if self._iterator is not self._source:
            return next(self._iterator, self)
        site = run.blame or run.last_site
        behind, snapshot = _iterators_behind(self._iterator), Snapshot(run.search.classes.adopt)
        for one in behind:
            run.spent[id(one)] = one, Unusable("how far an iterator has got depends on a tensor", site)
            if (frame := getattr(one, "gi_frame", None)) is not None:
                snapshot.watch(frame.f_locals.values())
                snapshot.watch_globals(frame.f_globals, frame.f_code.co_names)
        spent = {id(one): run.spent.pop(id(one)) for one in behind}  # A generator may load its own source.
        item = next(self._iterator, self)
        run.spent.update(spent)
        if snapshot.changes():
            raise CannotTrace("a generator that changes other objects is ended by a condition on a tensor", site)
        return item

    def get(self, position: Any) -> Any:
        """This round's item."""
        return self._counted.item(not_negative(position)) if self._counted else self._item
