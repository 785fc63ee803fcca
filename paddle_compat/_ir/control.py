"""Branches and loops: ops whose arguments include sub-blocks."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .._core import era, errors, names
from .._core.tensor import Tensor
from .plan import Body
from .program import Block, Instruction, Program, default_main_program
from .record import inherits_stop
from .values import Value
from .variable import Variable


@contextlib.contextmanager
def sub_block(program: Program | None = None) -> Iterator[Block]:
    """Record in a new child of the current block."""
    program = program or default_main_program()
    block = program._create_block()
    try:
        yield block
    finally:
        program._rollback()


@contextlib.contextmanager
def inside(block: Block) -> Iterator[None]:
    """Go on recording in a block that exists."""
    program = block.program
    previous, program.current_block_idx = program.current_block_idx, block.idx
    try:
        yield
    finally:
        program.current_block_idx = previous


def common_sizes(*shapes: tuple[int, ...]) -> tuple[int, ...]:
    """What is known of a value that may have any of these shapes."""
    if len(set(map(len, shapes))) > 1:
        return (-1,) * max(map(len, shapes))
    return tuple(sizes[0] if len(set(sizes)) == 1 else -1 for sizes in zip(*shapes))


def declare_like(variable: Variable, stem: str, *others: Variable) -> Variable:
    """A new variable in the current block that can hold the value of any of these. Sizes that differ are unknown."""
    for other in others:
        if other._dtype != variable._dtype and not era.BRANCHES_MAY_DIFFER_IN_DTYPE:
            raise ValueError(f"{stem} gives one result two dtypes: {variable!r} and {other!r}")
    sizes = common_sizes(variable._sizes, *(other._sizes for other in others))
    block = default_main_program().current_block()
    new = Variable(block, variable.type, f"{names.generate(stem)}.tmp_0", sizes, variable._dtype, variable.lod_level)
    new._inherits_stop = inherits_stop([variable, *others])
    return new


def _unique(variables: Sequence[Variable]) -> list[Variable]:
    return list({variable.name: variable for variable in variables}.values())


def outer_variables(blocks: Sequence[Block], results: Sequence[Variable]) -> tuple[list[Variable], list[Variable]]:
    """The enclosing blocks' variables that these blocks write, and those that they only read."""
    instructions = [instruction for block in blocks for instruction in block.instructions]
    written = _unique([out for instruction in instructions for out in instruction.outputs if out.block not in blocks])
    used = [*(variable for instruction in instructions for variable in instruction.inputs), *results]
    taken = {variable.name for variable in written}
    return written, _unique([one for one in used if one.block not in blocks and one.name not in taken])


def as_body(block: Block, inputs: Sequence[Variable], outputs: Sequence[Variable]) -> Body:
    """The block as a function from these variables to those."""
    return Body(block, tuple(one.name for one in inputs), tuple(one.name for one in outputs))


def _add(
    op_type: str, function: Callable[..., Any], args: tuple[Any, ...], outputs: list[Variable], blocks: Sequence[Block]
) -> None:
    has_effects = any(instruction.has_effects for block in blocks for instruction in block.instructions)
    program = blocks[0].program
    program.current_block().add(Instruction(op_type, function, args, {}, outputs, has_effects, program._role))


def _only_element(value: Value, what: str) -> Any:
    if not isinstance(value, Tensor) or value._t.numel() != 1:
        raise errors.invalid_argument(f"The {what} must be a tensor of one element, but is {value!r}.")
    return value._t.item()


def run_branch(condition: Value, if_true: Body, if_false: Body, arguments: Sequence[Value]) -> list[Value]:
    """The `if` op."""
    return (if_true if _only_element(condition, "condition") else if_false)(arguments)


def add_branch(
    condition: Variable,
    blocks: tuple[Block, Block],
    results: tuple[Sequence[Variable], Sequence[Variable]] = ((), ()),
    outputs: Sequence[Variable] = (),
) -> Sequence[Variable]:
    """Add an op that runs the first block if the condition holds, else the second, and gives that one's results."""
    written, read = outer_variables(blocks, [*results[0], *results[1]])
    outputs = outputs or [declare_like(if_true, "cond", if_false) for if_true, if_false in zip(*results, strict=True)]
    bodies = [as_body(block, [*written, *read], [*own, *written]) for block, own in zip(blocks, results)]
    _add("if", run_branch, (condition, *bodies, [*written, *read]), [*outputs, *written], blocks)
    return outputs


def run_loop(condition: Value, body: Body, carried: Sequence[Value], constant: Sequence[Value]) -> Sequence[Value]:
    """The `while` op. The body gives the next condition, then the next values of what is carried."""
    while _only_element(condition, "loop's condition"):
        condition, *carried = body([*carried, *constant])
    return carried


def add_loop(
    condition: Variable,
    block: Block,
    next_condition: Variable,
    first: Sequence[Variable] = (),
    inside: Sequence[Variable] = (),
    following: Sequence[Variable] = (),
    outputs: Sequence[Variable] = (),
) -> Sequence[Variable]:
    """Add an op that repeats the block, and gives the last values of the loop variables.

    These are named `inside` in the block. They start as `first`, and each round replaces them with `following`.
    """
    written, read = outer_variables([block], [next_condition, *following])
    outputs = outputs or [declare_like(last, "while", start) for start, last in zip(first, following, strict=True)]
    body = as_body(block, [*inside, *written, *read], [next_condition, *following, *written])
    _add("while", run_loop, (condition, body, [*first, *written], read), [*outputs, *written], [block])
    return outputs
