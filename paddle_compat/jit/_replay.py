"""Records a loaded program again, as part of the one that is being built. That is how a loaded model is saved."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from .._core import errors, nested
from .._core.tensor import Tensor
from .._ir.plan import Body
from .._ir.program import Block
from .._ir.variable import Variable


def replay(block: Block, given: Mapping[str, Any], results: Sequence[str]) -> list[Any]:
    """Call the block's ops on the given values, some of which are Variables."""
    values = dict(given)
    for instruction in block.instructions:
        if next(nested.find(Body, instruction.args), None) is not None:
            raise errors.unimplemented("A loaded model with branches or loops cannot be made part of another program.")
        args, kwargs = nested.replace(Variable, lambda one: values[one.name], (instruction.args, instruction.kwargs))
        produced: Any = nested.find((Tensor, Variable), instruction.function(*args, **kwargs))
        values.update(zip(instruction.output_arg_names, produced, strict=True))
    return [values[name] for name in results]
