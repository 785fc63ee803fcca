"""Paddle 1's data parallelism, for one process. Several need `paddle.DataParallel`."""

from __future__ import annotations

import os
from typing import Any

from ..._alias.namespaces import resolver as _resolver
from ..._core import era, errors
from ._layer import Layer

__all__ = ["DataParallel", "Env", "ParallelEnv", "ParallelStrategy", "prepare_context"]


class ParallelEnv:
    """This process's place in a job, from the variables that the launcher sets."""

    def __init__(self) -> None:
        self.nranks = self.world_size = int(os.getenv("PADDLE_TRAINERS_NUM", "1"))
        self.local_rank = self.rank = int(os.getenv("PADDLE_TRAINER_ID", "0"))
        self.dev_id = int(os.getenv("FLAGS_selected_gpus", "0").split(",")[0])  # noqa: SIM112
        self.trainer_endpoints = os.getenv("PADDLE_TRAINER_ENDPOINTS", "").split(",")
        self.current_endpoint = os.getenv("PADDLE_CURRENT_ENDPOINT", "")


Env = ParallelStrategy = ParallelEnv


def prepare_context(strategy: ParallelEnv | None = None) -> None:
    """Check that this process is the whole job."""
    if (count := (strategy or ParallelEnv()).nranks) > 1:
        raise errors.unimplemented(
            f"fluid's data parallelism runs in one process here, not {count}.", "Use paddle.DataParallel."
        )


class DataParallel(Layer):
    """Runs `layers`, and has their state dict."""

    def __init__(self, layers: Any, strategy: ParallelEnv | None = None) -> None:
        super().__init__(f"{layers.full_name()}_data_parallel")
        prepare_context(strategy)
        self._layers = layers

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        return self._layers(*inputs, **kwargs)

    def scale_loss(self, loss: Any) -> Any:
        """The loss over the number of processes, which is one."""
        return loss

    def apply_collective_grads(self) -> None:
        """Sum the gradients over the processes. With one, they are the sums already."""

    def state_dict(self, *args: Any, **kwargs: Any) -> Any:
        """The state dict of the wrapped layer."""
        return self._layers.state_dict(*args, **kwargs)

    def set_state_dict(self, *args: Any, **kwargs: Any) -> Any:
        """`set_state_dict` of the wrapped layer."""
        return self._layers.set_state_dict(*args, **kwargs)


if not era.FLUID_IS_PADDLE_1:  # From 2.0 to 2.5 these are the very classes of paddle.distributed.
    from ...distributed import DataParallel, ParallelEnv  # type: ignore[assignment]

__getattr__ = _resolver(__name__)
