"""Discrete Fourier transforms. Along several axes, the real transforms halve or restore the last one named."""

from __future__ import annotations

from collections.abc import Callable, Sized
from typing import TypeAlias

import torch
from torch import Tensor

from ..._core import dtype as dtypes
from ..._core import place
from ..._core.inplace import defensive_copy
from ..._core.tensor import describe
from ..._dispatch import Axes, op
from .. import rules

__all__ = [
    "fft", "fft2", "fftfreq", "fftn", "fftshift", "hfft", "hfft2", "hfftn", "ifft", "ifft2", "ifftn", "ifftshift",
    "ihfft", "ihfft2", "ihfftn", "irfft", "irfft2", "irfftn", "rfft", "rfft2", "rfftfreq", "rfftn",
]  # fmt: skip

Transform: TypeAlias = Callable[[Tensor, Axes, Axes, str], Tensor]

_op = op(method=False, out=True, shape=rules.spectrum)
_op_nd = op(method=False, out=True, aliases={"dim": "axes"}, shape=rules.spectrum)


def _transform(function: Transform, x: Tensor, sizes: Axes, axes: Axes, norm: str) -> Tensor:
    """One of torch's n-D transforms, after the checks that Paddle makes in Python."""
    if norm not in ("backward", "forward", "ortho"):
        raise ValueError(f"norm must be 'backward', 'forward' or 'ortho', but received {norm!r}")
    if isinstance(sizes, int) or isinstance(axes, int):
        raise ValueError(f"s and axes must be sequences, but received s={sizes} and axes={axes}")
    if sizes is not None and not all(isinstance(size, int) and size > 0 for size in sizes):
        raise ValueError(f"The lengths of a transform must be positive integers, but received {sizes}")
    if axes is None:
        axes = list(range(0 if sizes is None else x.ndim - len(sizes), x.ndim))
    if not axes or not all(-x.ndim <= axis < x.ndim for axis in axes) or len(axes) > x.ndim:
        raise ValueError(f"A transform cannot run along the axes {axes} of {describe(x)}")
    if sizes is not None and len(sizes) != len(axes):
        raise ValueError(f"A transform needs one length for each axis, but received s={sizes} and axes={axes}")
    if not dtypes.is_inexact(x.dtype):
        x = x.to(dtypes.default())
    if x.numel() == 0:  # MKL refuses an empty batch. The sum keeps the result in the graph.
        outline = function(x.to("meta"), sizes, axes, norm)
        return x.real.sum().expand(outline.shape).to(outline.dtype)
    if function in (torch.fft.rfftn, torch.fft.ihfftn):
        x = defensive_copy(x)
    return function(x, sizes, axes, norm).resolve_conj().contiguous()


def _along_one(function: Transform, x: Tensor, n: int | None, axis: int, norm: str) -> Tensor:
    return _transform(function, x, None if n is None else [n], [axis], norm)


def _along_two(function: Transform, x: Tensor, sizes: Axes, axes: Axes, norm: str) -> Tensor:
    if x.ndim < 2 or any(isinstance(given, Sized) and len(given) != 2 for given in (sizes, axes)):
        raise ValueError(f"A 2-D transform needs two axes, but received {describe(x)}, s={sizes} and axes={axes}")
    return _transform(function, x, sizes, axes, norm)


@_op
def fft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = "backward", name: str | None = None) -> Tensor:
    """The spectrum along one axis."""
    return _along_one(torch.fft.fftn, x, n, axis, norm)


@_op_nd
def fft2(x: Tensor, s: Axes = None, axes: Axes = (-2, -1), norm: str = "backward", name: str | None = None) -> Tensor:
    """`fft` along two axes."""
    return _along_two(torch.fft.fftn, x, s, axes, norm)


@_op_nd
def fftn(x: Tensor, s: Axes = None, axes: Axes = None, norm: str = "backward", name: str | None = None) -> Tensor:
    """`fft` along several axes, by default all."""
    return _transform(torch.fft.fftn, x, s, axes, norm)


@_op
def ifft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = "backward", name: str | None = None) -> Tensor:
    """The signal that has this spectrum, along one axis."""
    return _along_one(torch.fft.ifftn, x, n, axis, norm)


@_op_nd
def ifft2(x: Tensor, s: Axes = None, axes: Axes = (-2, -1), norm: str = "backward", name: str | None = None) -> Tensor:
    """`ifft` along two axes."""
    return _along_two(torch.fft.ifftn, x, s, axes, norm)


@_op_nd
def ifftn(x: Tensor, s: Axes = None, axes: Axes = None, norm: str = "backward", name: str | None = None) -> Tensor:
    """`ifft` along several axes, by default all."""
    return _transform(torch.fft.ifftn, x, s, axes, norm)


@_op
def rfft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = "backward", name: str | None = None) -> Tensor:
    """The non-negative frequencies of a real signal along one axis."""
    return _along_one(torch.fft.rfftn, x, n, axis, norm)


