"""Stages 1 and 2: each worker keeps the optimizer's state for some of the parameters."""

from __future__ import annotations

from typing import Any

from ..._core import errors
from ...nn import Layer
from .._data_parallel import DataParallel
from .._groups import Group, resolved
from ..communication import stream
from ..fleet._optimizer import ShardedOptimizer, agree_on_overflow

GroupShardedScaler = agree_on_overflow


def refuse_second_axis(dp_group: Group | None) -> None:
    if dp_group is not None and dp_group.nranks > 1:
        raise errors.unimplemented("dp_group is not supported.", "Shard over all the workers that hold a copy.")


class GroupShardedOptimizerStage2(ShardedOptimizer):
    """`optim`, with its state spread over the group."""

    def __init__(
        self,
        params: Any,
        optim: Any,
        group: Group | None = None,
        offload: bool = False,
        device: str = "gpu",
        pretrain_sync_models: bool = True,
        dp_group: Group | None = None,
        **kw: Any,
    ) -> None:
        refuse_second_axis(dp_group)
        super().__init__(optim, resolved(group))
        self._optim = optim


class GroupShardedStage2(DataParallel):
    """The model that goes with a GroupShardedOptimizerStage2."""

    def __init__(
        self,
        layer: Layer,
        sharding_optimizer: Any,
        group: Group | None = None,
        sync_buffers: bool = False,
        buffer_max_size: int = 2**23,
        auto_refresh_trainable: bool = True,
        device: str = "gpu",
        dp_group: Group | None = None,
    ) -> None:
        refuse_second_axis(dp_group)
        super().__init__(layer, group=group)
        self._syncs_buffers = sync_buffers

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        for buffer in self._layers.buffers() if self._syncs_buffers else ():
            stream.broadcast(buffer, resolved(self.group).ranks[0], self.group)
        return super().forward(*inputs, **kwargs)

    def __getattr__(self, name: str) -> Any:
        try:
            return super().__getattr__(name)
        except AttributeError:
            if name == "_layers":
                raise
            return getattr(self._layers, name)

    @property
    def _layer(self) -> Layer:
        return self._layers
