"""Turns a block into a flat list of calls for one choice of inputs and results, and runs that."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any

import torch

from .._core import compiling, errors, nested
from .._core.dtype import is_inexact
from .._core.tensor import Tensor, describe, wrap
from .backward import GradientInstruction
from .program import Block, Instruction
from .values import UNSET, VALUE_TYPES, Value
from .variable import Variable


class _Step:
    """One op, with what has to happen around its call worked out beforehand."""

    __slots__ = (
        "cuts",
        "frees",
        "instruction",
        "is_flat",
        "lists",
        "outputs",
        "positions",
        "records",
        "sequences",
        "tracks",
    )

    def __init__(self, instruction: Instruction, records: bool, sources: Collection[str], frees: list[str]) -> None:
        self.instruction, self.records, self.frees = instruction, records, frees
        self.positions = [(at, value.name) for at, value in enumerate(instruction.args) if isinstance(value, Variable)]
        self.lists = [
            (at, [one.name for one in value])
            for at, value in enumerate(instruction.args)
            if type(value) is list and value and all(isinstance(one, Variable) for one in value)
        ]
        self.is_flat = len(self.positions) + sum(len(names) for _, names in self.lists) == len(instruction.inputs)
        self.outputs = instruction.output_arg_names
        self.cuts = [variable.name for variable in instruction.outputs if variable._cuts_gradient]
        self.tracks = [name for name in self.outputs if name in sources]
        self.sequences = [variable.name for variable in instruction.outputs if variable.lod_level]

    def run(self, values: dict[str, Any]) -> None:
        instruction = self.instruction
        args: Any
        if self.is_flat:
            args, kwargs = list(instruction.args), instruction.kwargs
            for at, name in self.positions:
                args[at] = values[name]
            for at, names in self.lists:
                args[at] = [values[name] for name in names]
        else:
            args, kwargs = nested.replace(
                Variable, lambda one: values[one.name], (instruction.args, instruction.kwargs)
            )
        result = instruction.function(*args, **kwargs)
        if type(result) is Tensor and len(self.outputs) == 1:
            values[self.outputs[0]] = result
        elif self.outputs:
            found = list(nested.find(VALUE_TYPES, result))
            if len(found) < len(self.outputs):  # A file may have a variable for an output that the op leaves unset.
                found = list(nested.find(VALUE_TYPES, nested.replace(type(None), _nothing, result)))
            values.update(zip(self.outputs, found, strict=True))
        for name in self.sequences:
            _inherit_lod(values[name], (args, kwargs))
        for name in self.cuts:
            values[name] = _detached(values[name])
        for name in self.tracks:
            values[name] = tracked(values[name])
        for name in self.frees:
            del values[name]


class _CompiledSteps:
    """Several steps as one call of torch.compile."""

    def __init__(self, steps: list[_Step], backend: str) -> None:
        self.steps, self.records = steps, any(step.records for step in steps)
        self._reads = list(dict.fromkeys(name for step in steps for name in step.instruction.input_arg_names))
        self._compiled = compiling.Compiled(self._results, "The program", backend)

    def _results(self, given: dict[str, Any]) -> dict[str, Any]:
        values = dict(given)
        for step in self.steps:
            step.run(values)
        return values

    def run(self, values: dict[str, Any]) -> None:
        values.update(self._compiled({name: values.pop(name) for name in self._reads if name in values}))


def _with_compiled_start(steps: list[_Step], sources: Collection[str], backend: str) -> list[Any]:
    """Compile the forward pass. Gradients see a compiled call as one op, and pass through it only once."""

    def is_plain(step: _Step) -> bool:
        instruction = step.instruction
        is_special = (
            isinstance(instruction, GradientInstruction) or instruction.has_effects or instruction.role != "forward"
        )
        return not (
            is_special or step.sequences or any(one.persistable or one.name in sources for one in instruction.outputs)
        )

    start = list(itertools.takewhile(is_plain, steps))
    if len(start) < 2 or sum(isinstance(step.instruction, GradientInstruction) for step in steps) > 1:
        return steps
    return [_CompiledSteps(start, backend), *steps[len(start) :]]


def _inherit_lod(result: Value, arguments: Any) -> None:
    if isinstance(result, Tensor) and not hasattr(result, "_lod"):
        for given in nested.find(Tensor, arguments):
            if hasattr(given, "_lod") and given._t.shape[:1] == result._t.shape[:1]:
                vars(result)["_lod"] = given._lod
                return


def _rewrapped(old: Tensor, value: torch.Tensor) -> Tensor:
    new = wrap(value)
    if hasattr(old, "_lod"):
        vars(new)["_lod"] = old._lod
    return new


def _nothing(_: None) -> Tensor:
    return wrap(torch.empty(0))


def _detached(value: Value) -> Value:
    return _rewrapped(value, value._t.detach()) if isinstance(value, Tensor) and value._stored.requires_grad else value


def tracked(value: Value) -> Value:
    """The value as one that a gradient can be asked for."""
    if isinstance(value, Tensor) and not value._t.requires_grad:
        if not is_inexact(value._t.dtype):
            raise errors.unimplemented(f"There is no gradient for integers, such as {describe(value._t)}.")
        return _rewrapped(value, value._t.detach().requires_grad_())
    return value


def _say_where(error: Exception, instruction: Instruction) -> None:
    if len(error.args) == 1 and isinstance(error.args[0], str):
        error.args = (
            f"{error.args[0]}\n  [operator < {instruction.label} > error] It was built at {instruction.origin}",
        )


class Plan:
    """The ops of a block that the results need, or that have effects. Each value is freed after its last use."""

    def __init__(
        self,
        block: Block,
        given: Collection[str],
        results: Sequence[str],
        effects: bool = True,
        also: Collection[Instruction] = (),
    ) -> None:
        """Without `effects`, only the instructions in `also` run for theirs."""
        self.results = list(results)
        # The variables that are read before any op writes them, and the persistable ones that are written.
        self.reads: dict[str, Variable] = {}
        self.writes: dict[str, Variable] = {}
        # The variables that some gradient is taken for.
        self.sources: set[str] = set()
        self._steps: list[_Step] = []
        needed = set(results)
        stored = {
            output.name for instruction in block.instructions for output in instruction.outputs if output.persistable
        }
        history: set[str] = set()  # What the targets of the gradient ops that were seen so far depend on.
        for instruction in reversed(block.instructions):
            outputs = instruction.output_arg_names
            writes = {variable.name: variable for variable in instruction.outputs if variable.persistable}
            is_replaced = bool(outputs) and all(out.name in given and not out.is_data for out in instruction.outputs)
            is_kept = instruction in also or (effects and (instruction.has_effects or writes))
            if not is_kept and (needed.isdisjoint(outputs) or (is_replaced and not _updates(instruction))):
                continue
            records = not history.isdisjoint(outputs)
            if isinstance(instruction, GradientInstruction):
                retains = bool(history or block.idx)  # A sub-block shares the graph of the blocks around it.
                wanted = needed | stored if effects else needed
                instruction = instruction.only_for(wanted, retain_graph=retains, create_graph=records)
                self.sources.update(source.name for source in instruction.sources)
                history.update(target.name for target in instruction.targets)
                outputs = instruction.output_arg_names
            inputs = {variable.name: variable for variable in instruction.inputs}
            if inner := list(inner_gradients(instruction)):
                self.sources.update(one.name for taken in inner for one in taken.sources if one.name in inputs)
            if records or inner:
                history.update(inputs)
            self.writes.update(writes)
            frees = [name for name in {*inputs, *outputs} if name not in needed and name not in stored]
            self._steps.append(_Step(instruction, records, self.sources, frees))
            for name in outputs:
                needed.discard(name)
                self.reads.pop(name, None)
            needed.update(inputs)
            self.reads.update(inputs)
        self._steps.reverse()
        backend = compiling.requested_backend() if block.idx == 0 else None
        self._calls = _with_compiled_start(self._steps, self.sources, backend) if backend else self._steps
        for name in needed - self.reads.keys():
            if (variable := block._find_var_recursive(name)) is not None:
                self.reads[name] = variable

    def carry_sequences(self) -> None:
        """Pass sequence offsets through every op: fluid lets them be fed to a variable that declared none."""
        self._calls = self._steps
        for step in self._steps:
            step.sequences = step.outputs

    def run(self, values: dict[str, Any], amend: Mapping[str, Callable[[Any], Value]] | None = None) -> list[Value]:
        """Run from the values of `reads`. Ops record gradients if a later op needs them, or if the caller does.

        The values named in `amend` pass through its functions when they are written.
        """
        outer = recording = torch.is_grad_enabled()
        try:
            for step in self._calls:
                if (step.records or outer) is not recording:
                    recording = not recording
                    torch.set_grad_enabled(recording)
                step.run(values)
                if amend and isinstance(step, _Step):
                    values.update(
                        {one: amend[one](values[one]) for one in step.outputs if one in amend.keys() & values}
                    )
        except Exception as error:
            if isinstance(step, _Step):
                _say_where(error, step.instruction)
            raise
        finally:
            torch.set_grad_enabled(outer)
        return [values[name] for name in self.results]


def inner_gradients(instruction: Instruction) -> Iterator[GradientInstruction]:
    """The gradients that a branch or a loop takes inside its blocks."""
    for body in (one for one in instruction.args if isinstance(one, Body)):
        for inner in body.block.instructions:
            yield from [inner] if isinstance(inner, GradientInstruction) else inner_gradients(inner)


def _updates(instruction: Instruction) -> bool:
    """Whether the op changes a variable that it reads, so that feeding that variable does not replace the op."""
    return not set(instruction.input_arg_names).isdisjoint(instruction.output_arg_names)


@dataclasses.dataclass(frozen=True)
class Body:
    """A sub-block as a function, from the values of the variables named in `inputs` to those named in `outputs`."""

    block: Block
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]

    def __call__(self, arguments: Sequence[Value]) -> list[Value]:
        plans = self.block.program._plans
        if (plan := plans.get(self)) is None:
            plan = plans[self] = Plan(self.block, (), self.outputs)
        values: dict[str, Any] = dict.fromkeys(plan.reads, UNSET)
        values.update(zip(self.inputs, arguments, strict=True))
        for name in plan.sources.intersection(self.inputs):
            values[name] = tracked(values[name])
        return plan.run(values)

    def __repr__(self) -> str:
        return f"block {self.block.idx}"
