"""Stages 1 and 2: each worker keeps the optimizer's state and the gradients for some of the parameters."""

from __future__ import annotations

from typing import Any

from ..._core import errors
from ...nn import Layer
from ...nn.clip import ClipGradByGlobalNorm
from .._data_parallel import DataParallel
from .._groups import Group, resolved
from ..communication import stream
from ..fleet._optimizer import ShardedGlobalNormClip, ShardedOptimizer, agree_on_overflow, replace_clips
from ._gradients import GradientRouter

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
        replace_clips(optim, self._sharded)

    def _sharded(self, clip: Any) -> Any:
        if not isinstance(clip, ClipGradByGlobalNorm):
            return clip
        return ShardedGlobalNormClip(clip, self._group, lambda one: self._param2rank[one.name] == self._group.rank)


class ShardedModel(DataParallel):
    """What the stages have in common. It stands for the layer in everything that it does not define itself."""

    def __init__(self, layer: Layer, group: Group | None, sync_buffers: bool, dp_group: Group | None) -> None:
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


class GroupShardedStage2(ShardedModel):
    """The model that goes with a GroupShardedOptimizerStage2, or several. Only a parameter's owner has its gradient."""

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
        optimizers = sharding_optimizer if isinstance(sharding_optimizer, list) else [sharding_optimizer]
        if any(
            not isinstance(one, GroupShardedOptimizerStage2) or one._group is not resolved(group) for one in optimizers
        ):
            raise AssertionError("sharding_optimizer must be a GroupShardedOptimizerStage2 of the same group.")
        super().__init__(layer, group, sync_buffers, dp_group)
        owners = {id(p): rank for one in optimizers for rank, params in one._rank2params.items() for p in params}
        owned = [(one, owners[id(one)]) for one in self._averaged if id(one) in owners]
        self._averaged = [one for one in self._averaged if id(one) not in owners]
        self._router = GradientRouter(owned, resolved(group))
        self._router.watch()

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        self._router.watch()
        return super().forward(*inputs, **kwargs)
