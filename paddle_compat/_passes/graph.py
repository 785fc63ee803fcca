"""A copy of a model's outermost block that passes can search and rewrite."""

from __future__ import annotations

import collections
import copy
import dataclasses
import functools
import inspect
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch

from .._core import nested
from .._core.tensor import Tensor, wrap
from .._formats.reading import SavedModel
from .._ir.program import Instruction, Program
from .._ir.variable import Variable
from ..nn import functional as F

# Rewriting a weight holds two more copies of it for a moment, so it may be only this share of all the weights.
_LARGEST_SHARE, _NEGLIGIBLE_BYTES = 1 / 8, 32 << 20
# A live weight is rewritten in every run, which pays only if it is small beside the images that pass through it.
_LARGEST_LIVE_BYTES = 1 << 20

_signature = functools.cache(inspect.signature)


def arguments(instruction: Instruction) -> dict[str, Any]:
    """Each of the op's parameters by name, with the defaults."""
    function: Any = instruction.function
    bound = _signature(function.kernel).bind(*instruction.args, **instruction.kwargs)
    bound.apply_defaults()
    return dict(bound.arguments)


def learns(instruction: Instruction) -> bool:
    """Whether this is a batch norm that takes the batch's statistics. It updates the running ones in place."""
    if instruction.function is not F.batch_norm:
        return False
    given = arguments(instruction)
    return given["training"] if given["use_global_stats"] is None else not given["use_global_stats"]


def _on_tensors(kernel: Callable[..., torch.Tensor], *args: Any) -> Tensor:
    return wrap(kernel(*[one._t if isinstance(one, Tensor) else one for one in args]))


