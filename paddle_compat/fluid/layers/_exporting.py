"""How the layers that have a kernel of their own are written to a saved model, where gradients no longer matter."""

from __future__ import annotations

from typing import Any

import torch

from ... import tensor as ops
from ..._formats.writing.graph import Refusal
from ..._formats.writing.rules.spatial import as_vector
from ..._formats.writing.rules.table import Native, Var, cast, integers, lowers, shape_of
from . import _elementwise, _images, _reductions, _shapes

lowers(_reductions.reduce_max)(lambda input, dim, keep_dim: ops.max(input, dim, keep_dim))
lowers(_reductions.reduce_min)(lambda input, dim, keep_dim: ops.min(input, dim, keep_dim))
lowers(_elementwise.round)(lambda x: ops.sign(x) * cast(ops.floor(cast(ops.abs(x), torch.float64) + 0.5), x._dtype))


@lowers(_shapes.expand_as)
def expand_as(x: Var, target_tensor: Var) -> Any:
    return ops.tile(x, [wanted // size for size, wanted in zip(shape_of(x), shape_of(target_tensor))])


@lowers(_shapes.squeeze_unknown)
def squeeze_unknown(x: Var, axes: list[int]) -> Any:
    gone = [axis % x.ndim for axis in axes]
    return ops.reshape(x, [size for axis, size in enumerate(shape_of(x)) if axis not in gone])


@lowers(_images.nearest_with_corners)
def nearest_with_corners(x: Var, size: Any, scale: Any, data_format: str) -> Any:
    if data_format != "NCHW":
        raise Refusal("only the format NCHW can be saved")
    if size is None:
        size = [cast(old, torch.float64) * scale for old in shape_of(x)[2:]]
    how = {"interp_method": "nearest", "align_corners": True, "align_mode": 1, "data_format": "NCHW", "scale": []}
    return Native("nearest_interp", x, as_vector(integers(size)), None, None, out_d=-1, out_h=-1, out_w=-1, **how)
