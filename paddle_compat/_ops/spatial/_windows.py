"""Paddle's pooling windows on torch's kernels.

Paddle also allows uneven or wide padding, a kernel larger than the input, and a last window that starts in the padding.
For those the input is padded first.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import errors
from ..._core.torch_private import surely
from ..._core.torch_versions import is_exporting
from .._large import Linear, is_large
from ._geometry import along, last_axis_first, margins_for, padding_algorithm, per_axis

_LOWEST = torch.finfo(torch.float32).min  # The maximum of no elements, in float64 too.
_WIDE = 16  # So many channels fill a vector register.
_MAX: dict[int, Callable[..., Any]] = {1: F.max_pool1d, 2: F.max_pool2d, 3: F.max_pool3d}


def _average(x: Tensor, kernel: list[int], stride: list[int], padding: list[int], *options: Any) -> Tensor:
    if len(kernel) == 1:  # torch's 1-D kernel takes no divisor.
        return F.avg_pool2d(x.unsqueeze(2), [1, *kernel], [1, *stride], [0, *padding], *options).squeeze(2)
    return (F.avg_pool2d if len(kernel) == 2 else F.avg_pool3d)(x, kernel, stride, padding, *options)


def _gains_from_channels_last(x: Tensor) -> bool:
    is_plain = is_large(x, 2**14) and x.dtype is torch.float32
    return is_plain and x.shape[0] * x.shape[1] >= _WIDE and x.is_contiguous()


def _max_with_channels_last(x: Tensor, *window: Any, ceil_mode: bool) -> Tensor:
    """torch's CPU kernel is vectorized only over channels that come last. Its backward pass is quicker without."""
    if x.ndim == 3:
        rows = ([first, *one] for first, one in zip((1, 1, 0), window))
        return _max_with_channels_last(x.unsqueeze(2), *rows, ceil_mode=ceil_mode).squeeze(2)
    planes = x.detach() if x.shape[1] >= _WIDE else x.detach().view(1, -1, *x.shape[2:])
    planes = planes.contiguous(memory_format=torch.channels_last if x.ndim == 4 else torch.channels_last_3d)
    values, positions = _MAX[x.ndim - 2](planes, *window, ceil_mode=ceil_mode, return_indices=True)
    shape = (*x.shape[:2], *values.shape[2:])
    if not (x.requires_grad and torch.is_grad_enabled()):
        return values.reshape(shape).contiguous()
    return x.flatten(2).gather(2, positions.reshape(*shape[:2], -1)).view(shape)


