"""Layers that turn waveforms of shape `[batch, time]` into spectral features of shape `[batch, bands, frames]`."""

from __future__ import annotations

from typing import Any

from .._alias.namespaces import resolver as _resolver
from .._core.tensor import Tensor
from ..nn import Layer
from ..signal import stft
from ..tensor import matmul
from .functional import compute_fbank_matrix, create_dct, get_window, power_to_db

__all__ = ["MFCC", "LogMelSpectrogram", "MelSpectrogram", "Spectrogram"]


class Spectrogram(Layer):
    """The magnitude of the short-time Fourier transform, raised to `power`."""

    def __init__(
        self,
        n_fft: int = 512,
        hop_length: int | None = 512,
        win_length: int | None = None,
        window: Any = "hann",
        power: float = 1.0,
        center: bool = True,
        pad_mode: str = "reflect",
        dtype: str = "float32",
    ) -> None:
        super().__init__()
        if power <= 0:
            raise AssertionError(f"The power of a spectrogram must be greater than 0, but is {power}")
        self.power, win_length = power, n_fft if win_length is None else win_length
        self._framing, self._padding = (n_fft, hop_length, win_length), (center, pad_mode)
        self.register_buffer("fft_window", get_window(window, win_length, dtype=dtype))

    def forward(self, x: Tensor) -> Tensor:
        return stft(x, *self._framing, self.fft_window, *self._padding).abs().pow(self.power)


class MelSpectrogram(Layer):
    """A spectrogram that is summed into `n_mels` bands."""

    def __init__(
        self,
        sr: int = 22050,
        n_fft: int = 2048,
        hop_length: int | None = 512,
        win_length: int | None = None,
        window: Any = "hann",
        power: float = 2.0,
        center: bool = True,
        pad_mode: str = "reflect",
        n_mels: int = 64,
        f_min: float = 50.0,
        f_max: float | None = None,
        htk: bool = False,
        norm: str | float = "slaney",
        dtype: str = "float32",
    ) -> None:
        super().__init__()
        self.n_mels, self.f_min, self.f_max, self.htk, self.norm = n_mels, f_min, f_max, htk, norm
        self._spectrogram = Spectrogram(n_fft, hop_length, win_length, window, power, center, pad_mode, dtype)
        top = sr // 2 if f_max is None else f_max
        self.register_buffer("fbank_matrix", compute_fbank_matrix(sr, n_fft, n_mels, f_min, top, htk, norm, dtype))

    def forward(self, x: Tensor) -> Tensor:
        return matmul(self.fbank_matrix, self._spectrogram(x))


class LogMelSpectrogram(Layer):
    """A mel spectrogram in decibels."""

    def __init__(
        self,
        sr: int = 22050,
        n_fft: int = 512,
        hop_length: int | None = None,
        win_length: int | None = None,
        window: Any = "hann",
        power: float = 2.0,
        center: bool = True,
        pad_mode: str = "reflect",
        n_mels: int = 64,
        f_min: float = 50.0,
        f_max: float | None = None,
        htk: bool = False,
        norm: str | float = "slaney",
        ref_value: float = 1.0,
        amin: float = 1e-10,
        top_db: float | None = None,
        dtype: str = "float32",
    ) -> None:
        super().__init__()
        self.ref_value, self.amin, self.top_db = ref_value, amin, top_db
        framing = (n_fft, hop_length, win_length, window, power, center, pad_mode)
        self._melspectrogram = MelSpectrogram(sr, *framing, n_mels, f_min, f_max, htk, norm, dtype)

    def forward(self, x: Tensor) -> Tensor:
        return power_to_db(self._melspectrogram(x), self.ref_value, self.amin, self.top_db)


class MFCC(Layer):
    """Mel-frequency cepstral coefficients: the first `n_mfcc` terms of the DCT of a log-mel spectrogram."""

    def __init__(
        self,
        sr: int = 22050,
        n_mfcc: int = 40,
        n_fft: int = 512,
        hop_length: int | None = None,
        win_length: int | None = None,
        window: Any = "hann",
        power: float = 2.0,
        center: bool = True,
        pad_mode: str = "reflect",
        n_mels: int = 64,
        f_min: float = 50.0,
        f_max: float | None = None,
        htk: bool = False,
        norm: str | float = "slaney",
        ref_value: float = 1.0,
        amin: float = 1e-10,
        top_db: float | None = None,
        dtype: str = "float32",
    ) -> None:
        super().__init__()
        if n_mfcc > n_mels:
            raise AssertionError(f"n_mfcc cannot be larger than n_mels, but {n_mfcc} > {n_mels}")
        framing = (n_fft, hop_length, win_length, window, power, center, pad_mode)
        bands = (n_mels, f_min, f_max, htk, norm)
        self._log_melspectrogram = LogMelSpectrogram(sr, *framing, *bands, ref_value, amin, top_db, dtype)
        self.register_buffer("dct_matrix", create_dct(n_mfcc, n_mels, dtype=dtype))

    def forward(self, x: Tensor) -> Tensor:
        return matmul(self.dct_matrix, self._log_melspectrogram(x), transpose_x=True)


__getattr__ = _resolver(__name__)
