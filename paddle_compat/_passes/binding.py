"""Has ops call their kernels directly, with the constant arguments converted beforehand.

That skips dispatch, and with it the copy that makes each result contiguous: images keep their channels last.
"""

from __future__ import annotations

import dataclasses
from typing import Any

from .._core import nested
from .._core.inplace import shares_memory
from .._core.tensor import Tensor, wrap
from .._dispatch import Op
from .._dispatch.arguments import Unsuitable
from .._dispatch.decorator import as_in_old_release
from .._ir.program import Instruction
from .._ir.variable import Variable
from .graph import Graph, arguments
from .purity import VIEWS, computes

_TENSORS = ("Tensor", "Operand", "Tensor | None", "Sequence[Tensor]")


@dataclasses.dataclass(eq=False)
class _Bound:
    """A call of a public op that takes only the tensors, in the order of the op's inputs."""

    saved: Instruction
    function: Op
    converted: dict[str, Any]
    # Where each parameter's tensor, or list of them, is among the operands.
    places: dict[str, int | slice]

    def __call__(self, *operands: Tensor) -> Tensor:
        options = self.function.options
        try:
            tensors = [one._t for one in operands]
            if not options.promote or tensors[0].dtype is tensors[1].dtype:
                result = self.function.kernel(
                    **self.converted, **{name: tensors[at] for name, at in self.places.items()}
                )
                if self.function not in VIEWS and shares_memory(result, tensors[0]):
                    result = result.clone()
                return wrap(result if result.ndim else as_in_old_release(result))
        except Exception:
            pass  # The public op words the error.
        remaining = iter(operands)
        args, kwargs = nested.replace(Variable, lambda _: next(remaining), (self.saved.args, self.saved.kwargs))
        return self.function(*args, **kwargs)


def _bound(instruction: Instruction) -> _Bound | None:
    function: Any = instruction.function
    converted, places = {}, {}
    found: list[Variable] = []
    for name, value in arguments(instruction).items():
        variables = list(nested.find(Variable, value))
        if not variables:
            converted[name] = function.parameters.by_name[name](value)
        elif function.parameters.annotations[name] in _TENSORS:
            places[name] = len(found) if isinstance(value, Variable) else slice(len(found), len(found) + len(variables))
            found += variables
        else:  # Sizes that a run computes need converting in each.
            return None
    is_in_order = found and list(map(id, found)) == list(map(id, instruction.inputs))
    return _Bound(dataclasses.replace(instruction), function, converted, places) if is_in_order else None


def bind_kernels(graph: Graph) -> None:
    """This hides what the ops are, so it comes last."""
    for instruction in graph.instructions():
        if (computes(instruction) or instruction.function in VIEWS) and hasattr(instruction.function, "kernel"):
            try:
                bound = _bound(instruction)
            except Unsuitable:
                continue
            if bound is not None:
                graph.rewrite(instruction, instruction.type, bound, *instruction.inputs)