class Windows(NamedTuple):
    """Where the windows lie on each spatial axis of a channels-first input."""

    sizes: list[int]
    kernel: list[int]
    stride: list[int]
    before: list[int]
    counts: list[int]

    @classmethod
    def over(cls, x: Tensor, kernel: Any, stride: Any, padding: Any, ceil_mode: bool, data_format: str) -> Windows:
        """The windows that a pool's arguments describe."""
        sizes = list(x.shape[2:])
        kernel = per_axis(kernel, len(sizes), "kernel_size")
        stride = kernel if stride is None else per_axis(stride, len(sizes), "stride")
        if min(*kernel, *stride) < 1:
            raise errors.invalid_argument(f"kernel_size {kernel} and stride {stride} must be positive.")
        if ceil_mode and padding_algorithm(padding) == "VALID":
            raise ValueError("ceil_mode must be False when padding is 'VALID'.")
        margins = margins_for(padding, sizes, kernel, stride, data_format)
        # Paddle's division rounds towards zero, which leaves one window where the kernel is a little too large.
        spans = [
            size + sum(pair) - width + (step - 1 if ceil_mode else 0)
            for size, width, step, pair in zip(sizes, kernel, stride, margins)
        ]
        counts = [span // step + 1 if span >= 0 else 1 - -span // step for span, step in zip(spans, stride)]
        if any(count < 1 for count in counts):
            raise errors.invalid_argument(f"kernel_size {kernel} does not fit the spatial size {sizes}.")
        return cls(sizes, kernel, stride, [before for before, _ in margins], counts)

    def _torch_ceil_mode(self) -> bool | None:
        """The `ceil_mode` with which torch makes these very windows, if there is one."""
        floor_fits = ceil_fits = True
        for size, width, step, before, count in zip(*self):
            if isinstance(before, torch.SymInt):  # torch's kernels take fixed padding only.
                return None
            span = size + 2 * before - width
            is_too_small = size < width if len(self.sizes) == 3 else span < 0  # avg_pool3d does not count padding.
            if is_too_small or not 0 <= before <= width // 2 or (count - 1) * step >= size + before:
                return None
            floor_fits &= surely(count == span // step + 1)
            ceil_fits &= surely(count == (span + step - 1) // step + 1)
        return False if floor_fits else True if ceil_fits else None

    def _padded(self, x: Tensor, value: float) -> Tensor:
        """`x` from the start of the first window to the end of the last."""
        margins = [
            (before, (count - 1) * step + width - before - size) for size, width, step, before, count in zip(*self)
        ]
        return F.pad(x, last_axis_first(margins), value=value)

    def _gains_from_sweeping(self, x: Tensor) -> bool:
        """torch's CPU kernels take one window at a time, and `_swept` one position in all windows."""
        is_plain = is_large(x, max(100_000, 2048 * sum(self.kernel))) and x.dtype in (torch.float32, torch.float64)
        return is_plain and x.is_contiguous() and self.counts[-1] >= 4

    def _sums_by_sweeping(self, x: Tensor) -> bool:
        """torch is as quick with wide windows that do not overlap."""
        return (self.stride[-1] < 5 or self.kernel[-1] > self.stride[-1]) and self._gains_from_sweeping(x)

    def _steps(self, axis: int) -> Iterator[tuple[Any, Any]]:
        """For each position in the kernel, indices of the windows that have no padding there, and of their elements."""
        (size, width, step, before, count), whole = (one[axis - 2] for one in self), (slice(None),) * axis
        for shift in range(-before, width - before):
            first, end = max(-(shift // step), 0), min((size - 1 - shift) // step + 1, count)
            if first < end:
                yield (
                    (*whole, slice(first, end)),
                    (*whole, slice(first * step + shift, (end - 1) * step + shift + 1, step)),
                )

    def _swept(self, x: Tensor, combine: Callable[[Tensor, Tensor], Any] = Tensor.add_, start: float = 0) -> Tensor:
        """Each window's elements combined, axis by axis."""
        for axis, count in enumerate(self.counts, 2):
            out = x.new_full((*x.shape[:axis], count, *x.shape[axis + 1 :]), start)
            for windows, elements in self._steps(axis):
                combine(out[windows], x[elements])
            x = out
        return x

    def _spread(self, x: Tensor) -> Tensor:
        """For each element, the sum over the windows that hold it."""
        for axis, size in reversed(list(enumerate(self.sizes, 2))):
            out = x.new_zeros(*x.shape[:axis], size, *x.shape[axis + 1 :])
            for windows, elements in self._steps(axis):
                out[elements].add_(x[windows])
            x = out
        return x

    def max(self, x: Tensor, return_mask: bool = False) -> Any:
        """Each window's maximum, and if asked its flat position in the channel: -1 for a window of padding alone."""
        pool, ceil_mode = _MAX[len(self.sizes)], self._torch_ceil_mode()
        if ceil_mode is not None:
            needs_positions = x.requires_grad and torch.is_grad_enabled()
            if not (return_mask or needs_positions or x.ndim == 3) and self._gains_from_sweeping(x):
                return self._swept(x, Tensor.clamp_min_, -math.inf)
            # Without positions to track, torch's 1-D kernel uses vectors.
            if not return_mask and (needs_positions or x.ndim > 3) and _gains_from_channels_last(x):
                return _max_with_channels_last(x, self.kernel, self.stride, self.before, ceil_mode=ceil_mode)
            found = pool(x, self.kernel, self.stride, self.before, ceil_mode=ceil_mode, return_indices=return_mask)
            return (found[0], found[1].int()) if return_mask else found
        lowest = max((torch.finfo if x.is_floating_point() else torch.iinfo)(x.dtype).min, _LOWEST)
        found = pool(self._padded(x, lowest), self.kernel, self.stride, return_indices=return_mask)
        if not return_mask:
            return found
        positions = torch.arange(math.prod(self.sizes), dtype=torch.int32, device=x.device).view(self.sizes)
        return found[0], self._padded(positions, -1).flatten()[found[1]]

    def sum(self, x: Tensor) -> Tensor:
        """Each window's sum."""
        if is_exporting():  # On the way to ONNX, a divisor is lost.
            return _average(self._padded(x, 0), self.kernel, self.stride, [0] * len(self.sizes)) * math.prod(
                self.kernel
            )
        if self._sums_by_sweeping(x):
            return Linear.apply(self._swept, self._spread, x)
        ceil_mode = self._torch_ceil_mode()
        if ceil_mode is not None:
            return _average(x, self.kernel, self.stride, self.before, ceil_mode, True, 1)
        return _average(self._padded(x, 0), self.kernel, self.stride, [0] * len(self.sizes), False, True, 1)

    def mean(self, x: Tensor, exclusive: bool) -> Tensor:
        """Each window's mean. Unless `exclusive`, padding counts, but at either end only as much as is before."""
        ceil_mode = self._torch_ceil_mode()
        if ceil_mode is not None and not self._sums_by_sweeping(x):
            return _average(x, self.kernel, self.stride, self.before, ceil_mode, not exclusive)
        if not any(self.before) and ceil_mode is False:
            return self.sum(x).div_(math.prod(self.kernel))
        out = self.sum(x)
        for axis, (size, width, step, before, count) in enumerate(zip(*self), start=2):
            starts = torch.arange(count, device=x.device) * step - before
            reach = 0 if exclusive else before
            out = out / along((starts + width).clamp(max=size + reach) - starts.clamp(min=-reach), axis, x.ndim)
        return out
