# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Iterable, Sequence
from ..._types import IntLike
from ... import Tensor
from ...distributed.communication.stream import Group as _Group
from ...nn import Layer as _Layer

class CommunicateTopology:
    'Ranks laid out on named axes, of which the last varies fastest.'
    def __init__(self, hybrid_group_names: Sequence[_b.str] = ..., dims: Sequence[IntLike] = ...) -> None: ...
    coordinate: Any
    def get_axis_list(self, axis_name: _b.str, index: IntLike) -> _b.list[_b.int]: 'The ranks that have this coordinate on an axis.'
    def get_comm_list(self, axis_name: _b.str) -> _b.list[_b.list[_b.int]]: 'The sets of ranks that differ on this axis only.'
    def get_coord(self, rank: IntLike) -> Any: 'The coordinates of a rank.'
    def get_dim(self, axis_name: _b.str) -> _b.int: 'The length of an axis.'
    def get_dim_size(self, axis_name: _b.str) -> _b.int: 'The length of an axis.'
    def get_fused_ranks(self, fused_axis: Sequence[_b.str]) -> _b.list[_b.list[_b.int]]: 'The sets of ranks that differ on these axes only.'
    def get_hybrid_group_names(self) -> _b.list[_b.str]: 'The names of the axes.'
    def get_rank(self, **args: IntLike) -> _b.int: 'The rank at these coordinates.'
    def get_rank_from_stage(self, global_rank: IntLike, **kwargs: IntLike) -> _b.int: 'The rank that differs from `global_rank` in the given coordinates.'
    def world_size(self) -> _b.int: 'The number of ranks.'
class DatasetBase:
    'Files, the shell command that makes slots of each, and the variables that the slots fill.'
    def __init__(self) -> None: ...
    filelist: Any
    def init(self, batch_size: IntLike = 1, thread_num: IntLike = 1, use_var: Sequence[Tensor] = ..., pipe_command: _b.str = 'cat', **settings: Any) -> None: 'Choose the batch size, the variables in the order of their slots, and the command.'
    def set_filelist(self, filelist: Sequence[_b.str]) -> None: 'Choose the files, which are read in this order.'
    thread_num: Any
    def update_settings(self, **kwargs: Any) -> None: 'Change some of the settings of `init`.'
class DistributedStrategy:
    'How a job is spread over its workers. Assigning a dict to a `*_configs` changes only the keys that it has.'
    def __init__(self) -> None: ...
    amp: Any
    find_unused_parameters: Any
    fuse_grad_size_in_MB: Any
    hybrid_configs: Any
    hybrid_parallel_order: Any
    pipeline_configs: Any
    tensor_parallel_configs: Any
class Fleet:
    'The state behind the functions of `paddle.distributed.fleet`.'
    def __init__(self) -> None: ...
    def barrier_worker(self) -> None: 'Wait for all workers.'
    def distributed_model(self, model: _Layer) -> _Layer: '`model`, wrapped for the kind of parallelism in use.'
    def distributed_optimizer(self, optimizer: Any, strategy: DistributedStrategy | None = None) -> Any: '`optimizer`, made to average, clip and shard over the workers.'
    def distributed_scaler(self, scaler: Any) -> Any: '`scaler`, made to skip a step on all workers if the gradients overflow on one.'
    def get_hybrid_communicate_group(self) -> HybridCommunicateGroup: "This worker's coordinates and groups."
    def init(self, role_maker: Any = None, is_collective: _b.bool = False, strategy: DistributedStrategy | None = None, log_level: IntLike | _b.str = 'INFO') -> Fleet: 'Join the job, and lay the workers out by the degrees in `strategy.hybrid_configs`.'
    @staticmethod
    def init_server(*args: Any, **kwargs: Any) -> Any: 'Refuse parameter-server mode.'
    @staticmethod
    def init_worker(*args: Any, **kwargs: Any) -> Any: 'Refuse parameter-server mode.'
    def is_first_worker(self) -> _b.bool: "Whether this worker's rank is 0."
    def is_server(self) -> _b.bool: 'False: collective mode has no servers.'
    def is_worker(self) -> _b.bool: 'True: in collective mode every process is a worker.'
    def local_rank(self) -> _b.str: "This worker's rank on its machine. As in Paddle, it is text."
    def node_num(self) -> _b.int: 'The number of machines.'
    def rank_in_node(self) -> _b.str: "This worker's rank on its machine. As in Paddle, it is text."
    @staticmethod
    def run_server(*args: Any, **kwargs: Any) -> Any: 'Refuse parameter-server mode.'
    @staticmethod
    def stop_worker(*args: Any, **kwargs: Any) -> Any: 'Refuse parameter-server mode.'
    util: Any
    def worker_endpoints(self, to_string: _b.bool = False) -> Any: 'The address of each worker.'
    def worker_index(self) -> _b.int: "This worker's rank."
    def worker_num(self) -> _b.int: 'The number of workers.'
