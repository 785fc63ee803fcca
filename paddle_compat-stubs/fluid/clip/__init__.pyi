# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Sequence
from ..._types import FloatLike
from ...nn import ClipGradByGlobalNorm as _ClipGradByGlobalNorm
from ...nn import ClipGradByNorm as _ClipGradByNorm
from ...nn import ClipGradByValue as _ClipGradByValue
from ...static import Program as _Program

from ...nn import ClipGradByGlobalNorm as ClipGradByGlobalNorm
from ...nn import ClipGradByNorm as ClipGradByNorm
from ...nn import ClipGradByValue as ClipGradByValue
class ErrorClipByValue:
    'For `variable._set_error_clip`: limits the gradient that flows back through it to `[min, max]`.'
    def __init__(self, max: FloatLike, min: FloatLike | None = None) -> None: ...
    max: Any
    min: Any
class GradientClipBase:
    'Called with (parameter, gradient) pairs, it gives the clipped pairs. Subclasses define `_dygraph_clip`.'
    def __call__(self, params_grads: Sequence[_b.tuple[Any, Any]]) -> Any: ...
class GradientClipByGlobalNorm(_ClipGradByGlobalNorm):
    'Scales all gradients by one factor, so that their joint L2 norm is at most `clip_norm`.'
    def __init__(self, clip_norm: FloatLike, group_name: _b.str = 'default_group', need_clip: Any = None) -> None: ...
class GradientClipByNorm(_ClipGradByNorm):
    'Scales each gradient down to an L2 norm of at most `clip_norm`.'
    def __init__(self, clip_norm: FloatLike, need_clip: Any = None) -> None: ...
class GradientClipByValue(_ClipGradByValue):
    'Limits each element to `[min, max]`. `min` defaults to `-max`.'
    def __init__(self, max: FloatLike, min: FloatLike | None = None, need_clip: Any = None) -> None: ...
def append_gradient_clip_ops(param_grads: Sequence[_b.tuple[Any, Any]]) -> Any: 'The pairs after the rules of `set_gradient_clip`. Global norms are taken over each `group_name`.'
def set_gradient_clip(clip: GradientClipBase, param_list: Sequence[Any] | None = None, program: _Program | None = None) -> None: 'Clip the gradients of these parameters, or of all so far, in a later `minimize` that has no `grad_clip`.'
from ...amp.debugging import wrap as wrap
