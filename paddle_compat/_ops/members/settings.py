"""Paddle's process-wide flags. Most tune Paddle's own runtime, so here they are only remembered."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator, Sequence
from typing import Any

import torch

from ..._core import era, numerics
from ..._core.flags import current as in_force

__all__ = ["disable_signal_handler", "get_flags", "set_flags"]

# The flags that scripts read. Any other can be read once it has been set.
_DEFAULTS: dict[str, Any] = {
    "FLAGS_allocator_strategy": "auto_growth",
    "FLAGS_benchmark": False,
    "FLAGS_call_stack_level": 1,
    "FLAGS_check_nan_inf": False,
    "FLAGS_check_nan_inf_level": 0,
    "FLAGS_conv_workspace_size_limit": 512,
    "FLAGS_cudnn_batchnorm_spatial_persistent": False,
    "FLAGS_cudnn_deterministic": False,
    "FLAGS_cudnn_exhaustive_search": False,
    "FLAGS_eager_delete_tensor_gb": 0.0,
    "FLAGS_embedding_deterministic": 0,
    "FLAGS_enable_pir_api": True,
    "FLAGS_enable_pir_in_executor": True,
    "FLAGS_enable_pir_with_pt_in_dy2st": True,
    "FLAGS_fraction_of_gpu_memory_to_use": 0.92,
    "FLAGS_low_precision_op_list": 0,
    "FLAGS_max_inplace_grad_add": 0,
    "FLAGS_paddle_num_threads": 1,
    "FLAGS_sort_sum_gradient": False,
    "FLAGS_use_accuracy_compatible_kernel": False,
    "FLAGS_use_autotune": False,
    "FLAGS_use_layout_autotune": False,
    "FLAGS_use_cinn": False,
    "FLAGS_use_mkldnn": False,
    "FLAGS_use_onednn": False,
    "FLAGS_use_system_allocator": False,
}
# Only Paddle's GPU builds have these.
_DEFAULTS |= {
    "FLAGS_check_kernel_launch": False,
    "FLAGS_conv2d_disable_cudnn": False,
    "FLAGS_cublaslt_exhaustive_search_times": 0,
    "FLAGS_cudnn_exhaustive_search_times": -1,
    "FLAGS_enable_cublas_tensor_op_math": False,
    "FLAGS_flash_attn_version": 2,
    "FLAGS_gemm_use_half_precision_compute_type": False,
    "FLAGS_nccl_blocking_wait": False,
    "FLAGS_selected_gpus": "",
    "FLAGS_sync_nccl_allreduce": True,
    "FLAGS_use_fast_math": False,
}
_CUDNN_SETTINGS = {"FLAGS_cudnn_deterministic": "deterministic", "FLAGS_cudnn_exhaustive_search": "benchmark"}
# Those that change results, if the release has them.
_HONOURED = {
    "FLAGS_use_stride_kernel": era.HAS_STRIDES,
    "FLAGS_set_to_1d": era.HAS_SET_TO_1D_FLAG and not era.SCALARS_HAVE_ONE_AXIS,
    "FLAGS_retain_grad_for_all_tensor": era.HAS_RETAIN_GRAD_FLAG,
}
_DEFAULTS |= {f"FLAGS_{name}": value for name, value in vars(in_force).items()}

_values: dict[str, Any] = {}


def _typed(name: str, value: Any) -> Any:
    """The value in the flag's own type. The environment gives text."""
    kind = type(_DEFAULTS.get(name, value))
    return value.lower() in ("1", "t", "true", "y", "yes") if kind is bool and isinstance(value, str) else kind(value)


def set_flags(flags: dict[str, Any]) -> None:
    """Set flags by name."""
    if not isinstance(flags, dict):
        raise TypeError(f"flags must be a dict, but received {type(flags).__name__}")
    for name, given in flags.items():
        if not str(name).startswith("FLAGS_"):
            raise ValueError(f"Flag {name} cannot be set: the name of a flag starts with FLAGS_.")
        value = _values[name] = _typed(name, given)
        if name in _CUDNN_SETTINGS:
            setattr(torch.backends.cudnn, _CUDNN_SETTINGS[name], value)
        if _HONOURED.get(name):
            setattr(in_force, name.removeprefix("FLAGS_"), value)
    if {"FLAGS_check_nan_inf", "FLAGS_check_nan_inf_level"} & flags.keys():
        is_on, level = get_flags(["FLAGS_check_nan_inf", "FLAGS_check_nan_inf_level"]).values()
        numerics.set_watcher("flag", numerics.Checker(numerics.DebugMode(min(level, 3))) if is_on else None)


def get_flags(flags: str | Sequence[str]) -> dict[str, Any]:
    """The value of one flag, or of several, by name."""
    if not isinstance(flags, (str, list, tuple)):
        raise TypeError(f"flags must be a name or a list of names, but received {type(flags).__name__}")
    names, known = [flags] if isinstance(flags, str) else flags, {**_DEFAULTS, **_values}
    if unknown := [name for name in names if name not in known]:
        raise ValueError(f"Flag {unknown[0]} cannot be read: it is unknown, and has not been set.")
    return {name: known[name] for name in names}


@contextlib.contextmanager
def flag_guard(name: str, value: Any) -> Iterator[None]:
    """Set a flag inside the block."""
    previous, _values[name] = _values.get(name), value
    try:
        yield
    finally:
        del _values[name]
        _values.update({} if previous is None else {name: previous})


def saves_pir() -> bool:
    """Whether models are saved as PIR, as Paddle 3 does unless a flag says otherwise."""
    name = "FLAGS_enable_pir_api"
    return era.SAVES_PIR and _values.get(name, _typed(name, os.environ.get(name) or True))


def disable_signal_handler() -> None:
    """Stop handling crash signals. There is nothing to undo: paddle_compat installs no handler."""


set_flags({name: os.environ[name] for name in _DEFAULTS if os.environ.get(name)})
