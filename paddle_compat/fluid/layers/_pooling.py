"""Pooling."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._core import errors
from ..._ops.spatial._geometry import FORMATS
from ..._optypes import evaluate
from ..._optypes.kernels import spatial
from ...nn import functional as F
from ._adapter import adapter, named_layer

__all__ = ["adaptive_pool2d", "adaptive_pool3d", "pool2d", "pool3d"]


def _check(x: Any, rank: int, pool_type: str) -> None:
    if pool_type not in ("max", "avg"):
        raise ValueError(f"pool_type must be 'max' or 'avg', but received {pool_type!r}")
    if x.ndim != rank + 2:
        raise errors.invalid_argument(f"Pooling over {rank} axes takes {rank + 2}, but the shape is {list(x.shape)}.")


def _pool(rank: int, x: Any, size: Any, pool_type: str, is_global: bool, *window: Any) -> Any:
    stride, padding, ceil_mode, exclusive, data_format = window
    _check(x, rank, pool_type)
    if data_format not in FORMATS[rank]:
        raise ValueError(f"data_format must be one of {list(FORMATS[rank])}, but received {data_format!r}")
    if size == -1 and not is_global:
        raise ValueError("Pooling needs a pool_size, or global_pooling=True.")
    if pool_type == "avg" and not (exclusive or is_global):
        return evaluate(spatial.mean_of_whole_windows(x, size, stride, padding, ceil_mode, data_format))
    return evaluate(spatial.pool(x, size, stride, padding, ceil_mode, exclusive, data_format, pool_type, is_global))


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
    window = pool_stride, pool_padding, ceil_mode, exclusive, data_format
    return _pool(2, input, pool_size, pool_type, global_pooling, *window)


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
    window = pool_stride, pool_padding, ceil_mode, exclusive, data_format
    return _pool(3, input, pool_size, pool_type, global_pooling, *window)


def _adaptive(rank: int, summary: str) -> Callable[..., Any]:
    def layer(
        input: Any, pool_size: Any, pool_type: str = "max", require_index: bool = False, name: str | None = None
    ) -> Any:
        _check(input, rank, pool_type)
        if require_index and pool_type != "max":
            raise ValueError("Only max pooling has an index to return.")
        function = getattr(F, f"adaptive_{pool_type}_pool{rank}d")
        return function(input, pool_size, True) if require_index else function(input, pool_size)

    return named_layer(layer, f"adaptive_pool{rank}d", f"{summary} `require_index` adds where each maximum was.")


adaptive_pool2d = _adaptive(2, "Pool an image down to `pool_size`.")
adaptive_pool3d = _adaptive(3, "Pool a volume down to `pool_size`.")
