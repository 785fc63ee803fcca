"""Reading and writing by index, and the encodings of ids."""

from __future__ import annotations

from typing import Any

from ... import tensor as ops
from ..._core import era, errors, mode
from ..._optypes.kernels.legacy import rows
from ..._optypes.kernels.legacy.layers import one_hot_rows
from ...nn import functional as F
from ...static.nn._dense import without_last_axis
from ._adapter import adapter

__all__ = [
    "gather", "gather_nd", "gather_tree", "index_sample", "index_select", "label_smooth", "multiplex", "one_hot",
    "scatter", "scatter_nd", "scatter_nd_add", "shard_index",
]  # fmt: skip

gather_tree, index_sample = map(adapter, (F.gather_tree, ops.index_sample))


@adapter
def multiplex(inputs: Any, index: Any, name: str | None = None) -> Any:
    """Row `i` of the result is row `i` of `inputs[index[i]]`."""
    if isinstance(inputs, list) and len(inputs) < 2:
        raise ValueError(f"multiplex chooses among at least 2 tensors, but received {len(inputs)}.")
    return ops.multiplex(inputs, index)


gather, scatter_nd, shard_index = map(adapter, (rows.gather, ops.scatter_nd, ops.shard_index))


@adapter
def gather_nd(input: Any, index: Any, name: str | None = None) -> Any:
    """The elements or slices at the coordinates along the last axis of `index`."""
    return ops.gather_nd(input, index)


@adapter
def index_select(input: Any, index: Any, dim: int = 0) -> Any:
    """The slices at `index` along `dim`."""
    return ops.index_select(input, index, dim)


@adapter
def scatter(input: Any, index: Any, updates: Any, name: str | None = None, overwrite: bool = True) -> Any:
    """`input` with the rows at `index` replaced: by the last update for each, or without `overwrite` by their sum."""
    return ops.scatter(input, index, updates, overwrite)


@adapter
def scatter_nd_add(ref: Any, index: Any, updates: Any, name: str | None = None) -> Any:
    """`ref` with `updates` added at the coordinates along the last axis of `index`."""
    if ref.dtype != updates.dtype:
        raise ValueError(f"ref and updates must have one dtype, but have {ref.dtype} and {updates.dtype}")
    return ops.scatter_nd_add(ref, index, updates)


@adapter
def one_hot(input: Any, depth: Any, allow_out_of_range: bool = False) -> Any:
    """Rows of length `depth`, in the place of the last axis of length 1, with a 1 at each id."""
    if input.ndim < 2 and era.CHECKS_ARGUMENTS_AS == "1.8":
        raise errors.invalid_argument(f"one_hot takes ids with at least 2 axes, but they are {list(input.shape)}.")
    return one_hot_rows(without_last_axis(input), depth, allow_out_of_range)


@adapter
def label_smooth(
    label: Any, prior_dist: Any = None, epsilon: float = 0.1, dtype: Any = "float32", name: str | None = None
) -> Any:
    """One-hot labels, mixed with a share `epsilon` of `prior_dist`, which is uniform by default."""
    return F.label_smooth(label.detach() if mode.current.static else label, prior_dist, epsilon)
