"""Adam's relatives."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import torch

from ..._core.tensor import Tensor
from ..._core.torch_private import foreach
from ..._ir.program import Block
from ...nn.clip import ClipGradBase
from .._base import Parameters, Rate
from .._batched import Batch, BatchedOptimizer
from .._state import full_dtype_of
from ._numbers import check_betas, check_given, check_not_negative, single
from .adam import MomentOptimizer, average_moments

__all__ = ["Adamax", "Lamb", "NAdam", "RAdam"]


def _spreads(batch: Batch, seconds: list[torch.Tensor], correction: float, epsilon: float) -> tuple[torch.Tensor, ...]:
    """`sqrt(second / correction) + epsilon`."""
    spreads = foreach.div(seconds, batch.scalar(correction))
    foreach.sqrt_(spreads)
    foreach.add_(spreads, batch.scalar(epsilon))
    return spreads


class Adamax(BatchedOptimizer):
    """Adam with a decaying maximum of the gradient in place of its root mean square."""

    type = "adamax"
    _moment_acc_str = "moment"
    _inf_norm_acc_str = "inf_norm"
    _beta1_pow_acc_str = "beta1_pow_acc"
    _beta1: Any
    _beta2: Any
    _epsilon: Any

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        beta1: float | Tensor = 0.9,
        beta2: float | Tensor = 0.999,
        epsilon: float | Tensor = 1e-8,
        parameters: Parameters = None,
        weight_decay: Any = None,
        grad_clip: ClipGradBase | None = None,
        name: str | None = None,
    ) -> None:
        check_betas(beta1=beta1, beta2=beta2)
        check_not_negative(epsilon=epsilon)
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self._set_options(beta1=beta1, beta2=beta2, epsilon=epsilon)

    def _add_moments_pows(self, p: Any) -> None:
        self._add_accumulator(self._moment_acc_str, p, full_dtype_of(p))
        self._add_accumulator(self._inf_norm_acc_str, p, full_dtype_of(p))
        self._add_counter(self._beta1_pow_acc_str, p, float(self._beta1), dtype=p.dtype)

    def _counter_names(self) -> tuple[str, ...]:
        return (self._beta1_pow_acc_str,)

    def _update(self, batch: Batch) -> None:
        means, norms = batch.state(self._moment_acc_str), batch.state(self._inf_norm_acc_str)
        foreach.lerp_(means, batch.grads, 1 - single(self._beta1))
        foreach.mul_(norms, batch.scalar(single(self._beta2)))
        foreach.add_(norms, batch.scalar(single(self._epsilon)))  # torch adds epsilon on the other side of the maximum.
        foreach.maximum_(norms, foreach.abs(batch.grads))
        foreach.addcdiv_(batch.weights, means, norms, value=-batch.rate / (1 - batch.counters[0]))

    def _finish_update(self, block: Block, parameters_and_grads: Any) -> None:
        is_group = isinstance(parameters_and_grads, dict)
        for param, grad in self._update_param_group(parameters_and_grads) if is_group else parameters_and_grads:
            if grad is not None and not param.stop_gradient:
                self._get_accumulator_master(self._beta1_pow_acc_str, param)._t.mul_(float(self._beta1))


class NAdam(MomentOptimizer):
    """Adam with Nesterov momentum, which grows at a pace set by `momentum_decay`."""

    type = "nadam"
    _momentum_decay_pow_acc_str = "momentum_decay_pow"
    _beta2_pow_acc_str = "beta2_pow"
    _mu_product_acc_str = "mu_product"
    _momentum_decay: float

    def __init__(
        self,
        learning_rate: Rate = 0.002,
        beta1: float | Tensor = 0.9,
        beta2: float | Tensor = 0.999,
        epsilon: float = 1e-8,
        momentum_decay: float = 0.004,
        parameters: Parameters = None,
        weight_decay: Any = None,
        grad_clip: ClipGradBase | None = None,
        name: str | None = None,
    ) -> None:
        check_betas(beta1=beta1, beta2=beta2)
        check_not_negative(learning_rate=learning_rate, epsilon=epsilon, momentum_decay=momentum_decay)
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self._set_options(beta1=beta1, beta2=beta2, epsilon=epsilon, momentum_decay=momentum_decay)

    def _counter_names(self) -> tuple[str, ...]:
        return self._momentum_decay_pow_acc_str, self._beta2_pow_acc_str, self._mu_product_acc_str

    def _add_moments_pows(self, p: Any) -> None:
        for name in self._counter_names():
            self._add_counter(name, p, 1.0, p.shape)
        self._add_moments(p)

    def _update(self, batch: Batch) -> None:
        beta1, beta2, pace = single(self._beta1), single(self._beta2), single(self._momentum_decay)
        decay_power, power2, mu_product = batch.counters
        decay_power, power2 = decay_power * 0.96, power2 * beta2
        mu, next_mu = (beta1 * (1 - 0.5 * power**pace) for power in (decay_power, decay_power * 0.96))
        mu_product *= mu
        firsts, seconds = batch.state(self._moment1_acc_str), batch.state(self._moment2_acc_str)
        average_moments(batch, firsts, seconds, beta1, beta2)
        spreads = _spreads(batch, seconds, 1 - power2, single(self._epsilon))
        foreach.addcdiv_(batch.weights, firsts, spreads, value=-batch.rate * next_mu / (1 - mu_product * next_mu))
        foreach.addcdiv_(batch.weights, batch.grads, spreads, value=-batch.rate * (1 - mu) / (1 - mu_product))
        for name, value in zip(self._counter_names(), (decay_power, power2, mu_product)):
            batch.set_counter(name, value)


class RAdam(MomentOptimizer):
    """Adam that takes plain momentum steps until the mean square can be trusted, and then damps it."""

    type = "radam"
    _beta1_pow_acc_str = "beta1_pow"
    _beta2_pow_acc_str = "beta2_pow"
    _rho_acc_str = "rho"  # step * beta2**step / (1 - beta2**step)

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        beta1: float | Tensor = 0.9,
        beta2: float | Tensor = 0.999,
        epsilon: float = 1e-8,
        parameters: Parameters = None,
        weight_decay: Any = None,
        grad_clip: ClipGradBase | None = None,
        name: str | None = None,
    ) -> None:
        check_betas(beta1=beta1, beta2=beta2)
        check_not_negative(learning_rate=learning_rate, epsilon=epsilon)
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self._set_options(beta1=beta1, beta2=beta2, epsilon=epsilon)

    def _counter_names(self) -> tuple[str, ...]:
        return self._beta1_pow_acc_str, self._beta2_pow_acc_str, self._rho_acc_str

    def _add_moments_pows(self, p: Any) -> None:
        for name in self._counter_names():
            self._add_counter(name, p, 1.0, p.shape)
        self._add_moments(p)

    def _update(self, batch: Batch) -> None:
        # `length` is a small difference of large numbers. Only the parameter's own precision gives Paddle's steps.
        number: Callable[[float], Any] = np.float32 if batch.dtype is torch.float32 else np.float64
        one, two, beta1, beta2 = map(number, (1, 2, single(self._beta1), single(self._beta2)))
        power1, power2, rho = map(number, batch.counters)
        power1, power2 = power1 * beta1, power2 * beta2
        rho = (rho * (beta2 - power2) + power2) / (one - power2)
        limit = two / (one - beta2) - one
        length, longest = float(limit - two * rho), float(limit)

        firsts, seconds = batch.state(self._moment1_acc_str), batch.state(self._moment2_acc_str)
        average_moments(batch, firsts, seconds, float(beta1), float(beta2))
        rate = batch.rate / (1 - float(power1))
        if length > 5:
            damping = (length - 4) * (length - 2) * longest / ((longest - 4) * (longest - 2) * length)
            spreads = foreach.sqrt(seconds)
            foreach.add_(spreads, batch.scalar(single(self._epsilon)))
            foreach.addcdiv_(batch.weights, firsts, spreads, value=-rate * math.sqrt(damping * (1 - float(power2))))
        else:
            foreach.add_(batch.weights, firsts, alpha=-rate)
        for name, value in zip(self._counter_names(), (power1, power2, rho)):
            batch.set_counter(name, float(value))


class Lamb(MomentOptimizer):
    """AdamW whose step is scaled to each parameter's norm: for those that decay, or for all with `always_adapt`."""

    type = "lamb"
    _lamb_weight_decay: float
    _exclude_from_weight_decay_fn: Callable[[Tensor], bool] | None

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        lamb_weight_decay: float = 0.01,
        beta1: float = 0.9,
        beta2: float = 0.999,
        epsilon: float = 1e-6,
        parameters: Parameters = None,
        grad_clip: ClipGradBase | None = None,
        exclude_from_weight_decay_fn: Callable[[Tensor], bool] | None = None,
        multi_precision: bool = False,
        always_adapt: bool = False,
        name: str | None = None,
    ) -> None:
        check_given(epsilon=epsilon)
        check_betas(beta1=beta1, beta2=beta2)
        super().__init__(learning_rate, parameters, None, grad_clip, name)
        self._set_options(
            beta1=beta1,
            beta2=beta2,
            epsilon=epsilon,
            lamb_weight_decay=lamb_weight_decay,
            exclude_from_weight_decay_fn=exclude_from_weight_decay_fn,
        )
        self._multi_precision, self.always_adapt = multi_precision, always_adapt

    def _setting(self, param: Any) -> float:
        is_excluded = self._exclude_from_weight_decay_fn is not None and self._exclude_from_weight_decay_fn(param)
        return 0.0 if is_excluded else single(self._lamb_weight_decay)

    def _update(self, batch: Batch) -> None:
        beta1, beta2, decay = single(self._beta1), single(self._beta2), batch.setting
        power1, power2 = batch.counters
        firsts, seconds = batch.state(self._moment1_acc_str), batch.state(self._moment2_acc_str)
        average_moments(batch, firsts, seconds, beta1, beta2)
        steps = foreach.div(firsts, batch.scalar(1 - power1))
        foreach.div_(steps, _spreads(batch, seconds, 1 - power2, single(self._epsilon)))
        if decay:
            foreach.add_(steps, batch.weights, alpha=decay)
        if decay > 0 or self.always_adapt:
            sizes, lengths = torch.stack(foreach.norm(batch.weights)), torch.stack(foreach.norm(steps))
            foreach.mul_(steps, torch.where((sizes > 0) & (lengths > 0), sizes / lengths, 1.0).unbind())
        foreach.add_(batch.weights, steps, alpha=-batch.rate)
        batch.set_counter(self._beta1_pow_acc_str, power1 * beta1)
        batch.set_counter(self._beta2_pow_acc_str, power2 * beta2)
