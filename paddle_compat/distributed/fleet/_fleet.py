"""The `fleet` object: it joins the job, and wraps models and optimizers as the strategy says."""

from __future__ import annotations

import copy
import math
from typing import Any

from ..._core import errors, mode
from ...nn import Layer
from .._data_parallel import DataParallel
from .._environment import ParallelEnv, get_rank, get_world_size, setting
from .._groups import init_parallel_env
from .._refusals import parameter_server
from ._optimizer import HybridParallelOptimizer, agree_on_overflow
from ._roles import PaddleCloudRoleMaker, UtilBase
from ._strategy import REWRITES, DistributedStrategy
from ._topology import AXES, CommunicateTopology, HybridCommunicateGroup, ParallelMode, current
from .meta_parallel import PipelineLayer, PipelineParallel, ShardingParallel, TensorParallel, model_parallel_random_seed


def _topology_of(strategy: DistributedStrategy) -> CommunicateTopology:
    configs, order = strategy.hybrid_configs, strategy.hybrid_parallel_order
    if configs["ep_degree"] > 1 or configs["moe_sharding_degree"] > 1:
        raise errors.unimplemented("paddle_compat does not support expert parallelism.")
    degrees = {axis: max(configs[f"{axis}_degree"], 1) for axis in AXES}
    if configs["dp_degree"] < 0:
        degrees["dp"] = max(get_world_size() // math.prod(degrees.values()), 1)
    if get_world_size() == 1:  # As in Paddle, a script for several workers then runs unsplit.
        degrees = dict.fromkeys(AXES, 1)
    order = [*order, *(axis for axis in AXES if axis not in order)]
    return CommunicateTopology([AXES[axis] for axis in order], [degrees[axis] for axis in order])


class Fleet:
    """The state behind the functions of `paddle.distributed.fleet`."""

    # Packages test for these with hasattr, so they exist only after `init`.
    _hcg: HybridCommunicateGroup
    _user_defined_strategy: DistributedStrategy

    def __init__(self) -> None:
        self._role_maker: Any = None
        self.util = UtilBase()

    def init(
        self,
        role_maker: Any = None,
        is_collective: bool = False,
        strategy: DistributedStrategy | None = None,
        log_level: int | str = "INFO",
    ) -> Fleet:
        """Join the job, and lay the workers out by the degrees in `strategy.hybrid_configs`."""
        role_maker = role_maker or PaddleCloudRoleMaker(is_collective)
        if not role_maker._is_collective and setting("PADDLE_PSERVERS_IP_PORT_LIST"):
            parameter_server()
        strategy = copy.deepcopy(strategy) or DistributedStrategy()
        init_parallel_env()
        self._hcg = HybridCommunicateGroup(_topology_of(strategy))
        self._role_maker, self._user_defined_strategy = role_maker, strategy
        if self._hcg.get_model_parallel_world_size() > 1:
            seed = strategy.tensor_parallel_configs["tensor_init_seed"]
            model_parallel_random_seed(None if seed == -1 else seed)
        return self

    def get_hybrid_communicate_group(self) -> HybridCommunicateGroup:
        """This worker's coordinates and groups."""
        return current()

    def distributed_model(self, model: Layer) -> Layer:
        """`model`, wrapped for the kind of parallelism in use."""
        if get_world_size() == 1 and not isinstance(model, PipelineLayer):
            return model
        hcg, strategy = current(), self._user_defined_strategy
        if strategy.amp:
            raise errors.unimplemented("strategy.amp is not supported.", "Use paddle.amp.auto_cast and GradScaler.")
        kind = hcg.get_parallel_mode()
        if kind == ParallelMode.DATA_PARALLEL:
            unused, group = strategy.find_unused_parameters, hcg.get_data_parallel_group()
            return DataParallel(model, None, strategy.fuse_grad_size_in_MB, find_unused_parameters=unused, group=group)
        if kind in (ParallelMode.PIPELINE_PARALLEL, None):
            return PipelineParallel(model, hcg, strategy)
        return (TensorParallel if kind == ParallelMode.TENSOR_PARALLEL else ShardingParallel)(
            model, hcg, strategy=strategy
        )

    def distributed_optimizer(self, optimizer: Any, strategy: DistributedStrategy | None = None) -> Any:
        """`optimizer`, made to average, clip and shard over the workers."""
        hcg = current()
        if strategy is not None:
            self._user_defined_strategy = copy.deepcopy(strategy)
        strategy = self._user_defined_strategy
        if mode.current.static:
            if get_world_size() > 1:
                raise errors.unimplemented("Static programs run in one process only.", "Train in dynamic mode.")
            if rewrites := [name for name in REWRITES if getattr(strategy, name)]:
                raise errors.unimplemented(f"paddle_compat cannot apply these switches to a program: {rewrites}.")
        return optimizer if get_world_size() == 1 else HybridParallelOptimizer(optimizer, hcg, strategy)

    def distributed_scaler(self, scaler: Any) -> Any:
        """`scaler`, made to skip a step on all workers if the gradients overflow on one."""
        return agree_on_overflow(scaler)

    def worker_index(self) -> int:
        """This worker's rank."""
        return get_rank()

    def worker_num(self) -> int:
        """The number of workers."""
        return get_world_size()

    def local_rank(self) -> str:
        """This worker's rank on its machine. As in Paddle, it is text."""
        return setting("PADDLE_RANK_IN_NODE", "LOCAL_RANK", default="0")

    rank_in_node = local_rank

    def node_num(self) -> int:
        """The number of machines."""
        return int(setting("PADDLE_NNODES", "GROUP_WORLD_SIZE", default="1"))

    def worker_endpoints(self, to_string: bool = False) -> list[str] | str:
        """The address of each worker."""
        endpoints = ParallelEnv().trainer_endpoints
        return ",".join(endpoints) if to_string else endpoints

    def is_first_worker(self) -> bool:
        """Whether this worker's rank is 0."""
        return get_rank() == 0

    def is_worker(self) -> bool:
        """True: in collective mode every process is a worker."""
        return True

    def is_server(self) -> bool:
        """False: collective mode has no servers."""
        return False

    def barrier_worker(self) -> None:
        """Wait for all workers."""
        self.util.barrier()

    init_server = run_server = init_worker = stop_worker = staticmethod(parameter_server)


fleet = Fleet()
