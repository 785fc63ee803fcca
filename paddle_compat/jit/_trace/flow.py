"""The branches of rewritten code: plain Python, until a condition is not known."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..._core import era
from ..._ir import control
from ..._ir.program import Block
from ..._ir.variable import Variable
from . import kinds
from .handles import Number, negated, truth
from .heap import Holder, ListHolder, Opaque, Slots, Snapshot
from .interrupts import UNDEFINED, CannotTrace, Site, Unusable, current, user_line
from .joining import Join
from .lists import Element, ListLesson, TensorList, item_kind

Scope = Mapping[str, Any]


class Statement:
    """An `if` or `while` that assigns `names`, of which the `live` ones are read later, and mentions `mentioned`.

    The code can tell whether those in `probed` have a value.
    """

    is_recorded = False
    is_branch = False

    def __init__(
        self,
        names: Sequence[str],
        live: Sequence[str],
        mentioned: tuple[str, ...],
        namespace: dict[str, Any],
        probed: Sequence[str] = (),
    ) -> None:
        self._probed = probed
        self._names, self._live, self._mentioned, self._namespace = names, live, mentioned, namespace

    def _values(self, scope: Scope) -> list[Any]:
        """The names' values. A global is among them as `global name`."""
        tables = [(self._namespace, name[7:]) if name.startswith("global ") else (scope, name) for name in self._names]
        return [table.get(name, UNDEFINED) for table, name in tables]

    def _open(self, site: Site, condition: Number, scope: Scope, may_fork: bool = True) -> None:
        run = self._run = current()
        self.is_recorded, self._site, self._lesson, self.line = True, site, run.search.lessons[site], user_line()
        self.blame: Site | None = run.blame if run.statements else site if run.can_fork and may_fork else None
        run.last_site = self.blame
        self._condition, self._outer = run.read(condition), run.program.current_block()
        self._before = self._values(scope)
        # Which of the older objects the code loads, by id.
        self.loaded: set[int] = set()
        self.snapshot = Snapshot(run.search.classes.adopt)
        self.snapshot.watch([run.is_valid, *(scope[name] for name in self._mentioned if name in scope)])
        self.snapshot.watch_globals(self._namespace, self._mentioned)
        for (_, names), namespace in self._lesson.globals.items():
            self.snapshot.watch_globals(namespace, names)
        run.statements.append(self)
        for at, lesson in self._lesson.lists.items():
            holder = self.snapshot.holders[at]
            run.lists[id(holder.owner)] = holder.owner, TensorList(holder.owner, lesson, site)
            # Code that is not rewritten finds this in it, and so does a loop that is running over it.
            lost = Unusable(f"the length of a list depends on a tensor at {self.line}", self.blame)
            holder.before = dict.fromkeys(range(len(holder.before) + 1), lost)
            holder.write(holder.before)

    def watch_globals(self, namespace: dict[str, Any], names: tuple[str, ...]) -> None:
        """Also watch what a function that is called in the statement can reach."""
        if (id(namespace), names) not in self._lesson.globals:
            self._lesson.globals[id(namespace), names] = namespace
            self.snapshot.watch_globals(namespace, names)

    def _new_block(self) -> Block:
        block = self._run.program._create_block()
        self._run.sites[block] = self.blame
        return block

    def _leave_block(self) -> None:
        if self._run.statements[-1] is not self:
            raise CannotTrace("an exception that depends on a tensor is caught", self.blame)
        self._run.program._rollback()

    def _check_mergeable(self, at: int, *sides: Slots) -> None:
        """Refuse a change that is more than other values in the same slots. A list may grow."""
        holder = self.snapshot.holders[at]
        if holder.is_namespace or (
            not isinstance(holder, Opaque) and all(list(one) == list(sides[0]) for one in sides)
        ):
            return
        if isinstance(holder, ListHolder) and (kind := item_kind(item for one in sides for item in one.values())):
            # It becomes an array before the outermost statement that it is older than.
            owner = next(one for one in self._run.statements if holder.owner in one.snapshot)
            position = next(at for at, one in enumerate(owner.snapshot.holders) if one.owner is holder.owner)
            owner._lesson.lists[position] = ListLesson(kind)
            self._run.learn(owner._site)
        what = type(holder.owner).__name__
        raise CannotTrace(f"a {what} is changed under the condition on a tensor at {self.line}", self.blame)


def label(name: Any) -> str:
    """How a message names a slot."""
    if not isinstance(name, str) or name == "cell_contents":
        return "a value"
    return "the result" if name.startswith("_jit_") else repr(name.removeprefix("global "))


