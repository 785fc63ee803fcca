"""Loss scaling as ops of a static Program."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Any

import torch

from .. import tensor as ops
from .._core import mode, names
from .._ir.program import program_guard
from .._ir.variable import Variable
from ..optimizer import Adam, AdamW
from ..optimizer._static import declare

Pairs = Sequence[tuple[Variable, Variable | None]]


@dataclasses.dataclass
class LossScaling:
    """The scale, as a persistable variable, and the rule by which it changes."""

    initial: float
    is_dynamic: bool
    incr_every_n_steps: int
    decr_every_n_nan_or_inf: int
    incr_ratio: float
    decr_ratio: float
    scale: Variable | None = None

    def scaled(self, loss: Variable, startup_program: Any = None) -> Variable:
        """The loss in float32, times the scale."""
        with program_guard(loss.block.program, startup_program), mode.casting(None):
            if self.scale is None or self.scale.block.program is not loss.block.program:
                self.scale = declare(names.generate("loss_scaling"), [1], torch.float32, self.initial)
            loss = loss.astype("float32") if loss._dtype in (torch.float16, torch.bfloat16) else loss
            return loss * self.scale.astype(loss.dtype) if self._is_needed else loss

    @property
    def _is_needed(self) -> bool:
        return self.is_dynamic or self.initial != 1

    def apply(self, optimizer: Any, params_grads: Pairs) -> Any:
        """Add the ops that divide the gradients by the scale, adjust that, and update the parameters."""
        pairs = [(param, grad) for param, grad in params_grads if grad is not None]
        if self.scale is None or not (self._is_needed and pairs):
            return optimizer.apply_gradients(params_grads)
        with mode.casting(None), self.scale.block.program._optimized_guard([]):
            is_sound = ops.stack([ops.isfinite(grad).all() for _, grad in pairs]).all()
            inverse = 1 / self.scale.reshape([])
            pairs = [
                (param, ops.where(is_sound, grad * inverse.astype(grad.dtype), ops.zeros_like(grad)))
                for param, grad in pairs
            ]
            if self.is_dynamic:
                self._adjust(is_sound)
            # After an overflow, Paddle's Adam skips the step. Its other optimizers take it, with gradients of 0.
            optimizer._takes_step = is_sound if isinstance(optimizer, (Adam, AdamW)) else None
            try:
                return optimizer.apply_gradients(pairs)
            finally:
                optimizer._takes_step = None

    def _adjust(self, is_sound: Variable) -> None:
        counts = (declare(names.generate(f"num_{kind}_steps"), [1], torch.int32, 0) for kind in ("good", "bad"))
        state: list[Any] = [self.scale, *counts]
        scale, good, bad = state
        goods, bads = (good + 1) * is_sound.astype("int32"), (bad + 1) * ops.logical_not(is_sound).astype("int32")
        larger, smaller = scale * self.incr_ratio, ops.clip(scale * self.decr_ratio, min=1.0)
        grown = ops.where(ops.logical_and(goods == self.incr_every_n_steps, ops.isfinite(larger)), larger, scale)
        ops.assign(ops.where(bads == self.decr_every_n_nan_or_inf, smaller, grown), scale)
        ops.assign(goods % self.incr_every_n_steps, good)
        ops.assign(bads % self.decr_every_n_nan_or_inf, bad)
