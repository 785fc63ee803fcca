"""The program that a `.pdmodel` or `__model__` file holds: what leads from feed ops to fetch ops."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from ..._core import errors, mode, nested
from ..._core.dtype import VarType
from ..._ir.desc import OpDesc
from ..._ir.plan import Body
from ..._ir.program import Block, Program
from ..._ir.pruning import drop_unused_blocks, for_inference, needed
from ..._ir.variable import Parameter, Variable
from .. import opaque
from .graph import Dialect


def add_feed_ops(program: Program, names: Sequence[str], holder: str = "feed") -> None:
    """Begin the program with an op that feeds each of these variables."""
    _add_ends(program.global_block(), "feed", names, holder)


def add_fetch_ops(program: Program, names: Sequence[str], holder: str = "fetch") -> None:
    """End the program with an op that fetches each of these variables."""
    _add_ends(program.global_block(), "fetch", names, holder)


def _add_ends(block: Block, op_type: str, names: Sequence[str], holder: str) -> None:
    is_feed = op_type == "feed"
    block.create_var(name=holder, type=VarType.FEED_MINIBATCH if is_feed else VarType.FETCH_LIST, persistable=True)
    for column, name in enumerate(names):
        source, target = (holder, block.var(name)) if is_feed else (block.var(name), holder)
        block._insert_op(
            column if is_feed else len(block.ops), op_type, {"X": source}, {"Out": target}, {"col": column}
        )


def forget_pir_ops(program: Program) -> None:
    """Have a program that was loaded from PIR described anew, with ProgramDesc's op types."""
    for block in program.blocks:
        if block.desc.has_ops and any(op.op_type.startswith(("pd_op.", "cf.")) for op in block.desc.ops()):
            block.desc.forget_ops()


def _drop_dead_calls(block: Block) -> None:
    """From its branches and loops, where a call that cannot be saved may do nothing for the results."""
    for instruction in block.instructions:
        for body in nested.find(Body, instruction.args):
            if not body.block.desc.has_ops:
                body.block.instructions = needed(body.block.instructions, (), body.outputs)
                _drop_dead_calls(body.block)


def normalized(program: Program, feeds: Sequence[Variable], fetches: Sequence[Variable], dialect: Dialect) -> Program:
    """A copy in inference mode with feed and fetch ops, and only the ops between them."""
    twin = for_inference(program, feeds, fetches)
    forget_pir_ops(twin)
    block, twin._is_fluid = twin.global_block(), dialect is Dialect.FLUID
    _drop_dead_calls(block)
    drop_unused_blocks(twin)
    results = []
    for column, fetch in enumerate(fetches):
        if fetch.type is VarType.DENSE_TENSOR_ARRAY:
            raise errors.unimplemented("Nothing was saved: a result is a list of unknown length. Stack or concat it.")
        options = (f"save_infer_model/scale_{column}.tmp_{at}" for at in itertools.count())
        results.append(next(name for name in options if not block.has_var(name)))
        result = block.create_var(name=results[-1])
        with mode.using(static=True):
            op_type = "scale" if fetch._dtype.is_floating_point else "assign"
            block.append_op(op_type, {"X": fetch.name}, {"Out": result})
    add_feed_ops(twin, [feed.name for feed in feeds])
    add_fetch_ops(twin, results)
    return twin


def _refusals(block: Block) -> Iterator[str]:
    for op in block.desc.ops():
        if opaque.is_opaque(op):
            origin = f"{op.opaque.origin}: {op.opaque.label}" if op.opaque else op.op_type
            yield f"{origin}: {op.attrs['reason']}"
        for inner in op.sub_blocks:
            yield from _refusals(inner.block)


def finish(program: Program, dialect: Dialect) -> list[Variable]:
    """Strip a normalized program of what only training needs, and return its weights. Fail if Paddle cannot run it."""
    if lines := "".join(f"\n  {line}" for line in dict.fromkeys(_refusals(program.global_block()))):
        raise errors.unimplemented(f"Nothing was saved: these calls cannot be written for {dialect.value}.{lines}")
    ops = [op for block in program.blocks for op in block.desc.ops()]
    written, read = (
        {name for op in ops for name in names(op)} for names in (OpDesc.output_arg_names, OpDesc.input_arg_names)
    )
    written.update(name for op in ops for name in op.attrs.get("ex_states", ()))  # `recurrent` fills these.
    for block in program.blocks:
        block.vars.keep(lambda one: one.name in written or one.name in read)
    for variable in program.list_vars():
        if variable.name not in written and not variable.persistable and variable.type is VarType.DENSE_TENSOR:
            raise ValueError(f"The results need {variable.name!r}, which is not among the inputs that are saved.")
        variable.__class__ = Variable if isinstance(variable, Parameter) else type(variable)
    for op in ops:
        op.remove_attr("op_callstack")
    return [variable for variable in program.list_vars() if variable._is_stored]
