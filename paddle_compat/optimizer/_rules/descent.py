"""Gradient descent, with and without memory."""

from __future__ import annotations

from typing import Any

import torch

from ..._core import errors
from ..._core.torch_private import foreach, fused
from ...nn.clip import ClipGradBase
from ...regularizer import L2Decay
from .._base import Parameters, Rate
from .._batched import Batch, BatchedOptimizer
from .._decay import as_regularizer
from ._numbers import check_given, single

__all__ = ["ASGD", "SGD", "Momentum"]


class SGD(BatchedOptimizer):
    """`weight -= rate * gradient`."""

    type = "sgd"
    _lazy_mode = True

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        parameters: Parameters = None,
        weight_decay: Any = None,
        grad_clip: ClipGradBase | None = None,
        multi_precision: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self._multi_precision = multi_precision

    def _update(self, batch: Batch) -> None:
        foreach.add_(batch.weights, batch.grads, alpha=-batch.rate)


class Momentum(BatchedOptimizer):
    """`velocity = momentum * velocity + gradient`, then `weight -= rate * velocity`."""

    type = "momentum"
    _velocity_acc_str = "velocity"
    _momentum: float
    _use_nesterov: bool
    _rescale_grad: float
    _regularization_method: str
    _regularization_coeff: float

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        momentum: float = 0.9,
        parameters: Parameters = None,
        use_nesterov: bool = False,
        weight_decay: Any = None,
        grad_clip: ClipGradBase | None = None,
        multi_precision: bool = False,
        rescale_grad: float = 1.0,
        use_multi_tensor: bool = False,
        name: str | None = None,
    ) -> None:
        check_given(momentum=momentum)
        self._weight_decay = weight_decay
        decay = self._split_decay(weight_decay)
        super().__init__(learning_rate, parameters, decay.pop("weight_decay"), grad_clip, name)
        self._set_options(momentum=momentum, use_nesterov=bool(use_nesterov), rescale_grad=rescale_grad, **decay)
        self._multi_precision = multi_precision

    @staticmethod
    def _split_decay(weight_decay: Any) -> dict[str, Any]:
        """L2 decay is part of the update here. Other kinds are added to the gradient beforehand."""
        rule = as_regularizer(weight_decay)
        if isinstance(rule, L2Decay):
            return {"weight_decay": None, "regularization_method": "l2_decay", "regularization_coeff": rule._coeff}
        return {"weight_decay": rule, "regularization_method": "", "regularization_coeff": 0.0}

    def _add_param_group(self, param_group: dict[str, Any]) -> None:
        param_group.update(self._split_decay(param_group.get("weight_decay", self._weight_decay)))
        super()._add_param_group(param_group)

    def _create_regularization_of_grad(self, param: Any, grad: Any, regularization: Any = None) -> Any:
        if isinstance(getattr(param, "regularizer", None), L2Decay):
            return grad
        return super()._create_regularization_of_grad(param, grad, regularization)

    def _add_moments_pows(self, p: Any) -> None:
        self._add_accumulator(self._velocity_acc_str, p)

    def _setting(self, param: Any) -> float:
        own = getattr(param, "regularizer", None)
        if own is not None:
            return float(own._coeff) if isinstance(own, L2Decay) else 0.0
        return float(self._regularization_coeff) if self._regularization_method == "l2_decay" else 0.0

    def _update(self, batch: Batch) -> None:
        weights, grads, velocities = batch.weights, batch.grads, batch.state(self._velocity_acc_str)
        momentum, decay = single(self._momentum), single(batch.setting)
        if self._rescale_grad != 1:
            if batch.device.type == "cpu":
                errors.warn("On a CPU, Paddle's Momentum ignores rescale_grad, and so does this one.")
            else:
                grads = list(foreach.mul(grads, self._rescale_grad))
        if momentum > 0 and batch.device.type in fused.DEVICES:
            fused.sgd_(
                weights,
                grads,
                velocities,
                weight_decay=decay,
                momentum=momentum,
                lr=batch.rate,
                dampening=0.0,
                nesterov=self._use_nesterov,
                maximize=False,
                is_first_step=False,
            )
            return
        if decay:
            grads = list(foreach.add(grads, weights, alpha=decay))
        foreach.mul_(velocities, batch.scalar(momentum))
        foreach.add_(velocities, grads)
        steps = foreach.add(grads, velocities, alpha=momentum) if self._use_nesterov else velocities
        foreach.add_(weights, steps, alpha=-batch.rate)


class ASGD(BatchedOptimizer):
    """Steps along the mean of the last `batch_num` gradients. torch's optimizer of this name is another one."""

    type = "asgd"
    _d_acc_str = "d"  # The sum of the kept gradients.
    _y_acc_str = "y"  # The kept gradients.
    _m_acc_str = "m"  # The number of steps.

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        batch_num: int = 1,
        parameters: Parameters = None,
        weight_decay: Any = None,
        grad_clip: ClipGradBase | None = None,
        multi_precision: bool = False,
        name: str | None = None,
    ) -> None:
        check_given(batch_num=batch_num)
        if batch_num <= 0:
            raise ValueError(f"batch_num should be greater than 0, but is {batch_num}")
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self._n = batch_num
        self._multi_precision = multi_precision

    def _add_moments_pows(self, p: Any) -> None:
        self._add_accumulator(self._d_acc_str, p)
        self._add_accumulator(self._y_acc_str, p, shape=[self._n, *p.shape])
        self._add_counter(self._m_acc_str, p, 0, dtype=torch.int64)

    def _counter_names(self) -> tuple[str, ...]:
        return (self._m_acc_str,)

    def _update(self, batch: Batch) -> None:
        steps = int(batch.counters[0])
        totals, oldest = batch.state(self._d_acc_str), batch.state(self._y_acc_str, steps % self._n)
        foreach.sub_(totals, oldest)
        foreach.add_(totals, batch.grads)
        foreach.copy_(oldest, batch.grads)
        foreach.add_(batch.weights, totals, alpha=-batch.rate / min(steps + 1, self._n))
        batch.set_counter(self._m_acc_str, steps + 1)
