"""Making sequences, and changing their borders."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...._ir.variable import Variable
from ...._ops import lod
from ....nn import functional as F
from .._adapter import adapter

__all__ = [
    "filter_by_instag",
    "im2sequence",
    "lod_append",
    "lod_reset",
    "sequence_mask",
]


@adapter
def sequence_mask(x: Any, maxlen: Any = None, dtype: Any = "int64", name: str | None = None) -> Any:
    """A new last axis that is 1 at the first `x` positions. By default it is as long as the longest."""
    return F.sequence_mask(x, maxlen, dtype)


@adapter
def lod_reset(x: Variable, y: Variable | None = None, target_lod: Sequence[int] | None = None) -> Variable:
    """`x` with the LoD of `y`, or with offsets: the numbers of a `y` that has no LoD, or `target_lod`."""
    if y is None and target_lod is None:
        raise ValueError("lod_reset needs y or target_lod.")
    return lod.lod_reset(x, target_lod if y is None else y)


@adapter
def lod_append(x: Variable, level: Variable | Sequence[int]) -> Variable:
    """`x` with the offsets `level` as a new innermost level."""
    if not isinstance(level, (Variable, list, tuple)):
        raise ValueError(f"level must be a list, tuple or Variable, but received {type(level).__name__}")
    return lod.lod_append(x, level)


def _pair(value: int | Sequence[int]) -> list[int]:
    return [value, value] if isinstance(value, int) else list(value)


@adapter
def im2sequence(
    input: Variable,
    filter_size: int | Sequence[int] = 1,
    stride: int | Sequence[int] = 1,
    padding: int | Sequence[int] = 0,
    input_image_size: Variable | None = None,
    out_stride: int | Sequence[int] = 1,
    name: str | None = None,
) -> Variable:
    """Each image as the sequence of its flattened patches. Four paddings are top, left, bottom and right."""
    paddings = (_pair(padding) * 2)[:4]
    return lod.im2sequence(input, input_image_size, _pair(filter_size), _pair(stride), paddings, _pair(out_stride))


@adapter
def filter_by_instag(
    ins: Variable, ins_tag: Variable, filter_tag: Variable, is_lod: bool, out_val_if_empty: int = 0
) -> list[Variable]:
    """The rows, or sequences, that have a tag in `filter_tag`, and their weights in a loss."""
    return list(lod.filter_by_instag(ins, ins_tag, filter_tag, is_lod, out_val_if_empty))
