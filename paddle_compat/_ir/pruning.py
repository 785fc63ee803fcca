"""The part of a program that computes some results from some inputs."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from .._core import nested
from .cloning import Step, keep_steps, names_of, steps_of
from .desc import OpDesc
from .plan import Body
from .program import Block, Instruction, Program
from .variable import Variable


def needed(
    steps: Sequence[Step], given: Collection[str], wanted: Collection[str], targets: Collection[int] = ()
) -> list[Step]:
    """The steps that the `wanted` variables and the steps at `targets` need, if those `given` come from outside."""
    kept, missing = [], set(wanted)
    for at, step in reversed(list(enumerate(steps))):
        inputs, outputs = names_of(step)
        if at in targets or any(name in missing and (name not in given or name in inputs) for name in outputs):
            kept.append(step)
            missing.difference_update(outputs)
            missing.update(inputs)
    return kept[::-1]


def pruned(
    program: Program, feeds: Collection[str], fetches: Collection[str], for_test: bool, targets: Collection[int] = ()
) -> Program:
    """A copy with only the ops and variables that lead from the feeds to the fetches, and to the ops at `targets`."""
    for name in (*feeds, *fetches):
        if not (program.global_block().has_var(name) or program.global_block().desc.has_var(name)):
            raise ValueError(f"The program has no variable {name!r}. Pass the program that it belongs to.")
    twin = program.clone(for_test)
    block, ends = twin.global_block(), {*feeds, *fetches}
    block.desc.require(ends)
    keep_steps(block, needed(steps_of(block), feeds, fetches, targets))
    ends.update(name for step in steps_of(block) for names in names_of(step) for name in names)
    block.vars.keep(lambda one: one.name in ends)
    twin._readers = ()
    drop_unused_blocks(twin)
    return twin


def _blocks_of(step: Instruction | OpDesc | None) -> list[Block]:
    if isinstance(step, OpDesc):
        return [inner.block for inner in step.sub_blocks] + _blocks_of(step.instruction or step.opaque)
    return [body.block for body in nested.find(Body, step.args if step else ())]


def drop_unused_blocks(program: Program) -> None:
    """Remove the blocks that no op runs, and number the others anew."""
    used = {program.global_block()}
    for block in program.blocks:  # A block comes after the one that it lies in.
        for step in steps_of(block) if block in used else ():
            used.update(_blocks_of(step))
    program.blocks = [block for block in program.blocks if block in used]
    numbers = {-1: -1, **{block.idx: at for at, block in enumerate(program.blocks)}}
    for block in program.blocks:
        block.idx, block.parent_idx = numbers[block.idx], numbers[block.parent_idx]
        block.forward_block_idx = numbers.get(block.forward_block_idx, -1)
    program.current_block_idx = 0


def for_inference(program: Program, feeds: Sequence[Variable], fetches: Sequence[Variable]) -> Program:
    """`pruned`, in inference mode."""
    return pruned(program, [feed.name for feed in feeds], [fetch.name for fetch in fetches], for_test=True)
