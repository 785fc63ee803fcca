"""The name `Variable` as scripts know it: in dynamic mode, `isinstance` takes a Tensor for one too."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._core import mode
from .._core.tensor import Tensor
from .._ir import variable


class _StandsForVariable(type):
    def __instancecheck__(cls, value: Any) -> bool:
        if cls is not Variable:
            return super().__instancecheck__(value)
        return isinstance(value, variable.Variable if mode.current.static else (variable.Variable, Tensor))

    def __subclasscheck__(cls, other: type) -> bool:
        return issubclass(other, variable.Variable) if cls is Variable else super().__subclasscheck__(other)

    def __setattr__(cls, name: str, member: Any) -> None:
        type.__setattr__(variable.Variable if cls is Variable else cls, name, member)  # Scripts add methods.

    def __eq__(cls, other: object) -> bool:
        return other is cls or (cls is Variable and other is variable.Variable)

    def __hash__(cls) -> int:
        return hash(variable.Variable) if cls is Variable else id(cls)


if TYPE_CHECKING:
    Variable = variable.Variable
else:

    class Variable(variable.Variable, metaclass=_StandsForVariable):
        """A named value in a Program. Its shape has -1 where a size is not known until it runs."""

        def __new__(cls, *args: Any, **kwargs: Any) -> Any:
            return variable.Variable(*args, **kwargs) if cls is Variable else super().__new__(cls)
