"""Places, scopes of names, and variables that outlive a run."""

from __future__ import annotations

import functools
import os
from collections.abc import Sequence
from typing import Any

import torch

from .._core import mode, names
from .._core.place import CPUPlace, CUDAPlace, accelerator
from .._ir.program import Instruction, default_main_program, default_startup_program, device_guard, name_scope
from .._ir.variable import Variable
from ..tensor import full

__all__ = ["cpu_places", "create_global_var", "cuda_places", "device_guard", "name_scope"]


def cpu_places(device_count: int | None = None) -> list[CPUPlace]:
    """That many CPU places: by default the environment's CPU_NUM, or one."""
    return [CPUPlace() for _ in range(int(os.environ.get("CPU_NUM", 1)) if device_count is None else device_count)]


def cuda_places(device_ids: int | Sequence[int] | None = None) -> list[CUDAPlace]:
    """A place for each of these GPUs: by default those in FLAGS_selected_gpus, or all."""
    if accelerator() is None:
        raise AssertionError("cuda_places needs a GPU, and torch sees none")
    if device_ids is None:
        selected = os.environ.get("FLAGS_selected_gpus")  # noqa: SIM112
        device_ids = list(map(int, selected.split(","))) if selected else range(torch.accelerator.device_count())
    return [CUDAPlace(number) for number in ([device_ids] if isinstance(device_ids, int) else device_ids)]


def create_global_var(
    shape: Sequence[int],
    value: float,
    dtype: Any,
    persistable: bool = False,
    force_cpu: bool = False,
    name: str | None = None,
) -> Any:
    """A variable of the global block that starts as `value`. A persistable one gets it from the startup program."""
    if not mode.current.static:
        return full(shape, value, dtype)
    name = name or names.generate("global_var")
    declare = functools.partial(Variable, name=name, shape=shape, dtype=dtype, persistable=persistable)
    variable = declare(default_main_program().global_block(), stop_gradient=True)
    filled = declare(default_startup_program().global_block()) if persistable else variable
    filled.block.add(Instruction("full", full, (list(shape), value, dtype), {}, [filled], role="forward"))
    return variable