class Branch(Statement):
    """An `if`. A recorded one runs both sides, each in a block of its own."""

    is_branch = True
    takes_second = False

    def takes_first(self, test: Any, scope: Scope, raises_if: bool | None = None) -> bool:
        """Whether the first side runs. `raises_if` is the truth of the test for which the code only raises."""
        if isinstance(test := truth(test), Number):
            run = current()
            if raises_if is not None and not run.handlers:
                run.require(negated(test) if raises_if else test)
                test = not raises_if
            elif run.search.lessons[site := run.next_site()].forks:
                test = run.decide(test)
            else:
                self._open(site, test, scope)
                self._test, self._blocks, self.takes_second = test, [self._new_block()], True
                run.assume(test, True)
                return True
        self.takes_second = not test
        return test

    def switch(self, scope: Scope) -> list[Any]:
        """Go from the first side to the second, and give the names the values that they had before."""
        self._first_values = self._values(scope)
        self._leave_block()
        self._first_changes = self.snapshot.restore()
        self._blocks.append(self._new_block())
        self._run.assume(self._test, False)
        return self._before

    def merge(self, scope: Scope) -> list[Any]:
        """Close the branch, and give the names their values after it."""
        run, second_values = self._run, self._values(scope)
        self._leave_block()
        changes = self._first_changes, self.snapshot.restore()
        self._results: tuple[list[Variable], list[Variable]] = ([], [])
        self._outputs: list[Variable] = []
        join = Join(self, self._pair, changes)
        merged = [self._local(join, name, a, b) for name, a, b in zip(self._names, self._first_values, second_values)]
        writes: list[tuple[Holder, Slots]] = []
        for at in sorted({*changes[0], *changes[1]}):
            holder = self.snapshot.holders[at]
            a, b = (side.get(at, holder.before) for side in changes)
            self._check_mergeable(at, a, b)
            pairs = {key: (holder.value(a, key), holder.value(b, key)) for key in {**a, **b}}
            writes.append((holder, {key: self._slot(join, key, *pair) for key, pair in pairs.items()}))
        for holder, slots in writes:
            holder.write(slots)
        join.link()
        run.statements.pop()
        with run.untraced():
            control.add_branch(self._condition, (self._blocks[0], self._blocks[1]), self._results, self._outputs)
        return merged

    def _local(self, join: Join, name: str, a: Any, b: Any) -> Any:
        if name in self._probed:
            return self._slot(join, name, a, b)
        return join(a, b, label(name)) if name in self._live else UNDEFINED

    def _slot(self, join: Join, key: Any, a: Any, b: Any) -> Any:
        """The merged value of an attribute or a probed name, of which the code can tell whether it is set."""
        if (a is UNDEFINED) != (b is UNDEFINED):
            return Unusable(f"whether {label(key)} is set depends on a tensor at {self.line}", self.blame)
        return join(a, b, label(key))

    def _pair(self, a: Any, b: Any) -> Any:
        run = self._run
        if type(a) is type(b) is bool:
            return self._test if a else negated(self._test)
        both = [kinds.kind_of(one) for one in (a, b) if one is not UNDEFINED]
        in_loop = not all(statement.is_branch for statement in run.statements)
        is_element = era.CONCAT_TAKES_SCALARS and {one.sizes for one in both} == {(), (1,)}
        if is_element := is_element and not any(one.is_number or one.may_be for one in both):
            both = [one._replace(sizes=(1,)) for one in both]
        if (kind := kinds.common(both[0], both[-1], broadcasts=in_loop)) is None:
            return None
        for block, results, value in zip(self._blocks, self._results, (a, b)):
            with control.inside(block):
                results.append(run.as_kind(value, kind))
        values = [results[-1] for results in self._results]
        self._outputs.append(output := kinds.declare(kind, "cond", *values))
        if not kind.is_number:
            run.memory.may_be(output, values, self.blame)
        handle = run.handle_of_kind(output, kind, self.blame)
        return Element(handle, self.line, self.blame) if is_element else handle


def choose(test: Any, first: Callable[[], Any], second: Callable[[], Any]) -> Any:
    """`first() if test else second()`."""
    if not isinstance(test := truth(test), Number):
        return first() if test else second()
    functions = [one for one in (first, second) if hasattr(one, "__code__")]
    mentioned = ("first side", "second side", *(name for one in functions for name in one.__code__.co_names))
    branch = Branch(["_jit_value"], ["_jit_value"], mentioned, functions[0].__globals__ if functions else {})
    is_first = branch.takes_first(test, {"first side": first, "second side": second})
    if not branch.is_recorded:
        return first() if is_first else second()
    branch.switch({"_jit_value": first()})
    return branch.merge({"_jit_value": second()})[0]
