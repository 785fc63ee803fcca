"""The quick way through an operator. For small tensors, dispatch would cost more than the op itself."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeAlias

import torch

from ..._core import mode
from ..._core.scalars import DTYPES, scalar
from ..._core.tensor import Tensor
from ..._dispatch.decorator import as_in_old_release

Method: TypeAlias = Callable[[Any, Any], Any]

FLOATS = frozenset({torch.float16, torch.bfloat16, torch.float32, torch.float64})
REALS = FLOATS | {torch.int32, torch.int64}
_new = object.__new__
_current, _hooked = mode.current, mode.hooked


def shortcut(general: Method, native: Method, kinds: frozenset[torch.dtype]) -> Method:
    """An operator that calls `native` on operands of one of these dtypes, and leaves everything else to `general`."""

    @functools.wraps(general)
    def method(self: Tensor, other: Any) -> Any:
        x = self._t
        kind = x.dtype
        if kind not in kinds or self._claims_gradient or (_hooked and (_current.cast or _current.watch)):
            return general(self, other)
        try:
            if isinstance(other, Tensor) and (y := other._t).dtype is kind and not other._claims_gradient:
                value = native(x, y)
            elif kind in DTYPES and (type(other) is int or (type(other) is float and kind in FLOATS)):
                value = native(x, scalar(other, kind))
            else:
                value = None
        except (RuntimeError, OverflowError):
            value = None  # The general way words the error.
        if value is None:
            return general(self, other)
        result = _new(Tensor)
        value = value if value.is_contiguous() else value.contiguous()
        result._t = as_in_old_release(value) if _hooked else value
        return result

    return method
