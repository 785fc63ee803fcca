"""Averaging gradients and copying parameters by hand."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...._alias.namespaces import resolver as _resolver
from ....nn import Layer
from ..._environment import get_world_size
from ..._groups import Group, resolved
from ..._replicas import sum_gradients, sync_params_buffers
from .._optimizer import innermost
from .._topology import HybridCommunicateGroup


def fused_allreduce_gradients(parameter_list: Sequence[Any], hcg: HybridCommunicateGroup | None) -> None:
    """Average the gradients over the data-parallel axis, or with None over all workers."""
    if get_world_size() > 1:
        group = resolved(None if hcg is None else hcg.get_data_parallel_group())
        sum_gradients(parameter_list, group, group.nranks)


def fused_allreduce_gradients_with_group(
    parameter_list: Sequence[Any], group: Group | None, bucket_size: int = 134217728, scale: float | None = None
) -> None:
    """Sum the gradients over a group and multiply them by `scale`, or without one average them."""
    if get_world_size() > 1:
        group = resolved(group)
        sum_gradients(parameter_list, group, group.nranks if scale is None else 1 / scale)


def broadcast_dp_parameters(model: Layer, hcg: HybridCommunicateGroup, fuse_params: bool = True) -> None:
    """Copy the model along the data-parallel axis."""
    sync_params_buffers(model, hcg.get_data_parallel_group(), hcg.get_data_parallel_group_src_rank())


def broadcast_sharding_parameters(model: Layer, hcg: HybridCommunicateGroup, fuse_params: bool = True) -> None:
    """Copy the model along the sharding axis."""
    sync_params_buffers(model, hcg.get_sharding_parallel_group(), hcg.get_sharding_parallel_group_src_rank())


def broadcast_mp_parameters(model: Layer, hcg: HybridCommunicateGroup, fuse_params: bool = True) -> None:
    """Copy the parameters that are not split along the tensor-parallel axis."""
    sync_params_buffers(model, hcg.get_model_parallel_group(), hcg.get_model_parallel_group_src_rank(), True)


def obtain_optimizer_parameters_list(optimizer: Any) -> list[Any]:
    """The parameters of all the optimizer's groups."""
    return list(innermost(optimizer)._parameters())


def unwrap_optimizer(optimizer: Any, optimizer_instances: Any = ()) -> Any:
    """The optimizer inside wrappers of these classes."""
    while isinstance(optimizer, optimizer_instances):
        optimizer = optimizer._inner_opt
    return optimizer


__getattr__ = _resolver(__name__)
