"""Updating once for several batches, in a static program."""

from __future__ import annotations

from typing import Any

import torch

from ... import static
from ... import tensor as ops
from ..._core import mode, names
from ...optimizer._static import declare
from ...static.nn import cond


class GradientMergeOptimizer:
    """Adds up the gradients of `k_steps` runs. Then the inner optimizer takes their mean, or their sum."""

    def __init__(self, inner_optimizer: Any, k_steps: int = 1, avg: bool = True) -> None:
        if mode.in_dynamic_mode():
            raise NotImplementedError("In dynamic mode, call backward() k times, and then step().")
        if inner_optimizer is None or not isinstance(k_steps, int) or k_steps <= 0:
            raise AssertionError(f"Merging needs an optimizer and a positive int k_steps, but received {k_steps!r}")
        self.inner_optimizer, self.k_steps, self.avg, self.type = inner_optimizer, k_steps, avg, "gradient_merge"

    def minimize(
        self, loss: Any, startup_program: Any = None, parameter_list: Any = None, no_grad_set: Any = None
    ) -> tuple[Any, Any]:
        """Add the backward pass, and an update that happens in every k-th run."""
        pairs = self.inner_optimizer.backward(loss, startup_program, parameter_list, no_grad_set)
        with static.program_guard(loss.block.program, startup_program):
            return self.apply_gradients(pairs), pairs

    def apply_gradients(self, params_grads: Any) -> Any:
        """The second half of `minimize`."""
        updates: list[Any] = []
        merged: list[tuple[Any, Any]] = []

        def update() -> None:
            scale = 1 / self.k_steps if self.avg else 1
            updates.append(self.inner_optimizer.apply_gradients([(param, total * scale) for param, total in merged]))
            for _, total in merged:
                ops.assign(ops.zeros_like(total), total)

        with static.default_main_program()._role_guard("optimize"):
            for param, grad in params_grads:
                total: Any = declare(f"{param.name}@GRAD@GradientMerge", param.shape, grad._dtype, 0)
                merged.append((param, ops.assign(total + grad, total)))
            step: Any = declare(names.generate("gradient_merge_step"), [1], torch.int32, 0)
            cond(ops.assign((step + 1) % self.k_steps, step) == 0, update)
        return updates[0]
