"""The update rules that only Paddle 1 has."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch

from ..._core import era, errors, stream
from ..._core.torch_private import foreach
from ...optimizer._base import Parameters
from ...optimizer._batched import Batch, BatchedOptimizer
from ...optimizer._rules._numbers import single
from ...optimizer._rules.adam import MomentOptimizer, average_moments
from ._base import Optimizer

__all__ = [
    "DecayedAdagrad", "DecayedAdagradOptimizer", "Dpsgd", "DpsgdOptimizer", "Ftrl", "FtrlOptimizer", "Lamb",
    "LambOptimizer", "LarsMomentum", "LarsMomentumOptimizer",
]  # fmt: skip


class DecayedAdagradOptimizer(Optimizer, BatchedOptimizer):
    """Adagrad on a moving average of the squared gradients."""

    type = "decayed_adagrad"
    _moment_acc_str = "moment"

    def __init__(
        self,
        learning_rate: Any,
        decay: float = 0.95,
        epsilon: float = 1e-6,
        parameter_list: Parameters = None,
        regularization: Any = None,
        grad_clip: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__(learning_rate, parameter_list, regularization, grad_clip, name)
        self._decay, self._epsilon = decay, epsilon

    def _add_moments_pows(self, p: Any) -> None:
        self._add_accumulator(self._moment_acc_str, p)

    def _update(self, batch: Batch) -> None:
        decay, squares = single(self._decay), batch.state(self._moment_acc_str)
        foreach.mul_(squares, batch.scalar(decay))
        foreach.addcmul_(squares, batch.grads, batch.grads, value=1 - decay)
        spreads = foreach.add(foreach.sqrt(squares), batch.scalar(self._epsilon))
        foreach.addcdiv_(batch.weights, batch.grads, spreads, value=-batch.rate)


class LarsMomentumOptimizer(Optimizer, BatchedOptimizer):
    """Momentum whose rate is scaled, for each parameter, by the ratio of its norm to that of its gradient."""

    type = "lars_momentum"
    _velocity_acc_str = "velocity"

    def __init__(
        self,
        learning_rate: Any,
        momentum: float,
        lars_coeff: float = 0.001,
        lars_weight_decay: float = 0.0005,
        parameter_list: Parameters = None,
        regularization: Any = None,
        grad_clip: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__(learning_rate, parameter_list, regularization, grad_clip, name)
        self._momentum, self._lars_coeff, self._lars_weight_decay = momentum, lars_coeff, lars_weight_decay

    def _add_moments_pows(self, p: Any) -> None:
        self._add_accumulator(self._velocity_acc_str, p)

    def _update(self, batch: Batch) -> None:
        decay = self._lars_weight_decay
        for weight, grad, velocity in zip(batch.weights, batch.grads, batch.state(self._velocity_acc_str)):
            size, slope = weight.norm(), grad.norm()
            trust = torch.where((size > 0) & (slope > 0), self._lars_coeff * size / (slope + decay * size), 1.0)
            velocity.mul_(self._momentum).addcmul_(grad.add(weight, alpha=decay), trust, value=batch.rate)
            weight.sub_(velocity)


class FtrlOptimizer(Optimizer, BatchedOptimizer):
    """Follow the regularized leader. `l1` drives weights to exactly zero."""

    type = "ftrl"
    _lazy_mode = True
    _squared_acc_str = "squared"
    _linear_acc_str = "linear"

    def __init__(
        self,
        learning_rate: Any,
        l1: float = 0.0,
        l2: float = 0.0,
        lr_power: float = -0.5,
        parameter_list: Parameters = None,
        regularization: Any = None,
        grad_clip: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__(learning_rate, parameter_list, regularization, grad_clip, name)
        if l2 != l1:
            errors.warn("Paddle 1.8's Ftrl takes l1 in the place of l2, and so does this one.")
        self._l1, self._l2, self._lr_power = l1, l1, lr_power

    def _add_moments_pows(self, p: Any) -> None:
        self._add_accumulator(self._squared_acc_str, p)
        self._add_accumulator(self._linear_acc_str, p)

    def _update(self, batch: Batch) -> None:
        states = zip(batch.state(self._squared_acc_str), batch.state(self._linear_acc_str))
        for weight, grad, (squares, linear) in zip(batch.weights, batch.grads, states):
            before = squares.pow(-self._lr_power)
            after = squares.addcmul_(grad, grad).pow(-self._lr_power)
            linear.add_(grad - (after - before) / batch.rate * weight)
            shrunk = (self._l1 * linear.sign() - linear) / (after / batch.rate + 2 * self._l2)
            weight.copy_(torch.where(linear.abs() > self._l1, shrunk, 0.0))


class LambOptimizer(Optimizer, MomentOptimizer):
    """Adam without bias correction, whose step is scaled to each parameter's norm."""

    type = "lamb"
    _is_older_than_its_op = not era.STARTS_STATIC

    def __init__(
        self,
        learning_rate: Any = 0.001,
        lamb_weight_decay: float = 0.01,
        beta1: float = 0.9,
        beta2: float = 0.999,
        epsilon: float = 1e-6,
        parameter_list: Parameters = None,
        regularization: Any = None,
        grad_clip: Any = None,
        exclude_from_weight_decay_fn: Callable[[Any], bool] | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(learning_rate, parameter_list, regularization, grad_clip, name)
        self._beta1, self._beta2, self._epsilon = beta1, beta2, epsilon
        self._weight_decay, self._exclude_from_weight_decay_fn = lamb_weight_decay, exclude_from_weight_decay_fn

    def _setting(self, param: Any) -> float:
        excluded = self._exclude_from_weight_decay_fn
        return 0.0 if excluded is not None and excluded(param) else self._weight_decay

    def _update(self, batch: Batch) -> None:
        firsts, seconds = batch.state(self._moment1_acc_str), batch.state(self._moment2_acc_str)
        average_moments(batch, firsts, seconds, single(self._beta1), single(self._beta2))
        for weight, first, second in zip(batch.weights, firsts, seconds):
            step = (first / (second.sqrt() + self._epsilon)).add_(weight, alpha=batch.setting)
            size, length = weight.norm(), step.norm()
            weight.addcmul_(step, torch.where((size > 0) & (length > 0), size / length, 1.0), value=-batch.rate)


class DpsgdOptimizer(Optimizer, BatchedOptimizer):
    """SGD on gradients that are clipped to the norm `clip`, with one normal number added to each of them."""

    type = "dpsgd"

    def __init__(
        self,
        learning_rate: Any = 0.001,
        clip: float = 0.9,
        batch_size: float = 0.999,
        sigma: float = 1e-8,
        parameter_list: Parameters = None,
    ) -> None:
        super().__init__(learning_rate, parameter_list)
        self._clip, self._batch_size, self._sigma = clip, batch_size, sigma

    def _update(self, batch: Batch) -> None:
        for weight, grad in zip(batch.weights, batch.grads):
            stream.unmatched("the noise of Dpsgd", grad.device)
            noise = grad.new_empty(()).normal_() * (self._sigma / self._batch_size)
            weight.sub_(grad / (grad.norm() / self._clip).clamp(min=1) + noise, alpha=batch.rate)


DecayedAdagrad = DecayedAdagradOptimizer
LarsMomentum = LarsMomentumOptimizer
Ftrl = FtrlOptimizer
Lamb = LambOptimizer
Dpsgd = DpsgdOptimizer
