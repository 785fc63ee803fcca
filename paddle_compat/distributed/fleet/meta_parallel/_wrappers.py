"""What `fleet.distributed_model` puts around a model when the optimizer averages the gradients."""

from __future__ import annotations

from typing import Any

from ...._core import nested, place
from ...._core.tensor import Tensor, wrap
from ....nn import Layer
from ..._data_parallel import Wrapper
from ..._replicas import sync_params_buffers
from ...communication import broadcast_object_list, stream
from .._topology import HybridCommunicateGroup


class MetaParallelBase(Wrapper):
    """Makes all copies of each parameter start equal."""

    def __init__(self, layers: Layer, hcg: HybridCommunicateGroup, strategy: Any = None) -> None:
        super().__init__(layers, "_meta_parallel_base")
        self._hcg, self._strategy = hcg, strategy
        for axis in ("model", "sharding", "data"):
            group = hcg._along[axis]
            sync_params_buffers(layers, group, group.ranks[0], is_model_parallel=axis == "model")


class ShardingParallel(MetaParallelBase):
    """A model whose optimizer is sharded."""


class TensorParallel(MetaParallelBase):
    """A model with split layers. The workers that share it all compute on the inputs of the first."""

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        options = vars(self._strategy.hybrid_configs["mp_configs"]) if self._strategy else {}
        group = self._hcg.get_model_parallel_group()
        if options.get("need_broadcast_data", True) and group.is_member():
            tensors = list(nested.find(Tensor, (inputs, kwargs)))
            shapes = [tensor._t.shape for tensor in tensors]
            broadcast_object_list(shapes, group.ranks[0], group)
            for tensor, shape in zip(tensors, shapes):
                if tensor._t.shape != shape or tensor._t.device != place.default():
                    value = tensor._t.to(place.default())
                    tensor.data = wrap(value if value.shape == shape else value.new_empty(shape))
                stream.broadcast(tensor, group.ranks[0], group)
        return self._layers(*inputs, **kwargs)
