"""Frames of a signal, and the short-time Fourier transform."""

from __future__ import annotations

from typing import Literal

import torch
from torch import Tensor
from torch.nn import functional

from ..._core import errors
from ..._core.inplace import defensive_copy
from ..._core.tensor import describe
from ..._dispatch import op
from .. import rules
from .fourier import fft, rfft

__all__ = ["frame", "istft", "overlap_add", "stft"]


def _check_framing(axis: int, *lengths: int) -> None:
    if axis not in (0, -1):
        raise ValueError(f"axis must be 0 or -1, but received {axis}")
    if not all(isinstance(length, int) and length > 0 for length in lengths):
        raise ValueError(f"The lengths of frames and hops must be positive integers, but received {list(lengths)}")


@op(method=False, shape=rules.frames)
def frame(x: Tensor, frame_length: int, hop_length: int, axis: int = -1, name: str | None = None) -> Tensor:
    """Overlapping slices: `[..., length, frames]` of the last axis, `[frames, length, ...]` of the first."""
    _check_framing(axis, frame_length, hop_length)
    if frame_length > x.shape[axis]:
        raise ValueError(f"A frame of {frame_length} is longer than axis {axis} of {describe(x)}")
    return x.unfold(axis, frame_length, hop_length).movedim(-1, 1 if axis == 0 else -2).contiguous()


def _add_frames(frames: Tensor, hop_length: int) -> Tensor:
    """The sum of `[..., frames, frame_length]`, each frame one hop after the one before."""
    *batch, count, length = frames.shape
    total = (count - 1) * hop_length + length
    positions = torch.arange(total, device=frames.device).unfold(0, length, hop_length).reshape(-1)
    return frames.new_zeros(*batch, total).scatter_add_(-1, positions.expand(*batch, -1), frames.flatten(-2))


@op(method=False, shape=rules.overlapped)
def overlap_add(x: Tensor, hop_length: int, axis: int = -1, name: str | None = None) -> Tensor:
    """The signal made by adding up frames that are laid out as `frame` gives them."""
    _check_framing(axis, hop_length)
    if x.ndim < 2 or hop_length > x.shape[1 if axis == 0 else -2]:
        raise errors.invalid_argument(f"{describe(x)} does not hold frames of at least one hop of {hop_length}.")
    if axis == 0:
        return _add_frames(x.movedim((0, 1), (-2, -1)), hop_length).movedim(-1, 0).contiguous()
    return _add_frames(x.mT, hop_length)


def _full_window(window: Tensor | None, win_length: int | None, n_fft: int, like: Tensor) -> Tensor:
    """The window in the middle of `n_fft` zeros. None is a rectangle."""
    win_length = n_fft if win_length is None else win_length
    if not 0 < win_length <= n_fft:
        raise AssertionError(f"win_length must be in (0, n_fft={n_fft}], but received {win_length}")
    if window is None:
        window = torch.ones(win_length, dtype=like.dtype.to_real(), device=like.device)
    if window.shape != (win_length,):
        raise AssertionError(f"window must be a vector of win_length={win_length}, but received {describe(window)}")
    left = (n_fft - win_length) // 2
    return functional.pad(window, (left, n_fft - win_length - left))


@op(shape=rules.spectrogram)
def stft(
    x: Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Tensor | None = None,
    center: bool = True,
    pad_mode: Literal["reflect", "constant"] = "reflect",
    normalized: bool = False,
    onesided: bool | None = None,
    name: str | None = None,
) -> Tensor:
    """The spectra of windowed frames, as `[batch, frequencies, frames]` or without the batch."""
    hop_length = n_fft // 4 if hop_length is None else hop_length
    if x.ndim not in (1, 2) or hop_length <= 0 or not 0 < n_fft <= x.shape[-1]:
        raise AssertionError(f"stft cannot cut {describe(x)} into frames of {n_fft} that are {hop_length} apart")
    x, window = defensive_copy(x), _full_window(window, win_length, n_fft, x)
    if center:
        if pad_mode not in ("reflect", "constant"):
            raise AssertionError(f"pad_mode must be 'reflect' or 'constant', but received {pad_mode!r}")
        x = functional.pad(x.unsqueeze(-2), (n_fft // 2, n_fft // 2), pad_mode).squeeze(-2)
    frames = x.unfold(-1, n_fft, hop_length) * window
    if onesided and frames.is_complex():
        raise AssertionError("onesided must be False for a complex signal or window")
    halves = not frames.is_complex() if onesided is None else onesided
    transform = rfft.kernel if halves else fft.kernel
    return transform(frames, norm="ortho" if normalized else "backward").mT


@op(shape=rules.signal)
def istft(
    x: Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Tensor | None = None,
    center: bool = True,
    normalized: bool = False,
    onesided: bool = True,
    length: int | None = None,
    return_complex: bool = False,
    name: str | None = None,
) -> Tensor:
    """The signal whose `stft` is closest to `x`. `length` cuts it, and unlike torch's never pads it."""
    hop_length = n_fft // 4 if hop_length is None else hop_length
    if not x.is_complex():
        raise TypeError(f"istft takes complex spectra, but received {describe(x)}")
    bins = n_fft // 2 + 1 if onesided else n_fft
    if x.ndim not in (2, 3) or x.shape[-2] != bins or x.numel() == 0:
        raise AssertionError(f"istft with n_fft={n_fft} takes [*, {bins}, frames], but received {describe(x)}")
    if not 0 < hop_length <= (win_length or n_fft):
        raise AssertionError(f"hop_length must be in (0, win_length], but received {hop_length}")
    window = _full_window(window, win_length, n_fft, x)
    if (onesided and return_complex) or (window.is_complex() and not return_complex):
        raise AssertionError("A complex window needs return_complex=True, and that needs onesided=False")
    inverse = torch.fft.ifft if return_complex else torch.fft.irfft
    frames = inverse(x.mT, n_fft, norm="ortho" if normalized else "backward")
    start = n_fft // 2 if center else 0
    kept = slice(start, (-start or None) if length is None else start + length)
    signal = _add_frames(frames * window, hop_length)[..., kept]
    envelope = _add_frames(window.square().expand(x.shape[-1], -1), hop_length)[kept]
    if not x.is_meta and (envelope.abs() < 1e-11).any():
        raise ValueError("istft cannot restore the signal: the overlapping windows leave gaps (the NOLA condition)")
    return signal / envelope
