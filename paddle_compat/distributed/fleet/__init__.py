"""Data, tensor, pipeline and sharded parallelism, chosen by a strategy. Only collective mode is supported."""

from ..._alias.namespaces import resolver as _resolver
from ._fleet import Fleet, fleet
from ._roles import PaddleCloudRoleMaker, Role, UserDefinedRoleMaker, UtilBase
from ._strategy import DistributedStrategy
from ._topology import CommunicateTopology, HybridCommunicateGroup
from .data_generator import MultiSlotDataGenerator, MultiSlotStringDataGenerator
from .dataset import DatasetBase, InMemoryDataset, QueueDataset

init = fleet.init
get_hybrid_communicate_group = fleet.get_hybrid_communicate_group
distributed_model = fleet.distributed_model
distributed_optimizer = fleet.distributed_optimizer
distributed_scaler = fleet.distributed_scaler
worker_index = rank = fleet.worker_index
worker_num = nranks = world_size = fleet.worker_num
local_rank = rank_in_node = fleet.local_rank
node_num = fleet.node_num
worker_endpoints = fleet.worker_endpoints
is_first_worker = fleet.is_first_worker
is_worker = fleet.is_worker
is_server = fleet.is_server
barrier_worker = fleet.barrier_worker
init_server = run_server = init_worker = stop_worker = server_num = server_index = server_endpoints = fleet.init_server
util = fleet.util

__getattr__ = _resolver(__name__)
