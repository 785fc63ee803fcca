# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from ..._types import IntLike, FloatLike, DTypeLike
from ... import Tensor as _Tensor
from ...nn import Layer as _Layer

from ...nn import Layer as Layer
class LogMelSpectrogram(_Layer):
    'A mel spectrogram in decibels.'
    def __init__(self, sr: IntLike = 22050, n_fft: IntLike = 512, hop_length: IntLike | None = None, win_length: IntLike | None = None, window: Any = 'hann', power: FloatLike = 2.0, center: _b.bool = True, pad_mode: _b.str = 'reflect', n_mels: IntLike = 64, f_min: FloatLike = 50.0, f_max: FloatLike | None = None, htk: _b.bool = False, norm: _b.str | FloatLike = 'slaney', ref_value: FloatLike = 1.0, amin: FloatLike = 1e-10, top_db: FloatLike | None = None, dtype: _b.str = 'float32') -> None: ...
    amin: Any
    def forward(self, x: _Tensor) -> _Tensor: ...
    ref_value: Any
    top_db: Any
class MFCC(_Layer):
    'Mel-frequency cepstral coefficients: the first `n_mfcc` terms of the DCT of a log-mel spectrogram.'
    def __init__(self, sr: IntLike = 22050, n_mfcc: IntLike = 40, n_fft: IntLike = 512, hop_length: IntLike | None = None, win_length: IntLike | None = None, window: Any = 'hann', power: FloatLike = 2.0, center: _b.bool = True, pad_mode: _b.str = 'reflect', n_mels: IntLike = 64, f_min: FloatLike = 50.0, f_max: FloatLike | None = None, htk: _b.bool = False, norm: _b.str | FloatLike = 'slaney', ref_value: FloatLike = 1.0, amin: FloatLike = 1e-10, top_db: FloatLike | None = None, dtype: _b.str = 'float32') -> None: ...
    def forward(self, x: _Tensor) -> _Tensor: ...
class MelSpectrogram(_Layer):
    'A spectrogram that is summed into `n_mels` bands.'
    def __init__(self, sr: IntLike = 22050, n_fft: IntLike = 2048, hop_length: IntLike | None = 512, win_length: IntLike | None = None, window: Any = 'hann', power: FloatLike = 2.0, center: _b.bool = True, pad_mode: _b.str = 'reflect', n_mels: IntLike = 64, f_min: FloatLike = 50.0, f_max: FloatLike | None = None, htk: _b.bool = False, norm: _b.str | FloatLike = 'slaney', dtype: _b.str = 'float32') -> None: ...
    f_max: Any
    f_min: Any
    def forward(self, x: _Tensor) -> _Tensor: ...
    htk: Any
    n_mels: Any
    norm: Any
class Spectrogram(_Layer):
    'The magnitude of the short-time Fourier transform, raised to `power`.'
    def __init__(self, n_fft: IntLike = 512, hop_length: IntLike | None = 512, win_length: IntLike | None = None, window: Any = 'hann', power: FloatLike = 1.0, center: _b.bool = True, pad_mode: _b.str = 'reflect', dtype: _b.str = 'float32') -> None: ...
    def forward(self, x: _Tensor) -> _Tensor: ...
    power: Any
from ... import Tensor as Tensor
def compute_fbank_matrix(sr: IntLike, n_fft: IntLike, n_mels: IntLike = 64, f_min: FloatLike = 0.0, f_max: FloatLike | None = None, htk: _b.bool = False, norm: _b.str | FloatLike | None = 'slaney', dtype: DTypeLike = 'float32') -> _Tensor: 'Triangular filters, as `[n_mels, n_fft // 2 + 1]`. Each has unit area ("slaney"), or a `norm`-norm of 1.'
def create_dct(n_mfcc: IntLike, n_mels: IntLike, norm: _b.str | None = 'ortho', dtype: DTypeLike = 'float32') -> _Tensor: 'The matrix of the DCT-II, as `[n_mels, n_mfcc]`.'
def get_window(window: Any, win_length: IntLike, fftbins: _b.bool = True, dtype: Any = 'float64') -> _Tensor: 'A window by name, or by a tuple of name and parameters such as `("gaussian", 7)`. `fftbins` makes it periodic.'
from ... import matmul as matmul
def power_to_db(spect: _Tensor, ref_value: FloatLike = 1.0, amin: FloatLike = 1e-10, top_db: FloatLike | None = 80.0) -> _Tensor: 'Power in decibels over `ref_value`, no lower than `top_db` under the peak of the whole tensor.'
from ...signal import stft as stft
layers: Any
