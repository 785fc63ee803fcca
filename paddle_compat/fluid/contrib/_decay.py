"""Weight decay that is applied beside the update, and not through the gradient."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...autograd import no_grad
from .. import layers
from ..optimizer import Optimizer

__all__ = ["extend_with_decoupled_weight_decay"]


def extend_with_decoupled_weight_decay(base_optimizer: Any) -> type:
    """A subclass that takes `weight_decay` first, and takes that share from the parameters before each update."""
    if not issubclass(base_optimizer, Optimizer):
        raise TypeError(f"{base_optimizer.__name__} is not one of fluid's optimizers.")

    class OptimizerWithDecoupledWeightDecay(base_optimizer):
        def __init__(
            self, weight_decay: Any, apply_decay_param_fun: Callable[[str], bool] | None = None, **kwargs: Any
        ) -> None:
            super().__init__(**kwargs)
            self._decay_share, self._is_decayed = weight_decay, apply_decay_param_fun or bool

        def apply_optimize(self, loss: Any, startup_program: Any, params_grads: Any) -> Any:
            for param, grad in params_grads:
                if grad is not None and self._is_decayed(param.name):
                    with param.block.program._optimized_guard([param, grad]), no_grad():
                        layers.assign(param - param * self._decay_share, param)
            return super().apply_optimize(loss, startup_program, params_grads)

    return OptimizerWithDecoupledWeightDecay
