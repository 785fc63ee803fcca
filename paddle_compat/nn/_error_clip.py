"""Clipping the gradient that flows back through one Variable."""

from __future__ import annotations

from .._core.tensor import Tensor
from .._ir.program import Instruction
from .._ir.variable import Variable


class ErrorClipByValue:
    """For `variable._set_error_clip`: limits the gradient that flows back through it to `[min, max]`."""

    def __init__(self, max: float, min: float | None = None) -> None:
        self.max, self.min = float(max), -float(max) if min is None else float(min)

    def _watch(self, value: Tensor) -> Tensor:
        if value._t.requires_grad:
            value._t.register_hook(lambda gradient: gradient.clamp(self.min, self.max))
        return value


def _set_error_clip(self: Variable, error_clip: ErrorClipByValue) -> None:
    if self._instruction is None or self.error_clip is not None:
        raise NotImplementedError(f"An error clip can be set once, on the result of an op, and so not on {self.name}.")
    vars(self)["_error_clip"] = error_clip
    self.block.instructions.insert(
        self.block.instructions.index(self._instruction) + 1,
        Instruction("clip", error_clip._watch, (self,), {}, [self]),
    )
    self.block.program._changed()


Variable._set_error_clip = _set_error_clip  # type: ignore[attr-defined]
Variable.error_clip = property(lambda self: vars(self).get("_error_clip"), _set_error_clip)  # type: ignore[attr-defined]
