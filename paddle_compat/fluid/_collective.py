"""Paddle 1's collective `fleet`. Its jobs are static programs, which run here in one process only."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .. import static
from .._core import errors
from ..distributed import get_world_size
from ..distributed.fleet import Fleet, PaddleCloudRoleMaker, Role, UserDefinedRoleMaker
from ..utils._refusal import refusing_class
from . import io

__all__ = [
    "Collective", "CollectiveOptimizer", "DistributedStrategy", "GeneralRoleMaker", "PaddleCloudRoleMaker", "Role",
    "UserDefinedCollectiveRoleMaker", "UserDefinedRoleMaker", "fleet",
]  # fmt: skip

GeneralRoleMaker = refusing_class("GeneralRoleMaker", "it is for parameter servers", "Use PaddleCloudRoleMaker.")


def _refuse_several(workers: int) -> None:
    if workers > 1:
        raise errors.unimplemented("Static programs run in one process only.", "Start the script without a launcher.")


class UserDefinedCollectiveRoleMaker(PaddleCloudRoleMaker):
    """Names the workers of a job, of which there can be one."""

    def __init__(self, current_id: int = 0, worker_endpoints: Sequence[str] | None = None) -> None:
        _refuse_several(len(worker_endpoints or ()))
        super().__init__(is_collective=True)


class DistributedStrategy(static.BuildStrategy):
    """Settings for the exchange between workers, and for trading time against memory."""

    use_amp = use_local_sgd = use_dist_fc = forward_recompute = False
    nccl_comm_num, mode = 1, "nccl2"

    def __init__(self) -> None:
        self.exec_strategy = static.ExecutionStrategy()
        self.recompute_checkpoints: list[Any] = []


class CollectiveOptimizer:
    """An optimizer that tells `fleet` which programs to run."""

    def __init__(self, optimizer: Any, strategy: DistributedStrategy | None = None) -> None:
        self._optimizer = static.amp.decorate(optimizer) if strategy and strategy.use_amp else optimizer
        self.backward, self.apply_gradients = self._optimizer.backward, self._optimizer.apply_gradients

    def minimize(
        self, loss: Any, startup_program: Any = None, parameter_list: Any = None, no_grad_set: Any = None
    ) -> Any:
        """Add the gradients and the update."""
        result = self._optimizer.minimize(loss, startup_program, parameter_list, no_grad_set)
        fleet.startup_program = startup_program or static.default_startup_program()
        fleet._origin_program = loss.block.program.clone()
        fleet.main_program = static.CompiledProgram(loss.block.program)
        return result


class Collective(Fleet):
    """The state of a job."""

    startup_program: Any = None
    main_program: Any = None
    _origin_program: Any = None

    def init(self, role_maker: Any = None) -> None:  # type: ignore[override]
        """Begin a job of one worker."""
        _refuse_several(get_world_size())
        self._role_maker = role_maker

    def distributed_optimizer(self, optimizer: Any, strategy: Any = None) -> CollectiveOptimizer:
        """`optimizer`, made to set `main_program` and `startup_program`."""
        return CollectiveOptimizer(optimizer, strategy)

    def split_files(self, files: list[str]) -> list[str]:
        """This worker's share of the files."""
        return self.util.get_file_shard(files)

    def save_inference_model(
        self,
        executor: Any,
        dirname: str,
        feeded_var_names: Any = None,
        target_vars: Any = None,
        main_program: Any = None,
        export_for_deployment: bool = True,
    ) -> None:
        """`fluid.io.save_inference_model`, by default of the program that was trained."""
        program = main_program or self._origin_program
        io.save_inference_model(
            dirname, feeded_var_names, target_vars, executor, program, export_for_deployment=export_for_deployment
        )

    def save_persistables(self, executor: Any, dirname: str, main_program: Any = None, filename: Any = None) -> None:
        """`fluid.io.save_persistables`, by default of the program that was trained."""
        io.save_persistables(executor, dirname, main_program or self._origin_program, filename)

    def init_worker(self) -> None:  # type: ignore[override]
        """Has no effect in collective mode."""

    stop_worker = init_worker  # type: ignore[assignment]


fleet = Collective()
