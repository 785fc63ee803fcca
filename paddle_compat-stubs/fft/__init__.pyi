# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from .._types import IntLike, FloatLike, ShapeLike, DTypeLike
from .. import Tensor

def fft(x: Tensor, n: IntLike | None = None, axis: IntLike = -1, norm: _b.str = 'backward', name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike = -1) -> Tensor: 'The spectrum along one axis.'
def fft2(x: Tensor, s: ShapeLike | None = None, axes: ShapeLike | None = ..., norm: _b.str = 'backward', name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = ...) -> Tensor: '`fft` along two axes.'
def fftfreq(n: IntLike, d: FloatLike = 1.0, dtype: DTypeLike | None = None, name: _b.str | None = None, *, device: Any = None, requires_grad: _b.bool = False, out: Tensor | None = None) -> Tensor: 'The frequency of each bin of `fft`, for `n` samples that are `d` apart.'
def fftn(x: Tensor, s: ShapeLike | None = None, axes: ShapeLike | None = None, norm: _b.str = 'backward', name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: '`fft` along several axes, by default all.'
def fftshift(x: Tensor, axes: ShapeLike | None = None, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'The spectrum rolled so that frequency zero is in the middle.'
def hfft(x: Tensor, n: IntLike | None = None, axis: IntLike = -1, norm: _b.str = 'backward', name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike = -1) -> Tensor: 'The real spectrum of a Hermitian signal, given by its first half, along one axis.'
def hfft2(x: Tensor, s: ShapeLike | None = None, axes: ShapeLike | None = ..., norm: _b.str = 'backward', name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = ...) -> Tensor: '`hfft` along two axes.'
def hfftn(x: Tensor, s: ShapeLike | None = None, axes: ShapeLike | None = None, norm: _b.str = 'backward', name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: '`hfft` along several axes, by default all.'
def ifft(x: Tensor, n: IntLike | None = None, axis: IntLike = -1, norm: _b.str = 'backward', name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike = -1) -> Tensor: 'The signal that has this spectrum, along one axis.'
def ifft2(x: Tensor, s: ShapeLike | None = None, axes: ShapeLike | None = ..., norm: _b.str = 'backward', name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = ...) -> Tensor: '`ifft` along two axes.'
def ifftn(x: Tensor, s: ShapeLike | None = None, axes: ShapeLike | None = None, norm: _b.str = 'backward', name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: '`ifft` along several axes, by default all.'
def ifftshift(x: Tensor, axes: ShapeLike | None = None, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'Undoes `fftshift`.'
def ihfft(x: Tensor, n: IntLike | None = None, axis: IntLike = -1, norm: _b.str = 'backward', name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike = -1) -> Tensor: 'The first half of the Hermitian signal that has this real spectrum, along one axis.'
def ihfft2(x: Tensor, s: ShapeLike | None = None, axes: ShapeLike | None = ..., norm: _b.str = 'backward', name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = ...) -> Tensor: '`ihfft` along two axes.'
def ihfftn(x: Tensor, s: ShapeLike | None = None, axes: ShapeLike | None = None, norm: _b.str = 'backward', name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: '`ihfft` along several axes, by default all.'
def irfft(x: Tensor, n: IntLike | None = None, axis: IntLike = -1, norm: _b.str = 'backward', name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike = -1) -> Tensor: 'The real signal that has these non-negative frequencies, along one axis.'
def irfft2(x: Tensor, s: ShapeLike | None = None, axes: ShapeLike | None = ..., norm: _b.str = 'backward', name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = ...) -> Tensor: '`irfft` along two axes.'
def irfftn(x: Tensor, s: ShapeLike | None = None, axes: ShapeLike | None = None, norm: _b.str = 'backward', name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: '`irfft` along several axes, by default all.'
def rfft(x: Tensor, n: IntLike | None = None, axis: IntLike = -1, norm: _b.str = 'backward', name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike = -1) -> Tensor: 'The non-negative frequencies of a real signal along one axis.'
def rfft2(x: Tensor, s: ShapeLike | None = None, axes: ShapeLike | None = ..., norm: _b.str = 'backward', name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = ...) -> Tensor: '`rfft` along two axes.'
def rfftfreq(n: IntLike, d: FloatLike = 1.0, dtype: DTypeLike | None = None, name: _b.str | None = None, *, device: Any = None, requires_grad: _b.bool = False, out: Tensor | None = None) -> Tensor: 'The frequency of each bin of `rfft`, for `n` samples that are `d` apart.'
def rfftn(x: Tensor, s: ShapeLike | None = None, axes: ShapeLike | None = None, norm: _b.str = 'backward', name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: '`rfft` along several axes, by default all.'
