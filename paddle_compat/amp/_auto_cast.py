"""`auto_cast`, which converts the arguments of each op."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Collection, Iterator
from typing import Any

import torch

from .._core import dtype as dtypes
from .._core import errors, mode, place
from ..device._features import computes_bfloat16
from . import _policy
from ._policy import HALF_DTYPES

__all__ = [
    "amp_guard",
    "amp_state",
    "auto_cast",
    "autocast",
    "get_autocast_cpu_dtype",
    "get_autocast_dtype",
    "get_autocast_gpu_dtype",
    "is_autocast_enabled",
    "is_bfloat16_supported",
    "is_float16_supported",
]


class _State(threading.local):
    # The arguments of the innermost `auto_cast` block.
    options: dict[str, Any] | None = None
    # The dtype of the latest block that took effect, also after its end.
    last_dtype = "float16"


state = _State()


def takes_effect() -> bool:
    """Whether the current device is one on which Paddle mixes precisions."""
    return place.default().type != "cpu"


def _is_fast(dtype: str) -> bool:
    device = place.default()
    if device.type != "cuda" or torch.version.hip is not None:
        return True
    return torch.cuda.get_device_capability(device)[0] >= (7 if dtype == "float16" else 8)


@contextlib.contextmanager
def auto_cast(
    enable: bool = True,
    custom_white_list: Collection[str] | None = None,
    custom_black_list: Collection[str] | None = None,
    level: str = "O1",
    dtype: Any = "float16",
    use_promote: bool = True,
) -> Iterator[None]:
    """Run the white list's ops in half precision and the black list's in float32.

    Other ops follow their widest argument. At level OD they run in float32, and at O2 without `use_promote` in half.
    """
    level, dtype = level.upper(), dtype.lower() if isinstance(dtype, str) else dtypes.name_of(dtypes.to_torch(dtype))
    white, black = frozenset(custom_white_list or ()), frozenset(custom_black_list or ())
    if level not in ("O0", "OD", "O1", "O2"):
        raise ValueError(f"level should be O0, OD, O1 or O2, but is {level}.")
    if enable and dtype not in HALF_DTYPES:
        raise ValueError(f"dtype should be 'float16' or 'bfloat16', but is {dtype!r}.")
    if white & black:
        raise ValueError(f"Custom white list overlap custom black list: {sorted(white & black)}")
    policy = None
    if enable and level != "O0":
        if not takes_effect():
            errors.warn("auto_cast has no effect on a CPU, as in Paddle.")
        elif not _is_fast(dtype):
            errors.warn(f"auto_cast has no effect on a GPU that has no hardware for {dtype}, as in Paddle.")
        else:
            policy, state.last_dtype = _policy.policy(level, dtype, use_promote, white, black), dtype
    before = mode.current.cast, state.options
    mode.current.cast = policy
    state.options = {
        "enable": enable,
        "custom_white_list": custom_white_list,
        "custom_black_list": custom_black_list,
        "level": level,
        "dtype": dtype,
        "use_promote": use_promote,
    }
    try:
        yield
    finally:
        mode.current.cast, state.options = before


amp_guard = auto_cast


def autocast(
    device_type: str | None, dtype: Any = "float16", enabled: bool = True, cache_enabled: bool = True
) -> contextlib.AbstractContextManager[None]:
    """`auto_cast` at level O1, in torch's spelling. The current device counts, not `device_type`."""
    return auto_cast(enabled, dtype="float16" if dtype is None else dtype)


def amp_state() -> dict[str, Any] | None:
    """The arguments of the innermost `auto_cast` block, or None."""
    return state.options


def is_autocast_enabled(device_type: str | None = None) -> bool:
    """Whether ops are being converted."""
    return mode.current.cast is not None


def get_autocast_dtype(device_type: str | None = None) -> str:
    """The half-precision dtype that is in use, or else float16."""
    return state.options["dtype"] if state.options and is_autocast_enabled() else "float16"


get_autocast_cpu_dtype = get_autocast_gpu_dtype = get_autocast_dtype


def is_float16_supported(device: Any = None) -> bool:
    """Whether mixed precision with float16 takes effect on the device, by default the current one."""
    return (place.default() if device is None else place.to_torch(device)).type != "cpu"


def is_bfloat16_supported(device: Any = None) -> bool:
    """Whether the device, by default the current one, computes in bfloat16 natively."""
    return computes_bfloat16(place.default() if device is None else place.to_torch(device))
