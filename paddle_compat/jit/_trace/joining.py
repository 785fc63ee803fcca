"""One value for two that have the same structure: of a branch's sides, or of a loop before and after a round."""

from __future__ import annotations

import copy
import dataclasses
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from ..._core.tensor import Tensor
from ..._ir.variable import Variable
from . import kinds
from .heap import PLAIN, Opaque, Slots, has_attributes, holders_of
from .interrupts import UNDEFINED, Unusable, current
from .run import Copies

if TYPE_CHECKING:
    from .flow import Statement

Changes = Mapping[int, Slots]


def is_same_constant(a: Any, b: Any) -> bool:
    """Whether nothing can tell the two apart."""
    is_plain = type(a) is type(b) and (type(a) in PLAIN or (kinds.is_leaf(a) and not isinstance(a, (Variable, Tensor))))
    return a is b or (is_plain and bool(a == b))


def _described(value: Any) -> str:
    if isinstance(value, (Variable, Tensor)):
        kind = kinds.kind_of(value)
        return "a number" if kind.is_number else f"{str(kind.dtype).removeprefix('torch.')}{list(kind.sizes)}"
    return repr(value) if type(value) in PLAIN else f"a {type(value).__name__}"


class Join:
    """Equal parts stay, `pair` makes something of two tensors or numbers, and anything else becomes Unusable.

    A value that is UNDEFINED on one side is never read there. `changes` has what each side left in older objects.
    """

    def __init__(
        self,
        statement: Statement,
        pair: Callable[[Any, Any], Any],
        changes: tuple[Changes, Changes] = ({}, {}),
        pairs_all: bool = False,
    ) -> None:
        self._statement, self._pair, self._pairs_all = statement, pair, pairs_all
        holders = statement.snapshot.holders
        self._changes = [{(id(holders[at].owner), type(holders[at])): one[at] for at in one} for one in changes]
        self._joined: dict[tuple[int, int], Any] = {}
        self.has_failed = False
        # Each new container, with those that it stands for.
        self.made: list[tuple[Any, list[Any]]] = []

    def unusable(self, a: Any, b: Any, label: str) -> Unusable:
        statement, self.has_failed = self._statement, True
        why = f"{label} is {_described(a)} or {_described(b)}, depending on a tensor at {statement.line}"
        return Unusable(why, statement.blame)

    def __call__(self, a: Any, b: Any, label: str) -> Any:
        a, b = map(current().stand_in, (a, b))
        given = [one for one in (a, b) if one is not UNDEFINED]
        if given and all(map(kinds.is_leaf, given)):
            is_constant = is_same_constant(given[0], given[-1]) and (len(given) == 2 or type(given[0]) in PLAIN)
            if is_constant and not self._pairs_all:
                return given[0]
            if self._pairs_all or (id(a), id(b)) not in self._joined:
                paired = self._pair(a, b)
                self._joined[id(a), id(b)] = self.unusable(a, b, label) if paired is None else paired
            return self._joined[id(a), id(b)]
        if is_same_constant(a, b):
            return a
        for one in given:
            if isinstance(one, Unusable) and (type(one) is Unusable or len(given) == 1):
                self.has_failed |= len(given) == 2
                return one
        if (id(a), id(b)) not in self._joined:
            self._joined[id(a), id(b)] = self._composite(a, b, given, label)
        return self._joined[id(a), id(b)]

    def _composite(self, a: Any, b: Any, given: list[Any], label: str) -> Any:
        first, is_old = given[0], any(one in self._statement.snapshot for one in given)
        is_container = isinstance(first, (list, dict))
        # An older object is most often one of several models or settings, and no mere bundle of values.
        is_record = has_attributes(first) and not callable(first) and (dataclasses.is_dataclass(first) or not is_old)
        if len(given) == 1 and is_old and not self._pairs_all:
            return first
        if all(isinstance(one, tuple) and type(one) is type(first) and len(one) == len(first) for one in given):
            sides = [[one] * len(first) if one is UNDEFINED else one for one in (a, b)]
            return getattr(first, "_make", type(first))([self(x, y, label) for x, y in zip(*sides)])
        is_alike = type(given[-1]) is type(first) or all(isinstance(one, list) for one in given)
        if not (is_alike and (is_container or is_record)):
            return first if len(given) == 1 else self.unusable(a, b, label)
        both = [None if one is UNDEFINED else self._parts(one, side) for side, one in enumerate((a, b))]
        parts = [one for one in both if one is not None]
        if any(isinstance(holder, Opaque) for holder in holders_of(first)):
            return first if len(given) == 1 else self.unusable(a, b, label)
        if [list(slots) for slots in parts[0]] != [list(slots) for slots in parts[-1]]:
            return self.unusable(a, b, f"the length or the keys of {label} differ: it")
        new = self._joined[id(a), id(b)] = copy.copy(first)
        for at, holder in enumerate(holders_of(new)):
            x, y = (dict.fromkeys(parts[0][at], UNDEFINED) if one is None else one[at] for one in both)
            holder.write({key: self(x[key], y[key], label) for key in x})
        self.made.append((new, given))
        return new

    def _parts(self, value: Any, side: int) -> list[Slots]:
        return [self._changes[side].get((id(one.owner), type(one)), one.before) for one in holders_of(value)]

    def link(self) -> None:
        """A new container is, in dynamic mode, one of those that it stands for. Have later changes to them noticed."""
        copies = current().copies
        for new, sources in self.made:
            earlier = [
                one.subject for source in sources for group in copies.get(id(source), ()) for one in group.holders
            ]
            owners = {id(one): one for one in (new, *sources, *earlier)}
            holders = [holder for one in owners.values() for holder in holders_of(one)[:1]]
            for key in owners:
                copies.setdefault(key, []).append(Copies(holders, self._statement.blame))
