"""Op types that make tensors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ... import tensor as ops
from ..._core.dtype import VarType
from ..table import PROGRAM_DESC


def as_dtype(code: Any) -> Any:
    """A dtype attribute, which is a number of the VarType enum."""
    return VarType(code) if isinstance(code, int) else code


@PROGRAM_DESC.define()
def fill_constant(
    ShapeTensor: Any = None,
    ShapeTensorList: Sequence[Any] = (),
    ValueTensor: Any = None,
    *,
    shape: Sequence[int] = (),
    value: float = 0.0,
    str_value: str = "",
    dtype: Any = VarType.FP32,
) -> Any:
    sizes = ShapeTensor if ShapeTensor is not None else list(ShapeTensorList or shape)
    # `value` is stored as float32, and the text keeps every digit.
    exact = int(str_value) if str_value.lstrip("-").isdigit() else float(str_value or value)
    return ops.full(sizes, exact if ValueTensor is None else ValueTensor, as_dtype(dtype))
