"""Optimizers that average the weights which another one produces."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import torch

from ..._core import mode
from ..._core.tensor import Tensor
from ..._core.torch_private import foreach
from ..._ir.operator import Operator
from ..._ir.program import Program, default_main_program
from ..._ir.scope import global_scope
from ..._ir.variable import Variable
from ...optimizer._base import Optimizer, Parameters
from ...optimizer._batched import Batch, BatchedOptimizer
from ...optimizer._hooks import Pairs


class LookAhead(BatchedOptimizer):
    """Every `k` steps of `inner_optimizer`, moves slow weights `alpha` of the way to its own, and resets to them."""

    type = "lookahead"
    _slow_str = "slow"

    def __init__(self, inner_optimizer: Optimizer, alpha: float = 0.5, k: int = 5, name: str | None = None) -> None:
        if inner_optimizer is None or not 0 <= alpha <= 1 or not isinstance(k, int) or k <= 0:
            raise AssertionError(
                f"LookAhead needs an optimizer, alpha in [0, 1] and a positive integer k: {alpha}, {k}"
            )
        parameters = None if inner_optimizer._parameter_list is None else inner_optimizer._parameters()
        super().__init__(float(alpha), parameters, name=name)
        self.inner_optimizer, self.alpha, self.k = inner_optimizer, alpha, k
        self._steps = 0

    def _set_auxiliary_var(self, key: str, val: Any) -> None:
        super()._set_auxiliary_var(key, val)
        self.inner_optimizer._set_auxiliary_var(key, val)

    def step(self) -> None:
        """Step the inner optimizer, then the slow weights."""
        self.inner_optimizer.step()
        super().step()

    def minimize(
        self,
        loss: Any,
        startup_program: Program | None = None,
        parameters: Sequence[Any] | None = None,
        no_grad_set: Iterable[Any] | None = None,
    ) -> tuple[Sequence[Operator], Pairs]:
        """The inner optimizer's `minimize`, then the step of the slow weights."""
        updates, params_grads = self.inner_optimizer.minimize(loss, startup_program, parameters, no_grad_set)
        self._apply_optimize(loss, startup_program, params_grads)
        return updates, params_grads

    def append_regularization_ops(self, parameters_and_grads: Pairs, regularization: Any = None) -> Pairs:
        return parameters_and_grads  # The gradients only say which parameters moved.

    def _add_moments_pows(self, p: Any) -> None:
        self._add_accumulator(self._slow_str, p)

    def _create_optimization_pass(self, parameters_and_grads: Any, param_group_idx: int = 0) -> Sequence[Operator]:
        self._steps += 1
        with torch.no_grad():
            return super()._create_optimization_pass(parameters_and_grads, param_group_idx)

    def _update(self, batch: Batch) -> None:
        slow = batch.state(self._slow_str)
        if self._steps == 1:
            foreach.copy_(slow, batch.weights)
        if self._steps % self.k == 0:
            foreach.lerp_(slow, batch.weights, float(self.alpha))
            foreach.copy_(batch.weights, slow)


class ModelAverage(BatchedOptimizer):
    """Keeps the mean of recent weights, for `apply`.

    A window closes after `average_window_rate` times the steps so far, within the two limits. The mean covers the last
    closed window and the open one.
    """

    type = "average_accumulates"
    _SUMS = ("sum_1", "sum_2", "sum_3")  # The open window in two parts, and the closed window.
    _CARRY_EVERY = 16384  # sum_1 is moved to sum_2 before it grows so large that new terms are rounded away.

    def __init__(
        self,
        average_window_rate: float,
        parameters: Parameters = None,
        min_average_window: int = 10000,
        max_average_window: int = 10000,
        name: str | None = None,
    ) -> None:
        super().__init__(0.0, parameters, name=name)
        self.average_window = average_window_rate
        self.min_average_window, self.max_average_window = min_average_window, max_average_window
        if not mode.in_dynamic_mode():
            self._param_groups = self._parameters() or default_main_program().all_parameters()
            self.apply_gradients([(param, param) for param in self._param_groups if param.trainable])

    def append_regularization_ops(self, parameters_and_grads: Pairs, regularization: Any = None) -> Pairs:
        return parameters_and_grads

    def minimize(
        self,
        loss: Any,
        startup_program: Program | None = None,
        parameters: Sequence[Any] | None = None,
        no_grad_set: Iterable[Any] | None = None,
    ) -> Any:
        """`step`, in dynamic mode. In static mode the constructor has added the op already."""
        if mode.in_dynamic_mode():
            self.step()

    def _counter_names(self) -> tuple[str, ...]:
        return "num_accumulates", "old_num_accumulates", "num_updates"

    def _add_moments_pows(self, p: Any) -> None:
        for name in (*self._SUMS, "restore"):
            self._add_accumulator(name, p)
        for name in self._counter_names():
            self._add_counter(name, p, 0, dtype=torch.int64)

    def _update(self, batch: Batch) -> None:
        recent, carried, closed = map(batch.state, self._SUMS)
        count, closed_count, updates = batch.counters
        count, updates = count + 1, updates + 1
        closes = count >= max(self.min_average_window, min(self.max_average_window, int(updates * self.average_window)))
        foreach.add_(recent, batch.weights)
        if closes or updates % self._CARRY_EVERY == 0:
            foreach.add_(carried, recent)
            foreach.zero_(recent)
        if closes:
            foreach.copy_(closed, carried)
            foreach.zero_(carried)
            count, closed_count = 0, count
        for name, value in zip(self._counter_names(), (count, closed_count, updates)):
            batch.set_counter(name, value)

    def _averaged(self) -> list[Any]:
        return [param for param in self._parameters() if param.name in self._already_create_accumulator]

    def _stored(self, name: str, param: Any) -> torch.Tensor:
        return _memory(self._get_accumulator(name, param))

    @contextlib.contextmanager
    def apply(self, executor: Any = None, need_restore: bool = True) -> Iterator[None]:
        """Give the parameters their mean values inside the block, and with `need_restore=False` until `restore`."""
        for param in self._averaged():
            count = self._stored("num_accumulates", param).item() + self._stored("old_num_accumulates", param).item()
            self._stored("restore", param).copy_(_memory(param))
            if count:
                _memory(param).copy_(torch.stack([self._stored(name, param) for name in self._SUMS]).sum(0) / count)
        try:
            yield
        finally:
            if need_restore:
                self.restore(executor)

    def restore(self, executor: Any = None) -> None:
        """Give the parameters the values that they had before `apply`."""
        for param in self._averaged():
            _memory(param).copy_(self._stored("restore", param))


def _memory(value: Tensor | Variable) -> torch.Tensor:
    return (global_scope().var(value.name).get_tensor()._held() if isinstance(value, Variable) else value)._t.data
