"""Adam and AdamW."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import Any

import torch

from ..._core.positions import inserted
from ..._core.tensor import Tensor
from ..._core.torch_private import foreach, fused
from ..._ir.variable import Variable
from ...nn.clip import ClipGradBase
from .._base import Parameters, Rate
from .._batched import Batch, BatchedOptimizer
from .._state import dtype_of, full_dtype_of
from ._numbers import check_betas, check_not_negative, rounded

__all__ = ["Adam", "AdamW"]


def average_moments(
    batch: Batch, firsts: list[torch.Tensor], seconds: list[torch.Tensor], beta1: float, beta2: float
) -> None:
    """Move the running means of the gradients and of their squares one step on."""
    foreach.lerp_(firsts, batch.grads, 1 - beta1)
    foreach.mul_(seconds, batch.scalar(beta2))
    foreach.addcmul_(seconds, batch.grads, batch.grads, value=1 - beta2)


@functools.cache
def _endless_steps(device: torch.device) -> torch.Tensor:
    """A step count so large that the fused kernel's own bias correction is 1."""
    return torch.tensor(1e30, dtype=torch.float32, device=device)


class MomentOptimizer(BatchedOptimizer):
    """Keeps running means of the gradient and of its square, and each parameter's own powers of the two betas."""

    _moment1_acc_str = "moment1"
    _moment2_acc_str = "moment2"
    _beta1_pow_acc_str = "beta1_pow_acc"
    _beta2_pow_acc_str = "beta2_pow_acc"
    _beta1: Any
    _beta2: Any
    _epsilon: Any

    def _moment_dtype(self, p: Any) -> torch.dtype:
        return full_dtype_of(p)

    def _add_moments(self, p: Any) -> None:
        self._add_accumulator(self._moment1_acc_str, p, self._moment_dtype(p))
        self._add_accumulator(self._moment2_acc_str, p, self._moment_dtype(p))

    def _add_moments_pows(self, p: Any) -> None:
        self._add_moments(p)
        # With a beta that is a tensor, Paddle starts the powers from the default betas.
        for name, beta, default in (
            (self._beta1_pow_acc_str, self._beta1, 0.9),
            (self._beta2_pow_acc_str, self._beta2, 0.999),
        ):
            self._add_counter(name, p, default if isinstance(beta, (Tensor, Variable)) else beta)

    def _counter_names(self) -> tuple[str, ...]:
        return self._beta1_pow_acc_str, self._beta2_pow_acc_str


class _AdamRule(MomentOptimizer):
    """What Adam and AdamW share. In Paddle neither is a subclass of the other."""

    _moment2_acc_max_str = "moment2_max"
    _amsgrad = False

    def _add_moments(self, p: Any) -> None:
        super()._add_moments(p)
        if self._amsgrad:
            self._add_accumulator(self._moment2_acc_max_str, p, self._moment_dtype(p))

    def _step_adam(self, batch: Batch, rate: float, decay: float, corrects_ahead: bool = False) -> None:
        beta1, beta2 = rounded(self._beta1, batch.dtype), rounded(self._beta2, batch.dtype)
        next_powers = batch.counters[0] * beta1, batch.counters[1] * beta2
        power1, power2 = next_powers if corrects_ahead else batch.counters
        # The bias correction comes from the stored powers, not from a step count, so it is folded into the options.
        root = math.sqrt(1 - power2)
        correction, epsilon = root / (1 - power1), float(self._epsilon) * root
        weights, firsts, seconds = batch.weights, batch.state(self._moment1_acc_str), batch.state(self._moment2_acc_str)
        largest = batch.state(self._moment2_acc_max_str) if self._amsgrad else []
        if batch.device.type in fused.DEVICES:
            fused.adamw_(
                *(weights, batch.grads, firsts, seconds, largest, [_endless_steps(batch.device)] * len(weights)),
                lr=rate * correction,
                beta1=beta1,
                beta2=beta2,
                weight_decay=decay / correction,
                eps=epsilon,
                amsgrad=bool(self._amsgrad),
                maximize=False,
            )
        else:
            if decay:
                foreach.mul_(weights, 1 - rate * decay)
            average_moments(batch, firsts, seconds, beta1, beta2)
            if largest:
                foreach.maximum_(largest, seconds)
            spreads = foreach.sqrt(largest or seconds)
            foreach.add_(spreads, batch.scalar(epsilon))
            foreach.addcdiv_(weights, firsts, spreads, value=-rate * correction)
        batch.set_counter(self._beta1_pow_acc_str, next_powers[0])
        batch.set_counter(self._beta2_pow_acc_str, next_powers[1])


