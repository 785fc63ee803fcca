"""Runs the function as often as it takes to record it.

A branch is normally recorded in place, and the two sides' values are merged. Where that cannot be done (a value is None
or a tensor, a rank differs, an exception is raised), the function *forks*: it is run to its end once for each way, and
the program branches between the two remainders. Each run starts from the same Python state and generates the same
names, so what a later run records before the fork is dropped in favour of the first's.
"""

from __future__ import annotations

import collections
import copy
import dataclasses
from collections.abc import Callable
from typing import Any

import torch

from ... import tensor as ops
from ..._core import errors, mode, names, nested
from ..._core.tensor import Tensor
from ..._ir import control
from ..._ir.program import Block, default_main_program
from ..._ir.variable import Variable, holds_variable
from ...nn import Layer
from . import calls, kinds
from .arrays import Array
from .classes import Classes
from .guards import is_raised_by_the_code
from .handles import Number, cast, handle_for
from .heap import Snapshot
from .interrupts import CannotTrace, Fork, Interrupt, Site, TraceAgain, Unusable, active
from .recording import Recorder
from .run import Lesson, Run

Path = tuple[bool, ...]

_MOST_FORKS, _MOST_RUNS = 32, 1000


@dataclasses.dataclass
class _Failure:
    """A way through the function that ends in an error. `is_certain` if dynamic mode would raise it too."""

    error: Exception
    is_certain: bool


class _Mark:
    """How much a block holds, so that what is recorded later can be dropped."""

    def __init__(self, block: Block) -> None:
        self.block, self._names = block, set(block.vars)
        self._instructions, self._blocks = len(block.instructions), len(block.program.blocks)

    def ops(self) -> list[tuple[str, list[str]]]:
        return [(one.type, one.output_arg_names) for one in self.block.instructions[self._instructions :]]

    def rewind(self) -> list[Variable]:
        """Drop what came after the mark, and return the variables among it."""
        block = self.block
        del block.instructions[self._instructions :], block.program.blocks[self._blocks :]
        block.program._changed()
        added = [name for name, one in block.vars.items() if name not in self._names and not one.persistable]
        return [block.vars.pop(name) for name in added]


def _name_generator() -> names.UniqueNameGenerator:
    generator = names.switch()[0]
    names.switch(generator)
    return generator


