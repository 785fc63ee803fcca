"""`unfold` and `fold` of large CPU tensors by copies of whole rows, where torch tests each element for padding."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from .._large import is_large
from ._geometry import Margins, last_axis_first

_SHORTEST_ROW = 8
_LEAST_FOR_A_STEP = 8192  # `fold` makes a call for each position in the kernel, which must be worth its cost.


class Patches(NamedTuple):
    """Where the patches lie in an image that has the size `padded` with its margins."""

    padded: list[int]
    sides: list[int]
    kernel: list[int]
    strides: list[int]
    dilations: list[int]
    counts: list[int]

    @classmethod
    def if_quicker(cls, x: Tensor, sizes: Sequence[int], margins: Margins, *options: Any) -> Patches | None:
        """From the kernel's size, the strides and the dilations. Whatever is wrong with them is left to torch."""
        kernel, strides, dilations = pairs = [one if isinstance(one, list) else [one, one] for one in options]
        sides = last_axis_first(margins)
        if not (is_large(x, 4096) and x.is_floating_point() and all(len(pair) == 2 for pair in pairs)):
            return None
        if min(*sizes, *kernel, *strides, *dilations) < 1 or min(sides) < 0:
            return None
        padded = [size + sum(pair) for size, pair in zip(sizes, margins)]
        counts = [(size - gap * (width - 1) - 1) // step + 1 for size, width, step, gap in zip(padded, *pairs)]
        planes = len(x) * x.shape[1] // (1 if x.ndim == 4 else math.prod(kernel))
        gains = counts[0] > 0 and counts[1] >= _SHORTEST_ROW and planes * math.prod(counts) >= _LEAST_FOR_A_STEP
        return cls(padded, sides, kernel, strides, dilations, counts) if gains else None

    def fit(self, columns: Tensor) -> bool:
        """Whether these can be the columns of such patches."""
        return columns.shape[1] % math.prod(self.kernel) == 0 and columns.shape[2] == math.prod(self.counts)

    def _in(self, images: Tensor) -> Tensor:
        """A view of padded images, `[batch, channels, *kernel, *counts]`."""
        steps = [one * along for one, along in zip(self.dilations + self.strides, images.stride()[2:] * 2)]
        return images.as_strided([*images.shape[:2], *self.kernel, *self.counts], [*images.stride()[:2], *steps])

    def unfold(self, x: Tensor) -> Tensor:
        patches = self._in(F.pad(x, self.sides) if any(self.sides) else x)
        return patches.clone(memory_format=torch.contiguous_format).flatten(4).flatten(1, 3)

    def fold(self, x: Tensor) -> Tensor:
        columns = x.reshape(len(x), -1, *self.kernel, *self.counts)
        patches = self._in(images := x.new_zeros(*columns.shape[:2], *self.padded))
        for row, column in itertools.product(*map(range, self.kernel)):
            patches[:, :, row, column].add_(columns[:, :, row, column])
        return F.pad(images, [-side for side in self.sides]) if any(self.sides) else images
