"""Members of Variable that Tensor has in a form of its own."""

from __future__ import annotations

from torch import Tensor

from ..._dispatch import op
from ..._ir.variable import Variable

__all__: list[str] = []


@op(method=False, view=True, grad=False)
def detach(x: Tensor) -> Tensor:
    """The same values, through which no gradient passes."""
    return x.detach()


Variable.detach = detach  # type: ignore[attr-defined]
