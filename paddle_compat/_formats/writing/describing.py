"""One recorded call as the ops of a ProgramDesc."""

from __future__ import annotations

from ..._core import era
from ..._ir.desc import OpDesc
from ..._ir.program import Block, Instruction
from .. import messages
from .graph import Dialect, Refusal, Value
from .lowering import _Lowering, _on_scratch_paper
from .program_desc import _Writer

__all__ = ["Refusal", "lowered"]


def lowered(instruction: Instruction, scratch: Block) -> list[OpDesc]:
    """Ops that read the call's inputs and write its outputs, by name. Their other variables go in `scratch`."""
    dialect = Dialect.FLUID if era.STARTS_STATIC else Dialect.PROGRAM_DESC
    lowering, writer = _Lowering(dialect), _Writer(dialect)
    inputs = {variable.name: variable for variable in instruction.inputs}
    given = {name: lowering.declare(variable) for name, variable in inputs.items()}
    lowering.values.update(given)
    with _on_scratch_paper():
        lowering._lower(instruction)
    nodes, copies = lowering.nodes, []
    if any(node.regions for node in nodes):
        raise Refusal("it needs a branch or a loop")
    for output in instruction.outputs:
        result = lowering.values[output.name]
        # An output that is also an input may be overwritten only by the last op.
        makers = nodes[-1:] if output.name in given else nodes
        is_made = any(result in node.results for node in makers) and result not in given.values()
        if is_made and (result.name == output.name or result.name not in instruction.output_arg_names):
            result.name = output.name
        elif result.name != output.name:
            copies.append((result, Value(output.name, result.sizes, result.dtype)))
    for node in nodes:
        writer.node(node)
    for result, output_value in copies:
        writer.computed("assign", [result], output_value)
    for declared in writer.block.vars:
        messages.read_variable(declared, scratch)
    found = [messages.read_op(op, scratch) for op in writer.block.ops]
    for op in found:
        op.attrs.pop("op_role")
    return found