class Graph:
    """The ops that the outputs need, with a variable of its own for each value that an op writes.

    A *known* variable does not depend on the inputs. Unless it is *live* it is a constant. A live one is a weight that
    may change between runs, or follows from such weights: its present value only tells a pass its shape and dtype.

    A *pinned* op stays as it was saved, and no pass sees it. Branches and loops are ops that no pass knows.
    """

    def __init__(
        self, model: SavedModel, weights: dict[str, Tensor], device: torch.device, is_live: bool, has_gradients: bool
    ) -> None:
        """Takes the values out of `weights`, so that one which a pass replaces is freed."""
        self._model, self._block, self._numbers = model, Program().global_block(), itertools.count()
        self.device, self._has_gradients, self._is_live = device, has_gradients, is_live
        budget = max(sum(one._t.nbytes for one in weights.values()) * _LARGEST_SHARE, _NEGLIGIBLE_BYTES)
        self._largest_rewritten = _LARGEST_LIVE_BYTES if is_live else budget
        self.known: dict[Variable, Tensor] = {}
        self.live: set[Variable] = set()
        # What is computed from live weights alone runs first. These two are ordered sets.
        self._prologue: dict[Instruction, None] = {}
        self._body: dict[Instruction, None] = {}
        self._pinned: set[Instruction] = set()
        self._producers: dict[Variable, Instruction] = {}
        self._readers: dict[Variable, list[Instruction]] = collections.defaultdict(list)
        self._latest: dict[str, Variable] = {}
        changing = _changing(model.program)
        self._state = {name: weights.pop(name) for name in changing & weights.keys()}
        for variable in model.stored:
            if variable.name in weights:
                self.know(self._read(variable), weights.pop(variable.name), is_live)
        self.inputs = list(map(self._read, model.inputs))
        for instruction in model.program.global_block().instructions:
            self._add_copy(instruction, changing)
        self._outputs = [(name, self._read(variable)) for name, variable in model.outputs]
        self.results = {variable for _, variable in self._outputs}

    def _copy(self, variable: Variable, name: str) -> Variable:
        twin = self._latest[variable.name] = self._block.vars[name] = copy.copy(variable)
        twin.name, twin.block, twin._instruction = name, self._block, None
        twin._cuts_gradient &= self._has_gradients
        return twin

    def _read(self, variable: Variable) -> Variable:
        return self._latest[variable.name] if variable.name in self._latest else self._copy(variable, variable.name)

    def _written(self, variable: Variable) -> Variable:
        if variable.persistable or variable.name not in self._latest:
            return self._read(variable)
        return self._copy(variable, f"{variable.name}@{next(self._numbers)}")

    def _add_copy(self, saved: Instruction, changing: set[str]) -> None:
        args, kwargs = nested.replace(Variable, self._read, (saved.args, saved.kwargs))
        instruction = dataclasses.replace(
            saved, args=args, kwargs=kwargs, outputs=list(map(self._written, saved.outputs))
        )
        self._body[instruction] = None
        self._link(instruction)
        if (
            instruction.has_effects
            or any(one.lod_level or one.name in changing for one in (*instruction.inputs, *instruction.outputs))
            or any(one._cuts_gradient for one in instruction.outputs)
        ):
            self._pinned.add(instruction)

    def _link(self, instruction: Instruction) -> None:
        self._producers.update(dict.fromkeys(instruction.outputs, instruction))
        for variable in instruction.inputs:
            self._readers[variable].append(instruction)

    def _unlink(self, instruction: Instruction, inputs: Sequence[Variable]) -> None:
        for variable in inputs:
            self._readers[variable].remove(instruction)
            if not self.is_used(variable):
                self.known.pop(variable, None)

    def instructions(self, backwards: bool = False) -> Iterator[Instruction]:
        """The ops that a pass may change. It may remove some on the way."""
        listed = list(reversed(self._body) if backwards else self._body)
        return (one for one in listed if one in self._body and one not in self._pinned)

    def order(self) -> dict[Instruction, int]:
        """Each op's place in a run."""
        return {instruction: place for place, instruction in enumerate([*self._prologue, *self._body])}

    def producer(self, variable: Variable) -> Instruction | None:
        """The op that writes the variable, if a pass may change it."""
        instruction = self._producers.get(variable)
        return instruction if instruction in self._body and instruction not in self._pinned else None

    def readers(self, variable: Variable) -> list[Instruction]:
        """The ops that read the variable, each as often as it does."""
        return self._readers[variable]

    def is_used(self, variable: Variable) -> bool:
        """Whether the variable is read or fetched."""
        return bool(self._readers[variable]) or variable in self.results

    def only_reader(self, variable: Variable) -> Instruction | None:
        """The op that alone sees the value, once, if a pass may change it."""
        readers = self._readers[variable]
        is_alone = len(readers) == 1 and variable not in self.results and readers[0] not in self._pinned
        return readers[0] if is_alone else None

    def value(self, variable: Any) -> torch.Tensor | None:
        """The value of a known variable. None for anything else."""
        return self.known[variable]._t if isinstance(variable, Variable) and variable in self.known else None

    def may_rewrite(self, weight: Variable) -> bool:
        """Whether a changed copy may take this weight's place: one op reads it, and it is not too large."""
        return self.only_reader(weight) is not None and self.known[weight]._t.nbytes <= self._largest_rewritten

    def temporary(self, shape: Sequence[int], dtype: torch.dtype) -> Variable:
        """A new variable."""
        return Variable(self._block, name=f"_optimized.tmp_{next(self._numbers)}", shape=shape, dtype=dtype)

    def know(self, variable: Variable, value: Tensor, is_live: bool) -> None:
        """Note a variable's value. Its op is then removed, or moved to the prologue if the value is live."""
        self.known[variable] = value
        variable._sizes = tuple(value._t.shape)
        if is_live:
            self.live.add(variable)
        if (instruction := self._producers.get(variable)) is None:
            return
        if is_live:
            self._prologue[instruction] = self._body.pop(instruction, None)
        else:
            self.remove(instruction)

    def constant(self, value: torch.Tensor) -> Variable:
        """A new variable that holds this value."""
        variable = self.temporary(value.shape, value.dtype)
        self.know(variable, wrap(value), False)
        return variable

    def derive(self, kernel: Callable[..., torch.Tensor], *args: Any) -> Variable:
        """A function on torch tensors, of known variables. It is computed now, or in each run if one is live."""
        value = _on_tensors(kernel, *[self.known[one] if isinstance(one, Variable) else one for one in args])
        if self.live.isdisjoint(nested.find(Variable, args)):
            return self.constant(value._t)
        variable = self.temporary(value._t.shape, value._t.dtype)
        function = functools.partial(_on_tensors, kernel)
        self._link(Instruction(kernel.__name__.lstrip("_"), function, args, {}, [variable], False, "forward", "a pass"))
        self.know(variable, value, True)
        return variable

    def rewrite(
        self, instruction: Instruction, name: str, function: Callable[..., Any], /, *args: Any, **named: Any
    ) -> None:
        """Have the op compute its outputs with another call."""
        former = instruction.inputs
        instruction.type, instruction.function, instruction.args, instruction.kwargs = name, function, args, named
        self._link(instruction)
        self._unlink(instruction, former)

    def remove(self, *instructions: Instruction) -> None:
        """Take out ops whose outputs are known or no longer read."""
        for instruction in instructions:
            del self._body[instruction]
            self._unlink(instruction, instruction.inputs)

    def substitute(self, old: Variable, new: Variable) -> None:
        """Have the readers of one variable read another."""
        for reader in dict.fromkeys(self._readers[old]):
            call = (reader.args, reader.kwargs)
            args, kwargs = nested.replace(Variable, lambda one: new if one is old else one, call)
            self.rewrite(reader, reader.type, reader.function, *args, **kwargs)

    def finish(self) -> tuple[SavedModel, dict[str, Tensor]]:
        """The rewritten model, and the values that it needs beside its inputs and the live weights."""
        for instruction in self.order():
            self._block.add(instruction)
        model = dataclasses.replace(
            self._model, program=self._block.program, inputs=self.inputs, outputs=self._outputs, stored=[]
        )
        constants = {one.name: value for one, value in self.known.items() if one not in self.live and self.is_used(one)}
        return model, constants if self._is_live else constants | self._state


def _changing(program: Program) -> set[str]:
    """The names of the persistable variables that a run changes."""
    names: set[str] = set()
    for instruction in (instruction for block in program.blocks for instruction in block.instructions):
        names.update(one.name for one in instruction.outputs if one.persistable)
        if learns(instruction):
            names.update(arguments(instruction)[statistic].name for statistic in ("running_mean", "running_var"))
    return names
