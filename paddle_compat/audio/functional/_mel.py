"""The mel scale, and the matrices that turn a spectrum into mel bands and cepstral coefficients."""

from __future__ import annotations

import math
from typing import Any

import torch
from torch import Tensor

from ..._core import errors, place
from ..._core import tensor as tensors
from ..._core.dtype import to_torch
from ..._dispatch import op
from ..._ir.variable import Variable
from ..._ops import rules

__all__ = [
    "compute_fbank_matrix",
    "create_dct",
    "fft_frequencies",
    "hz_to_mel",
    "mel_frequencies",
    "mel_to_hz",
    "power_to_db",
]


# Slaney's scale is linear up to a knee, and logarithmic above it.
_KNEE_HZ, _KNEE_MEL, _LOG_STEP = 1000.0, 15.0, math.log(6.4) / 27
_FLOAT32: Any = "float32"


@op(method=False, shape=rules.same)
def to_mel(freq: Tensor, htk: bool) -> Tensor:
    """`hz_to_mel` of a tensor."""
    if htk:
        return 2595 * torch.log10(1 + freq / 700)
    above = _KNEE_MEL + torch.log(freq.clamp(min=_KNEE_HZ) / _KNEE_HZ) / _LOG_STEP
    return torch.where(freq > _KNEE_HZ, above, freq * (_KNEE_MEL / _KNEE_HZ))


@op(method=False, shape=rules.same)
def to_hz(mel: Tensor, htk: bool) -> Tensor:
    """`mel_to_hz` of a tensor."""
    if htk:
        return 700 * (10 ** (mel / 2595) - 1)
    return torch.where(mel > _KNEE_MEL, _KNEE_HZ * torch.exp(_LOG_STEP * (mel - _KNEE_MEL)), mel * _KNEE_HZ / _KNEE_MEL)


def _convert(conversion: Any, value: Any, htk: bool) -> Any:
    if isinstance(value, (tensors.Tensor, Variable)):
        return conversion(value, htk)
    return conversion.kernel(torch.tensor(float(value), dtype=torch.float64), htk).item()


def hz_to_mel(freq: Any, htk: bool = False) -> Any:
    """A number or Tensor of frequencies in mels: on Slaney's scale, or on HTK's."""
    return _convert(to_mel, freq, htk)


def mel_to_hz(mel: Any, htk: bool = False) -> Any:
    """The inverse of `hz_to_mel`."""
    return _convert(to_hz, mel, htk)


def _evenly(start: float, stop: float, count: int) -> Tensor:
    return torch.linspace(start, stop, count, dtype=torch.float64, device=place.default())


def _floating(dtype: Any) -> torch.dtype:
    if not (found := to_torch(dtype)).is_floating_point:
        raise errors.invalid_type(f"dtype must be a floating dtype, but is {str(found).removeprefix('torch.')}.")
    return found


@op(method=False)
def mel_frequencies(
    n_mels: int = 64, f_min: float = 0.0, f_max: float = 11025.0, htk: bool = False, dtype: torch.dtype = _FLOAT32
) -> Tensor:
    """Frequencies in Hz that are evenly spaced in mels."""
    return to_hz.kernel(_evenly(hz_to_mel(f_min, htk), hz_to_mel(f_max, htk), n_mels), htk).to(_floating(dtype))


@op(method=False)
def fft_frequencies(sr: int, n_fft: int, dtype: torch.dtype = _FLOAT32) -> Tensor:
    """The frequencies of a one-sided spectrum's bins, from 0 to `sr / 2`."""
    return _evenly(0, sr / 2, n_fft // 2 + 1).to(to_torch(dtype))


@op(method=False)
def compute_fbank_matrix(
    sr: int,
    n_fft: int,
    n_mels: int = 64,
    f_min: float = 0.0,
    f_max: float | None = None,
    htk: bool = False,
    norm: str | float | None = "slaney",
    dtype: torch.dtype = _FLOAT32,
) -> Tensor:
    """Triangular filters, as `[n_mels, n_fft // 2 + 1]`. Each has unit area ("slaney"), or a `norm`-norm of 1."""
    bins = fft_frequencies.kernel(sr, n_fft, torch.float64)
    edges = mel_frequencies.kernel(n_mels + 2, f_min, sr / 2 if f_max is None else f_max, htk, torch.float64)[:, None]
    low, peak, high = edges[:-2], edges[1:-1], edges[2:]
    filters = torch.minimum((bins - low) / (peak - low), (high - bins) / (high - peak)).clamp(min=0)
    if norm == "slaney":
        filters = filters * 2 / (high - low)
    elif isinstance(norm, (int, float)):
        filters = torch.nn.functional.normalize(filters, p=norm, dim=-1)
    return filters.to(_floating(dtype))


@op(method=False, shape=rules.same)
def power_to_db(spect: Tensor, ref_value: float = 1.0, amin: float = 1e-10, top_db: float | None = 80.0) -> Tensor:
    """Power in decibels over `ref_value`, no lower than `top_db` under the peak of the whole tensor."""
    if amin <= 0 or ref_value <= 0 or (top_db or 0) < 0:
        raise ValueError("amin and ref_value must be strictly positive, and top_db must be non-negative.")
    decibels = 10 * torch.log10(torch.maximum(spect, spect.new_tensor(amin))) - 10 * math.log10(max(ref_value, amin))
    return decibels if top_db is None else torch.maximum(decibels, decibels.amax() - top_db)


@op(method=False)
def create_dct(n_mfcc: int, n_mels: int, norm: str | None = "ortho", dtype: torch.dtype = _FLOAT32) -> Tensor:
    """The matrix of the DCT-II, as `[n_mels, n_mfcc]`."""
    if norm not in (None, "ortho"):
        raise AssertionError(f"norm must be 'ortho' or None, but is {norm!r}")
    orders = _evenly(0, n_mfcc - 1, n_mfcc)
    basis = torch.cos(math.pi / n_mels * torch.outer(_evenly(0.5, n_mels - 0.5, n_mels), orders))
    scale = 2 if norm is None else ((1 + orders.sign()) / n_mels).sqrt()
    return (basis * scale).to(_floating(dtype))
