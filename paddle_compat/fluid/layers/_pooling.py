"""Pooling."""

from __future__ import annotations

from typing import Any

from ..._optypes import evaluate
from ..._optypes.kernels.spatial import mean_of_whole_windows
from ...nn import functional as F
from ._adapter import adapter

__all__ = ["adaptive_pool2d", "adaptive_pool3d", "pool2d", "pool3d"]


def _is_max(pool_type: str) -> bool:
    if pool_type not in ("max", "avg"):
        raise ValueError(f"pool_type must be 'max' or 'avg', but received {pool_type!r}")
    return pool_type == "max"


def _pool(
    rank: int,
    x: Any,
    size: Any,
    pool_type: str,
    stride: Any,
    padding: Any,
    is_global: bool,
    ceil_mode: bool,
    exclusive: bool,
    data_format: str,
) -> Any:
    is_max = _is_max(pool_type)
    if is_global:
        if not is_max:
            return (F.adaptive_avg_pool2d if rank == 2 else F.adaptive_avg_pool3d)(x, 1, data_format)
        largest = F.adaptive_max_pool2d if rank == 2 else F.adaptive_max_pool3d
        return largest(x, 1) if data_format[1] == "C" else largest(x.moveaxis(-1, 1), 1).moveaxis(1, -1)
    if size == -1:
        raise ValueError("Pooling needs a pool_size, or global_pooling=True.")
    if is_max:
        return (F.max_pool2d if rank == 2 else F.max_pool3d)(x, size, stride, padding, False, ceil_mode, data_format)
    if not exclusive:
        return evaluate(mean_of_whole_windows(x, size, stride, padding, ceil_mode, data_format))
    average = F.avg_pool2d if rank == 2 else F.avg_pool3d
    return average(x, size, stride, padding, ceil_mode, exclusive, None, data_format)


@adapter
def pool2d(
    input: Any,
    pool_size: Any = -1,
    pool_type: str = "max",
    pool_stride: Any = 1,
    pool_padding: Any = 0,
    global_pooling: bool = False,
    use_cudnn: bool = True,
    ceil_mode: bool = False,
    name: str | None = None,
    exclusive: bool = True,
    data_format: str = "NCHW",
) -> Any:
    """The maximum or mean of each window of an image, or with `global_pooling` of all of it. The stride starts at 1."""
    options = global_pooling, ceil_mode, exclusive, data_format
    return _pool(2, input, pool_size, pool_type, pool_stride, pool_padding, *options)


@adapter
def pool3d(
    input: Any,
    pool_size: Any = -1,
    pool_type: str = "max",
    pool_stride: Any = 1,
    pool_padding: Any = 0,
    global_pooling: bool = False,
    use_cudnn: bool = True,
    ceil_mode: bool = False,
    name: str | None = None,
    exclusive: bool = True,
    data_format: str = "NCDHW",
) -> Any:
    """`pool2d` for volumes."""
    options = global_pooling, ceil_mode, exclusive, data_format
    return _pool(3, input, pool_size, pool_type, pool_stride, pool_padding, *options)


def _adaptive(rank: int, x: Any, size: Any, pool_type: str, require_index: bool) -> Any:
    if not _is_max(pool_type):
        if require_index:
            raise ValueError("Only max pooling has an index to return.")
        return (F.adaptive_avg_pool2d if rank == 2 else F.adaptive_avg_pool3d)(x, size)
    return (F.adaptive_max_pool2d if rank == 2 else F.adaptive_max_pool3d)(x, size, require_index)


@adapter
def adaptive_pool2d(
    input: Any, pool_size: Any, pool_type: str = "max", require_index: bool = False, name: str | None = None
) -> Any:
    """Pool an image down to `pool_size`. `require_index` adds where each maximum was."""
    return _adaptive(2, input, pool_size, pool_type, require_index)


@adapter
def adaptive_pool3d(
    input: Any, pool_size: Any, pool_type: str = "max", require_index: bool = False, name: str | None = None
) -> Any:
    """`adaptive_pool2d` for volumes."""
    return _adaptive(3, input, pool_size, pool_type, require_index)
