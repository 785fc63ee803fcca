"""Members of Variable that Tensor has in a form of its own."""

from __future__ import annotations

from torch import Tensor

from ... import _ir
from ..._core import tensor
from ..._dispatch import op
from ..._ir.variable import Variable
from .. import rules
from ..tensor_array import array_length, array_write

__all__: list[str] = []


@op(method=False, view=True, needs_strides=False, grad=False, shape=rules.same, moves=True)
def detach(x: Tensor) -> Tensor:
    """The same values, through which no gradient passes."""
    return x.detach()


Variable.detach = detach  # type: ignore[attr-defined]


def _item(self: Variable) -> Variable:
    """The only element, which in a program is a 0-D Variable."""
    return self.reshape([])


def _append(self: Variable, item: Variable) -> None:
    """Add a tensor at the end of this array."""
    array_write(item, array_length(self), self)


Variable.item, Variable.append = _item, _append  # type: ignore[attr-defined]
Variable.size = property(lambda self: self.numel())  # type: ignore[attr-defined]
tensor.Tensor.to_string = lambda self, throw_on_error=False, with_details=False: str(self)  # type: ignore[attr-defined]
# Packages call an initializer as `initializer(weight, weight.block)`.
tensor.Tensor.block = property(lambda self: _ir.program.default_main_program().global_block())  # type: ignore[attr-defined]