@_op_nd
def rfft2(x: Tensor, s: Axes = None, axes: Axes = (-2, -1), norm: str = "backward", name: str | None = None) -> Tensor:
    """`rfft` along two axes."""
    return _along_two(torch.fft.rfftn, x, s, axes, norm)


@_op_nd
def rfftn(x: Tensor, s: Axes = None, axes: Axes = None, norm: str = "backward", name: str | None = None) -> Tensor:
    """`rfft` along several axes, by default all."""
    return _transform(torch.fft.rfftn, x, s, axes, norm)


@_op
def irfft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = "backward", name: str | None = None) -> Tensor:
    """The real signal that has these non-negative frequencies, along one axis."""
    return _along_one(torch.fft.irfftn, x, n, axis, norm)


@_op_nd
def irfft2(x: Tensor, s: Axes = None, axes: Axes = (-2, -1), norm: str = "backward", name: str | None = None) -> Tensor:
    """`irfft` along two axes."""
    return _along_two(torch.fft.irfftn, x, s, axes, norm)


@_op_nd
def irfftn(x: Tensor, s: Axes = None, axes: Axes = None, norm: str = "backward", name: str | None = None) -> Tensor:
    """`irfft` along several axes, by default all."""
    return _transform(torch.fft.irfftn, x, s, axes, norm)


@_op
def hfft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = "backward", name: str | None = None) -> Tensor:
    """The real spectrum of a Hermitian signal, given by its first half, along one axis."""
    return _along_one(torch.fft.hfftn, x, n, axis, norm)


@_op_nd
def hfft2(x: Tensor, s: Axes = None, axes: Axes = (-2, -1), norm: str = "backward", name: str | None = None) -> Tensor:
    """`hfft` along two axes."""
    return _along_two(torch.fft.hfftn, x, s, axes, norm)


@_op_nd
def hfftn(x: Tensor, s: Axes = None, axes: Axes = None, norm: str = "backward", name: str | None = None) -> Tensor:
    """`hfft` along several axes, by default all."""
    return _transform(torch.fft.hfftn, x, s, axes, norm)


@_op
def ihfft(x: Tensor, n: int | None = None, axis: int = -1, norm: str = "backward", name: str | None = None) -> Tensor:
    """The first half of the Hermitian signal that has this real spectrum, along one axis."""
    return _along_one(torch.fft.ihfftn, x, n, axis, norm)


@_op_nd
def ihfft2(x: Tensor, s: Axes = None, axes: Axes = (-2, -1), norm: str = "backward", name: str | None = None) -> Tensor:
    """`ihfft` along two axes."""
    return _along_two(torch.fft.ihfftn, x, s, axes, norm)


@_op_nd
def ihfftn(x: Tensor, s: Axes = None, axes: Axes = None, norm: str = "backward", name: str | None = None) -> Tensor:
    """`ihfft` along several axes, by default all."""
    return _transform(torch.fft.ihfftn, x, s, axes, norm)


def _frequencies(
    function: Callable[..., Tensor], n: int, d: float, dtype: torch.dtype | None, device: torch.device | None
) -> Tensor:
    if n * d == 0:
        raise ValueError(f"n and d must not be zero, but received n={n} and d={d}")
    if dtype is None or not dtype.is_floating_point:
        dtype = dtypes.default()
    return function(n, d, dtype=dtype, device=device or place.default())


@op(method=False, out=True, shape=rules.signature("-> f()"))
def fftfreq(
    n: int,
    d: float = 1.0,
    dtype: torch.dtype | None = None,
    name: str | None = None,
    *,
    device: torch.device | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """The frequency of each bin of `fft`, for `n` samples that are `d` apart."""
    return _frequencies(torch.fft.fftfreq, n, d, dtype, device).requires_grad_(requires_grad)


@op(method=False, out=True, shape=rules.signature("-> f()"))
def rfftfreq(
    n: int,
    d: float = 1.0,
    dtype: torch.dtype | None = None,
    name: str | None = None,
    *,
    device: torch.device | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """The frequency of each bin of `rfft`, for `n` samples that are `d` apart."""
    return _frequencies(torch.fft.rfftfreq, n, d, dtype, device).requires_grad_(requires_grad)


@op(method=False, aliases={"dim": "axes"}, shape=rules.same)
def fftshift(x: Tensor, axes: Axes = None, name: str | None = None) -> Tensor:
    """The spectrum rolled so that frequency zero is in the middle."""
    return torch.fft.fftshift(x, axes)


@op(method=False, aliases={"dim": "axes"}, shape=rules.same)
def ifftshift(x: Tensor, axes: Axes = None, name: str | None = None) -> Tensor:
    """Undoes `fftshift`."""
    return torch.fft.ifftshift(x, axes)
