"""Gradient clipping. In Paddle 1, a function `need_clip(parameter)` says which gradients take part."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from .._alias.namespaces import resolver as _resolver
from .._core.tensor import wrap
from ..nn.clip import (
    ClipGradByGlobalNorm,
    ClipGradByNorm,
    ClipGradByValue,
    ErrorClipByValue,
    GradientClipBase,
    Pairs,
    append_gradient_clip_ops,
    set_gradient_clip,
)

__all__ = [
    "ErrorClipByValue",
    "GradientClipByGlobalNorm",
    "GradientClipByNorm",
    "GradientClipByValue",
    "append_gradient_clip_ops",
    "set_gradient_clip",
]

Filter: TypeAlias = Callable[[Any], bool] | None


class _Selective(GradientClipBase):
    _need_clip_func: Filter = None

    def _select_with(self, need_clip: Filter) -> None:
        if need_clip is not None and not callable(need_clip):
            raise TypeError(f"need_clip must be a function of a parameter, but received {type(need_clip).__name__}")
        self._need_clip_func = need_clip

    def _dygraph_clip(self, params_grads: Sequence[tuple[Any, Any]]) -> Pairs:
        pairs, wanted = [pair for pair in params_grads if pair[1] is not None], self._need_clip_func
        # Copies, because Paddle 1 leaves `parameter.gradient()` as it was.
        chosen = [(param, wrap(grad._t.clone())) for param, grad in pairs if wanted is None or wanted(param)]
        clipped = {id(param): grad for param, grad in super()._dygraph_clip(chosen)}
        return [(param, clipped.get(id(param), grad)) for param, grad in pairs]

    def _clips(self, param: Any) -> bool:
        return super()._clips(param) and (self._need_clip_func is None or self._need_clip_func(param))

    def _clip_ops(self, grads: list[Any]) -> list[Any]:
        return super()._clip_ops(grads)


class GradientClipByValue(_Selective, ClipGradByValue):
    """Limits each element to `[min, max]`. `min` defaults to `-max`."""

    def __init__(self, max: float, min: float | None = None, need_clip: Filter = None) -> None:
        super().__init__(max, min)
        self._select_with(need_clip)


class GradientClipByNorm(_Selective, ClipGradByNorm):
    """Scales each gradient down to an L2 norm of at most `clip_norm`."""

    def __init__(self, clip_norm: float, need_clip: Filter = None) -> None:
        super().__init__(clip_norm)
        self._select_with(need_clip)


class GradientClipByGlobalNorm(_Selective, ClipGradByGlobalNorm):
    """Scales all gradients by one factor, so that their joint L2 norm is at most `clip_norm`."""

    def __init__(self, clip_norm: float, group_name: str = "default_group", need_clip: Filter = None) -> None:
        super().__init__(clip_norm, group_name)
        self._select_with(need_clip)


__getattr__ = _resolver(__name__)
