"""Rules that give each element its own step size."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from ..._core.scalars import scalar
from ..._core.torch_private import foreach, fused
from ...nn.clip import ClipGradBase
from .._base import Parameters, Rate
from .._batched import Batch, BatchedOptimizer
from ._numbers import check_given, check_not_negative, single

__all__ = ["Adadelta", "Adagrad", "RMSProp", "Rprop"]


def _average_squares(batch: Batch, means: list[torch.Tensor], values: Sequence[torch.Tensor], rho: float) -> None:
    foreach.mul_(means, batch.scalar(rho))
    foreach.addcmul_(means, list(values), list(values), value=1 - rho)


class Adagrad(BatchedOptimizer):
    """Divides the gradient by the root of the sum of all its squares so far."""

    type = "adagrad"
    _lazy_mode = True
    _moment_acc_str = "moment"
    _epsilon: float

    def __init__(
        self,
        learning_rate: Rate,
        epsilon: float = 1e-6,
        parameters: Parameters = None,
        weight_decay: Any = None,
        grad_clip: ClipGradBase | None = None,
        name: str | None = None,
        initial_accumulator_value: float = 0.0,
    ) -> None:
        check_given(epsilon=epsilon)
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self._set_options(epsilon=epsilon)
        self.initial_accumulator_value = self._default_dict["initial_accumulator_value"] = initial_accumulator_value

    def _update_param_group(self, parameters: dict[str, Any]) -> Any:
        self.initial_accumulator_value = {**self._default_dict, **parameters}["initial_accumulator_value"]
        return super()._update_param_group(parameters)

    def _add_moments_pows(self, p: Any) -> None:
        self._add_accumulator(self._moment_acc_str, p, fill_value=self.initial_accumulator_value)

    def _update(self, batch: Batch) -> None:
        sums = batch.state(self._moment_acc_str)
        if batch.device.type == "cpu" and fused.DEVICES and fused.adagrad_on_cpu_:
            steps = [scalar(1.0, torch.float32)] * len(sums)  # They count only for torch's decay of the rate.
            unused = {"lr_decay": 0.0, "weight_decay": 0.0, "maximize": False}
            fused.adagrad_on_cpu_(
                batch.weights, batch.grads, sums, steps, lr=batch.rate, eps=single(self._epsilon), **unused
            )
            return
        foreach.addcmul_(sums, batch.grads, batch.grads)
        spreads = foreach.sqrt(sums)
        foreach.add_(spreads, batch.scalar(single(self._epsilon)))
        foreach.addcdiv_(batch.weights, batch.grads, spreads, value=-batch.rate)


class Adadelta(BatchedOptimizer):
    """Scales the gradient by the root mean square of past steps over that of past gradients."""

    type = "adadelta"
    _avg_squared_grad_acc_str = "_avg_squared_grad"
    _avg_squared_update_acc_str = "_avg_squared_update"
    _epsilon: float
    _rho: float

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        epsilon: float = 1e-6,
        rho: float = 0.95,
        parameters: Parameters = None,
        weight_decay: Any = None,
        grad_clip: ClipGradBase | None = None,
        name: str | None = None,
    ) -> None:
        check_given(epsilon=epsilon, rho=rho)
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self._set_options(epsilon=epsilon, rho=rho)

    def _add_moments_pows(self, p: Any) -> None:
        self._add_accumulator(self._avg_squared_grad_acc_str, p)
        self._add_accumulator(self._avg_squared_update_acc_str, p)

    def _update(self, batch: Batch) -> None:
        rho, epsilon = single(self._rho), single(self._epsilon)
        grad_squares = batch.state(self._avg_squared_grad_acc_str)
        step_squares = batch.state(self._avg_squared_update_acc_str)
        _average_squares(batch, grad_squares, batch.grads, rho)
        steps = foreach.add(step_squares, batch.scalar(epsilon))
        foreach.div_(steps, foreach.add(grad_squares, batch.scalar(epsilon)))
        foreach.sqrt_(steps)
        foreach.mul_(steps, batch.grads)
        _average_squares(batch, step_squares, steps, rho)
        foreach.add_(batch.weights, steps, alpha=-batch.rate)


class RMSProp(BatchedOptimizer):
    """Divides the gradient by its running root mean square, or by its deviation if `centered`."""

    type = "rmsprop"
    _momentum_acc_str = "momentum"
    _mean_square_acc_str = "mean_square"
    _mean_grad_acc_str = "mean_grad"
    _rho: float
    _epsilon: float
    _momentum: float
    _centered: bool

    def __init__(
        self,
        learning_rate: Rate,
        rho: float = 0.95,
        epsilon: float = 1e-6,
        momentum: float = 0.0,
        centered: bool = False,
        parameters: Parameters = None,
        weight_decay: Any = None,
        grad_clip: ClipGradBase | None = None,
        name: str | None = None,
    ) -> None:
        check_not_negative(rho=rho, epsilon=epsilon, momentum=momentum)
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self._set_options(rho=rho, epsilon=epsilon, momentum=momentum, centered=centered)

    def _add_moments_pows(self, p: Any) -> None:
        for name in (self._momentum_acc_str, self._mean_square_acc_str, self._mean_grad_acc_str):
            self._add_accumulator(name, p)

    def _update(self, batch: Batch) -> None:
        # Unlike in torch, epsilon is under the root and the rate is inside the momentum.
        rho, steps, squares = (
            single(self._rho),
            batch.state(self._momentum_acc_str),
            batch.state(self._mean_square_acc_str),
        )
        _average_squares(batch, squares, batch.grads, rho)
        spreads = foreach.add(squares, batch.scalar(single(self._epsilon)))
        if self._centered:
            means = batch.state(self._mean_grad_acc_str)
            foreach.lerp_(means, batch.grads, 1 - rho)
            foreach.addcmul_(spreads, means, means, value=-1)
        foreach.sqrt_(spreads)
        foreach.mul_(steps, batch.scalar(single(self._momentum)))
        foreach.addcdiv_(steps, batch.grads, spreads, value=batch.rate)
        foreach.sub_(batch.weights, steps)


class Rprop(BatchedOptimizer):
    """Steps by the gradient's sign. Steps grow by `etas[1]` while it holds, and shrink by `etas[0]` when it flips."""

    type = "rprop"
    _prevs_acc_str = "prevs"
    _learning_rates_acc_str = "learning_rates"

    def __init__(
        self,
        learning_rate: float = 0.001,
        learning_rate_range: tuple[float, float] = (1e-5, 50),
        parameters: Parameters = None,
        etas: tuple[float, float] = (0.5, 1.2),
        grad_clip: ClipGradBase | None = None,
        multi_precision: bool = False,
        name: str | None = None,
    ) -> None:
        check_given(learning_rate=learning_rate)
        if not 0 < learning_rate_range[0] <= learning_rate <= learning_rate_range[1]:
            raise ValueError(f"learning_rate {learning_rate} must lie in the positive range {learning_rate_range}")
        if not 0 < etas[0] < 1 < etas[1]:
            raise ValueError(f"etas must satisfy 0 < etas[0] < 1 < etas[1], but is {etas}")
        super().__init__(learning_rate, parameters, 0.0, grad_clip, name)
        self._initial_learning_rate, self._learning_rate_range, self._etas = learning_rate, learning_rate_range, etas
        self._multi_precision = multi_precision

    def _add_moments_pows(self, p: Any) -> None:
        self._add_accumulator(self._prevs_acc_str, p)
        self._add_accumulator(self._learning_rates_acc_str, p, fill_value=self._initial_learning_rate)

    def _update(self, batch: Batch) -> None:
        previous, sizes = batch.state(self._prevs_acc_str), batch.state(self._learning_rates_acc_str)
        for weight, grad, last, size in zip(batch.weights, batch.grads, previous, sizes):
            agreement = grad * last
            flipped = agreement < 0
            grown = torch.where(agreement > 0, size * self._etas[1], torch.where(flipped, size * self._etas[0], size))
            torch.clamp(grown, *self._learning_rate_range, out=size)
            last.copy_(grad).masked_fill_(flipped, 0)
            weight.addcmul_(last.sign(), size, value=-1)
