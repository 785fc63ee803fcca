"""How the layers that have a kernel of their own are written to a saved model, where gradients no longer matter."""

from __future__ import annotations

from typing import Any

from ... import tensor as ops
from ..._formats.writing.rules.table import Var, lowers, shape_of
from . import _reductions, _shapes

lowers(_reductions.reduce_max)(lambda input, dim, keep_dim: ops.max(input, dim, keep_dim))
lowers(_reductions.reduce_min)(lambda input, dim, keep_dim: ops.min(input, dim, keep_dim))


@lowers(_shapes.squeeze_unknown)
def squeeze_unknown(x: Var, axes: list[int]) -> Any:
    gone = [axis % x.ndim for axis in axes]
    return ops.reshape(x, [size for axis, size in enumerate(shape_of(x)) if axis not in gone])
