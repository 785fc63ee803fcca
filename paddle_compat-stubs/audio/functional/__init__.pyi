# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from ..._types import IntLike, FloatLike, DTypeLike
from ... import Tensor

from ... import bartlett_window as bartlett_window
from ... import blackman_window as blackman_window
from ...audio.features import compute_fbank_matrix as compute_fbank_matrix
from ...audio.features import create_dct as create_dct
def fft_frequencies(sr: IntLike, n_fft: IntLike, dtype: DTypeLike = 'float32') -> Tensor: "The frequencies of a one-sided spectrum's bins, from 0 to `sr / 2`."
from ...audio.features import get_window as get_window
from ... import hamming_window as hamming_window
from ... import hann_window as hann_window
def hz_to_mel(freq: Any, htk: _b.bool = False) -> Any: "A number or Tensor of frequencies in mels: on Slaney's scale, or on HTK's."
from ... import kaiser_window as kaiser_window
def mel_frequencies(n_mels: IntLike = 64, f_min: FloatLike = 0.0, f_max: FloatLike = 11025.0, htk: _b.bool = False, dtype: DTypeLike = 'float32') -> Tensor: 'Frequencies in Hz that are evenly spaced in mels.'
def mel_to_hz(mel: Any, htk: _b.bool = False) -> Any: 'The inverse of `hz_to_mel`.'
from ...audio.features import power_to_db as power_to_db
functional: Any
window: Any