class Adam(_AdamRule):
    """Steps by the mean gradient over its root mean square. `lazy_mode` skips rows that a sparse gradient lacks."""

    type = "adam"

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        beta1: float | Tensor = 0.9,
        beta2: float | Tensor = 0.999,
        epsilon: float | Tensor = 1e-8,
        parameters: Parameters = None,
        weight_decay: Any = None,
        grad_clip: ClipGradBase | None = None,
        lazy_mode: bool = False,
        multi_precision: bool = False,
        use_multi_tensor: bool = False,
        amsgrad: bool = False,
        name: str | None = None,
    ) -> None:
        check_betas(beta1=beta1, beta2=beta2)
        check_not_negative(epsilon=epsilon)
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self._set_options(beta1=beta1, beta2=beta2, epsilon=epsilon, lazy_mode=lazy_mode)
        self._multi_precision, self._amsgrad = multi_precision, amsgrad

    def _corrects_ahead(self, batch: Batch) -> bool:
        """For a sparse gradient, Paddle's CPU kernel takes the bias correction of the step after this one."""
        return batch.is_sparse and batch.device.type == "cpu"

    def _update(self, batch: Batch) -> None:
        self._step_adam(batch, batch.rate, 0.0, self._corrects_ahead(batch))


class AdamW(_AdamRule):
    """Adam that shrinks the weights by `rate * weight_decay`, instead of adding the decay to the gradient.

    `apply_decay_param_fun(name)` says which parameters shrink, and `lr_ratio(parameter)` scales each one's rate.
    """

    type = "adamw"
    _weight_decay: Any

    @inserted(lr_ratio="2.2", use_lowprecision_moment="3.0", amsgrad="3.0")
    def __init__(
        self,
        learning_rate: Rate = 0.001,
        beta1: float | Tensor = 0.9,
        beta2: float | Tensor = 0.999,
        epsilon: float | Tensor = 1e-8,
        parameters: Parameters = None,
        weight_decay: float | Tensor = 0.01,
        use_lowprecision_moment: bool = False,
        lr_ratio: Callable[[Tensor], float] | None = None,
        apply_decay_param_fun: Callable[[str], bool] | None = None,
        grad_clip: ClipGradBase | None = None,
        lazy_mode: bool = False,
        multi_precision: bool = False,
        amsgrad: bool = False,
        name: str | None = None,
    ) -> None:
        check_betas(beta1=beta1, beta2=beta2)
        check_not_negative(epsilon=epsilon)
        if not isinstance(weight_decay, (int, float, Tensor, Variable)):
            raise TypeError(f"weight_decay should be int, float or Tensor, but is {type(weight_decay).__name__}.")
        if lr_ratio is not None and not callable(lr_ratio):
            raise AssertionError(f"lr_ratio must be a function of a parameter, but is {type(lr_ratio).__name__}.")
        options = {"weight_decay": weight_decay, "beta1": beta1, "beta2": beta2, "epsilon": epsilon}
        self._initial_options = {**options, "lazy_mode": lazy_mode}
        super().__init__(learning_rate, parameters, None, grad_clip, name)
        self._set_options(**self._initial_options)
        self._lr_ratio, self._apply_decay_param_fun = lr_ratio, apply_decay_param_fun
        self._multi_precision, self._amsgrad = multi_precision, amsgrad
        self._use_lowprecision_moment = use_lowprecision_moment

    def _add_param_group(self, param_group: dict[str, Any]) -> None:
        for option, default in self._initial_options.items():
            param_group.setdefault(option, default)
        super()._add_param_group(param_group)

    def _join_group(self, param: Any, group: dict[str, Any]) -> None:
        own = getattr(param, "regularizer", None)
        super()._join_group(param, group)
        param.regularizer = own  # A group's weight_decay is the decoupled kind.

    def _moment_dtype(self, p: Any) -> torch.dtype:
        return dtype_of(p) if self._use_lowprecision_moment else full_dtype_of(p)

    def _setting(self, param: Any) -> tuple[float, bool]:
        ratio = 1.0 if self._lr_ratio is None else float(self._lr_ratio(param))
        return ratio, self._apply_decay_param_fun is None or bool(self._apply_decay_param_fun(param.name))

    def _update(self, batch: Batch) -> None:
        ratio, decays = batch.setting
        self._step_adam(batch, batch.rate * ratio, float(self._weight_decay) if decays else 0.0)

    def __str__(self) -> str:
        return "Weight Decay, params: "