class Search:
    """All runs of one function. `variable_for` gives the variable that holds a parameter or buffer."""

    def __init__(self, call: Callable[[], Any], roots: Any, variable_for: Callable[[Tensor], Variable]) -> None:
        self._call, self._roots, self.variable_for = call, roots, variable_for
        self.lessons: dict[Site, Lesson] = collections.defaultdict(Lesson)
        self.classes = Classes(calls.convert)
        # The state before the first run.
        self.origin = Snapshot(self.classes.adopt)
        self.spent_iterator: str | None = None
        self._adopted = self._runs = 0
        # For each stretch between two forks: the names that it starts with, where it is recorded, and its ops.
        self._generators: dict[Path, names.UniqueNameGenerator] = {}
        self._marks: dict[Path, _Mark] = {}
        self._ops: dict[Path, list[Any]] = {}

    def record(self) -> Any:
        """Record the function in the current block, and return its result with the program's own Variables."""
        generator, outer = _name_generator(), (active.run, mode.current.tracer)
        active.run = mode.current.tracer = None
        try:
            result = self._explore(())
        except CannotTrace as error:
            raise errors.unimplemented(f"This code cannot become a static program. {error}.") from error
        finally:
            active.run, mode.current.tracer = outer
            vars(generator).update(vars(names.switch(generator)[0]))
            self._clean_up()
            self.classes.release()
        if isinstance(result, _Failure):
            raise result.error
        return nested.replace(Number, lambda number: number.block.vars[number.name], result)

    def adopt_layers(self, run: Run) -> None:
        """Give the layers that have been found Variables for their tensors, and a rewritten `forward`."""
        while self._adopted < len(self.origin.layers):
            layer = self.origin.layers[self._adopted]
            self._adopted += 1
            for table in _tables(layer):
                tensors = {key: one for key, one in table.items() if isinstance(one, Tensor)}
                table.update({key: run.handle(self.variable_for(one)) for key, one in tensors.items()})
            vars(layer)["forward"] = calls.rewritten(layer.forward)

    def _clean_up(self) -> None:
        """Undo what was set on layers, and whatever would leave a part of the trace in the user's objects."""
        tables = {id(table) for layer in self.origin.layers for table in _tables(layer)}
        for at, slots in self.origin.changes().items():
            holder = self.origin.holders[at]
            if id(holder.owner) in tables or any(True for _ in nested.find((Variable, Unusable), slots)):
                holder.write(holder.before)

    def pass_fork(self, path: Path) -> None:
        """A run has come to a fork that is known, and takes the last way of `path`."""
        assert active.run is not None
        mark = self._marks[active.run.path]
        if mark.ops() != self._ops[path[:-1]]:
            raise CannotTrace("the function does not do the same each time that it is called")
        for variable in mark.rewind():
            variable.block = mark.block._find_var_recursive(variable.name).block  # type: ignore[union-attr]
        names.switch(copy.deepcopy(self._generators[path]))

    def _explore(self, path: Path) -> Any:
        """Record what the function does after the forks in `path`, and return its result or a `_Failure`."""
        mark = self._marks[path] = _Mark(default_main_program().current_block())
        self._generators[path] = copy.deepcopy(_name_generator())
        while True:
            try:
                try:
                    with control.inside(mark.block):
                        return self._run(path)
                except Fork as fork:
                    self._ops[path] = mark.ops()
                    return self._both_ways(path, fork)
            except (CannotTrace, TraceAgain) as interrupt:
                if (site := interrupt.site) is None or site.path != path:
                    raise
                self.lessons[site].forks |= isinstance(interrupt, CannotTrace)
                self._forget_after(site)
                mark.rewind()

    def _forget_after(self, site: Site) -> None:
        def is_beyond(path: Path) -> bool:
            return len(path) > len(site.path) and path[: len(site.path)] == site.path

        for later in [one for one in self.lessons if is_beyond(one.path) or (one.path == site.path and one > site)]:
            del self.lessons[later]
        self._ops = {path: found for path, found in self._ops.items() if path != site.path and not is_beyond(path)}

    def _run(self, path: Path) -> Any:
        if self.spent_iterator is not None:
            raise CannotTrace(f"the function has to be run again, and it has used an iterator at {self.spent_iterator}")
        self._runs += 1
        if self._runs > _MOST_RUNS:
            raise CannotTrace(f"what the function's branches and loops change is not clear after {_MOST_RUNS} runs")
        self.origin.restore()
        self.origin.watch(self._roots)
        names.switch(copy.deepcopy(self._generators[()]))
        run = active.run = Run(self, path)
        mode.current.tracer, self._adopted = Recorder(run), 0
        try:
            self.adopt_layers(run)
            result = _finished(run, self._call())
        except Interrupt:
            pass
        except Exception as error:
            is_certain = is_raised_by_the_code(error)
            if run.interrupt is None and not run.statements:
                return _Failure(error, is_certain)
            if run.interrupt is None and not (is_certain and run.statements[0].is_branch and run.blame):
                raise
            CannotTrace(f"{type(error).__name__} is raised under a condition on a tensor", run.blame)
        finally:
            active.run = mode.current.tracer = None
        if run.interrupt is not None:
            raise run.interrupt
        return result

    def _both_ways(self, path: Path, fork: Fork) -> Any:
        if len(self._ops) > _MOST_FORKS:
            raise CannotTrace(
                f"the function would have to be traced in over {_MOST_FORKS} ways; one fork is at {fork.line}"
            )
        blocks, results = [], []
        for way in (True, False):
            with control.sub_block() as block:
                blocks.append(block)
                results.append(self._explore((*path, way)))
        failures = {way: one for way, one in zip((True, False), results) if isinstance(one, _Failure)}
        if len(failures) == 2:
            error = failures[fork.usual is not False].error
            return _Failure(error, all(one.is_certain for one in failures.values()))
        if not failures:
            return _merged(fork, (blocks[0], blocks[1]), *results)
        ((way, failure),) = failures.items()
        if not (failure.is_certain or fork.usual is (not way)):
            return failure
        _hoist(blocks[way])
        blocks[not way].instructions.clear()
        return checked(results[way], ops.logical_not(fork.condition) if way else fork.condition)


def _tables(layer: Layer) -> list[dict[str, Any]]:
    return [vars(layer), *(vars(layer)[name] for name in ("_parameters", "_buffers") if name in vars(layer))]


