"""Fed variables. Declaring one starts static mode, which was the default when fluid scripts were written."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ... import static
from ..._core import mode
from ..._core.dtype import VarType
from ..._ir.variable import Variable
from ._default_mode import start_static

__all__ = ["data"]


def checked_data(name: str, shape: Sequence[int | None], dtype: Any = "float32", lod_level: int = 0) -> Variable:
    """A fed variable of exactly this shape and dtype. None or -1 stands for any size."""
    if mode.current.fluid_dygraph:  # Scripts declare a loader's fields there too, and go on in dynamic mode.
        with mode.using(static=True):
            return static.data(name, shape, dtype, lod_level)
    start_static()
    return static.data(name, shape, dtype, lod_level)


def data(
    name: str,
    shape: Sequence[int | None],
    append_batch_size: bool = True,
    dtype: Any = "float32",
    lod_level: int = 0,
    type: VarType = VarType.LOD_TENSOR,
    stop_gradient: bool = True,
) -> Variable:
    """A fed variable whose feeds are not checked. A batch axis goes in front, unless a size is unknown already."""
    adds_batch = append_batch_size and all(size is not None and size >= 0 for size in shape)
    variable = checked_data(name, [-1] * adds_batch + list(shape), dtype, lod_level)
    variable.type, variable.stop_gradient, variable._checks_feed = type, stop_gradient, False
    return variable
