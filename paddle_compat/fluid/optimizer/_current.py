"""The optimizers that Paddle still has, on today's update rules."""

from __future__ import annotations

import math
from typing import Any

from ... import optimizer as modern
from ..._core import era
from ...optimizer._base import Parameters
from ...optimizer._batched import Batch
from ...optimizer._rules._numbers import single
from ._base import Optimizer

__all__ = [
    "SGD", "Adadelta", "AdadeltaOptimizer", "Adagrad", "AdagradOptimizer", "Adam", "AdamOptimizer", "Adamax",
    "AdamaxOptimizer", "Momentum", "MomentumOptimizer", "RMSProp", "RMSPropOptimizer", "SGDOptimizer",
]  # fmt: skip


class SGDOptimizer(Optimizer, modern.SGD):
    """`weight -= rate * gradient`."""


class MomentumOptimizer(Optimizer, modern.Momentum):
    """`velocity = momentum * velocity + gradient`, then `weight -= rate * velocity`."""

    def __init__(
        self,
        learning_rate: Any,
        momentum: float,
        parameter_list: Parameters = None,
        use_nesterov: bool = False,
        regularization: Any = None,
        grad_clip: Any = None,
        name: str | None = None,
    ) -> None:
        rule = {"momentum": momentum, "use_nesterov": use_nesterov}
        super().__init__(learning_rate, parameter_list, regularization, grad_clip, name, **rule)


class AdagradOptimizer(Optimizer, modern.Adagrad):
    """Divides each step by the root of the sum of all squared gradients."""

    def __init__(
        self,
        learning_rate: Any,
        epsilon: float = 1e-6,
        parameter_list: Parameters = None,
        regularization: Any = None,
        grad_clip: Any = None,
        name: str | None = None,
        initial_accumulator_value: float = 0.0,
    ) -> None:
        rule = {"epsilon": epsilon, "initial_accumulator_value": initial_accumulator_value}
        super().__init__(learning_rate, parameter_list, regularization, grad_clip, name, **rule)


class AdamOptimizer(Optimizer, modern.Adam):
    """Adam, in which `epsilon` is added before the bias correction. Today's Adam adds it after."""

    def __init__(
        self,
        learning_rate: Any = 0.001,
        beta1: Any = 0.9,
        beta2: Any = 0.999,
        epsilon: float = 1e-8,
        parameter_list: Parameters = None,
        regularization: Any = None,
        grad_clip: Any = None,
        name: str | None = None,
        lazy_mode: bool = False,
    ) -> None:
        rule = {"beta1": beta1, "beta2": beta2, "epsilon": epsilon, "lazy_mode": lazy_mode}
        super().__init__(learning_rate, parameter_list, regularization, grad_clip, name, **rule)

    def _update(self, batch: Batch) -> None:
        epsilon, is_one_step_ahead = self._epsilon, self._corrects_ahead(batch)
        self._epsilon = epsilon / math.sqrt(1 - batch.counters[1] * (single(self._beta2) if is_one_step_ahead else 1))
        try:
            super()._update(batch)
        finally:
            self._epsilon = epsilon


class AdamaxOptimizer(Optimizer, modern.Adamax):
    """Adam with a decaying maximum of the gradient in place of its root mean square."""

    def __init__(
        self,
        learning_rate: Any = 0.001,
        beta1: float = 0.9,
        beta2: float = 0.999,
        epsilon: float = 1e-8,
        parameter_list: Parameters = None,
        regularization: Any = None,
        grad_clip: Any = None,
        name: str | None = None,
    ) -> None:
        rule = {"beta1": beta1, "beta2": beta2, "epsilon": epsilon}
        super().__init__(learning_rate, parameter_list, regularization, grad_clip, name, **rule)


class AdadeltaOptimizer(Optimizer, modern.Adadelta):
    """Adadelta, in which the learning rate plays no part."""

    _is_older_than_its_op = not era.STARTS_STATIC

    def __init__(
        self,
        learning_rate: Any,
        epsilon: float = 1e-6,
        rho: float = 0.95,
        parameter_list: Parameters = None,
        regularization: Any = None,
        grad_clip: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__(learning_rate, parameter_list, regularization, grad_clip, name, epsilon=epsilon, rho=rho)

    def _update(self, batch: Batch) -> None:
        rho, epsilon = single(self._rho), single(self._epsilon)
        states = zip(batch.state(self._avg_squared_grad_acc_str), batch.state(self._avg_squared_update_acc_str))
        for weight, grad, (grad_squares, step_squares) in zip(batch.weights, batch.grads, states):
            grad_squares.lerp_(grad.square(), 1 - rho)
            scaled = grad / (grad_squares + epsilon).sqrt()
            step_squares.lerp_((step_squares + epsilon) * scaled.square(), 1 - rho)
            # Paddle 1 works the step out a second time, from the mean that already includes it.
            weight.sub_((step_squares + epsilon).sqrt() * scaled)


class RMSPropOptimizer(Optimizer, modern.RMSProp):
    """Divides each step by the root of a moving average of squared gradients."""

    def __init__(
        self,
        learning_rate: Any,
        rho: float = 0.95,
        epsilon: float = 1e-6,
        momentum: float = 0.0,
        centered: bool = False,
        parameter_list: Parameters = None,
        regularization: Any = None,
        grad_clip: Any = None,
        name: str | None = None,
    ) -> None:
        rule = {"rho": rho, "epsilon": epsilon, "momentum": momentum, "centered": centered}
        super().__init__(learning_rate, parameter_list, regularization, grad_clip, name, **rule)


SGD = SGDOptimizer
Momentum = MomentumOptimizer
Adagrad = AdagradOptimizer
Adam = AdamOptimizer
Adamax = AdamaxOptimizer
Adadelta = AdadeltaOptimizer
RMSProp = RMSPropOptimizer
