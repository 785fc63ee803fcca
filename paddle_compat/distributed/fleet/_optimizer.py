"""Optimizers, clipping and loss scaling for a model that is spread over workers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import torch
import torch.distributed as c10d

from ..._core import errors, place
from ..._core.tensor import wrap
from ..._core.torch_private import foreach
from ...nn.clip import ClipGradBase, ClipGradByGlobalNorm, Pairs
from ...optimizer._hooks import pairs_of, with_params
from .._groups import Group, is_initialized
from .._replicas import sum_gradients
from ..communication import ReduceOp, stream
from ._topology import HybridCommunicateGroup, ParallelMode


class OptimizerWrapper:
    """Stands for `_inner_opt` in everything that it does not define itself."""

    def __init__(self, optimizer: Any) -> None:
        self._inner_opt = optimizer

    def __getattr__(self, name: str) -> Any:
        if name == "_inner_opt":
            raise AttributeError(name)
        return getattr(self._inner_opt, name)

    def step(self) -> None:
        """Update the parameters."""
        self._inner_opt.step()

    def minimize(self, loss: Any, startup_program: Any = None, parameters: Any = None, no_grad_set: Any = None) -> Any:
        """`step`, for the gradients that `loss.backward()` has left."""
        if parameters is not None:
            raise errors.unimplemented("A distributed optimizer updates all its parameters, not a selection.")
        self.step()
        return [], self._inner_opt.backward(loss)


def innermost(optimizer: Any) -> Any:
    """The optimizer inside all wrappers."""
    return innermost(optimizer._inner_opt) if isinstance(optimizer, OptimizerWrapper) else optimizer


def parameter_of(key: str, names: Iterable[str]) -> str:
    """Which of the parameters' names an entry of an optimizer's state is for, or ""."""
    return max((name for name in names if f"{key}_".startswith(f"{name}_")), key=len, default="")


def replace_clips(optimizer: Any, change: Callable[[Any], Any]) -> None:
    """Apply `change` to the clipping rule of the optimizer, and to those of its groups."""
    optimizer = innermost(optimizer)
    optimizer._grad_clip = change(optimizer._grad_clip)
    for group in optimizer._param_groups if optimizer._has_groups() else ():
        group["grad_clip"] = change(group["grad_clip"])


class ShardedGlobalNormClip(ClipGradBase):
    """Clips by the norm of the gradients that a group holds between them. `counts` picks one copy of each."""

    def __init__(self, clip: ClipGradByGlobalNorm, group: Group, counts: Callable[[Any], bool]) -> None:
        self._clip, self._group, self._counts = clip, group, counts

    @property
    def clip_norm(self) -> float:
        """The largest norm that is left as it is."""
        return self._clip.clip_norm

    def _dygraph_clip(self, params_grads: Sequence[tuple[Any, Any]]) -> Pairs:
        pairs = [(param, grad) for param, grad in params_grads if grad is not None]
        clipped = [(param, grad._t) for param, grad in pairs if getattr(param, "need_clip", True)]
        squares = torch.zeros((), dtype=torch.float64, device=place.default())
        if counted := [value for param, value in clipped if self._counts(param)]:
            dtype = torch.float64 if any(value.dtype is torch.float64 for value in counted) else torch.float32
            squares += torch.stack(foreach.norm(counted, 2, dtype=dtype)).square().sum()
        c10d.all_reduce(squares, group=self._group.process_group)
        if clipped:
            foreach.mul_([value for _, value in clipped], self.clip_norm / squares.sqrt().clamp(min=self.clip_norm))
        return pairs


class HybridParallelClipGrad(ShardedGlobalNormClip):
    """Clipping by the global norm under tensor and pipeline parallelism."""

    def __init__(self, clip: ClipGradByGlobalNorm, hcg: HybridCommunicateGroup, *hints: Any) -> None:
        def counts(param: Any) -> bool:
            is_own = getattr(param, "is_distributed", False) or hcg.get_model_parallel_rank() == 0
            return is_own and getattr(param, "is_firstly_shared", True)

        super().__init__(clip, hcg.get_pp_mp_parallel_group(), counts)


class ShardedOptimizer(OptimizerWrapper):
    """Each parameter is updated by one worker of the group, which alone holds its state and sends the new value."""

    def __init__(self, optimizer: Any, group: Group) -> None:
        super().__init__(optimizer)
        self._group, inner = group, innermost(optimizer)
        self._rank2params: dict[int, list[Any]] = {rank: [] for rank in range(group.nranks)}
        self._param2rank: dict[str, int] = {}
        loads = [0] * group.nranks
        for param in sorted(inner._parameters(), key=lambda param: -param._t.numel()):
            owner = self._param2rank[param.name] = loads.index(min(loads))
            self._rank2params[owner].append(param)
            loads[owner] += param._t.numel()
        update_all = inner._create_optimization_pass

        # This comes after clipping, which thus sees every gradient that the worker has.
        def update_own(params_grads: Any, *args: Any, **kwargs: Any) -> Any:
            own = [pair for pair in pairs_of(params_grads) if self._param2rank[pair[0].name] == group.rank]
            return update_all(with_params(params_grads, own), *args, **kwargs)

        inner._create_optimization_pass = update_own
        self._drop_state_of_others()

    def _drop_state_of_others(self) -> None:
        """A loaded state may be that of all workers. Kept here, the others' part would be saved again, stale."""
        inner, rank = innermost(self), self._group.rank
        for table in (inner._accumulators_holder, inner._master_weights):
            for key in list(table):
                if self._param2rank.get(parameter_of(key, self._param2rank), rank) != rank:
                    del table[key]

    def set_state_dict(self, state_dict: Any) -> None:
        """Continue from this worker's state, or from that of all workers."""
        self._inner_opt.set_state_dict(state_dict)
        self._drop_state_of_others()

    def step(self) -> None:
        """Update this worker's parameters, and exchange the new values."""
        super().step()
        for owner, params in self._rank2params.items():
            for param in params:
                if not param.stop_gradient:
                    stream.broadcast(param, self._group.ranks[owner], self._group)


