# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

from collections.abc import Sequence
from typing import Any, SupportsFloat, SupportsIndex, TypeAlias

from numpy import ndarray

from . import Tensor

IntLike: TypeAlias = int | SupportsIndex | Tensor
FloatLike: TypeAlias = float | SupportsFloat | Tensor
NumberLike: TypeAlias = complex | FloatLike
ShapeLike: TypeAlias = IntLike | Sequence[IntLike] | ndarray
DTypeLike: TypeAlias = Any
