"""`auto_cast`, which converts the arguments of each op."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import threading
from collections.abc import Collection, Iterator, Sequence
from typing import Any

import torch

from .._core import dtype as dtypes
from .._core import errors, mode, nested, place
from ._lists import black_list, functions_of, white_list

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

HALF_DTYPES = {"float16": torch.float16, "bfloat16": torch.bfloat16}
_CASTABLE = (torch.float32, *HALF_DTYPES.values())
# These compute nothing, or write into an argument, which a converted copy would hide.
_LEFT_ALONE = frozenset({"assign", "astype", "cast", "clone", "getitem", "setitem", "shape", "_copy_to", "_put"})
# Only the input is converted: the running statistics and the scales stay as they are.
_NORMS = frozenset({"batch_norm", "instance_norm", "layer_norm"})


class _State(threading.local):
    # The arguments of the innermost `auto_cast` block.
    options: dict[str, Any] | None = None
    # The dtype of the latest block that took effect, also after its end.
    last_dtype = "float16"


state = _State()


def takes_effect() -> bool:
    """Whether the current device is one on which Paddle mixes precisions."""
    return place.default().type != "cpu"


@dataclasses.dataclass(frozen=True)
class _Policy:
    """The hook of `@op`. A function on neither list runs in `others`, or without that in float32 if any argument is."""

    half: torch.dtype
    white: frozenset[str]
    black: frozenset[str]
    others: torch.dtype | None

    def __call__(self, name: str, values: Sequence[Any], named: dict[str, Any]) -> tuple[Sequence[Any], dict[str, Any]]:
        if name in _LEFT_ALONE or name.endswith(("_", "_like")):
            return values, named
        converted = (values[:1], {}) if name in _NORMS else (values, named)
        found = {tensor.dtype for tensor in nested.find(torch.Tensor, converted)}.intersection(_CASTABLE)
        if name in self.white or name in self.black:
            target = self.half if name in self.white else torch.float32
        else:
            target = self.others or (torch.float32 if torch.float32 in found else self.half)
        if found <= {target}:
            return values, named

        def convert(tensor: torch.Tensor) -> torch.Tensor:
            return tensor.to(target) if tensor.dtype in _CASTABLE else tensor

        if name not in _NORMS:
            return nested.replace(torch.Tensor, convert, (values, named))
        return (convert(values[0]), *values[1:]), named


@functools.cache
def _policy(
    level: str, dtype: str, use_promote: bool, more_white: frozenset[str], more_black: frozenset[str]
) -> _Policy:
    added_white, added_black = functions_of(more_white), functions_of(more_black)
    # Paddle computes a linear layer with its matmul op, so that name moves both.
    added_black |= {"linear"} if "matmul" in added_black else set()
    white = (functions_of(white_list()[dtype][level]) | added_white) - added_black
    black = (functions_of(black_list()[dtype][level]) | added_black) - white
    others = torch.float32 if level == "OD" else HALF_DTYPES[dtype] if level == "O2" and not use_promote else None
    return _Policy(HALF_DTYPES[dtype], white, black, others)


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
        elif mode.current.static:
            errors.warn("auto_cast has no effect on a static Program here: it keeps the dtypes that it was built with.")
        else:
            policy, state.last_dtype = _policy(level, dtype, use_promote, white, black), dtype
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
    target = place.default() if device is None else place.to_torch(device)
    if target.type == "cuda":
        return torch.cuda.get_device_capability(target)[0] >= 8
    return target.type != "cpu" or place.cpu_computes_bfloat16()