class HybridCommunicateGroup:
    "This worker's coordinates in a topology, and its group along each axis."
    def __init__(self, topology: CommunicateTopology, hybrid_configs: Any = None) -> None: ...
    def get_check_parallel_group(self, sharding: _b.bool = False) -> _Group: 'The workers that hold one copy of the model and its optimizer between them, or one shard of it.'
    def get_data_parallel_group(self) -> _Group: 'The workers that differ from this one on this axis only.'
    def get_data_parallel_group_src_rank(self) -> _b.int: "The first rank of the axis's group."
    def get_data_parallel_rank(self) -> _b.int: "This worker's coordinate on the axis."
    def get_data_parallel_world_size(self) -> _b.int: 'The length of the axis.'
    def get_dp_sep_parallel_group(self) -> _Group: 'The workers that differ from this one on this axis only.'
    def get_global_rank(self) -> _b.int: "This worker's rank in the job."
    def get_model_parallel_group(self) -> _Group: 'The workers that differ from this one on this axis only.'
    def get_model_parallel_group_src_rank(self) -> _b.int: "The first rank of the axis's group."
    def get_model_parallel_rank(self) -> _b.int: "This worker's coordinate on the axis."
    def get_model_parallel_world_size(self) -> _b.int: 'The length of the axis.'
    def get_parallel_mode(self) -> _b.int | Any: 'The most demanding kind of parallelism in use, or None with one worker.'
    def get_pipe_parallel_group(self) -> _Group: 'The workers that differ from this one on this axis only.'
    def get_pipe_parallel_world_size(self) -> _b.int: 'The length of the axis.'
    def get_pp_mp_parallel_group(self) -> _Group: 'The workers that hold one copy of the model between them.'
    def get_rank_from_stage(self, stage_id: IntLike, **kwargs: IntLike) -> _b.int: "The rank that has this worker's place in another stage of the pipeline."
    def get_sep_parallel_group(self) -> _Group: 'The workers that differ from this one on this axis only.'
    def get_sep_parallel_group_src_rank(self) -> _b.int: "The first rank of the axis's group."
    def get_sep_parallel_rank(self) -> _b.int: "This worker's coordinate on the axis."
    def get_sep_parallel_world_size(self) -> _b.int: 'The length of the axis.'
    def get_sharding_parallel_group(self) -> _Group: 'The workers that differ from this one on this axis only.'
    def get_sharding_parallel_group_src_rank(self) -> _b.int: "The first rank of the axis's group."
    def get_sharding_parallel_rank(self) -> _b.int: "This worker's coordinate on the axis."
    def get_sharding_parallel_world_size(self) -> _b.int: 'The length of the axis.'
    def get_stage_id(self) -> _b.int: "This worker's coordinate on the axis."
    global_rank: Any
    is_first_stage: Any
    is_last_stage: Any
    nranks: Any
    stage_id: Any
    def topology(self) -> CommunicateTopology: 'The grid.'
from ...distributed import InMemoryDataset as InMemoryDataset
class MultiSlotDataGenerator(MultiSlotStringDataGenerator):
    'For samples of ints and floats. Every sample must have the slots of the first, and none may be empty.'
class MultiSlotStringDataGenerator:
    'For samples whose numbers are already text.'
    batch_size_: Any
    def generate_batch(self, samples: _b.list[Any]) -> Callable[[], Iterable[Any]]: 'A function that yields these samples, after any work on them together.'
    def generate_sample(self, line: _b.str | None) -> Callable[[], Iterable[Any | Any]]: "A function that yields the line's samples, each a list of (name, numbers)."
    def run_from_memory(self) -> None: 'Write the slots of `generate_sample(None)` to standard output.'
    def run_from_stdin(self) -> None: 'Write the slots for each line of standard input to standard output.'
    def set_batch(self, batch_size: IntLike) -> None: 'Choose how many samples `generate_batch` gets at once.'
class PaddleCloudRoleMaker:
    "Takes each process's place from the launcher's variables."
    def __init__(self, is_collective: _b.bool = False, **kwargs: Any) -> None: ...
from ...distributed import QueueDataset as QueueDataset
class Role:
    'What a process does in parameter-server mode.'
    ALL: Any
    COORDINATOR: Any
    HETER_WORKER: Any
    SERVER: Any
    WORKER: Any
class UserDefinedRoleMaker(PaddleCloudRoleMaker):
    'Names the servers of parameter-server mode, which is refused.'
    def __init__(self, is_collective: _b.bool = False, init_gloo: _b.bool = False, **kwargs: Any) -> None: ...
class UtilBase:
    'Small exchanges of Python values between the workers.'
    def all_gather(self, input: Any, comm_world: _b.str = 'worker') -> _b.list[Any]: 'The value of each worker.'
    def all_reduce(self, input: Any, mode: _b.str = 'sum', comm_world: _b.str = 'worker') -> Any: 'The "sum", "min" or "max" of the workers\' arrays.'
    def barrier(self, comm_world: _b.str = 'worker') -> None: 'Wait for all workers.'
    def get_file_shard(self, files: _b.list[_b.str]) -> _b.list[_b.str]: "This worker's run of the files. The first workers take one more if they do not divide."
    def print_on_rank(self, message: _b.str, rank_id: IntLike) -> None: 'Print on one worker only.'
barrier_worker: Any
distributed_model: Any
distributed_optimizer: Any
distributed_scaler: Any
fleet: Any
get_hybrid_communicate_group: Any
init: Any
def init_server(*args: Any, **kwargs: Any) -> Any: 'Refuse parameter-server mode.'
init_worker = init_server
is_first_worker: Any
is_server: Any
is_worker: Any
local_rank: Any
node_num: Any
nranks: Any
rank: Any
rank_in_node: Any
run_server = init_server
server_endpoints = init_server
server_index = init_server
server_num = init_server
stop_worker = init_server
util: Any
worker_endpoints: Any
worker_index: Any
worker_num: Any
world_size: Any
from . import base as base
from . import utils as utils
data_generator: Any
dataset: Any
launch: Any
layers: Any
meta_optimizers: Any
meta_parallel: Any
model: Any
recompute: Any
