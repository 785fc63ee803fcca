"""Gradients in a Program: one op that asks torch's autograd engine."""

from __future__ import annotations

import dataclasses
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import torch

from .._core import engine, names, row_sparse
from .._core.dtype import is_inexact
from .._core.nested import as_list
from .._core.selected_rows import wrap_gradient
from .._core.tensor import Tensor, wrap
from .program import Block, Instruction
from .values import UNSET, Value
from .variable import Variable


def _gradients(
    targets: Sequence[Tensor],
    seeds: Sequence[Tensor | None],
    sources: Sequence[Value],
    blocked: Sequence[Tensor],
    retain_graph: bool = False,
    create_graph: bool = False,
) -> list[Value]:
    present = [source._t for source in sources if isinstance(source, Tensor)]
    starts = [None if seed is None else seed._t for seed in seeds]
    with engine.blocking([tensor._t for tensor in blocked]):
        found = engine.gradients([target._t for target in targets], present, starts, retain_graph, create_graph)
    # A source that only a branch not taken reads has a gradient of zero.
    filled = (wrap_gradient(torch.zeros_like(source) if one is None else one) for source, one in zip(present, found))
    return [_with_lod_of(source, next(filled)) if isinstance(source, Tensor) else UNSET for source in sources]


def _with_lod_of(source: Tensor, result: Tensor) -> Tensor:
    if hasattr(source, "_lod"):
        vars(result)["_lod"] = source._lod
    return result


class GradientInstruction(Instruction):
    """Its arguments are (targets, their seeds, sources, blocked variables), and it has one output per source."""

    @property
    def targets(self) -> list[Variable]:
        return self.args[0]

    @property
    def sources(self) -> list[Variable]:
        return self.args[2]

    def only_for(self, needed: Collection[str], **graph_options: bool) -> GradientInstruction:
        """This op without the gradients that nothing uses."""
        kept = [(source, output) for source, output in zip(self.sources, self.outputs) if output.name in needed]
        args = (*self.args[:2], [source for source, _ in kept], self.args[3])
        return dataclasses.replace(self, args=args, kwargs=graph_options, outputs=[output for _, output in kept])


def tap(value: Tensor, is_sparse: bool = False) -> Tensor:
    """The same value. Its gradient is only what comes back through those who read the tap."""
    return _with_lod_of(value, wrap(row_sparse.alias(value._t) if is_sparse else value._t.view_as(value._t)))


def vector_jacobian_product(
    seeds: Mapping[Variable, Variable], gradients: Mapping[Variable, Variable]
) -> GradientInstruction:
    """The instruction that takes the targets' `seeds` back, and writes each source's gradient to its variable."""
    arguments = (list(seeds), list(seeds.values()), list(gradients), list[Variable]())
    return GradientInstruction("backward", _gradients, arguments, {}, list(gradients.values()), role="backward")


def _names(variables: Iterable[Variable | str] | None) -> set[str]:
    return {variable if isinstance(variable, str) else variable.name for variable in variables or ()}


def _so_far(block: Block) -> list[Instruction]:
    """What has run when the block has: first the instructions of the blocks around it."""
    return [*(_so_far(block.program.block(block.parent_idx)) if block.idx else ()), *block.instructions]


def _upstream(block: Block, targets: Sequence[Variable], blocked: Collection[str]) -> dict[str, Variable]:
    """The variables that a gradient from the targets reaches."""
    reached = {target.name: target for target in targets}
    for instruction in reversed(_so_far(block)):
        if instruction.role != "optimize" and any(output.name in reached for output in instruction.outputs):
            for variable in instruction.inputs:
                if is_inexact(variable._dtype) and not variable._cuts_gradient and variable.name not in blocked:
                    reached.setdefault(variable.name, variable)
    return reached


def _is_declared(variable: Variable) -> bool:
    """False for the values that the instructions of one loaded op pass between them."""
    return variable.name in variable.block.vars


def _add_gradients(
    targets: Sequence[Variable], seeds: Sequence[Variable | None], sources: Sequence[Variable], blocked: Collection[str]
) -> dict[str, Variable]:
    block = targets[0].block.program.current_block()
    outputs = []
    for source in sources:
        name = source.grad_name if not block.has_var(source.grad_name) else names.generate(source.grad_name)
        outputs.append(block.create_var(name=name, shape=source._sizes, dtype=source._dtype))
    stops = [variable for name in sorted(blocked) if (variable := block._find_var_recursive(name)) is not None]
    arguments = (list(targets), list(seeds), list(sources), [stop for stop in stops if stop._instruction is not None])
    block.add(GradientInstruction("backward", _gradients, arguments, {}, outputs, role="backward"))
    return {source.name: output for source, output in zip(sources, outputs)}


def append_backward(
    loss: Variable,
    parameter_list: Sequence[Variable | str] | None = None,
    no_grad_set: Iterable[Variable | str] | None = None,
    callbacks: Any = None,
    checkpoints: Any = None,
    distop_context: Any = None,
) -> list[tuple[Variable, Variable]]:
    """Add the gradients of `loss` as variables named `<name>@GRAD`, and return each parameter with its gradient.

    `checkpoints` only trades memory for time, and is ignored.
    """
    if not isinstance(loss, Variable):
        raise TypeError(f"append_backward takes a Variable as its loss, but received {type(loss).__name__}")
    if callbacks:
        raise NotImplementedError("append_backward cannot run callbacks: the backward pass here is a single op.")
    program, blocked = loss.block.program, _names(no_grad_set)
    reached = _upstream(program.current_block(), [loss], blocked)
    sources = [variable for variable in reached.values() if not variable.stop_gradient and _is_declared(variable)]
    found = _add_gradients([loss], [None], sources, blocked)
    parameters: Sequence[Variable] = program.all_parameters()
    if parameter_list is not None:
        parameters = [program.global_block().var(one) if isinstance(one, str) else one for one in parameter_list]
    return [(parameter, found[parameter.name]) for parameter in parameters if parameter.name in found]


def gradients(
    targets: Variable | Sequence[Variable],
    inputs: Variable | Sequence[Variable],
    target_gradients: Variable | Sequence[Variable | None] | None = None,
    no_grad_set: Iterable[Variable | str] | None = None,
) -> list[Variable | None]:
    """Add the gradient of the summed targets for each input. An input that no gradient reaches gets None."""
    ys, xs, blocked = as_list(targets), as_list(inputs), _names(no_grad_set)
    seeds = [None] * len(ys) if target_gradients is None else as_list(target_gradients)
    if not all(isinstance(variable, Variable) for variable in (*ys, *xs)):
        raise TypeError("gradients takes Variables, or lists of them, as its targets and inputs")
    if len(seeds) != len(ys):
        raise ValueError(f"target_gradients must have one entry for each of the {len(ys)} targets")
    reached = _upstream(ys[0].block.program.current_block(), ys, blocked)
    found = _add_gradients(ys, seeds, list({x.name: x for x in xs if x.name in reached}.values()), blocked)
    return [found.get(x.name) for x in xs]
