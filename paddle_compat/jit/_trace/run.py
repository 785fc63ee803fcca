"""One run of the traced code, and what earlier runs have learned about its conditions."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np

from ..._core import mode, nested
from ..._core.parameter import EagerParamBase
from ..._core.tensor import Tensor, wrap
from ..._ir.program import Block, default_main_program
from ..._ir.variable import Parameter, Variable
from ..._ops.creation import to_tensor
from . import kinds
from .handles import Number, TracedParameter, TracedVariable, handle_for, may_be, truth
from .heap import Holder
from .interrupts import UNDEFINED, CannotTrace, Fork, Interrupt, Site, TraceAgain, Unusable
from .memory import CONSTANT, Memory

if TYPE_CHECKING:
    from .flow import Statement
    from .lists import ListLesson, TensorList
    from .paths import Search

# The key of a local name, or the position of a holder in a snapshot and its own key.
Slot = tuple[int | None, Any]


@dataclasses.dataclass
class Lesson:
    """What has to be known before a statement is recorded, and shows only afterwards."""

    # Each way is traced on its own, to the end of the function.
    forks: bool = False
    # The modules' variables that the functions which it calls can reach.
    globals: dict[tuple[int, tuple[str, ...]], dict[str, Any]] = dataclasses.field(default_factory=dict)
    # The lists that grow, by their positions in the snapshot.
    lists: dict[int, ListLesson] = dataclasses.field(default_factory=dict)
    # The rest is for loops. The slots that get other values, and those whose values no variable could hold.
    changing: set[Slot] = dataclasses.field(default_factory=set)
    unsteady: set[Slot] = dataclasses.field(default_factory=set)
    # For a name that has no value before the loop, an example of one.
    examples: dict[Slot, Any] = dataclasses.field(default_factory=dict)
    # For each tensor or number in a slot: its kind, and the memory that it may lie in from the second round on.
    kinds: dict[tuple[Slot, int], kinds.Kind] = dataclasses.field(default_factory=dict)
    origins: dict[tuple[Slot, int], set[str]] = dataclasses.field(default_factory=dict)
    strided: set[tuple[Slot, int]] = dataclasses.field(default_factory=set)
    # The outer allocations that the body writes, each with the variable that writes it.
    writes: set[tuple[str, str]] = dataclasses.field(default_factory=set)


@dataclasses.dataclass
class Copies:
    """Lists or dicts of which any two may be one object in dynamic mode, so that none may change."""

    holders: list[Holder]
    site: Site | None

    def has_changed(self, container: Any) -> bool:
        return any(one.subject is container and one.differs(one.read()) for one in self.holders)

    def check(self, container: Any) -> None:
        """Refuse the use of one, if another has changed."""
        if any(one.subject is not container and one.differs(one.read()) for one in self.holders):
            raise CannotTrace("a list or dict is used after a change to one that may be the same", self.site)


class Run:
    """The state of one call of the function, which takes the ways in `path` at its first forks."""

    def __init__(self, search: Search, path: tuple[bool, ...]) -> None:
        self.search, self.path = search, path
        self.program = default_main_program()
        self.block = self.program.current_block()
        self.memory = Memory(self)
        # The recorded branches and loops that are open, and for every block the condition to blame for what it holds.
        self.statements: list[Statement] = []
        self.sites: dict[Block, Site | None] = {}
        self.interrupt: Interrupt | None = None
        # How many `try` statements with a handler are open.
        self.handlers = 0
        # Whether all checks so far hold. It is in a list so that branches and loops merge it as they do other state.
        self.is_valid: list[Any] = [True]
        # By the ids of the objects that the code holds.
        self.lists: dict[int, tuple[list[Any], TensorList]] = {}
        self.copies: dict[int, list[Copies]] = {}
        self.spent: dict[int, tuple[Any, Unusable]] = {}
        # Numbers: by how they were computed, and what is known of them by name.
        self.numbers: dict[tuple[Any, ...], Number] = {}
        self.opposites: dict[str, Number] = {}
        self.not_negative: set[str] = set()
        self._facts: dict[str, tuple[bool, Block]] = {}
        self._handles: dict[str, TracedVariable] = {}
        self._forks = self._conditions = 0
        # The last condition that was recorded outside all others.
        self.last_site: Site | None = None

    @contextlib.contextmanager
    def untraced(self) -> Iterator[None]:
        """Record ops on the program's own Variables, as a static graph does."""
        tracer, mode.current.tracer = mode.current.tracer, None
        try:
            yield
        finally:
            mode.current.tracer = tracer

    def sees(self, block: Block) -> bool:
        """Whether the current block is this one, or lies in it."""
        inner = self.program.current_block()
        while inner is not block and inner.parent_idx >= 0:
            inner = self.program.block(inner.parent_idx)
        return inner is block

    def handle(self, variable: Variable, is_number: bool = False) -> TracedVariable:
        """What the code holds for a variable."""
        if is_number:
            return handle_for(variable, Number)
        if variable.name not in self._handles:
            kind = TracedParameter if isinstance(variable, Parameter) else TracedVariable
            self._handles[variable.name] = handle_for(variable, kind)
        return self._handles[variable.name]

    def handle_of_kind(self, variable: Variable, kind: kinds.Kind, site: Site | None) -> TracedVariable:
        """What the code holds for a variable that merges the values of several ways."""
        return may_be(self.handle(variable, kind.is_number), kind.may_be, site)

    def stand_in(self, value: Any) -> Any:
        """The value, or the TensorList that has taken its place."""
        return self.lists[id(value)][1] if id(value) in self.lists else value

    def own(self, variable: Variable) -> Variable:
        """The program's Variable for a handle."""
        if not self.sees(variable.block):
            why = "a tensor is used outside the branch, loop or trace that made it"
            raise CannotTrace(why, self.sites.get(variable.block))
        return variable.block.vars[variable.name] if isinstance(variable, TracedVariable) else variable

    def read(self, variable: Variable) -> Variable:
        """The program's Variable for a handle, holding what the tensor would hold now."""
        variable = self.own(variable)
        with self.untraced():
            self.memory.refresh(variable)
        return variable

    def arguments(self, values: Any) -> Any:
        """An op's arguments as the program keeps them. Arrays and Tensors are copied, since they may change later."""

        def kept(value: Any) -> Any:
            if isinstance(value, EagerParamBase):
                value = self.search.variable_for(value)
            if isinstance(value, Variable):
                return self.read(value)
            return wrap(value._t.detach().clone()) if isinstance(value, Tensor) else value.copy()

        return nested.replace((Variable, Tensor, np.ndarray), kept, values)

    def as_kind(self, leaf: Any, kind: kinds.Kind) -> Variable:
        """A tensor or number as a Variable of the current block. For one that is undefined, any value will do."""
        value = None if leaf is UNDEFINED else self.arguments(leaf)
        with self.untraced():
            if isinstance(value, Tensor):
                value = to_tensor(value)
                self.memory.may_lie_in(value, [CONSTANT])
            return kinds.as_kind(value.item() if isinstance(value, np.generic) else value, kind)

    def known(self, condition: Any) -> Any:
        """A bool in the place of a Number, where the code has already been through a condition on it."""
        if isinstance(condition, Number) and (fact := self._facts.get(condition.name)) and self.sees(fact[1]):
            return fact[0]
        return condition

    def assume(self, condition: Number, value: bool) -> None:
        """Note what a condition is in the current block."""
        self._facts[condition.name] = value, self.program.current_block()
        if (opposite := self.opposites.get(condition.name)) is not None:
            self._facts[opposite.name] = not value, self.program.current_block()

    def require(self, condition: Any) -> None:
        """Make the program fail where the condition does not hold."""
        self.is_valid[0] = self.is_valid[0] & truth(condition)

    def next_site(self) -> Site:
        """The name for the condition that the code has come to."""
        self._conditions += 1
        return Site(self.path[: self._forks], self._conditions)

    @property
    def blame(self) -> Site | None:
        """The condition to fork at if something cannot be recorded here."""
        return self.statements[0].blame if self.statements else None

    @property
    def can_fork(self) -> bool:
        """Whether no branch or loop is open."""
        return self.program.current_block() is self.block

    @property
    def forks_passed(self) -> int:
        return self._forks

    def decide(self, condition: Any, usual: bool | None = None) -> bool:
        """A condition as a Python bool. The function is traced once for each answer."""
        if not isinstance(condition := self.known(condition), Number):
            return condition
        if not self.can_fork:
            raise CannotTrace("Python needs the truth of a tensor, under another condition on a tensor", self.blame)
        if self._forks == len(self.path):
            raise Fork(self.read(condition), usual)
        self._forks, self._conditions = self._forks + 1, 0
        self.search.pass_fork(self.path[: self._forks])
        self.assume(condition, self.path[self._forks - 1])
        return self.path[self._forks - 1]

    def learn(self, site: Site) -> NoReturn:
        """Start again, because the lesson at this site has grown."""
        raise TraceAgain(site)
