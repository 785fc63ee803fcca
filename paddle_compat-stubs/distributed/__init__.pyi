# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Mapping, Sequence
from enum import Enum
from .._types import IntLike
from .. import Tensor
from ..distributed.communication.stream import Group as _Group
from ..distributed.communication.stream import Task as _Task
from ..distributed.fleet import DatasetBase as _DatasetBase
from ..nn import Layer as _Layer

from .. import DataParallel as DataParallel
class InMemoryDataset(_DatasetBase):
    'Holds its samples, so that they can be shuffled.'
    def __init__(self) -> None: ...
    def get_memory_data_size(self, fleet: Any = None) -> _b.int: 'The number of samples that are held.'
    def get_shuffle_data_size(self, fleet: Any = None) -> _b.int: 'The number of samples that are held.'
    def global_shuffle(self, fleet: Any = None, thread_num: IntLike = 12) -> None: 'Shuffle the samples of the only worker.'
    def load_into_memory(self, is_shuffle: _b.bool = False) -> None: 'Read the files, and add their samples to those that are held. `is_shuffle` is for parameter servers.'
    def local_shuffle(self) -> None: 'Shuffle the samples. As in Paddle, no seed decides the order.'
    parse_content: Any
    parse_ins_id: Any
    def preload_into_memory(self, thread_num: IntLike | None = None) -> None: "`load_into_memory`. Paddle's returns before it has finished."
    def release_memory(self) -> None: 'Forget the samples.'
    def wait_preload_done(self) -> None: 'Returns at once: `preload_into_memory` has finished.'
class P2POp:
    'One `isend` or `irecv` of a batch.'
    def __init__(self, op: Callable[..., Any], tensor: Tensor, peer: IntLike, group: _Group | None = None) -> None: ...
    group: Any
    op: Any
    peer: Any
    tensor: Any
from ..device import ParallelEnv as ParallelEnv
class ParallelMode:
    'The kind of parallelism that decides how `fleet.distributed_model` wraps a model.'
    DATA_PARALLEL: Any
    PIPELINE_PARALLEL: Any
    SEGMENT_PARALLEL: Any
    SHARDING_PARALLEL: Any
    TENSOR_PARALLEL: Any
class Partial(Placement):
    "The tensor is the sum, or another reduction, of the workers' values."
    def __eq__(self, other: Any) -> Any: ...
    def __hash__(self) -> Any: ...
    def __init__(self, reduce_type: ReduceType = ...) -> None: ...
    reduce_type: Any
class Placement:
    'How a tensor lies along one axis of a mesh.'
    def is_partial(self) -> _b.bool: "Whether the workers' values are still to be combined."
    def is_replicated(self) -> _b.bool: 'Whether each worker has the whole.'
    def is_shard(self, dim: IntLike | None = None) -> _b.bool: 'Whether the tensor is split, and if `dim` is given, on that axis.'
class ProcessMesh:
    'Ranks in an array whose axes have names.'
    def __eq__(self, other: _b.object) -> _b.bool: ...
    def __getitem__(self, index: IntLike | _b.slice | _b.tuple[IntLike | _b.slice, ...]) -> ProcessMesh: ...
    def __hash__(self) -> _b.int: ...
    def __init__(self, mesh: Any = None, dim_names: Sequence[_b.str] | None = None, shape: Sequence[IntLike] | None = None, process_ids: Sequence[IntLike] | None = None) -> None: ...
    def contains(self, process_id: IntLike) -> _b.bool: 'Whether a rank is in the mesh.'
    dim_names: Any
    def dim_size(self, dim: _b.str | IntLike) -> _b.int: 'The length of an axis.'
    def get_dim_size(self, dim: _b.str | IntLike) -> _b.int: 'The length of an axis.'
    def get_mesh_with_dim(self, dim_name: _b.str, index: Any = None) -> ProcessMesh: 'The mesh with this axis moved to the front, or its part at `index` on that axis.'
    def get_rank_by_dim_and_process_id(self, dim: _b.str | IntLike, process_id: IntLike) -> _b.int: "A rank's position along an axis, or -1 if it is not in the mesh."
    mesh: Any
    ndim: Any
    process_ids: Any
    shape: Any
    @property
    def size(self) -> _b.int: 'The number of workers.'
