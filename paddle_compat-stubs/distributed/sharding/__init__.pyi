# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Sequence
from ..._types import IntLike
from ... import DataParallel as _DataParallel
from ...distributed.communication.stream import Group as _Group
from ...nn import Layer as _Layer

class GroupShardedOptimizerStage2:
    '`optim`, with its state spread over the group.'
    def __getattr__(self, name: _b.str) -> Any: ...
    def __init__(self, params: Any, optim: Any, group: _Group | None = None, offload: _b.bool = False, device: _b.str = 'gpu', pretrain_sync_models: _b.bool = True, dp_group: _Group | None = None, **kw: Any) -> None: ...
    def minimize(self, loss: Any, startup_program: Any = None, parameters: Any = None, no_grad_set: Any = None) -> Any: '`step`, for the gradients that `loss.backward()` has left.'
    def set_state_dict(self, state_dict: Any) -> None: "Continue from this worker's state, or from that of all workers."
    def step(self) -> None: "Update this worker's parameters, and exchange the new values."
def GroupShardedScaler(scaler: Any) -> Any: 'Make a GradScaler see an overflow on any worker, since each looks at other gradients.'
class GroupShardedStage2(_DataParallel):
    "The model that goes with a GroupShardedOptimizerStage2, or several. Only a parameter's owner has its gradient."
    def __getattr__(self, name: _b.str) -> Any: ...
    def __init__(self, layer: _Layer, sharding_optimizer: Any, group: _Group | None = None, sync_buffers: _b.bool = False, buffer_max_size: IntLike = 8388608, auto_refresh_trainable: _b.bool = True, device: _b.str = 'gpu', dp_group: _Group | None = None) -> None: ...
    def forward(self, *inputs: Any, **kwargs: Any) -> Any: ...
class GroupShardedStage3(_DataParallel):
    'Slices the trainable parameters with more than `segment_size` elements, with their gradients and state.'
    def __getattr__(self, name: _b.str) -> Any: ...
    def __init__(self, layer: _Layer, optimizer: Any, group: _Group | None = None, sync_buffers: _b.bool = False, device: _b.str = 'gpu', segment_size: IntLike = 1048576, pretrain_sync_models: _b.bool = True, offload: _b.bool = False, sync_comm: _b.bool = False, dp_group: _Group | None = None, exclude_layer: Sequence[_b.str | IntLike] | None = None) -> None: ...
    def forward(self, *inputs: Any, **kwargs: Any) -> Any: ...
    def get_all_parameters(self, convert2cpu: _b.bool = False) -> None: 'Make the parameters whole until the next forward pass or step. Every worker must make the call.'
    grad: Any
    def load_dict(self, *args: Any, **kwargs: Any) -> Any: 'Load a state dict of whole parameters. Every worker must make the call.'
    def resized_state(self, state: _b.dict[_b.str, Any], join: _b.bool) -> _b.dict[_b.str, Any]: "An optimizer's state dict with the entries of the sliced parameters joined, or else cut."
    def set_dict(self, *args: Any, **kwargs: Any) -> Any: 'Load a state dict of whole parameters. Every worker must make the call.'
    def set_state_dict(self, *args: Any, **kwargs: Any) -> Any: 'Load a state dict of whole parameters. Every worker must make the call.'
def group_sharded_parallel(model: _Layer, optimizer: Any, level: _b.str, scaler: Any = None, group: _Group | None = None, offload: _b.bool = False, sync_buffers: _b.bool = False, buffer_max_size: IntLike = 8388608, segment_size: IntLike = 1048576, sync_comm: _b.bool = False, dp_group: _Group | None = None, exclude_layer: Sequence[_b.str | IntLike] | None = None) -> _b.tuple[_Layer, Any, Any]: 'The model, optimizer and scaler to train with. "os" and "os_g" both spread the state and the gradients, as in Paddle. "p_g_os" spreads the weights too.'
def save_group_sharded_model(model: _Layer, output: _b.str, optimizer: Any = None) -> None: "Write the whole weights to `output/model.pdmodel`, and the optimizer's whole state to `model.pdopt` there. Every worker must make the call."
