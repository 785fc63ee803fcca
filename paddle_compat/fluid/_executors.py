"""Executors for scripts that spread each step over several places."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .. import static
from .._core import arrays, errors, nested
from .._core.place import CPUPlace, CUDAPlace

__all__ = ["Executor", "ParallelExecutor", "memory_optimize", "release_memory"]


class Executor(static.Executor):
    """Runs Programs. A list of feeds has one for each place."""

    def run(  # type: ignore[override]
        self,
        program: Any = None,
        feed: Mapping[str, Any] | Sequence[Mapping[str, Any]] | None = None,
        fetch_list: Any = None,
        feed_var_name: str = "feed",
        fetch_var_name: str = "fetch",
        scope: static.Scope | None = None,
        return_numpy: bool = True,
        use_program_cache: bool = False,
        return_merged: bool = True,
        use_prune: bool = False,
    ) -> list[Any]:
        """Run a program once on the fed values, and return those of `fetch_list`."""
        options: Any = {"return_numpy": return_numpy, "use_prune": use_prune, "return_merged": return_merged}
        return nested.replace(
            np.ndarray, arrays.as_number, super().run(program, feed, fetch_list, scope=scope, **options)
        )


class ParallelExecutor:
    """Runs one program, with each batch split over all places of one kind."""

    def __init__(
        self,
        use_cuda: bool,
        loss_name: str | None = None,
        main_program: static.Program | None = None,
        share_vars_from: ParallelExecutor | None = None,
        exec_strategy: Any = None,
        build_strategy: Any = None,
        num_trainers: int = 1,
        trainer_id: int = 0,
        scope: static.Scope | None = None,
    ) -> None:
        if num_trainers != 1:
            raise errors.unimplemented(f"ParallelExecutor runs one trainer here, not {num_trainers}.")
        self._exe = Executor(CUDAPlace(0) if use_cuda else CPUPlace())
        self._program = static.CompiledProgram(main_program or static.default_main_program(), build_strategy)
        self.device_count = self._program.with_data_parallel()._place_count(self._exe.place)
        self._scope: static.Scope = share_vars_from._scope if share_vars_from else scope or static.global_scope()

    def run(self, fetch_list: Any, feed: Any = None, feed_dict: Any = None, return_numpy: bool = True) -> list[Any]:
        """Run the program once. `feed_dict` is an older name for `feed`."""
        return self._exe.run(self._program, feed or feed_dict, fetch_list, scope=self._scope, return_numpy=return_numpy)

    def drop_local_exe_scopes(self) -> None:
        """Free temporary values. Here each is freed after its last use."""


def memory_optimize(
    input_program: static.Program,
    skip_opt_set: Any = None,
    print_log: bool = False,
    level: int = 0,
    skip_grads: bool = True,
) -> None:
    """Has no effect, as in Paddle 1.8: each value is freed after its last use anyway."""


def release_memory(input_program: static.Program, skip_opt_set: Any = None) -> None:
    """Has no effect, as in Paddle 1.8: each value is freed after its last use anyway."""
