"""What a Variable can hold while its program runs, beside a Tensor."""

from __future__ import annotations

from typing import Any, TypeAlias

from .._core.tensor import Tensor


class TensorArray(list[Any]):
    """A list of Tensors that is the value of one Variable. Ops copy it and never change it."""


class Unset:
    """The value of a variable that nothing has written, such as the result of a branch that was not taken."""

    def __repr__(self) -> str:
        return "a variable that has no value"


UNSET = Unset()
Value: TypeAlias = Tensor | TensorArray | Unset
VALUE_TYPES: Any = (Tensor, TensorArray, Unset)
