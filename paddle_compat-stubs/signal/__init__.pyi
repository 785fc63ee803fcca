# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Literal
from .._types import IntLike
from .. import Tensor

def frame(x: Tensor, frame_length: IntLike, hop_length: IntLike, axis: IntLike = -1, name: _b.str | None = None, *, dim: IntLike = -1) -> Tensor: 'Overlapping slices: `[..., length, frames]` of the last axis, `[frames, length, ...]` of the first.'
def istft(x: Tensor, n_fft: IntLike, hop_length: IntLike | None = None, win_length: IntLike | None = None, window: Tensor | None = None, center: _b.bool = True, normalized: _b.bool = False, onesided: _b.bool = True, length: IntLike | None = None, return_complex: _b.bool = False, name: _b.str | None = None) -> Tensor: "The signal whose `stft` is closest to `x`. `length` cuts it, and unlike torch's never pads it."
def overlap_add(x: Tensor, hop_length: IntLike, axis: IntLike = -1, name: _b.str | None = None, *, dim: IntLike = -1) -> Tensor: 'The signal made by adding up frames that are laid out as `frame` gives them.'
def stft(x: Tensor, n_fft: IntLike, hop_length: IntLike | None = None, win_length: IntLike | None = None, window: Tensor | None = None, center: _b.bool = True, pad_mode: Literal['reflect', 'constant'] = 'reflect', normalized: _b.bool = False, onesided: _b.bool | None = None, name: _b.str | None = None) -> Tensor: 'The spectra of windowed frames, as `[batch, frequencies, frames]` or without the batch.'