class QueueDataset(_DatasetBase):
    'Reads its files again for each pass.'
    filelist: Any
    def global_shuffle(self, *args: Any, **kwargs: Any) -> Any: 'Refused, as in Paddle.'
    def local_shuffle(self, *args: Any, **kwargs: Any) -> Any: 'Refused, as in Paddle.'
class ReduceOp:
    "How the workers' values are combined."
    AVG: Any
    MAX: Any
    MIN: Any
    PROD: Any
    SUM: Any
class ReduceType(Enum):
    "How the workers' values of a partial tensor make the whole."
    kRedSum = ...
    kRedMax = ...
    kRedMin = ...
    kRedProd = ...
    kRedAvg = ...
    kRedAny = ...
    kRedAll = ...
class Replicate(Placement):
    'Each worker has the whole.'
    def __eq__(self, other: Any) -> Any: ...
    def __hash__(self) -> Any: ...
    def __init__(self) -> None: ...
class Shard(Placement):
    "Each worker has a run of the tensor's axis `dim`."
    def __eq__(self, other: Any) -> Any: ...
    def __hash__(self) -> Any: ...
    def __init__(self, dim: IntLike) -> None: ...
    dim: Any
    def get_dim(self) -> _b.int: 'The axis that is split.'
class ShardedWeight:
    'Not supported: it is not built.'
class ShardingStage1:
    "A `shard_fn` that splits the optimizer's state along one axis of the mesh."
    def __call__(self, key: _b.str, param: Any, accumulator: Tensor) -> Tensor: "The accumulator, split if it has an element for each of the parameter's."
    def __init__(self, sharding_mesh_dim: IntLike | _b.str | ProcessMesh, mesh: ProcessMesh | None = None) -> None: ...
class ShardingStage2(ShardingStage1):
    'Splits the gradients too.'
class ShardingStage3(ShardingStage1):
    'Splits the gradients and the parameters too.'
