"""The loops of rewritten code. From the round in which a condition is not known, the body is recorded once.

The body is recorded for a guess at what it changes. If it turns out to change more, that is learned, and the function
runs again.
"""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Sequence
from typing import Any

from ..._ir import control
from ..._ir.variable import Variable
from . import kinds
from .flow import Scope, Statement, label
from .handles import Number, truth
from .interrupts import UNDEFINED, CannotTrace, Unusable, current
from .joining import Join, is_same_constant
from .run import Slot

# A first round often differs from the others, as when a state starts as None. It can be traced on its own.
_MOST_PEELED_ROUNDS = 2
# Marks an allocation of the body as that of the round before.
_EARLIER = "@earlier"
_PARTS = ("first", "inside", "last", "output")


@dataclasses.dataclass
class _Carried:
    """A tensor or number that one round hands to the next."""

    key: tuple[Slot, int]
    kind: kinds.Kind
    first: Variable
    inside: Variable
    last: Variable | None = None
    output: Variable | None = None


class Loop(Statement):
    """A `while`, which ends when one of the flags in `exits` is set."""

    values: list[Any]

    def __init__(self, *args: Any, exits: Sequence[str] = ()) -> None:
        super().__init__(*args)
        self._exits, self._peeled, self._has_learned = exits, 0, False

    def goes_on(self, test: Any, scope: Scope) -> bool:
        """Whether the body runs again. While the loop is recorded, `values` is what its names must be set to."""
        test = truth(test)
        if self.is_recorded or isinstance(test, Number):
            test = test & current().is_valid[0]  # A failed check ends a loop, which might else go on for ever.
        if self.is_recorded:
            self._finish(test, scope)
            return False
        if not isinstance(test, Number):
            return test
        run = current()
        if run.search.lessons[site := run.next_site()].forks:
            self._peeled += 1
            return run.decide(test, usual=True)
        self._open(site, test, scope, may_fork=self._peeled < _MOST_PEELED_ROUNDS)
        self._start()
        return True

    def _unsteady(self, slot: Slot) -> Unusable:
        why = f"{label(slot[1])} changes its type, dtype, rank or length in the loop on a tensor at {self.line}"
        return Unusable(why, self.blame)

    def _start(self) -> None:
        run, lesson = self._run, self._lesson
        starts: dict[Slot, Any] = {
            (None, name): value for name, value in zip(self._names, self._before) if name in self._live
        }
        for at, key in sorted((slot for slot in lesson.changing if slot[0] is not None), key=repr):
            holder = self.snapshot.holders[at]  # type: ignore[index]
            starts[at, key] = holder.value(holder.before, key)
        self._block = self._new_block()
        self._carried: dict[str, _Carried] = {}
        self._copies: dict[Slot, list[tuple[Any, list[Any]]]] = {}
        # Each slot's value twice: as the code gets it, and as it stays whatever the code does to that.
        self._given: dict[Slot, Any] = {}
        self._kept: dict[Slot, Any] = {}
        for slot, start in starts.items():
            self._enter(slot, start)
        for origin, writer in sorted(lesson.writes):  # An earlier round has done these already.
            run.memory.touch([origin], writer)
        for one in self._carried.values():
            if not one.kind.is_number:
                run.memory.may_be(one.inside, [one.first], self.blame)
                run.memory.may_lie_in(one.inside, lesson.origins.get(one.key, ()))
                run.memory.strided.update([one.inside.name] if one.key in lesson.strided else ())
        self._started_at = run.memory.clock
        self._store(self._given)
        self.values = [False if name in self._exits else value for name, value in zip(self._names, self.values)]

    def _enter(self, slot: Slot, start: Any) -> None:
        run, lesson = self._run, self._lesson
        is_example = start is UNDEFINED and slot in lesson.examples
        start = lesson.examples[slot] if is_example else start
        if slot in lesson.unsteady or not (slot in lesson.changing or _is_immutable(start)):
            self._given[slot] = self._kept[slot] = self._unsteady(slot) if slot in lesson.unsteady else start
            return
        made: list[_Carried] = []

        def carry(leaf: Any, _: Any) -> Variable:
            key = slot, len(made)
            kind = lesson.kinds.get(key) or kinds.kind_of(leaf)
            with control.inside(self._outer):
                first = run.as_kind(UNDEFINED if is_example else leaf, kind)
            made.append(_Carried(key, kind, first, kinds.declare(kind, "loop_var", first)))
            self._carried[made[-1].inside.name] = made[-1]
            return run.handle_of_kind(made[-1].inside, kind, self.blame)

        join = Join(self, carry, pairs_all=True)
        self._given[slot], self._copies[slot] = join(start, UNDEFINED, label(slot[1])), join.made
        join.link()
        insides = (one.inside for one in made)
        self._kept[slot] = Join(self, lambda *_: next(insides), pairs_all=True)(start, UNDEFINED, "")

    def _store(self, values: dict[Slot, Any]) -> None:
        for at, group in itertools.groupby((slot for slot in values if slot[0] is not None), lambda slot: slot[0]):
            holder = self.snapshot.holders[at]
            holder.write({**holder.read(), **{slot[1]: values[slot] for slot in group}})
        self.values = [values.get((None, name), UNDEFINED) for name in self._names]

    def _last_values(self, scope: Scope) -> dict[Slot, Any]:
        """What the body left in each slot. If it changed others too, the loop must be recorded again."""
        lasts: dict[Slot, Any] = {(None, name): value for name, value in zip(self._names, self._values(scope))}
        changing = set()
        for at, slots in self.snapshot.changes().items():
            holder = self.snapshot.holders[at]
            self._check_mergeable(at, holder.before, slots)
            for key in {**holder.before, **slots}:
                first, last = holder.value(holder.before, key), holder.value(slots, key)
                changing.update([] if is_same_constant(first, last) else [(at, key)])
                if (first is UNDEFINED) != (last is UNDEFINED):  # An attribute comes or goes.
                    self._learn(self._lesson.unsteady, {(at, key)})
        for position, key in self._given:
            if position is not None:
                lasts[position, key] = self.snapshot.holders[position].read().get(key, UNDEFINED)
        self._learn(self._lesson.changing, changing)
        return lasts

    def _finish(self, test: Any, scope: Scope) -> None:
        run, lasts = self._run, self._last_values(scope)
        next_condition = run.as_kind(test, kinds.kind_of(True))
        joins: list[Join] = []
        results = {slot: self._leave(slot, lasts[slot], joins) for slot in self._given}
        if not self._has_learned:
            self._check_copies(joins)
        carried = [one for one in self._carried.values() if one.last is not None]
        self._follow_memory(carried)
        if self._has_learned:
            run.learn(self._site)
        self._leave_block()
        run.statements.pop()
        self._store(results)
        for join in joins:
            join.link()
        first, inside, last, outputs = ([getattr(one, part) for one in carried] for part in _PARTS)
        with run.untraced():
            control.add_loop(self._condition, self._block, next_condition, first, inside, last, outputs)

    def _learn(self, known: set[Any], facts: set[Any]) -> None:
        self._has_learned |= not facts <= known
        known |= facts

    def _leave(self, slot: Slot, last: Any, joins: list[Join]) -> Any:
        """The slot's value after the loop."""
        run, lesson, kept = self._run, self._lesson, self._kept[slot]
        if slot in lesson.unsteady:
            return kept
        if slot not in self._copies:
            if not is_same_constant(run.stand_in(kept), run.stand_in(last)):
                self._learn(lesson.changing, {slot})
                lesson.examples.update({slot: last} if kept is UNDEFINED else {})
                self._learn(lesson.unsteady, {slot} if kept is UNDEFINED and slot[1] in self._probed else set())
            return kept

        def hand_on(inside: Variable, leaf: Any) -> Variable | None:
            if not isinstance(inside, Variable) or (one := self._carried[inside.name]).last is not None:
                return None
            kind = one.kind if leaf is UNDEFINED else kinds.common(one.kind, kinds.kind_of(leaf), broadcasts=True)
            if kind != one.kind:
                lesson.kinds.update({} if kind is None else {one.key: kind})
                self._has_learned = True
                return kind and inside
            one.last = run.as_kind(leaf, kind)
            with control.inside(self._outer):
                one.output = kinds.declare(kind, "while", one.first, one.last)
            return run.handle_of_kind(one.output, kind, self.blame)

        joins.append(join := Join(self, hand_on, pairs_all=True))
        result = join(kept, last, "")
        if join.has_failed:
            self._learn(lesson.unsteady, {slot})
        for (_, sources), (_, firsts) in zip(join.made, self._copies[slot]):
            sources[0] = firsts[0]  # After no round, it is the container from before the loop.
        return result

    def _check_copies(self, joins: list[Join]) -> None:
        """A carried list or dict is a copy. It must not change if a later round could see that by another name."""
        copies = [pair for made in self._copies.values() for pair in made]
        firsts, lasts = [sources[0] for _, sources in copies], [given[-1] for one in joins for _, given in one.made]
        changed = {id(self.snapshot.holders[at].subject) for at in self.snapshot.changes()}
        changed.update(id(new) for new, _ in copies if self._run.copies[id(new)][0].has_changed(new))
        is_shared = len(set(map(id, lasts))) < len(lasts) or any(last in self.snapshot for last in lasts)
        is_shared = is_shared or not self.loaded.isdisjoint(map(id, firsts))
        if is_shared and not changed.isdisjoint(map(id, (*firsts, *lasts, *(new for new, _ in copies)))):
            raise CannotTrace(f"the loop at {self.line} changes a list or dict that has several names", self.blame)

    def _follow_memory(self, carried: list[_Carried]) -> None:
        """Work out what the variables share, and what the body writes, over any number of rounds."""
        memory, lesson = self._run.memory, self._lesson
        inner = {name for block in self._run.program.blocks[self._block.idx :] for name in block.vars}
        tensors = [
            (one, set(memory.origins(one.last))) for one in carried if one.last is not None and not one.kind.is_number
        ]
        for _, (_, origins), (other, others) in itertools.product(tensors, repeat=3):
            origins |= others if other.inside.name in origins else set()
        writes = {
            (origin, "" if writer in inner else writer) for origin, writer in memory.writes_since(self._started_at)
        }
        outer = {write for write in writes if write[0].removesuffix(_EARLIER) not in inner}
        self._learn(lesson.writes, outer)
        for one, origins in tensors if outer else ():
            earlier = {origin + _EARLIER if origin in inner else origin for origin in origins}
            self._learn(lesson.origins.setdefault(one.key, set()), earlier)
            self._learn(lesson.strided, {one.key} if one.last.name in memory.strided else set())  # type: ignore[union-attr]
        for origin, writer in writes:  # The next round writes to what this one has put into a list.
            if (origin, writer) in outer or origin.endswith(_EARLIER):
                memory.touch([origin if (origin, writer) in outer else origin.removesuffix(_EARLIER)], writer)
        for one, origins in tensors:
            memory.may_be(one.output, [one.first, one.last], self.blame)  # type: ignore[arg-type, list-item]
            memory.may_lie_in(one.output, origins)  # type: ignore[arg-type]


def _is_immutable(value: Any) -> bool:
    return kinds.is_leaf(value) or (isinstance(value, tuple) and all(map(_is_immutable, value)))
