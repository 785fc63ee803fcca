"""Says that some recorded calls are one op of Paddle's. They still run as they were recorded."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from .._core import mode, nested
from .program import default_main_program
from .variable import Variable


class Spelling(NamedTuple):
    """An op's type, its inputs and attributes by name, and the variables in its output slots."""

    type: str
    arguments: dict[str, Any]
    outputs: dict[str, Any]


@contextlib.contextmanager
def as_op(op_type: str, **arguments: Any) -> Iterator[Spelling]:
    """The calls inside the block are this op. Put its results in `outputs`.

    With the argument `plus`, a bias and the axis that it starts at, an `elementwise_add` follows the op.
    """
    block = default_main_program().current_block()
    # Copy the containers: a script may go on changing a list that it passed.
    spelling = Spelling(op_type, nested.replace(Variable, lambda variable: variable, arguments), {})
    start = len(block.desc.instructions)
    yield spelling
    if mode.current.static and mode.current.tracer is None and not block.desc.is_described_from(start):
        calls, results = block.desc.instructions[start:], set(nested.find(Variable, spelling.outputs))
        written = {variable for call in calls for variable in call.outputs}
        if results and results <= written and not any(variable.persistable for variable in written):
            for call in calls:
                call.spelling = spelling