def _finished(run: Run, result: Any) -> Any:
    """The result with the program's own Variables. Numbers stay Numbers."""
    if run.statements:
        raise CannotTrace("an exception that is raised under a condition on a tensor is caught outside it", run.blame)

    def own(value: Any) -> Any:
        if isinstance(value, Unusable):
            value.refuse()
        if isinstance(value, Number):
            return run.handle(run.read(value), is_number=True)
        value = run.read(value if isinstance(value, Variable) else run.search.variable_for(value))
        is_gradient = getattr(value._instruction, "role", None) == "backward"
        return run.read(ops.clone(run.handle(value))) if is_gradient else value  # Inference drops one that no op reads.

    result = nested.replace(Array, lambda one: one.tensor, result)  # As in Paddle.
    result = nested.replace((Variable, Tensor, Unusable), own, result)
    if run.is_valid[0] is True:
        return result
    is_valid = run.as_kind(run.is_valid[0], kinds.kind_of(True))
    with run.untraced():
        return checked(result, is_valid)


def checked(result: Any, is_valid: Variable) -> Any:
    """The result, computed in such a way that the program fails unless `is_valid` holds.

    Paddle prunes an `assert` op, which has no result. An index out of range fails wherever the program is taken.
    """
    zero = ops.zeros([1], "int64")[ops.logical_not(is_valid).astype("int64")].sum()

    def after_check(value: Variable) -> Variable:
        own, nothing = value.block.vars[value.name], cast(zero, value._dtype)
        own = ops.logical_or(own, nothing) if value._dtype is torch.bool else ops.add(own, nothing)
        return _like(value, own)

    return nested.replace(Variable, after_check, result)


def _like(value: Any, variable: Variable) -> Variable:
    return handle_for(variable, Number) if isinstance(value, Number) else variable


def _hoist(block: Block) -> None:
    """Move what a block holds into its parent."""
    parent = block.program.block(block.parent_idx)
    for variable in block.vars.values():
        variable.block, parent.vars[variable.name] = parent, variable
    for inner in block.program.blocks:
        inner.parent_idx = parent.idx if inner.parent_idx == block.idx else inner.parent_idx
    for instruction in block.instructions:
        parent.add(instruction)
    block.vars.clear()
    block.instructions = []


def _merged(fork: Fork, blocks: tuple[Block, Block], first: Any, second: Any) -> Any:
    """One result for the two ways of a fork. Nothing comes after it, so here ranks may differ."""
    sides: tuple[list[Variable], list[Variable]] = ([], [])
    outputs: list[Variable] = []

    def merge(a: Any, b: Any) -> Any:
        if isinstance(a, dict) and isinstance(b, dict) and a.keys() == b.keys():
            return {key: merge(a[key], b[key]) for key in a}
        if isinstance(a, (list, tuple)) and isinstance(b, (list, tuple)) and len(a) == len(b):
            return getattr(a, "_make", type(a))(list(map(merge, a, b)))
        if not (holds_variable((a, b)) or (kinds.is_leaf(a) and kinds.is_leaf(b) and a != b)):
            return a
        if not (kinds.is_leaf(a) and kinds.is_leaf(b)):
            raise CannotTrace(f"the result is {_described(a)} or {_described(b)}, by the condition at {fork.line}")
        both = kinds.kind_of(a), kinds.kind_of(b)
        one, other = (kind._replace(sizes=kinds.kind_of(0).sizes) for kind in both)
        if (flat := kinds.common(one, other)) is None:
            raise CannotTrace(f"the result is {both[0].dtype} or {both[1].dtype}, by the condition at {fork.line}")
        for block, side, value, kind in zip(blocks, sides, (a, b), both):
            with control.inside(block):
                own = value.block.vars[value.name] if isinstance(value, Variable) else value
                side.append(kinds.as_kind(own, kind._replace(dtype=flat.dtype)))
        outputs.append(control.declare_like(sides[0][-1], "cond", sides[1][-1]))
        return handle_for(outputs[-1], Number) if flat.is_number else outputs[-1]

    result = merge(first, second)
    control.add_branch(fork.condition, blocks, sides, outputs)
    return result


def _described(value: Any) -> str:
    if isinstance(value, (list, tuple, dict)):
        return f"a {type(value).__name__} of {len(value)}"
    return "a tensor" if isinstance(value, Variable) else "None" if value is None else type(value).__name__
