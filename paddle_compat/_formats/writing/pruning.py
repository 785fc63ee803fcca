"""The part of a program that computes some results from some inputs."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ..._ir.program import Operator, Program
from ..._ir.variable import Variable


def needed(operators: Sequence[Operator], given: Collection[str], wanted: Collection[str]) -> list[Operator]:
    """The ops that the `wanted` variables depend on, if those that are `given` come from outside."""
    kept, missing = [], set(wanted)
    for operator in reversed(operators):
        inputs, outputs = operator.input_arg_names, operator.output_arg_names
        if any(name in missing and (name not in given or name in inputs) for name in outputs):
            kept.append(operator)
            missing.difference_update(outputs)
            missing.update(inputs)
    return kept[::-1]


def for_inference(program: Program, feeds: Sequence[Variable], fetches: Sequence[Variable]) -> Program:
    """A copy in inference mode, with only what leads from the feeds to the fetches."""
    for variable in (*feeds, *fetches):
        if not program.global_block().has_var(variable.name):
            raise ValueError(f"The program has no variable {variable.name!r}. Pass the program that it belongs to.")
    twin = program.clone(for_test=True)
    block, ends = twin.global_block(), {variable.name for variable in (*feeds, *fetches)}
    block.ops = needed(block.ops, {feed.name for feed in feeds}, [fetch.name for fetch in fetches])
    ends.update(name for operator in block.ops for name in (*operator.input_arg_names, *operator.output_arg_names))
    block.vars = {name: variable for name, variable in block.vars.items() if name in ends}
    twin._readers = ()
    return twin
