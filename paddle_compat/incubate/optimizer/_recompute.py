"""Recomputation in a static program."""

from __future__ import annotations

from typing import Any


class RecomputeOptimizer:
    """Paddle trades time for memory at the checkpoints, with the same results. Here they are only noted."""

    def __init__(self, optimizer: Any) -> None:
        self._optimizer, self._checkpoints = optimizer, None

    def _set_checkpoints(self, checkpoints: Any) -> None:
        self._checkpoints = checkpoints

    def load(self, stat_dict: Any) -> None:
        """Refused, as in Paddle."""
        raise NotImplementedError("load function is not supported by Recompute Optimizer for now")

    def backward(
        self,
        loss: Any,
        startup_program: Any = None,
        parameter_list: Any = None,
        no_grad_set: Any = None,
        callbacks: Any = None,
        checkpoints: Any = None,
    ) -> Any:
        """The inner optimizer's `backward`."""
        return self._optimizer.backward(loss, startup_program, parameter_list, no_grad_set, callbacks)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_optimizer"), name)
