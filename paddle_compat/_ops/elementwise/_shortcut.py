"""The quick way through an operator. For small float tensors, dispatch would cost more than the op itself."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeAlias

import torch
from torch.compiler import is_dynamo_compiling

from ..._core import era, flags, mode
from ..._core.tensor import Tensor

Method: TypeAlias = Callable[[Any, Any], Any]

_REMEMBERED = 256
# Half precision is left out: it computes with the number in float32, so that must not be rounded first.
_constants: dict[torch.dtype, dict[float, torch.Tensor]] = {torch.float32: {}, torch.float64: {}}
_FLOATS = frozenset({torch.float16, torch.bfloat16, torch.float32, torch.float64})
_new = object.__new__
_current, _hooked = mode.current, mode.hooked


def _constant(number: float, kind: torch.dtype) -> torch.Tensor:
    """A number as a 0-D tensor, which torch combines with any device. Making one takes longer than a small op."""
    if is_dynamo_compiling():
        return torch.scalar_tensor(number, dtype=kind, device="cpu")
    known = _constants[kind]
    key: Any = number or repr(number)  # 0.0 equals -0.0.
    constant = known.get(key)
    if constant is None:
        constant = torch.scalar_tensor(number, dtype=kind, device="cpu")
        if type(constant) is torch.Tensor and not constant.is_inference():  # Not one that only a torch mode can use.
            if len(known) >= _REMEMBERED:
                known.clear()
            known[key] = constant
    return constant


def _is_hooked() -> bool:
    return flags.current.retain_grad_for_all_tensor or any(getattr(_current, name, None) for name in _hooked)


def shortcut(general: Method, native: Method) -> Method:
    """An operator that calls `native` on floats of one dtype, and leaves everything else to `general`."""
    if era.SCALARS_HAVE_ONE_AXIS:  # Dispatch has work to do on every result.
        return general

    @functools.wraps(general)
    def method(self: Tensor, other: Any) -> Any:
        x = self._t
        kind = x.dtype
        if kind not in _FLOATS or self._claims_gradient or (_hooked and _is_hooked()):
            return general(self, other)
        try:
            if isinstance(other, Tensor) and (y := other._t).dtype is kind and not other._claims_gradient:
                value = native(x, y)
            elif type(other) in (float, int) and kind in _constants:
                value = native(x, _constant(other, kind))
            else:
                value = None
        except (RuntimeError, OverflowError):
            value = None  # The general way words the error.
        if value is None:
            return general(self, other)
        result = _new(Tensor)
        result._t = value if value.is_contiguous() else value.contiguous()
        return result

    return method
