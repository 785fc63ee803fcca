# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from ....distributed.fleet import init_server as _init_server

from ....distributed.fleet import CommunicateTopology as CommunicateTopology
from ....distributed.fleet import DatasetBase as DatasetBase
from ....distributed.fleet import DistributedStrategy as DistributedStrategy
from ....distributed.fleet import Fleet as Fleet
from ....distributed.fleet import HybridCommunicateGroup as HybridCommunicateGroup
from ....distributed import InMemoryDataset as InMemoryDataset
from ....distributed.fleet import MultiSlotDataGenerator as MultiSlotDataGenerator
from ....distributed.fleet import MultiSlotStringDataGenerator as MultiSlotStringDataGenerator
from ....distributed.fleet import PaddleCloudRoleMaker as PaddleCloudRoleMaker
from ....distributed import QueueDataset as QueueDataset
from ....distributed.fleet import Role as Role
from ....distributed.fleet import UserDefinedRoleMaker as UserDefinedRoleMaker
from ....distributed.fleet import UtilBase as UtilBase
barrier_worker: Any
distributed_model: Any
distributed_optimizer: Any
distributed_scaler: Any
fleet: Any
get_hybrid_communicate_group: Any
init: Any
from ....distributed.fleet import init_server as init_server
init_worker = _init_server
is_first_worker: Any
is_server: Any
is_worker: Any
local_rank: Any
node_num: Any
nranks: Any
rank: Any
rank_in_node: Any
run_server = _init_server
server_endpoints = _init_server
server_index = _init_server
server_num = _init_server
stop_worker = _init_server
util: Any
worker_endpoints: Any
worker_index: Any
worker_num: Any
world_size: Any
from . import topology as topology
distributed_strategy: Any
role_maker: Any
