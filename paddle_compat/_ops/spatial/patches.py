"""Between images and columns of their patches."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch.nn.functional as F
from torch import Tensor

from ..._core.tensor import describe
from ..._dispatch import op
from .. import rules
from .._large import Linear
from ._geometry import Margins, last_axis_first, per_axis
from ._large_patches import Patches

__all__ = ["fold", "unfold"]

SINGULARS = {name: f"{name}s" for name in ("output_size", "kernel_size", "stride", "padding", "dilation")}


def _margins(paddings: Any) -> Margins:
    """Here four numbers are `[top, left, bottom, right]`, unlike in a convolution."""
    if isinstance(paddings, list) and len(paddings) == 4:
        return list(zip(paddings[:2], paddings[2:]))
    return [(each, each) for each in per_axis(paddings, 2, "paddings")]


@op(method=False, shape=rules.signature("n c h w -> n f(c) f(h+w)"))
def unfold(
    x: Tensor,
    kernel_sizes: int | Sequence[int],
    strides: int | Sequence[int] = 1,
    paddings: int | Sequence[int] = 0,
    dilations: int | Sequence[int] = 1,
    name: str | None = None,
) -> Tensor:
    """The sliding patches of images, as columns: `[batch, channels * kernel area, patches]`."""
    if x.ndim != 4:
        raise AssertionError(f"The input must be [N, C, H, W], but it is {describe(x)}.")
    margins = _margins(paddings)
    if patches := Patches.if_quicker(x, x.shape[2:], margins, kernel_sizes, strides, dilations):
        return Linear.apply(patches.unfold, patches.fold, x)
    before, after = zip(*margins)
    if before != after:
        x, before = F.pad(x, last_axis_first(margins)), (0, 0)
    return F.unfold(x, kernel_sizes, dilations, before, strides)  # type: ignore[arg-type]


@op(method=False, aliases=SINGULARS, shape=rules.fold)
def fold(
    x: Tensor,
    output_sizes: int | Sequence[int],
    kernel_sizes: int | Sequence[int],
    strides: int | Sequence[int] = 1,
    paddings: int | Sequence[int] = 0,
    dilations: int | Sequence[int] = 1,
    name: str | None = None,
) -> Tensor:
    """Lay the columns of `unfold` back into images, adding where patches overlap."""
    if x.ndim != 3:
        raise AssertionError(f"The input must be [N, C, L], but it is {describe(x)}.")
    sizes, margins = per_axis(output_sizes, 2, "output_sizes"), _margins(paddings)
    if (patches := Patches.if_quicker(x, sizes, margins, kernel_sizes, strides, dilations)) and patches.fit(x):
        return Linear.apply(patches.fold, patches.unfold, x)
    before, after = zip(*margins)
    if before == after:
        return F.fold(x, sizes, kernel_sizes, dilations, before, strides)  # type: ignore[arg-type]
    padded = [size + sum(pair) for size, pair in zip(sizes, margins)]
    whole = F.fold(x, padded, kernel_sizes, dilations, 0, strides)  # type: ignore[arg-type]
    return F.pad(whole, [-side for side in last_axis_first(margins)])
