"""What works on the weights that another optimizer produces, in a static program."""

from __future__ import annotations

from typing import Any

import torch

from ..._core import mode
from ..._core.tensor import Tensor, wrap
from ..._ir.program import Instruction, Program, default_main_program, default_startup_program, program_guard
from ..._ir.variable import Variable
from ...incubate import optimizer as incubating
from ...incubate.optimizer import RecomputeOptimizer
from ...optimizer import _static

__all__ = ["LookaheadOptimizer", "ModelAverage", "RecomputeOptimizer"]


class ModelAverage(incubating.ModelAverage):
    """Keeps the mean of recent weights, for `apply`. Make it after `minimize`."""

    def __init__(
        self,
        average_window_rate: float,
        min_average_window: int = 10000,
        max_average_window: int = 10000,
        regularization: Any = None,
        name: str | None = None,
    ) -> None:
        if mode.in_dynamic_mode():
            raise NotImplementedError("fluid's ModelAverage is for static programs: see paddle.incubate.ModelAverage.")
        params = [param for param in default_main_program().all_parameters() if param.do_model_average is not False]
        super().__init__(average_window_rate, params, min_average_window, max_average_window, name)


class LookaheadOptimizer:
    """Every `k` steps of `inner_optimizer`, moves slow weights `alpha` of the way to its own, and resets to them."""

    def __init__(self, inner_optimizer: Any, alpha: float = 0.5, k: int = 5) -> None:
        if inner_optimizer is None or not 0 <= alpha <= 1 or not isinstance(k, int) or k <= 0:
            raise AssertionError(f"Lookahead needs an optimizer, alpha in [0, 1] and a positive int k: {alpha}, {k}")
        self.inner_optimizer, self.alpha, self.k, self.type = inner_optimizer, alpha, k, "lookahead"

    def minimize(self, loss: Variable, startup_program: Program | None = None) -> Any:
        """The inner optimizer's `minimize`, then the step of the slow weights."""
        if not isinstance(loss, Variable):
            raise NotImplementedError("LookaheadOptimizer is for static programs: see paddle.incubate.LookAhead.")
        result = self.inner_optimizer.minimize(loss, startup_program=startup_program)
        with program_guard(loss.block.program, startup_program or default_startup_program()):
            params = loss.block.program.all_parameters()
            slow = [
                _static._declare(f"{one.name}@SLOW", one.shape, one._dtype, _copy, lambda own: own, one)
                for one in params
            ]
            k = _static.declare("lookahead_k", [1], torch.int32, self.k, on_host=True)
            alpha = _static.declare("lookahead_alpha", [1], torch.float32, self.alpha, on_host=True)
            step = _static.declare("lookahead_step", [1], torch.int32, 0, on_host=True)
        arguments = params, slow, k, alpha, step
        loss.block.add(Instruction(self.type, _look_ahead, arguments, {}, [], has_effects=True, role="optimize"))
        return result


def _copy(value: Tensor) -> Tensor:
    return wrap(value._t.detach().clone())


def _look_ahead(params: list[Tensor], slow: list[Tensor], k: Tensor, alpha: Tensor, step: Tensor) -> None:
    if int(step._t.add_(1)) % int(k) == 0:
        for fast, kept in zip(params, slow):
            fast._t.data.copy_(kept._t.lerp_(fast._t.data, float(alpha)))
