"""Rules for complex numbers and Fourier transforms."""

from __future__ import annotations

from typing import Any

from .... import fft, signal
from .... import tensor as ops
from ....nn import functional as F
from ..graph import Refusal
from .table import Native, Size, Var, axes_of, cast, constant, integer, known_size, lowers, size_of

lowers(ops.view_as_complex)(lambda input: ops.as_complex(input))
lowers(ops.view_as_real)(lambda input: ops.as_real(input))
lowers(ops.polar)(lambda abs, angle: ops.complex(abs * ops.cos(angle), abs * ops.sin(angle)))
lowers(ops.conj)(lambda x: Native("conj", x) if x._dtype.is_complex else x)
lowers(ops.real)(lambda x: Native("real", x) if x._dtype.is_complex else x)


def _fitted(x: Var, axis: int, length: int) -> Var:
    """`x` cut, or filled up with zeros, to this length."""
    if x._sizes[axis] == length:
        return x
    if x._dtype.is_complex:
        return ops.as_complex(_fitted(ops.as_real(x), axis, length))
    margins = [side for at in range(x.ndim) for side in (0, length * (at == axis))]
    return ops.slice(F.pad(x, margins), [axis], [0], [length])


def _transform(name: str, x: Var, sizes: list[int] | None, axes: list[int] | None, norm: str, result: Var) -> Any:
    axes = axes_of(x, list(range(-len(sizes), 0)) if axes is None and sizes else axes)
    how = {"axes": axes, "normalization": norm, "forward": not name.startswith("i")}
    restores = name.startswith(("irfft", "hfft"))
    for axis, length in zip(axes, sizes or ()):
        x = _fitted(x, axis, length // 2 + 1 if restores and axis == axes[-1] else length)
    if restores:
        return Native("fft_c2r", cast(x, result._dtype.to_complex()), last_dim_size=sizes[-1] if sizes else 0, **how)
    if x._dtype.is_complex:
        return Native("fft_c2c", x, **how)
    return Native("fft_r2c", cast(x, result._dtype.to_real()), onesided=name.startswith(("rfft", "ihfft")), **how)


_KINDS = ("fft", "ifft", "rfft", "irfft", "hfft", "ihfft")


@lowers(*(getattr(fft, kind) for kind in _KINDS))
def along_one(x: Var, n: int | None, axis: int, norm: str, kernel: Any, result: Var) -> Any:
    return _transform(kernel.__name__, x, None if n is None else [n], [axis], norm, result)


@lowers(*(getattr(fft, kind + count) for kind in _KINDS for count in "2n"))
def along_several(x: Var, s: Any, axes: Any, norm: str, kernel: Any, result: Var) -> Any:
    return _transform(kernel.__name__, x, s, axes, norm, result)


@lowers(fft.fftshift, fft.ifftshift)
def shift(x: Var, axes: Any, kernel: Any) -> Any:
    halves: list[Size] = [integer(size_of(x, axis) // 2) for axis in axes_of(x, axes)]
    return ops.roll(x, halves if kernel.__name__ == "fftshift" else [-half for half in halves], axes_of(x, axes))


@lowers(signal.frame)
def frame(x: Var, frame_length: int, hop_length: int, axis: int) -> Any:
    return ops.moveaxis(ops.unfold(x, axis, frame_length, hop_length), -1, 1 if axis == 0 else -2)


@lowers(signal.stft)
def stft(
    x: Var,
    n_fft: int,
    hop_length: int | None,
    win_length: int | None,
    window: Var,
    center: bool,
    pad_mode: str,
    normalized: bool,
    onesided: bool | None,
) -> Any:
    if x._dtype.is_complex:
        raise Refusal("only a real signal's can be saved")
    window = ops.ones([win_length or n_fft], x.dtype) if window is None else window
    spare = n_fft - (win_length or n_fft)
    rows = ops.reshape(x, [-1, 1, size_of(x, -1)])
    if center:
        rows = F.pad(rows, [n_fft // 2] * 2, pad_mode, data_format="NCL")
    frames = ops.unfold(rows[:, 0] if x.ndim == 2 else rows[0, 0], -1, n_fft, hop_length or n_fft // 4)
    frames = frames * F.pad(window, [spare // 2, spare - spare // 2])
    transform = fft.fft if onesided is False else fft.rfft
    return ops.moveaxis(transform(frames, norm="ortho" if normalized else "backward"), -1, -2)


@lowers(signal.istft)
def istft(
    x: Var,
    n_fft: int,
    hop_length: int | None,
    win_length: int | None,
    window: Var,
    center: bool,
    normalized: bool,
    onesided: bool,
    length: int | None,
) -> Any:
    hop, norm = hop_length or n_fft // 4, "ortho" if normalized else "backward"
    frames = fft.irfft(x[..., : n_fft // 2 + 1, :], n_fft, -2, norm)
    window = ops.ones([win_length or n_fft], frames.dtype) if window is None else window
    spare = n_fft - known_size(window, 0)
    window = ops.unsqueeze(F.pad(window, [spare // 2, spare - spare // 2]), 1)
    envelope = signal.overlap_add(ops.expand(window * window, [n_fft, size_of(x, -1)]), hop)
    whole, start = ops.divide(signal.overlap_add(ops.multiply(frames, window), hop), envelope), n_fft // 2 * center
    return whole[..., start : (-start or None) if length is None else start + length]


@lowers(fft.fftfreq, fft.rfftfreq)
def frequencies(n: int, d: float, dtype: Any, requires_grad: bool, kernel: Any, result: Var) -> Any:
    return constant(kernel(n, d, result._dtype))