class DygraphShardingOptimizer(ShardedOptimizer):
    """Spreads the optimizer's state over the sharding axis."""

    def __init__(self, optimizer: Any, hcg: HybridCommunicateGroup) -> None:
        super().__init__(optimizer, hcg.get_sharding_parallel_group())

    def reduce_gradients(self, parameter_list: Sequence[Any], hcg: HybridCommunicateGroup) -> None:
        """Average the gradients over the sharding axis."""
        sum_gradients(parameter_list, self._group, self._group.nranks)


class HybridParallelOptimizer(OptimizerWrapper):
    """Averages the gradients over the copies of the model, and clips by the norm over all parts of one copy."""

    def __init__(self, optimizer: Any, hcg: HybridCommunicateGroup, strategy: Any) -> None:
        self._sharding_enable = hcg.get_sharding_parallel_world_size() > 1
        super().__init__(DygraphShardingOptimizer(optimizer, hcg) if self._sharding_enable else optimizer)
        self._hcg, self._strategy = hcg, strategy
        # In pure data parallelism, DataParallel has done it.
        self._dp_enable = hcg.get_parallel_mode() != ParallelMode.DATA_PARALLEL and hcg._dp_degree > 1
        if hcg.get_pp_mp_parallel_group().is_member():
            replace_clips(self, lambda c: HybridParallelClipGrad(c, hcg) if isinstance(c, ClipGradByGlobalNorm) else c)

    def step(self) -> None:
        """Average the gradients, then update the parameters."""
        params = innermost(self)._parameters()
        if self._sharding_enable:
            self._inner_opt.reduce_gradients(params, self._hcg)
        if self._dp_enable:
            sum_gradients(params, self._hcg.get_data_parallel_group(), self._hcg._dp_degree)
        super().step()


def agree_on_overflow(scaler: Any) -> Any:
    """Make a GradScaler see an overflow on any worker, since each looks at other gradients."""
    unscale = scaler._unscale

    def unscale_together(optimizer: Any) -> None:
        unscale(optimizer)
        if scaler._enable and is_initialized():
            found = wrap(scaler._found_inf._t.int())
            stream.all_reduce(found, ReduceOp.MAX)
            scaler._found_inf._t = found._t.bool()

    scaler._unscale = unscale_together
    return scaler