def all_gather(tensor_list: _b.list[Tensor], tensor: Tensor, group: _Group | None = None, sync_op: _b.bool = True) -> _Task | Any: "Fill each worker's list with the tensors of all."
def all_gather_object(object_list: _b.list[Any], obj: Any, group: _Group | None = None) -> None: "Append the objects of all workers to each worker's list. Unlike in torch, what the list held stays."
def all_reduce(tensor: Tensor, op: IntLike = 0, group: _Group | None = None, sync_op: _b.bool = True) -> _Task | Any: "Combine the workers' tensors, and leave the result in each."
def alltoall(out_tensor_list: _b.list[Tensor], in_tensor_list: _b.list[Tensor], group: _Group | None = None, sync_op: _b.bool = True) -> _Task | Any: 'Send the n-th tensor to the n-th worker, and receive one from each.'
def alltoall_single(out_tensor: Tensor, in_tensor: Tensor, in_split_sizes: Sequence[IntLike] | None = None, out_split_sizes: Sequence[IntLike] | None = None, group: _Group | None = None, sync_op: _b.bool = True) -> _Task | Any: '`alltoall` on the rows of one tensor, in equal parts or in parts of the given sizes.'
def barrier(group: _Group | None = None) -> None: 'Return when all workers of the group have called this.'
def batch_isend_irecv(p2p_op_list: Sequence[P2POp]) -> _b.list[_Task] | Any: 'Start transfers together, so that their order cannot block them.'
def broadcast(tensor: Tensor, src: IntLike, group: _Group | None = None, sync_op: _b.bool = True) -> _Task | Any: 'Copy the tensor of `src` into those of the others.'
def broadcast_object_list(object_list: _b.list[Any], src: IntLike, group: _Group | None = None) -> None: "Replace the items of each worker's list with those of `src`."
def destroy_process_group(group: _Group | None = None) -> None: 'Close a group, or by default leave the job.'
def dtensor_from_fn(fn: Callable[..., Tensor], mesh: ProcessMesh, placements: Sequence[Placement], *args: Any, **kwargs: Any) -> Tensor: '`shard_tensor` of what `fn(*args, **kwargs)` makes.'
def gather(tensor: Tensor, gather_list: _b.list[Tensor] | None = None, dst: IntLike = 0, group: _Group | None = None, sync_op: _b.bool = True) -> _Task | Any: 'Fill the list of `dst` with the tensors of all workers.'
def get_backend(group: _Group | None = None) -> _b.str: 'The library that carries a group\'s messages: "NCCL" or "GLOO".'
def get_group(id: IntLike = 0) -> _Group | Any: 'The group with this `id`, or None. That of all workers has 0.'
def get_mesh() -> ProcessMesh | Any: 'The mesh that `set_mesh` was given.'
def get_rank(group: Any = None) -> _b.int: "This process's number in the job, or in `group`, where a process that is no member has -1."
def get_world_size(group: Any = None) -> _b.int: 'How many processes the job has, or `group`, which answers -1 to a process that is no member.'
def in_auto_parallel_align_mode() -> _b.bool: 'Whether a job is being made to match an automatically parallel one bit for bit. There is no such mode here.'
def init_parallel_env(nccl_config: Any = None) -> _Group | Any: "Join the job and take this worker's GPU. Returns the group of all workers, or None if there is only one."
def irecv(tensor: Tensor, src: Any = None, group: _Group | None = None) -> _Task | Any: 'Start to receive a tensor from `src`.'
def is_available() -> _b.bool: 'Whether this torch can run in several processes.'
def is_initialized() -> _b.bool: 'Whether this process has joined a job of several.'
def isend(tensor: Tensor, dst: IntLike, group: _Group | None = None) -> _Task | Any: 'Start to send a tensor to `dst`.'
launch: Any
def load_state_dict(state_dict: Mapping[_b.str, Any], path: _b.str, process_group: _Group | None = None, coordinator_rank: IntLike = 0, unique_id: IntLike | None = None, offload: _b.bool = False, mw_name_compatibility: _b.bool = True, aoa_config: Any = None, safetensors: _b.bool = False, worker_groups: Any = None, comm_method: _b.str = 'broadcast') -> None: 'Fill these tensors in place from the folder `path`, which every worker must be able to read in full.'
def new_group(ranks: Sequence[IntLike] | None = None, backend: _b.str | None = None, timeout: Any = ..., nccl_comm_init_option: IntLike = 0, nccl_config: Any = None) -> _Group: 'A group of these ranks. Every worker must make the call, also those that are not among them.'
def recv(tensor: Tensor, src: IntLike = 0, group: _Group | None = None, sync_op: _b.bool = True) -> _Task | Any: 'Receive a tensor from `src`.'
def recv_object_list(object_list: _b.list[Any], src: IntLike | None = None, group: _Group | None = None, src_in_group: IntLike | None = None) -> None: 'Replace the items of the list with those that `send_object_list` sends.'
def reduce(tensor: Tensor, dst: IntLike, op: IntLike = 0, group: _Group | None = None, sync_op: _b.bool = True) -> _Task | Any: "Combine the workers' tensors, and leave the result in that of `dst`."
def reduce_scatter(tensor: Tensor, tensor_list: _b.list[Tensor], op: IntLike = 0, group: _Group | None = None, sync_op: _b.bool = True) -> _Task | Any: "Combine the workers' lists, and leave the n-th result with the n-th worker."
def reshard(dist_tensor: Tensor, mesh: ProcessMesh, placements: Sequence[Placement]) -> Tensor: 'The same value under other placements. Gradients pass, and a plain tensor counts as replicated.'
def save_state_dict(state_dict: Mapping[_b.str, Any], path: _b.str, process_group: _Group | None = None, coordinator_rank: IntLike = 0, unique_id: IntLike | None = None, async_save: _b.bool = False, safetensors: _b.bool = False, save_replicas: _b.bool = False) -> None: 'Write one copy of each block of these tensors into the folder `path`. Every worker must make the call. Without `unique_id`, the latest checkpoint in the folder is replaced.'
def scatter(tensor: Tensor, tensor_list: _b.list[Tensor] | None = None, src: IntLike = 0, group: _Group | None = None, sync_op: _b.bool = True) -> _Task | Any: 'Give the n-th worker the n-th tensor of the list of `src`.'
def scatter_object_list(out_object_list: _b.list[Any], in_object_list: _b.list[Any] | None = None, src: IntLike = 0, group: _Group | None = None) -> None: "Make the n-th object of `src` the only item of the n-th worker's list."
def send(tensor: Tensor, dst: IntLike = 0, group: _Group | None = None, sync_op: _b.bool = True) -> _Task | Any: 'Send a tensor to `dst`.'
def send_object_list(object_list: _b.list[Any], dst: IntLike | None = None, group: _Group | None = None, dst_in_group: IntLike | None = None) -> None: 'Send objects to the worker with the rank `dst` in the job, or `dst_in_group` in the group.'
def set_mesh(mesh: ProcessMesh) -> None: 'Choose the mesh that `get_mesh` gives.'
def shard_dataloader(dataloader: Any, meshes: ProcessMesh | Sequence[ProcessMesh], input_keys: Sequence[_b.str] | None = None, shard_dims: Sequence[_b.str | IntLike] | _b.str | IntLike | None = None, is_dataset_splitted: _b.bool = False, dense_tensor_idx: Any = None) -> Any: "A loader whose batches are split along the mesh's axis `shard_dims`, or else replicated. The loader's batch size is that of all workers, unless `is_dataset_splitted` says that it yields one worker's part."
def shard_layer(layer: _Layer, process_mesh: ProcessMesh, shard_fn: Callable[[_b.str, _Layer, ProcessMesh], None] | None = None, input_fn: Callable[[Any, ProcessMesh], Any] | None = None, output_fn: Callable[[Any, ProcessMesh], Any] | None = None) -> _Layer: 'Call `shard_fn` on each sublayer, and replicate the parameters and buffers that it leaves off the mesh. `input_fn` and `output_fn` may replace the inputs and the outputs of each call of `layer`.'
def shard_optimizer(optimizer: Any, shard_fn: Callable[[_b.str, Tensor, Tensor], Tensor] | None = None, gradient_accumulation_steps: IntLike = 1) -> Any: 'The optimizer, with each accumulator laid out as its parameter is, or by `shard_fn(name, param, accumulator)`.'
def shard_scaler(scaler: Any) -> Any: 'The GradScaler as it is: it checks gradients on a mesh as wholes, so all workers see an overflow.'
def shard_tensor(data: Any, mesh: ProcessMesh, placements: Sequence[Placement], dtype: Any = None, place: Any = None, stop_gradient: _b.bool | None = None) -> Tensor: 'A new leaf on `mesh`, from a value that every worker has. A parameter gives a parameter.'
def spawn(func: Callable[..., Any], args: Sequence[Any] = ..., nprocs: IntLike = -1, join: _b.bool = True, daemon: _b.bool = False, **options: Any) -> Any: 'Run `func(*args)` in `nprocs` workers, by default one for each GPU, or without any for each CPU. The options are `gpus`, such as "0,1", `backend` and `start_method`.'
def unshard_dtensor(dist_tensor: Tensor) -> Tensor: 'The whole value as a plain tensor on every worker, or as a new parameter for a parameter.'
def wait(tensor: Tensor, group: _Group | None = None, use_calc_stream: _b.bool = True) -> None: 'Return when the calls that were started in the group are over.'
from . import communication as communication
from . import fleet as fleet
from . import fsdp as fsdp
from . import sharding as sharding
auto_parallel: Any
checkpoint: Any
collective: Any
flex_checkpoint: Any
parallel: Any
parallel_helper: Any
