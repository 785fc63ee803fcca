"""The part of a program that computes some results from some inputs."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from .program import Instruction, Program
from .variable import Variable


def needed(instructions: Sequence[Instruction], given: Collection[str], wanted: Collection[str]) -> list[Instruction]:
    """The ops that the `wanted` variables depend on, if those that are `given` come from outside."""
    kept, missing = [], set(wanted)
    for instruction in reversed(instructions):
        inputs, outputs = instruction.input_arg_names, instruction.output_arg_names
        if any(name in missing and (name not in given or name in inputs) for name in outputs):
            kept.append(instruction)
            missing.difference_update(outputs)
            missing.update(inputs)
    return kept[::-1]


def pruned(program: Program, feeds: Collection[str], fetches: Collection[str], for_test: bool) -> Program:
    """A copy with only the ops and variables that lead from the feeds to the fetches."""
    for name in (*feeds, *fetches):
        if not program.global_block().has_var(name):
            raise ValueError(f"The program has no variable {name!r}. Pass the program that it belongs to.")
    twin = program.clone(for_test)
    block, ends = twin.global_block(), {*feeds, *fetches}
    block.instructions = needed(block.instructions, feeds, fetches)
    ends.update(
        name
        for instruction in block.instructions
        for name in (*instruction.input_arg_names, *instruction.output_arg_names)
    )
    block.vars = {name: variable for name, variable in block.vars.items() if name in ends}
    twin._readers = ()
    return twin


def for_inference(program: Program, feeds: Sequence[Variable], fetches: Sequence[Variable]) -> Program:
    """`pruned`, in inference mode."""
    return pruned(program, [feed.name for feed in feeds], [fetch.name for fetch in fetches], for_test=True)
