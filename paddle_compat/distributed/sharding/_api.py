"""Choosing a stage, and saving what it has spread."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any

from ... import framework
from ..._core import nested
from ..._core.tensor import Tensor
from ..._formats import files
from ...nn import Layer
from .._environment import get_world_size
from .._groups import Group, resolved
from ..communication import all_gather_object, barrier
from ._parameters import GroupShardedStage3
from ._state import GroupShardedOptimizerStage2, GroupShardedScaler, GroupShardedStage2, ShardedModel


def group_sharded_parallel(
    model: Layer,
    optimizer: Any,
    level: str,
    scaler: Any = None,
    group: Group | None = None,
    offload: bool = False,
    sync_buffers: bool = False,
    buffer_max_size: int = 2**23,
    segment_size: int = 2**20,
    sync_comm: bool = False,
    dp_group: Group | None = None,
    exclude_layer: Sequence[str | int] | None = None,
) -> tuple[Layer, Any, Any]:
    """The model, optimizer and scaler to train with.

    "os" and "os_g" both spread the state and the gradients, as in Paddle. "p_g_os" spreads the weights too.
    """
    if level not in ("os", "os_g", "p_g_os"):
        raise AssertionError(f"level must be 'os', 'os_g' or 'p_g_os', but is {level!r}")
    if get_world_size(group) < 2:
        return model, optimizer, scaler
    if level == "p_g_os":
        options = {"segment_size": segment_size, "dp_group": dp_group, "exclude_layer": exclude_layer}
        model = GroupShardedStage3(model, optimizer, group, sync_buffers, **options)  # type: ignore[arg-type]
    else:
        optimizer = GroupShardedOptimizerStage2(None, optimizer, group, dp_group=dp_group)
        model = GroupShardedStage2(model, optimizer, group, sync_buffers)
    return model, optimizer, scaler and GroupShardedScaler(scaler)


def _whole_state(model: Layer, optimizer: Any) -> dict[str, Any]:
    state = optimizer.state_dict()
    if isinstance(model, GroupShardedStage3):
        return model.resized_state(state, join=True)
    if isinstance(model, GroupShardedStage2):
        shares: list[dict[str, Any]] = []
        all_gather_object(shares, nested.replace(Tensor, lambda tensor: tensor.cpu(), state), model.group)
        masters = {name: value for share in shares for name, value in share.get("master_weights", {}).items()}
        state = {key: value for share in shares for key, value in share.items()}
        state.update({"master_weights": masters} if masters else {})
    return state


def save_group_sharded_model(model: Layer, output: str, optimizer: Any = None) -> None:
    """Write the whole weights to `output/model.pdmodel`, and the optimizer's whole state to `model.pdopt` there.

    Every worker must make the call.
    """
    if os.path.isfile(output):
        raise AssertionError(f"output must be a folder, but {output} is a file.")
    group = resolved(model.group) if isinstance(model, ShardedModel) else None
    if isinstance(model, GroupShardedStage3):
        model.get_all_parameters(convert2cpu=True)
    states = {"model.pdmodel": model.state_dict(), "model.pdopt": optimizer and _whole_state(model, optimizer)}
    with files.together():
        for name, state in states.items():
            if state is not None and (group is None or group.rank == 0):
                framework.save(state, os.path.join(output, name))
    if group is not None:
        barrier(group)
